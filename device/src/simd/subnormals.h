// Finds subnormal numbers among halves or floats, and makes them zeros of the same sign.
#pragma once

#include <cstddef>

#include "foothill/isa/element_type.h"

namespace foothill::device::simd {

bool hasSubnormals(isa::ElementType type, const std::byte* elements, size_t count);
/// The target may be the source.
void flushSubnormals(isa::ElementType type, std::byte* target, const std::byte* source,
                     size_t count);

}  // namespace foothill::device::simd
