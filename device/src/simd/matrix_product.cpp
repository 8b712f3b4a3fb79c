// Both operands are widened to float, a block at a time, so that one tile kernel serves all types.
#include "foothill/device/matrix_product.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "cube/tile_forecast.h"
#include "foothill/base/per_thread.h"
#include "simd/byte_product.h"
#include "simd/narrow_product.h"
#include "simd/product_steps.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/matrix_product.cpp"
#include <hwy/foreach_target.h>

#include "simd/widening-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::device::simd::HWY_NAMESPACE {
namespace {

constexpr size_t kSumBytes = 4;

// A tile of sums stays in registers.
constexpr uint32_t kTileRows = kLanes < 16 ? 6 : 8;
constexpr uint32_t kTileVectors = kLanes < 4 ? 4 : 2;
constexpr uint32_t kTileSums = kTileRows * kTileVectors;  // in vectors
constexpr uint32_t kTileColumns = kTileVectors * kLanes;

// A panel of b, as wide as a tile, stays in the first cache, and a block of a in the second.
// If b is stored by rows, several panels are widened at once, since memory is slow to give short
// pieces of many rows.
constexpr uint32_t kDepth = kProductDepth;
constexpr uint32_t kGroupColumns = 128;
constexpr uint32_t kBlockRows = 256;
static_assert(kBlockRows <= kRowStride, "a column of the block must fit into a row of the strip");
constexpr uint32_t kPanelStride = kGroupColumns + kRowGap;
/// For each step of k in each tile: enough to fetch the next halves of a product of 128 by 128.
constexpr uint64_t kPrefetchBytes = 8;

struct alignas(64) Workspace {
  float block[(kBlockRows + kTileRows) * kRowStride];
  float panels[kDepth * kPanelStride];
  float strip[kStripRows * kRowStride];
};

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

/// Where the vectors of a tile are. A tile that is not whole repeats its last row, or vector.
struct TilePlaces {
  std::byte* const* rows;
  std::array<size_t, kTileVectors> offsets;

  std::byte* of(uint32_t at) const { return rows[at / kTileVectors] + offsets[at % kTileVectors]; }
};

/// Where products are exact, a fused multiply-add gives the same bits as the two steps.
template <bool productsAreExact>
void addProducts(const float* a, const float* b, uint32_t depth, const TilePlaces& tile) {
  const TilePlaces places = tile;  // so that the stores below cannot change it
  Floats sums[kTileSums];
#pragma GCC unroll 32
  for (uint32_t at = 0; at < kTileSums; ++at) sums[at] = Elements<float>::load(places.of(at));
#pragma GCC unroll 2
  for (const float* end = a + depth; a != end; ++a, b += kPanelStride) {
#pragma GCC unroll 32
    for (size_t at = 0; at < kTileSums; ++at) {
      const Floats left = splat(a[at / kTileVectors * kRowStride]);
      const Floats right = hn::Load(FloatTag(), b + (at % kTileVectors * kLanes));
      Floats& sum = sums[at];
      sum = productsAreExact ? hn::MulAdd(left, right, sum) : hn::Add(hn::Mul(left, right), sum);
    }
  }
  // One test for a NaN among all the sums is cheaper than one for each.
  Floats total = sums[0];
#pragma GCC unroll 32
  for (uint32_t at = 1; at < kTileSums; ++at) total = hn::Add(total, sums[at]);
  if (!hn::AllTrue(FloatTag(), hn::Eq(total, total))) [[unlikely]] {
#pragma GCC unroll 32
    for (Floats& sum : sums) sum = canonical(sum);
  }
  // Backwards, so that a place that is repeated gets its own sums last.
#pragma GCC unroll 32
  for (uint32_t at = kTileSums; at > 0; --at) {
    hn::StoreU(sums[at - 1], FloatTag(), reinterpret_cast<float*>(places.of(at - 1)));
  }
}

/// The product of the block of a and a panel of b, which is added to `c` a tile at a time.
struct Panel {
  void add() const {
    const OutputMatrix& c = product.c;
    const bool holdsVectors = c.type == ElementType::Float && columns.count % kLanes == 0 &&
                              c.columns.runFrom(columns.first) >= kLanes;
    if (holdsVectors) return addInPlace();
    addThroughSpare();
  }

  size_t offsetOf(uint32_t column) const {
    return product.c.columns.offsetOf(columns.first + column) * kSumBytes;
  }

  void addTile(size_t top, const TilePlaces& places) const {
    if (product.forecast != nullptr) product.forecast->prefetch(kPrefetchBytes * depth);
    const ElementType input = product.a.type;
    const bool mayRound = input == ElementType::Float || input == ElementType::BFloat16;
    (mayRound ? addProducts<false> : addProducts<true>)(a + (top * kRowStride), b, depth, places);
  }

