#pragma once

#include <cstdint>
#include <tuple>

#include "foothill/isa/element_type.h"

namespace foothill::device::simd {

// In the order of ElementType.
using ElementTypes =
    std::tuple<bool, isa::Int4, int8_t, uint8_t, int16_t, uint16_t, int32_t, uint32_t, int64_t,
               uint64_t, isa::Half, isa::BFloat16, float, double>;
inline constexpr size_t kElementTypeCount = std::tuple_size_v<ElementTypes>;

template <size_t index>
using ElementAt = std::tuple_element_t<index, ElementTypes>;

}  // namespace foothill::device::simd
