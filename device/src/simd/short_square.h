#pragma once

#include <cstddef>
#include <cstdint>

namespace foothill::device::simd {

/// A fractal of 16-bit elements has this many rows and columns.
inline constexpr uint32_t kShortSquareSide = 16;

/// Transposes such a fractal. The two places lie apart.
void transposeShortSquare(const std::byte* from, std::byte* to);

}  // namespace foothill::device::simd
