// Both operands are widened to float, a block at a time, so that one tile kernel serves all types.
#include "foothill/device/matrix_product.h"

#include <algorithm>
#include <cstring>

#include "foothill/base/per_thread.h"
#include "simd/byte_product.h"
#include "simd/narrow_product.h"
#include "simd/product_steps.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/matrix_product.cpp"
#include <hwy/foreach_target.h>

#include "foothill/device/simd/elements-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::device::simd::HWY_NAMESPACE {
namespace {

using isa::ElementType;

constexpr uint32_t kLanes = hn::MaxLanes(FloatTag());
constexpr size_t kSumBytes = 4;

// A tile of sums stays in registers.
constexpr uint32_t kTileRows = kLanes < 16 ? 6 : 8;
constexpr uint32_t kTileVectors = kLanes < 4 ? 4 : 2;
constexpr uint32_t kTileSums = kTileRows * kTileVectors;  // in vectors
constexpr uint32_t kTileColumns = kTileVectors * kLanes;

// A panel of b, as wide as a tile, stays in the first cache, and a block of a in the second.
// Several panels are widened at once, since memory is slow to give short pieces of many rows.
constexpr uint32_t kDepth = kProductDepth;
constexpr uint32_t kGroupColumns = 128;
constexpr uint32_t kBlockRows = 264;
// Rows that are a power of two apart would compete for the same cache sets.
constexpr uint32_t kRowStride = kDepth + 16;
constexpr uint32_t kPanelStride = kGroupColumns + 16;
constexpr uint32_t kStripRows = 16;

struct alignas(64) Workspace {
  float block[(kBlockRows + kLanes) * kRowStride];
  float panels[kDepth * kPanelStride];
  float strip[kStripRows * kRowStride];
};

template <class T>
HWY_INLINE void widenRun(const std::byte* data, size_t offset, uint32_t count, float* out) {
  uint32_t at = 0;
  if constexpr (std::is_same_v<T, isa::Int4>) {
    for (; at < count; ++at, ++offset) {
      out[at] = static_cast<float>(T(static_cast<int>(data[offset / 2]) >> (4 * (offset % 2))));
    }
  } else {
    const std::byte* from = data + (offset * sizeof(T));
    for (; at + kLanes <= count; at += kLanes) {
      if constexpr (std::is_integral_v<T>) {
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
  // Whole vectors lie alike in every row.
  size_t offsets[kRowStride / kLanes];
  uint32_t vectors = 0;
  for (; (vectors + 1) * kLanes <= columns.count; ++vectors) {
    const uint32_t column = columns.first + (vectors * kLanes);
    if (matrix.columns.runFrom(column) < kLanes) break;
    offsets[vectors] = matrix.columns.offsetOf(column);
  }
  for (uint32_t row = 0; row < rows.count; ++row, out += stride) {
    const size_t origin = matrix.rows.offsetOf(rows.first + row);
    if (!std::is_same_v<T, isa::Int4>) prefetchAhead(matrix, rows.first + row, columns, sizeof(T));
    for (uint32_t vector = 0; vector < vectors; ++vector) {
      widenRun<T>(matrix.data, origin + offsets[vector], kLanes, out + (vector * kLanes));
    }
    for (uint32_t done = vectors * kLanes; done < columns.count;) {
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

auto rowWidenerFor(ElementType type) {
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

/// Writes part of `matrix` as rows of floats. It may fill up to the next multiple of `kLanes` rows
/// and columns with values that mean nothing.
void widen(const InputMatrix& matrix, Indices rows, Indices columns, float* out, size_t stride,
           float* strip) {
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

/// `block` holds those rows of a, over that part of k.
void scaleBlock(const InputMatrix& scales, Indices rows, Indices depth, float* block) {
  const NarrowValues& factors = valuesOf(scales.type);
  for (uint32_t row = 0; row < rows.count; ++row, block += kRowStride) {
    for (uint32_t done = 0; done < depth.count; done += kScaledGroup) {
      const size_t at = scales.offsetOf(rows.first + row, (depth.first + done) / kScaledGroup);
      const float factor = factors[codeAt(scales.data, at, 8)];
      for (uint32_t step = 0; step < kScaledGroup; ++step) block[done + step] *= factor;
    }
  }
}

/// `panel` holds those columns of b, over that part of k.
void scalePanel(const InputMatrix& scales, Indices depth, Indices columns, float* panel) {
  const NarrowValues& factors = valuesOf(scales.type);
  float ofColumns[kTileColumns] = {};
  for (uint32_t done = 0; done < depth.count; ++done, panel += kPanelStride) {
    for (uint32_t column = 0; done % kScaledGroup == 0 && column < columns.count; ++column) {
      const size_t at =
          scales.offsetOf((depth.first + done) / kScaledGroup, columns.first + column);
      ofColumns[column] = factors[codeAt(scales.data, at, 8)];
    }
    for (uint32_t column = 0; column < kTileColumns; ++column) panel[column] *= ofColumns[column];
  }
}

/// HF32 has the exponent of a float and a shorter fraction.
void roundToHf32(const MatrixProduct& product, float* values, size_t rows, size_t columns,
                 size_t stride) {
  const Hf32 mode = product.hf32;
  if (mode == Hf32::Off || product.a.type != ElementType::Float) return;
  const int dropped = 23 - static_cast<int>(product.hf32FractionBits);
  const uint32_t lastPlace = 1U << dropped;
  const Words belowHalf = word((lastPlace / 2) - (mode == Hf32::TiesAway ? 0 : 1));
  const Words oddBit = word(mode == Hf32::TiesToEven ? 1 : 0);
  for (size_t row = 0; row < rows; ++row, values += stride) {
    for (size_t at = 0; at < columns; at += kLanes) {
      const Floats exact = hn::LoadU(FloatTag(), values + at);
      const Words bits = bitsOf(exact);
      const Words carry = hn::Add(belowHalf, hn::And(hn::ShiftRightSame(bits, dropped), oddBit));
      const Floats rounded = fromBits(hn::AndNot(word(lastPlace - 1), hn::Add(bits, carry)));
      hn::StoreU(hn::IfThenElse(hn::Eq(exact, exact), rounded, exact), FloatTag(), values + at);
    }
  }
}

/// Where each vector of a tile is.
using TilePlaces = std::byte* [kTileRows][kTileVectors];

/// Where products are exact, a fused multiply-add gives the same bits as the two steps.
template <bool productsAreExact>
void addProducts(const float* a, const float* b, uint32_t depth, const TilePlaces& places) {
  Floats sums[kTileRows][kTileVectors];
#pragma GCC unroll 32
  for (uint32_t at = 0; at < kTileSums; ++at) {
    const uint32_t row = at / kTileVectors;
    sums[row][at % kTileVectors] = Elements<float>::load(places[row][at % kTileVectors]);
  }
#pragma GCC unroll 2
  for (const float* end = a + depth; a != end; ++a, b += kPanelStride) {
#pragma GCC unroll 32
    for (size_t at = 0; at < kTileSums; ++at) {
      const Floats left = splat(a[at / kTileVectors * kRowStride]);
      const Floats right = hn::Load(FloatTag(), b + (at % kTileVectors * kLanes));
      Floats& sum = sums[at / kTileVectors][at % kTileVectors];
      sum = productsAreExact ? hn::MulAdd(left, right, sum) : hn::Add(hn::Mul(left, right), sum);
    }
  }
#pragma GCC unroll 32
  for (uint32_t at = 0; at < kTileSums; ++at) {
    const uint32_t row = at / kTileVectors;
    Elements<float>::store(sums[row][at % kTileVectors], places[row][at % kTileVectors]);
  }
}

/// The product of the block of a and a panel of b, which is added to `c` a tile at a time.
class Panel {
 public:
  /// `rows` has the start of each row of `c` that the block is for.
  Panel(const MatrixProduct& product, std::byte* const* rows, const float* b, uint32_t depth,
        Indices columns)
      : c_(product.c), rows_(rows), b_(b), depth_(depth), columns_(columns) {
    const ElementType input = product.a.type;
    const bool mayRound = input == ElementType::Float || input == ElementType::BFloat16;
    addProducts_ = mayRound ? addProducts<false> : addProducts<true>;
    for (uint32_t column = 0; column < columns.count; ++column) {
      offsets_[column] = c_.columns.offsetOf(columns.first + column) * kSumBytes;
    }
  }

  void addTo(uint32_t rowCount, const float* a) {
    const bool holdsVectors = c_.type == ElementType::Float && columns_.count == kTileColumns &&
                              c_.columns.runFrom(columns_.first) >= kLanes;
    for (uint32_t done = 0; done < rowCount; done += kTileRows) {
      const Indices tile{done, std::min(kTileRows, rowCount - done)};
      if (holdsVectors) {
        addInPlace(tile, a + (size_t{done} * kRowStride));
      } else {
        addThroughSpare(tile, a + (size_t{done} * kRowStride));
      }
    }
  }

 private:
  std::byte* spareAt(size_t row, size_t vector) {
    return reinterpret_cast<std::byte*>(&spare_[row][vector * kLanes]);
  }

  void addInPlace(Indices rows, const float* a) {
    TilePlaces places;
#pragma GCC unroll 8
    for (uint32_t row = 0; row < kTileRows; ++row) {
      std::byte* const sums = row < rows.count ? rows_[rows.first + row] : nullptr;
#pragma GCC unroll 4
      for (size_t vector = 0; vector < kTileVectors; ++vector) {
        places[row][vector] =
            row < rows.count ? sums + offsets_[vector * kLanes] : spareAt(row, vector);
      }
    }
    addProducts_(a, b_, depth_, places);
  }

  void addThroughSpare(Indices rows, const float* a) {
    const auto forEachSum = [&](auto visit) {
      for (uint32_t row = 0; row < rows.count; ++row) {
        std::byte* const sums = rows_[rows.first + row];
        for (uint32_t at = 0; at < columns_.count; ++at)
          visit(sums + offsets_[at], spare_[row][at]);
      }
    };
    TilePlaces places;
    for (size_t row = 0; row < kTileRows; ++row) {
      for (size_t vector = 0; vector < kTileVectors; ++vector) {
        places[row][vector] = spareAt(row, vector);
      }
    }
    std::memset(spare_, 0, sizeof(spare_));
    if (c_.type == ElementType::Float) {
      forEachSum([](std::byte* place, float& sum) { std::memcpy(&sum, place, kSumBytes); });
    }
    addProducts_(a, b_, depth_, places);
    if (c_.type == ElementType::Float) {
      forEachSum([](std::byte* place, float sum) { std::memcpy(place, &sum, kSumBytes); });
    } else if (c_.type == ElementType::Int32) {
      forEachSum([](std::byte* place, float sum) {
        addSaturating<int32_t>(place, static_cast<int64_t>(sum));
      });
    } else {
      forEachSum([](std::byte* place, float sum) {
        addSaturating<uint32_t>(place, static_cast<int64_t>(sum));
      });
    }
  }

  /// Takes what cannot be summed in place, and the rows past the end of `c`.
  alignas(64) float spare_[kTileRows][kTileColumns] = {};
  size_t offsets_[kTileColumns] = {};  ///< of the columns, in bytes
  OutputMatrix c_;
  std::byte* const* rows_;
  const float* b_;
  uint32_t depth_;
  Indices columns_;
  decltype(&addProducts<true>) addProducts_;
};

void addProduct(const MatrixProduct& product) {
  // A core never yields in here, so the cores of a thread can share this.
  auto& [block, panels, strip] = base::perThread<Workspace>();
  for (uint32_t top = 0; top < product.m; top += kBlockRows) {
    const Indices rows{top, std::min(kBlockRows, product.m - top)};
    std::byte* sums[kBlockRows];
    for (uint32_t row = 0; row < rows.count; ++row) {
      sums[row] = product.c.data + (product.c.rows.offsetOf(top + row) * kSumBytes);
    }
    for (uint32_t done = 0; done < product.k; done += kDepth) {
      const Indices depth{done, std::min(kDepth, product.k - done)};
      widen(product.a, rows, depth, block, kRowStride, strip);
      roundToHf32(product, block, rows.count, depth.count, kRowStride);
      if (product.scalesOfA) scaleBlock(*product.scalesOfA, rows, depth, block);
      for (uint32_t left = 0; left < product.n; left += kGroupColumns) {
        const Indices group{left, std::min(kGroupColumns, product.n - left)};
        widen(product.b, depth, group, panels, kPanelStride, strip);
        roundToHf32(product, panels, depth.count, group.count, kPanelStride);
        for (uint32_t at = 0; at < group.count; at += kTileColumns) {
          const Indices columns{left + at, std::min(kTileColumns, group.count - at)};
          if (product.scalesOfB) scalePanel(*product.scalesOfB, depth, columns, panels + at);
          Panel(product, sums, panels + at, depth.count, columns).addTo(rows.count, block);
        }
      }
    }
  }
}

}  // namespace
}  // namespace foothill::device::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::device {
namespace simd {
namespace {

HWY_EXPORT(addProduct);

void startSums(const MatrixProduct& product) {
  const OutputMatrix& c = product.c;
  for (uint32_t column = 0; column < product.n;) {
    const uint32_t run = std::min(c.columns.runFrom(column), product.n - column);
    for (uint32_t row = 0; row < product.m; ++row) {
      std::byte* sums = c.data + (c.offsetOf(row, column) * sizeof(float));
      if (product.bias == nullptr) {
        std::memset(sums, 0, run * sizeof(float));
      } else {
        std::memcpy(sums, product.bias + (column * sizeof(float)), run * sizeof(float));
      }
    }
    column += run;
  }
}

}  // namespace
}  // namespace simd

void multiply(const MatrixProduct& product) {
  using namespace simd;
  if (!product.accumulate) startSums(product);
  if (hasExtremeScales(product)) return addProductInDoubles(product);
  if (!addByteProduct(product)) HWY_DYNAMIC_DISPATCH(addProduct)(product);
}

}  // namespace foothill::device
#endif