  void addInPlace() const {
    TilePlaces places{};
    for (uint32_t vector = 0; vector < kTileVectors; ++vector) {
      places.offsets[vector] = offsetOf(std::min(vector * kLanes, columns.count - kLanes));
    }
    for (size_t top = 0; top < rows.size(); top += kTileRows) {
      places.rows = &rows[top];
      addTile(top, places);
    }
  }

  void addThroughSpare() const {
    alignas(64) float spare[kTileRows][kTileColumns];
    std::byte* spareRows[kTileRows];
    for (size_t row = 0; row < kTileRows; ++row)
      spareRows[row] = reinterpret_cast<std::byte*>(spare[row]);
    TilePlaces places{spareRows, {}};
    for (size_t at = 0; at < kTileVectors; ++at) places.offsets[at] = at * kLanes * kSumBytes;
    size_t offsets[kTileColumns] = {};
    for (uint32_t column = 0; column < columns.count; ++column) offsets[column] = offsetOf(column);

    const ElementType type = product.c.type;
    for (size_t top = 0; top < rows.size(); top += kTileRows) {
      const auto forEachSum = [&, width = columns.count](auto visit) {
        for (size_t row = top; row < std::min(top + kTileRows, rows.size()); ++row) {
          std::byte* const sums = rows[row];
          for (uint32_t at = 0; at < width; ++at) visit(sums + offsets[at], spare[row - top][at]);
        }
      };
      std::memset(spare, 0, sizeof(spare));
      if (type == ElementType::Float) {
        forEachSum([](std::byte* place, float& sum) { std::memcpy(&sum, place, kSumBytes); });
      }
      addTile(top, places);
      if (type == ElementType::Float) {
        forEachSum([](std::byte* place, float sum) { std::memcpy(place, &sum, kSumBytes); });
      } else if (type == ElementType::Int32) {
        forEachSum([](std::byte* place, float sum) {
          addSaturating<int32_t>(place, static_cast<int64_t>(sum));
        });
      } else {
        forEachSum([](std::byte* place, float sum) {
          addSaturating<uint32_t>(place, static_cast<int64_t>(sum));
        });
      }
    }
  }

  const MatrixProduct& product;
  const float* a;
  const float* b;
  uint32_t depth;
  /// The start of each row of `c` that the block is for. Copies of the last one follow.
  std::span<std::byte* const> rows;
  Indices columns;
};

void addProduct(const MatrixProduct& product) {
  // A core never yields in here, so the cores of a thread can share this.
  auto& [block, panels, strip] = base::perThread<Workspace>();
  const uint32_t groupColumns =
      product.b.columns.isDense() ? kGroupColumns : std::max(kTileColumns, kStripRows);
  for (uint32_t top = 0; top < product.m; top += kBlockRows) {
    const Indices rows{top, std::min(kBlockRows, product.m - top)};
    std::byte* sums[kBlockRows + kTileRows];
    for (uint32_t row = 0; row < rows.count; ++row) {
      sums[row] = product.c.data + (product.c.rows.offsetOf(top + row) * kSumBytes);
    }
    std::fill_n(sums + rows.count, kTileRows, sums[rows.count - 1]);
    for (uint32_t done = 0; done < product.k; done += kDepth) {
      const Indices depth{done, std::min(kDepth, product.k - done)};
      widen(product.a, rows, depth, block, kRowStride, strip);
      roundToHf32(product, block, rows.count, depth.count, kRowStride);
      if (product.scalesOfA) scaleBlock(*product.scalesOfA, rows, depth, block);
      for (uint32_t left = 0; left < product.n; left += groupColumns) {
        const Indices group{left, std::min(groupColumns, product.n - left)};
        widen(product.b, depth, group, panels, kPanelStride, strip);
        roundToHf32(product, panels, depth.count, group.count, kPanelStride);
        for (uint32_t at = 0; at < group.count; at += kTileColumns) {
          const Indices columns{left + at, std::min(kTileColumns, group.count - at)};
          if (product.scalesOfB) scalePanel(*product.scalesOfB, depth, columns, panels + at);
          Panel{product, block, panels + at, depth.count, {sums, rows.count}, columns}.add();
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
    const bool rowsAdjoin = c.rows.offsetOf(product.m - 1) == size_t{product.m - 1} * run;
    const uint32_t rowsAtOnce = product.bias == nullptr && rowsAdjoin ? product.m : 1;
    for (uint32_t row = 0; row < product.m; row += rowsAtOnce) {
      std::byte* sums = c.data + (c.offsetOf(row, column) * sizeof(float));
      if (product.bias == nullptr) {
        std::memset(sums, 0, sizeof(float) * run * rowsAtOnce);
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
