#pragma once

#include <cstdint>

namespace shapes {
struct Tiling {
  int32_t rows;
  int64_t columns;
};
}  // namespace shapes

enum class Sign : int8_t { Minus = -1, Plus = 1 };
