// The host's view of an operand that a call works on row by row.
#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "foothill/device/row_scratch.h"
#include "tiling/shapes.h"

namespace foothill::tiling {

struct MatrixShape {
  uint32_t rows;
  uint32_t columns;

  device::ScratchSize scratch() const { return device::rowScratch(rows, columns); }
};

/// All axes but the last count as rows.
inline std::optional<MatrixShape> matrixOf(std::string_view function, const ge::Shape& shape) {
  const std::optional<uint64_t> elements = elementsOf(function, shape);
  if (!elements) return std::nullopt;
  const int64_t columns = shape.GetDim(shape.GetDimNum() - 1);
  return MatrixShape{static_cast<uint32_t>(*elements / columns), static_cast<uint32_t>(columns)};
}

/// Refuses a shape with another number of axes, or with no elements.
inline bool hasRank(std::string_view function, const ge::Shape& shape, size_t least, size_t most) {
  const size_t rank = shape.GetDimNum();
  if (rank >= least && rank <= most) return elementsOf(function, shape).has_value();
  refuse(function, fmt::format("the shape must have {} axes, but it has {}",
                               rank < least ? least : most, rank));
  return false;
}

constexpr bool isBasicBlock(MatrixShape matrix) {
  return matrix.rows % 8 == 0 && matrix.columns % 64 == 0 && matrix.columns < 2048;
}

}  // namespace foothill::tiling
