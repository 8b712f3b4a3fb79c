// Both operands are widened to 16 bits, and two neighbours along k make one word. x86 multiplies
// and adds such pairs in one instruction, and so is twice as fast as in float.
#include "simd/byte_product.h"

#include <algorithm>
#include <cstring>

#include "foothill/base/per_thread.h"
#include "foothill/device/simd/transpose.h"
#include "simd/product_steps.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/byte_product.cpp"
#include <hwy/foreach_target.h>

#include "foothill/device/simd/elements-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::device::simd::HWY_NAMESPACE {
namespace {

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2

using isa::ElementType;

constexpr uint32_t kLanes = hn::MaxLanes(IntTag());
constexpr uint32_t kTileRows = kLanes < 16 ? 4 : 8;
constexpr uint32_t kTileColumns = 2 * kLanes;

/// A line is a row of a, or a column of b.
constexpr uint32_t kMostLines = 256;
// In words. Rows that are a power of two apart would compete for the same cache sets.
constexpr uint32_t kLineStride = (kProductDepth / 2) + 16;
constexpr uint32_t kPairStride = kMostLines + 16;

struct alignas(64) Workspace {
  int32_t a[kMostLines * kLineStride];         ///< line by line
  int32_t b[kProductDepth / 2 * kPairStride];  ///< pair by pair
  int32_t turned[kMostLines * kLineStride];    ///< either, in the other's order
};

/// Widens part of a row, and puts a zero behind it.
template <class T>
HWY_INLINE void widenRow(const InputMatrix& matrix, uint32_t row, Indices columns, int16_t* out) {
  const hn::ScalableTag<int16_t> tag;
  prefetchAhead(matrix, row, columns, 1);
  const T* const origin = reinterpret_cast<const T*>(matrix.data) + matrix.rows.offsetOf(row);
  for (uint32_t done = 0; done < columns.count;) {
    const uint32_t column = columns.first + done;
    const uint32_t end = done + std::min(matrix.columns.runFrom(column), columns.count - done);
    const T* from = origin + matrix.columns.offsetOf(column);
    for (; done + (2 * kLanes) <= end; done += 2 * kLanes, from += 2 * kLanes) {
      const auto bytes = hn::LoadU(hn::Rebind<T, decltype(tag)>(), from);
      hn::StoreU(hn::PromoteTo(tag, bytes), tag, out + done);
    }
    std::copy(from, from + (end - done), out + done);
    done = end;
  }
  out[columns.count] = 0;
}

template <class T>
void widenByLines(const InputMatrix matrix, Indices lines, Indices depth, int32_t* out) {
  alignas(64) int16_t wide[kProductDepth + (2 * kLanes)] = {};
  for (uint32_t line = 0; line < lines.count; ++line, out += kLineStride) {
    widenRow<T>(matrix, lines.first + line, depth, wide);
    for (uint32_t at = 0; at < depth.count; at += 2 * kLanes) {
      std::memcpy(out + (at / 2), wide + at, sizeof(Ints));
    }
  }
}

template <class T>
void widenByPairs(const InputMatrix matrix, Indices lines, Indices depth, int32_t* out) {
  alignas(64) int16_t wide[2][kMostLines + (2 * kLanes)] = {};
  const InputMatrix steps = matrix.transposed();
  for (uint32_t step = 0; step < depth.count; step += 2, out += kPairStride) {
    for (uint32_t half = 0; half < 2; ++half) {
      const uint32_t row = depth.first + step + half;
      if (step + half < depth.count) {
        widenRow<T>(steps, row, lines, wide[half]);
      } else {
        std::ranges::fill(wide[half], 0);
      }
    }
    for (uint32_t at = 0; at < lines.count; at += kLanes) {
      const Words pairs =
          hn::Or(loadShorts(wide[0] + at), hn::ShiftLeft<16>(loadShorts(wide[1] + at)));
      hn::Store(hn::BitCast(IntTag(), pairs), IntTag(), out + at);
    }
  }
}

/// `matrix` has a row for each line. It is read in its own order, and turned if that is not wanted.
void widen(const InputMatrix& matrix, Indices lines, Indices depth, bool wantsLines, int32_t* out,
           int32_t* turned) {
  constexpr size_t kLineBytes = kLineStride * sizeof(int32_t);
  constexpr size_t kPairBytes = kPairStride * sizeof(int32_t);
  const bool isSigned = matrix.type == ElementType::Int8;
  const bool hasLines = matrix.columns.isDense();
  int32_t* const first = hasLines == wantsLines ? out : turned;
  const uint32_t pairs = (depth.count + 1) / 2;
  if (hasLines) {
    (isSigned ? widenByLines<int8_t> : widenByLines<uint8_t>)(matrix, lines, depth, first);
    if (!wantsLines) transpose<uint32_t>(first, kLineBytes, out, kPairBytes, lines.count, pairs);
  } else {
    (isSigned ? widenByPairs<int8_t> : widenByPairs<uint8_t>)(matrix, lines, depth, first);
    if (wantsLines) transpose<uint32_t>(first, kPairBytes, out, kLineBytes, pairs, lines.count);
  }
}

HWY_INLINE Ints sumOfProducts(Ints one, Ints other) {
#if HWY_TARGET == HWY_AVX2
  return Ints{_mm256_madd_epi16(one.raw, other.raw)};
#else
  return Ints{_mm512_madd_epi16(one.raw, other.raw)};
#endif
}

using Tile = int32_t[kTileRows][kTileColumns];

HWY_NOINLINE void multiplyTile(const int32_t* a, const int32_t* b, uint32_t pairs, Tile& tile) {
  Ints sums[2 * kTileRows];
#pragma GCC unroll 16
  for (Ints& sum : sums) sum = hn::Zero(IntTag());
  for (const int32_t* end = a + pairs; a != end; ++a, b += kPairStride) {
#pragma GCC unroll 16
    for (size_t at = 0; at < 2 * kTileRows; ++at) {
      const Ints left = hn::Set(IntTag(), a[at / 2 * kLineStride]);
      const Ints right = hn::Load(IntTag(), b + (at % 2 * kLanes));
      sums[at] = hn::Add(sums[at], sumOfProducts(left, right));
    }
  }
#pragma GCC unroll 16
  for (size_t at = 0; at < 2 * kTileRows; ++at) {
    hn::Store(sums[at], IntTag(), &tile[at / 2][at % 2 * kLanes]);
  }
}

HWY_INLINE void addSaturating(std::byte* place, const int32_t* addends) {
  const Ints before = Elements<int32_t>::load(place);
  const Ints addend = hn::Load(IntTag(), addends);
  const Ints sum = hn::Add(before, addend);
  const Ints overflow = hn::And(hn::Xor(before, sum), hn::Xor(addend, sum));
  const Ints limit = hn::Xor(hn::ShiftRight<31>(before), hn::Set(IntTag(), INT32_MAX));
  Elements<int32_t>::store(hn::IfThenElse(hn::Lt(overflow, hn::Zero(IntTag())), limit, sum), place);
}

void addTile(const OutputMatrix c, Indices rows, Indices columns, const Tile& tile) {
  for (uint32_t done = 0; done < columns.count;) {
    const uint32_t column = columns.first + done;
    const bool isVector =
        done % kLanes == 0 && done + kLanes <= columns.count && c.columns.runFrom(column) >= kLanes;
    std::byte* const top = c.data + (c.columns.offsetOf(column) * sizeof(int32_t));
    for (uint32_t row = 0; row < rows.count; ++row) {
      std::byte* const place = top + (c.rows.offsetOf(rows.first + row) * sizeof(int32_t));
      if (isVector) {
        addSaturating(place, &tile[row][done]);
      } else {
        simd::addSaturating<int32_t>(place, tile[row][done]);
      }
    }
    done += isVector ? kLanes : 1;
  }
}

void addBlock(const OutputMatrix& c, const Workspace& space, Indices rows, Indices columns,
              uint32_t pairs) {
  alignas(64) Tile tile;
  for (uint32_t left = 0; left < columns.count; left += kTileColumns) {
    for (uint32_t top = 0; top < rows.count; top += kTileRows) {
      multiplyTile(space.a + (top * kLineStride), space.b + left, pairs, tile);
      addTile(c, {rows.first + top, std::min(kTileRows, rows.count - top)},
              {columns.first + left, std::min(kTileColumns, columns.count - left)}, tile);
    }
  }
}

bool addInPairs(const MatrixProduct& product) {
  // A core never yields in here, so the cores of a thread can share this.
  Workspace& space = base::perThread<Workspace>();
  for (uint32_t top = 0; top < product.m; top += kMostLines) {
    const Indices rows{top, std::min(kMostLines, product.m - top)};
    for (uint32_t done = 0; done < product.k; done += kProductDepth) {
      const Indices depth{done, std::min(kProductDepth, product.k - done)};
      widen(product.a, rows, depth, true, space.a, space.turned);
      for (uint32_t left = 0; left < product.n; left += kMostLines) {
        const Indices columns{left, std::min(kMostLines, product.n - left)};
        widen(product.b.transposed(), columns, depth, false, space.b, space.turned);
        addBlock(product.c, space, rows, columns, (depth.count + 1) / 2);
      }
    }
  }
  return true;
}

#else

bool addInPairs(const MatrixProduct& /*product*/) { return false; }

#endif

}  // namespace
}  // namespace foothill::device::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::device::simd {

HWY_EXPORT(addInPairs);

bool addByteProduct(const MatrixProduct& product) {
  using enum isa::ElementType;
  const auto holdsBytes = [](const InputMatrix& matrix) {
    return matrix.type == Int8 || matrix.type == UInt8;
  };
  return holdsBytes(product.a) && holdsBytes(product.b) && product.c.type == Int32 &&
         HWY_DYNAMIC_DISPATCH(addInPairs)(product);
}

}  // namespace foothill::device::simd
#endif
