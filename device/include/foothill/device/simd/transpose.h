// Transposition in 16-byte vectors, which every CPU has, so that it needs no dispatch.
#pragma once

#include <cstddef>
#include <cstring>
#include <utility>

namespace foothill::device::simd {

/// A square of `T` whose rows are one vector each.
template <class T>
class VectorSquare {
 public:
  static constexpr size_t kSide = 16 / sizeof(T);

  /// Strides are in bytes.
  [[gnu::always_inline]] static void transpose(const std::byte* from, size_t fromStride,
                                               std::byte* to, size_t toStride) {
    Row rows[kSide];
#pragma GCC unroll 16
    for (size_t row = 0; row < kSide; ++row) std::memcpy(&rows[row], from + (row * fromStride), 16);
#pragma GCC unroll 4
    for (size_t round = 1; round < kSide; round *= 2) shuffle(rows, kLanes);
#pragma GCC unroll 16
    for (size_t row = 0; row < kSide; ++row) std::memcpy(to + (row * toStride), &rows[row], 16);
  }

 private:
  using Row [[gnu::vector_size(16)]] = T;
  static constexpr auto kLanes = std::make_index_sequence<kSide>();

  template <size_t first, size_t... lane>
  [[gnu::always_inline]] static Row zip(Row even, Row odd, std::index_sequence<lane...> /*all*/) {
    return Row{(lane % 2 == 0 ? even[first + (lane / 2)] : odd[first + (lane / 2)])...};
  }

  /// A perfect shuffle of all elements, which rotates the bits of their indices by one.
  template <size_t... row>
  [[gnu::always_inline]] static void shuffle(Row* rows, std::index_sequence<row...> all) {
    const Row old[] = {rows[row]...};
    ((rows[row] = zip<row % 2 * kSide / 2>(old[row / 2], old[(row + kSide) / 2], all)), ...);
  }
};

/// Reads `rows` by `columns` elements, in whole vector squares. Strides are in bytes.
template <class T>
[[gnu::always_inline]] inline void transpose(const void* from, size_t fromStride, void* to,
                                             size_t toStride, size_t rows, size_t columns) {
  using Square = VectorSquare<T>;
  for (size_t row = 0; row < rows; row += Square::kSide) {
    for (size_t column = 0; column < columns; column += Square::kSide) {
      Square::transpose(
          static_cast<const std::byte*>(from) + (row * fromStride) + (column * sizeof(T)),
          fromStride, static_cast<std::byte*>(to) + (column * toStride) + (row * sizeof(T)),
          toStride);
    }
  }
}

/// The same for any extents. The source's rows follow each other, and `toStride` is in elements.
template <class T>
void transposeMatrix(const T* from, T* to, size_t toStride, size_t rows, size_t columns) {
  constexpr size_t kSide = VectorSquare<T>::kSide;
  const size_t wholeRows = rows / kSide * kSide;
  const size_t wholeColumns = columns / kSide * kSide;
  transpose<T>(from, columns * sizeof(T), to, toStride * sizeof(T), wholeRows, wholeColumns);
  for (size_t column = 0; column < columns; ++column) {
    for (size_t row = column < wholeColumns ? wholeRows : 0; row < rows; ++row) {
      to[(column * toStride) + row] = from[(row * columns) + column];
    }
  }
}

}  // namespace foothill::device::simd
