// Turns part of a product's operand, of any type and layout, into rows of floats. Highway includes
// this once per target.
#if defined(FOOTHILL_SIMD_WIDENING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_SIMD_WIDENING_INL_H
#undef FOOTHILL_SIMD_WIDENING_INL_H
#else
#define FOOTHILL_SIMD_WIDENING_INL_H
#endif

#include <algorithm>
#include <cstring>

#include "foothill/device/simd/elements-inl.h"
#include "simd/narrow_product.h"
#include "simd/product_steps.h"
#include "simd/short_square.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::device::simd::HWY_NAMESPACE {

using isa::ElementType;

constexpr uint32_t kLanes = hn::MaxLanes(FloatTag());
/// Rows that are a power of two apart would compete for the same cache sets.
constexpr uint32_t kRowGap = 16;
constexpr uint32_t kRowStride = kProductDepth + kRowGap;
/// An operand that is stored by columns is turned through a strip of so many rows.
constexpr uint32_t kStripRows = 16;

/// So many elements are widened at once. The row of a fractal has only eight floats.
template <class T>
constexpr uint32_t kPiece = std::is_same_v<T, float> ? std::min(kLanes, 8U) : kLanes;

template <class T>
HWY_INLINE void widenRun(const std::byte* data, size_t offset, uint32_t count, float* out) {
  uint32_t at = 0;
  if constexpr (std::is_same_v<T, isa::Int4>) {
    for (; at < count; ++at, ++offset) {
      out[at] = static_cast<float>(T(static_cast<int>(data[offset / 2]) >> (4 * (offset % 2))));
    }
  } else {
    const std::byte* from = data + (offset * sizeof(T));
    for (; at + kPiece<T> <= count; at += kPiece<T>) {
      if constexpr (std::is_same_v<T, float>) {
        const hn::CappedTag<float, kPiece<T>> tag;
        hn::StoreU(hn::LoadU(tag, reinterpret_cast<const float*>(from) + at), tag, out + at);
      } else if constexpr (std::is_integral_v<T>) {
        const auto bytes =
            hn::LoadU(hn::Rebind<T, IntTag>(), reinterpret_cast<const T*>(from + at));
        hn::StoreU(hn::ConvertTo(FloatTag(), hn::PromoteTo(IntTag(), bytes)), FloatTag(), out + at);
      } else {
        hn::StoreU(Elements<T>::load(from + (at * sizeof(T))), FloatTag(), out + at);
      }
    }
    for (; at < count; ++at) {
      T element;
      std::memcpy(&element, from + (at * sizeof(T)), sizeof(T));
      out[at] = static_cast<float>(element);
    }
  }
}

template <class T>
void widenRowsOf(const InputMatrix matrix, Indices rows, Indices columns, float* out,
                 size_t stride) {
  // Whole pieces lie alike in every row.
  size_t offsets[kRowStride / kPiece<T>];
  uint32_t pieces = 0;
  for (; (pieces + 1) * kPiece<T> <= columns.count; ++pieces) {
    const uint32_t column = columns.first + (pieces * kPiece<T>);
    if (matrix.columns.runFrom(column) < kPiece<T>) break;
    offsets[pieces] = matrix.columns.offsetOf(column);
  }
  for (uint32_t row = 0; row < rows.count; ++row, out += stride) {
    const size_t origin = matrix.rows.offsetOf(rows.first + row);
    if (!std::is_same_v<T, isa::Int4>) prefetchAhead(matrix, rows.first + row, columns, sizeof(T));
    for (uint32_t piece = 0; piece < pieces; ++piece) {
      widenRun<T>(matrix.data, origin + offsets[piece], kPiece<T>, out + (piece * kPiece<T>));
    }
    for (uint32_t done = pieces * kPiece<T>; done < columns.count;) {
      const uint32_t column = columns.first + done;
      const uint32_t run = std::min(matrix.columns.runFrom(column), columns.count - done);
      widenRun<T>(matrix.data, origin + matrix.columns.offsetOf(column), run, out + done);
      done += run;
    }
  }
}

template <uint32_t bits>
void lookUpRows(const InputMatrix matrix, Indices rows, Indices columns, float* out,
                size_t stride) {
  const NarrowValues& values = valuesOf(matrix.type);
  const auto* pairs = bits == 4 ? pairsOf(matrix.type).data() : nullptr;
  for (uint32_t row = 0; row < rows.count; ++row, out += stride) {
    const size_t origin = matrix.rows.offsetOf(rows.first + row);
    for (uint32_t done = 0; done < columns.count;) {
      const uint32_t column = columns.first + done;
      const uint32_t end = done + std::min(matrix.columns.runFrom(column), columns.count - done);
      size_t at = origin + matrix.columns.offsetOf(column);
      if (bits == 4 && at % 2 == 0) {
#pragma GCC unroll 4
        for (; done + 2 <= end; done += 2, at += 2) {
          std::memcpy(out + done, &pairs[codeAt(matrix.data, at / 2, 8)], 2 * sizeof(float));
        }
      }
      for (; done < end; ++done, ++at) out[done] = values[codeAt(matrix.data, at, bits)];
    }
  }
}

