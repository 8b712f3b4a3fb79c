// What the host's tiling functions share.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <cstdio>
#include <optional>
#include <string_view>

#include "graph/tensor.h"

namespace foothill::tiling {

/// Says why `function` refuses its arguments. It then leaves its results as they were.
inline void refuse(std::string_view function, std::string_view reason) {
  fmt::print(stderr, "foothill: error: {}: {}\n", function, reason);
}

/// The number of elements. Refuses a shape that is empty or not fully known.
inline std::optional<uint64_t> elementsOf(std::string_view function, const ge::Shape& shape) {
  const int64_t elements = shape.GetShapeSize();
  if (elements > 0) return elements;
  refuse(function, "the shape must have at least one element, and no unknown dimension");
  return std::nullopt;
}

}  // namespace foothill::tiling
