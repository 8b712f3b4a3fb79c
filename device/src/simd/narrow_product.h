// What a matrix product needs for reals of 4 and 8 bits, and for their scales.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "foothill/device/matrix_product.h"

namespace foothill::device::simd {

/// The value of each code of a type.
using NarrowValues = std::array<float, 256>;

const NarrowValues& valuesOf(isa::ElementType type);

/// The two values in each byte of a type of 4 bits.
using NarrowPairs = std::array<std::array<float, 2>, 256>;

const NarrowPairs& pairsOf(isa::ElementType type);

/// The code of element `at`, of 4 or 8 bits.
inline uint32_t codeAt(const std::byte* data, size_t at, uint32_t bits) {
  if (bits == 8) return static_cast<uint32_t>(data[at]);
  return (static_cast<uint32_t>(data[at / 2]) >> (4 * (at % 2))) & 0xF;
}

/// Whether a scaled input, or the product of two, could leave the normal range of a float.
bool hasExtremeScales(const MatrixProduct& product);

/// Slow, and right for any scales. Where none is extreme, it gives the bits of the fast kernel.
void addProductInDoubles(const MatrixProduct& product);

}  // namespace foothill::device::simd
