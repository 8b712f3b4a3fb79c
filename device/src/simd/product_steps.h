// What the kernels of the matrix product share.
#pragma once

#include <algorithm>
#include <cstring>
#include <limits>

#include "foothill/device/matrix_product.h"

namespace foothill::device::simd {

/// A product goes along k in steps of this size, after each of which integer sums saturate. Up to
/// this depth, sums of 8-bit products are exact in float.
inline constexpr uint32_t kProductDepth = 256;

/// Some rows, columns or steps of k.
struct Indices {
  uint32_t first;
  uint32_t count;
};

/// The CPU does not see that short pieces of far rows make a stream. This asks for the piece that
/// comes a few rows after `row`, which need not exist.
[[gnu::always_inline]] inline void prefetchAhead(const InputMatrix& matrix, uint32_t row,
                                                 Indices columns, size_t elementBytes) {
  constexpr uint32_t kRowsAhead = 8;
  if (matrix.columns.runFrom(columns.first) < columns.count) return;
  const uintptr_t first = reinterpret_cast<uintptr_t>(matrix.data) +
                          (matrix.offsetOf(row + kRowsAhead, columns.first) * elementBytes);
  for (size_t at = 0; at < columns.count * elementBytes; at += 64) {
    __builtin_prefetch(reinterpret_cast<const void*>(first + at));
  }
}

template <class T>
[[gnu::always_inline]] inline void addSaturating(std::byte* place, int64_t addend) {
  using Limits = std::numeric_limits<T>;
  T sum;
  std::memcpy(&sum, place, sizeof(sum));
  sum = static_cast<T>(std::clamp<int64_t>(sum + addend, Limits::min(), Limits::max()));
  std::memcpy(place, &sum, sizeof(sum));
}

}  // namespace foothill::device::simd
