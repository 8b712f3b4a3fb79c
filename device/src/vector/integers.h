// Integer elements of any width, by way of int64_t. A uint64_t keeps its bits.
#pragma once

#include <cstddef>
#include <cstdint>

#include "foothill/isa/element_type.h"

namespace foothill::device {

void loadIntegers(isa::ElementType type, const void* source, int64_t* values, size_t count);

/// Values that do not fit saturate, unless `wrap` keeps their low bits.
void storeIntegers(isa::ElementType type, const int64_t* values, void* target, size_t count,
                   bool wrap);

}  // namespace foothill::device