inline auto rowWidenerFor(ElementType type) {
  switch (type) {
    case ElementType::Int4: return widenRowsOf<isa::Int4>;
    case ElementType::Int8: return widenRowsOf<int8_t>;
    case ElementType::UInt8: return widenRowsOf<uint8_t>;
    case ElementType::Half: return widenRowsOf<isa::Half>;
    case ElementType::BFloat16: return widenRowsOf<isa::BFloat16>;
    case ElementType::Float: return widenRowsOf<float>;
    default: return catalog::bitsOf(type) == 4 ? lookUpRows<4> : lookUpRows<8>;
  }
}

/// Transposes `kLanes` vectors. Each round rotates the bits of every element's index by one.
HWY_INLINE void turnSquare(const float* from, size_t fromStride, float* to, size_t toStride) {
  Floats rows[2][kLanes];
  size_t round = 0;
#pragma GCC unroll 16
  for (size_t row = 0; row < kLanes; ++row)
    rows[0][row] = hn::Load(FloatTag(), from + (row * fromStride));
#if HWY_TARGET != HWY_SCALAR
#pragma GCC unroll 4
  for (; (1U << round) < kLanes; ++round) {
#pragma GCC unroll 8
    for (size_t row = 0; row < kLanes / 2; ++row) {
      const Floats low = rows[round % 2][2 * row];
      const Floats high = rows[round % 2][(2 * row) + 1];
      rows[1 - (round % 2)][row] = hn::ConcatEven(FloatTag(), high, low);
      rows[1 - (round % 2)][row + (kLanes / 2)] = hn::ConcatOdd(FloatTag(), high, low);
    }
  }
#endif
#pragma GCC unroll 16
  for (size_t row = 0; row < kLanes; ++row)
    hn::Store(rows[round % 2][row], FloatTag(), to + (row * toStride));
}

/// Whether that part of `matrix` is made of whole fractals of 16-bit reals, either way round.
inline bool hasShortSquares(const InputMatrix& matrix, Indices rows, Indices columns) {
  constexpr uint32_t kSide = kShortSquareSide;
  const InputMatrix stored = matrix.columns.isDense() ? matrix : matrix.transposed();
  return catalog::bitsOf(matrix.type) == 16 && stored.columns.runFrom(0) >= kSide &&
         stored.rows.offsetOf(1) == kSide &&
         stored.rows.offsetOf(kSide - 1) == size_t{kSide - 1} * kSide &&
         (rows.first | rows.count | columns.first | columns.count) % kSide == 0;
}

/// Those that need it are turned while they are still narrow, which takes half the work.
template <class T>
void widenShortSquares(const InputMatrix matrix, Indices rows, Indices columns, float* out,
                       size_t stride) {
  constexpr uint32_t kSide = kShortSquareSide;
  alignas(64) std::byte turned[sizeof(T) * kSide * kSide];
  for (uint32_t top = 0; top < rows.count; top += kSide) {
    for (uint32_t left = 0; left < columns.count; left += kSide) {
      const std::byte* square =
          matrix.data + (matrix.offsetOf(rows.first + top, columns.first + left) * sizeof(T));
      if (!matrix.columns.isDense()) {
        transposeShortSquare(square, turned);
        square = turned;
      }
      float* to = out + (top * stride) + left;
#pragma GCC unroll 16
      for (size_t row = 0; row < kSide; ++row, to += stride)
        widenRun<T>(square, row * kSide, kSide, to);
    }
  }
}

/// Writes part of `matrix` as rows of floats. It may fill up to the next multiple of `kLanes` rows
/// and columns with values that mean nothing.
inline void widen(const InputMatrix& matrix, Indices rows, Indices columns, float* out,
                  size_t stride, float* strip) {
  if (hasShortSquares(matrix, rows, columns)) {
    const bool isHalf = matrix.type == ElementType::Half;
    (isHalf ? widenShortSquares<isa::Half>
            : widenShortSquares<isa::BFloat16>)(matrix, rows, columns, out, stride);
    return;
  }
  const auto widenRows = rowWidenerFor(matrix.type);
  if (matrix.columns.isDense()) {
    widenRows(matrix, rows, columns, out, stride);
    return;
  }
  for (uint32_t done = 0; done < columns.count; done += kStripRows) {
    const Indices some{columns.first + done, std::min(kStripRows, columns.count - done)};
    widenRows(matrix.transposed(), some, rows, strip, kRowStride);
    for (uint32_t column = 0; column < some.count; column += kLanes) {
      for (uint32_t row = 0; row < rows.count; row += kLanes) {
        turnSquare(strip + (column * kRowStride) + row, kRowStride,
                   out + (row * stride) + done + column, stride);
      }
    }
  }
}

}  // namespace foothill::device::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
