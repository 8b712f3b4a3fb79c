// Both operands are widened to float, a block at a time, so that one tile kernel serves all types.
#include "foothill/device/matrix_product.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include "foothill/base/per_thread.h"
#include "foothill/device/simd/transpose.h"
#include "simd/narrow_product.h"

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

// A panel of b stays in the first cache, and a block of a in the second. Up to this depth, sums of
// 8-bit products are exact in float.
constexpr uint32_t kDepth = 256;
constexpr uint32_t kBlockRows = 264;
// Rows that are a power of two apart would compete for the same cache sets.
constexpr uint32_t kRowStride = kDepth + 16;
constexpr uint32_t kStripRows = 16;

struct alignas(64) Workspace {
  float block[kBlockRows * kRowStride];
  float panel[kDepth * kTileColumns];
  float strip[kStripRows * kRowStride];
};

struct Range {
  uint32_t first;
  uint32_t count;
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
void widenRowsOf(const InputMatrix matrix, Range rows, Range columns, float* out, size_t stride) {
  for (uint32_t row = 0; row < rows.count; ++row, out += stride) {
    const size_t origin = matrix.rows.offsetOf(rows.first + row);
    for (uint32_t done = 0; done < columns.count;) {
      const uint32_t column = columns.first + done;
      const uint32_t run = std::min(matrix.columns.runFrom(column), columns.count - done);
      widenRun<T>(matrix.data, origin + matrix.columns.offsetOf(column), run, out + done);
      done += run;
    }
  }
}

template <uint32_t bits>
void lookUpRows(const InputMatrix matrix, Range rows, Range columns, float* out, size_t stride) {
  const NarrowValues& values = valuesOf(matrix.type);
  for (uint32_t row = 0; row < rows.count; ++row, out += stride) {
    const size_t origin = matrix.rows.offsetOf(rows.first + row);
    for (uint32_t done = 0; done < columns.count;) {
      const uint32_t column = columns.first + done;
      const uint32_t end = done + std::min(matrix.columns.runFrom(column), columns.count - done);
      for (size_t at = origin + matrix.columns.offsetOf(column); done < end; ++done, ++at) {
        out[done] = values[codeAt(matrix.data, at, bits)];
      }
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

/// Writes part of `matrix` as rows of floats. It may fill up to the next multiple of four rows and
/// columns with values that mean nothing.
void widen(const InputMatrix& matrix, Range rows, Range columns, float* out, size_t stride,
           float* strip) {
  const auto widenRows = rowWidenerFor(matrix.type);
  if (matrix.columns.isDense()) {
    widenRows(matrix, rows, columns, out, stride);
    return;
  }
  for (uint32_t done = 0; done < columns.count; done += kStripRows) {
    const Range some{columns.first + done, std::min(kStripRows, columns.count - done)};
    widenRows(matrix.transposed(), some, rows, strip, kRowStride);
    transpose<uint32_t>(strip, kRowStride * sizeof(float), out + done, stride * sizeof(float),
                        some.count, rows.count);
  }
}

/// `block` holds those rows of a, over that part of k.
void scaleBlock(const InputMatrix& scales, Range rows, Range depth, float* block) {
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
void scalePanel(const InputMatrix& scales, Range depth, Range columns, float* panel) {
  const NarrowValues& factors = valuesOf(scales.type);
  float ofColumns[kTileColumns] = {};
  for (uint32_t done = 0; done < depth.count; ++done, panel += kTileColumns) {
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
  for (const float* end = a + depth; a != end; ++a, b += kTileColumns) {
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

template <class T>
HWY_INLINE void addSaturating(std::byte* place, float addend) {
  using Limits = std::numeric_limits<T>;
  T sum;
  std::memcpy(&sum, place, sizeof(sum));
  sum = static_cast<T>(
      std::clamp<int64_t>(sum + static_cast<int64_t>(addend), Limits::min(), Limits::max()));
  std::memcpy(place, &sum, sizeof(sum));
}

/// The product of the block of a and a panel of b, which is added to `c` a tile at a time.
class Panel {
 public:
  Panel(const MatrixProduct& product, const float* b, uint32_t depth, Range columns)
      : c_(product.c), b_(b), depth_(depth), columns_(columns) {
    const ElementType input = product.a.type;
    const bool mayRound = input == ElementType::Float || input == ElementType::BFloat16;
    addProducts_ = mayRound ? addProducts<false> : addProducts<true>;
    for (uint32_t column = 0; column < columns.count; ++column) {
      offsets_[column] = c_.columns.offsetOf(columns.first + column) * kSumBytes;
    }
  }

  void addTo(Range rows, const float* a) {
    const bool holdsVectors = c_.type == ElementType::Float && columns_.count == kTileColumns &&
                              c_.columns.runFrom(columns_.first) >= kLanes;
    for (uint32_t done = 0; done < rows.count; done += kTileRows) {
      const Range tile{rows.first + done, std::min(kTileRows, rows.count - done)};
      if (holdsVectors) {
        addInPlace(tile, a + (size_t{done} * kRowStride));
      } else {
        addThroughSpare(tile, a + (size_t{done} * kRowStride));
      }
    }
  }

 private:
  std::byte* rowOf(uint32_t row) const { return c_.data + (c_.rows.offsetOf(row) * kSumBytes); }
  std::byte* spareAt(size_t row, size_t vector) {
    return reinterpret_cast<std::byte*>(&spare_[row][vector * kLanes]);
  }

  void addInPlace(Range rows, const float* a) {
    TilePlaces places;
#pragma GCC unroll 8
    for (uint32_t row = 0; row < kTileRows; ++row) {
      std::byte* const sums = row < rows.count ? rowOf(rows.first + row) : nullptr;
#pragma GCC unroll 4
      for (size_t vector = 0; vector < kTileVectors; ++vector) {
        places[row][vector] =
            sums != nullptr ? sums + offsets_[vector * kLanes] : spareAt(row, vector);
      }
    }
    addProducts_(a, b_, depth_, places);
  }

  void addThroughSpare(Range rows, const float* a) {
    const auto forEachSum = [&](auto visit) {
      for (uint32_t row = 0; row < rows.count; ++row) {
        std::byte* const sums = rowOf(rows.first + row);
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
      forEachSum([](std::byte* place, float sum) { addSaturating<int32_t>(place, sum); });
    } else {
      forEachSum([](std::byte* place, float sum) { addSaturating<uint32_t>(place, sum); });
    }
  }

  /// Takes what cannot be summed in place, and the rows past the end of `c`.
  alignas(64) float spare_[kTileRows][kTileColumns] = {};
  size_t offsets_[kTileColumns] = {};  ///< of the columns, in bytes
  OutputMatrix c_;
  const float* b_;
  uint32_t depth_;
  Range columns_;
  decltype(&addProducts<true>) addProducts_;
};

void addProduct(const MatrixProduct& product) {
  // A core never yields in here, so the cores of a thread can share this.
  auto& [block, panel, strip] = base::perThread<Workspace>();
  for (uint32_t top = 0; top < product.m; top += kBlockRows) {
    const Range rows{top, std::min(kBlockRows, product.m - top)};
    for (uint32_t done = 0; done < product.k; done += kDepth) {
      const Range depth{done, std::min(kDepth, product.k - done)};
      widen(product.a, rows, depth, block, kRowStride, strip);
      roundToHf32(product, block, rows.count, depth.count, kRowStride);
      if (product.scalesOfA) scaleBlock(*product.scalesOfA, rows, depth, block);
      for (uint32_t left = 0; left < product.n; left += kTileColumns) {
        const Range columns{left, std::min(kTileColumns, product.n - left)};
        widen(product.b, depth, columns, panel, kTileColumns, strip);
        roundToHf32(product, panel, depth.count, columns.count, kTileColumns);
        if (product.scalesOfB) scalePanel(*product.scalesOfB, depth, columns, panel);
        Panel(product, panel, depth.count, columns).addTo(rows, block);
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
  HWY_DYNAMIC_DISPATCH(addProduct)(product);
}

}  // namespace foothill::device
#endif
