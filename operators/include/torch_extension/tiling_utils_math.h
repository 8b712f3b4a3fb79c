// Lets one tiling function read a shape. Operator projects compile this as C++11.
#pragma once

#include <cstddef>
#include <cstdint>

#include "exe_graph/runtime/shape.h"

struct TilingUtils {
  static size_t GetDimNum(const gert::Shape& shape) { return shape.GetDimNum(); }
  static int64_t GetDim(const gert::Shape& shape, size_t index) { return shape.GetDim(index); }
};
