#pragma once

#include <cstddef>

namespace op {

inline constexpr size_t MAX_SUPPORT_DIMS_NUMS = 8;

}  // namespace op
