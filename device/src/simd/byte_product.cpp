// Neighbours along k are packed into a word, whose products x86 adds up in one instruction: four
// bytes with AVX-512 VNNI, and otherwise two, widened to 16 bits. `Step` is the type of such a
// part.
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
constexpr uint32_t kWordStride = kMostLines + 16;

struct alignas(64) Workspace {
  int32_t a[kMostLines * kLineStride];         ///< line by line
  int32_t b[kProductDepth / 2 * kWordStride];  ///< word by word
  int32_t turned[kMostLines * kLineStride];    ///< either, in the other's order
};

template <class Step>
constexpr uint32_t kStepsPerWord = sizeof(int32_t) / sizeof(Step);

template <class Step>
constexpr uint32_t wordsOf(Indices depth) {
  return (depth.count + kStepsPerWord<Step> - 1) / kStepsPerWord<Step>;
}

/// Copies part of a row as elements of `Step`, and puts a word of zeros behind it.
template <class Step, class T>
HWY_INLINE void copyRow(const InputMatrix& matrix, uint32_t row, Indices columns, void* target) {
  const hn::FixedTag<Step, 2 * kLanes> tag;
  auto* const out = static_cast<Step*>(target);
  prefetchAhead(matrix, row, columns, 1);
  const T* const origin = reinterpret_cast<const T*>(matrix.data) + matrix.rows.offsetOf(row);
  for (uint32_t done = 0; done < columns.count;) {
    const uint32_t column = columns.first + done;
    const uint32_t end = done + std::min(matrix.columns.runFrom(column), columns.count - done);
    const T* from = origin + matrix.columns.offsetOf(column);
    for (; done + (2 * kLanes) <= end; done += 2 * kLanes, from += 2 * kLanes) {
      if constexpr (sizeof(Step) == 1) {
        std::memcpy(out + done, from, hn::Lanes(tag));
      } else {
        const auto bytes = hn::LoadU(hn::Rebind<T, decltype(tag)>(), from);
        hn::StoreU(hn::PromoteTo(tag, bytes), tag, out + done);
      }
    }
    for (; done < end; ++done, ++from) {
      const auto step = static_cast<Step>(int{*from});
      std::memcpy(out + done, &step, sizeof(step));
    }
  }
  std::memset(out + columns.count, 0, sizeof(int32_t));
}

template <class Step, class T>
void packByLines(const InputMatrix matrix, Indices lines, Indices depth, int32_t* out) {
  for (uint32_t line = 0; line < lines.count; ++line, out += kLineStride) {
    copyRow<Step, T>(matrix, lines.first + line, depth, out);
  }
}

template <class Step, class T>
void packByWords(const InputMatrix matrix, Indices lines, Indices depth, int32_t* out) {
  using Bits = std::make_unsigned_t<Step>;
  constexpr uint32_t kSteps = kStepsPerWord<Step>;
  alignas(64) Bits rows[kSteps][kMostLines + 64] = {};
  const InputMatrix steps = matrix.transposed();
  for (uint32_t step = 0; step < depth.count; step += kSteps, out += kWordStride) {
    for (uint32_t part = 0; part < kSteps; ++part) {
      if (step + part < depth.count) {
        copyRow<Step, T>(steps, depth.first + step + part, lines, rows[part]);
      } else {
        std::ranges::fill(rows[part], 0);
      }
    }
    for (uint32_t at = 0; at < lines.count; at += kLanes) {
      Words words = word(0);
#pragma GCC unroll 4
      for (uint32_t part = 1; part <= kSteps; ++part) {
        const auto next = hn::Load(hn::Rebind<Bits, WordTag>(), rows[kSteps - part] + at);
        words = hn::Or(hn::ShiftLeft<8 * sizeof(Step)>(words), hn::PromoteTo(WordTag(), next));
      }
      hn::Store(hn::BitCast(IntTag(), words), IntTag(), out + at);
    }
  }
}

/// `matrix` has a row for each line. It is read in its own order, and turned if that is not wanted.
template <class Step>
void pack(const InputMatrix& matrix, Indices lines, Indices depth, bool wantsLines, int32_t* out,
          int32_t* turned) {
  constexpr size_t kLineBytes = kLineStride * sizeof(int32_t);
  constexpr size_t kWordBytes = kWordStride * sizeof(int32_t);
  const bool extendsSign = sizeof(Step) > 1 && matrix.type == ElementType::Int8;
  const bool hasLines = matrix.columns.isDense();
  int32_t* const first = hasLines == wantsLines ? out : turned;
  const uint32_t words = wordsOf<Step>(depth);
  if (hasLines) {
    (extendsSign ? packByLines<Step, int8_t> : packByLines<Step, uint8_t>)(matrix, lines, depth,
                                                                           first);
    if (!wantsLines) transpose<uint32_t>(first, kLineBytes, out, kWordBytes, lines.count, words);
  } else {
    (extendsSign ? packByWords<Step, int8_t> : packByWords<Step, uint8_t>)(matrix, lines, depth,
                                                                           first);
    if (wantsLines) transpose<uint32_t>(first, kWordBytes, out, kLineBytes, words, lines.count);
  }
}

/// With steps of one byte, those of `left` count as unsigned and those of `right` as signed.
template <class Step>
HWY_INLINE Ints addProducts(Ints sums, Ints left, Ints right) {
#if HWY_TARGET == HWY_AVX2
  return hn::Add(sums, Ints{_mm256_madd_epi16(left.raw, right.raw)});
#else
  if (sizeof(Step) > 1) return hn::Add(sums, Ints{_mm512_madd_epi16(left.raw, right.raw)});
  // The intrinsic would need one more SIMD target, for the whole library.
  asm("vpdpbusd %2, %1, %0" : "+v"(sums.raw) : "v"(left.raw), "v"(right.raw));
  return sums;
#endif
}

/// Adding 128 to each signed byte of a makes it unsigned. Each sum then starts lower, by 128 times
/// its column of b.
constexpr uint32_t kByteOffsets = 0x80808080;

void makeUnsigned(int32_t* a, uint32_t lines, uint32_t words) {
  const Ints offsets = hn::BitCast(IntTag(), word(kByteOffsets));
  for (uint32_t line = 0; line < lines; ++line, a += kLineStride) {
    for (uint32_t at = 0; at < words; at += kLanes) {
      hn::Store(hn::Xor(hn::Load(IntTag(), a + at), offsets), IntTag(), a + at);
    }
  }
}

Ints startForOffsets(const int32_t* b, uint32_t words) {
  const Ints offsets = hn::BitCast(IntTag(), word(kByteOffsets));
  Ints excess = hn::Zero(IntTag());
  for (uint32_t at = 0; at < words; ++at, b += kWordStride) {
    excess = addProducts<int8_t>(excess, offsets, hn::Load(IntTag(), b));
  }
  return hn::Neg(excess);
}

using Tile = int32_t[kTileRows][kTileColumns];

template <class Step>
HWY_NOINLINE void multiplyTile(const int32_t* a, const int32_t* b, uint32_t words,
                               const Ints (&start)[2], Tile& tile) {
  Ints sums[2 * kTileRows];
#pragma GCC unroll 16
  for (size_t at = 0; at < 2 * kTileRows; ++at) sums[at] = start[at % 2];
  for (const int32_t* end = a + words; a != end; ++a, b += kWordStride) {
#pragma GCC unroll 16
    for (size_t at = 0; at < 2 * kTileRows; ++at) {
      const Ints left = hn::Set(IntTag(), a[at / 2 * kLineStride]);
      const Ints right = hn::Load(IntTag(), b + (at % 2 * kLanes));
      sums[at] = addProducts<Step>(sums[at], left, right);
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

template <class Step>
void addBlock(const OutputMatrix& c, const Workspace& space, Indices rows, Indices columns,
              uint32_t words, bool hasOffsets) {
  alignas(64) Tile tile;
  for (uint32_t left = 0; left < columns.count; left += kTileColumns) {
    const int32_t* const b = space.b + left;
    const Ints start[] = {startForOffsets(b, hasOffsets ? words : 0),
                          startForOffsets(b + kLanes, hasOffsets ? words : 0)};
    for (uint32_t top = 0; top < rows.count; top += kTileRows) {
      multiplyTile<Step>(space.a + (top * kLineStride), b, words, start, tile);
      addTile(c, {rows.first + top, std::min(kTileRows, rows.count - top)},
              {columns.first + left, std::min(kTileColumns, columns.count - left)}, tile);
    }
  }
}

template <class Step>
void addInStepsOf(const MatrixProduct& product) {
  // A core never yields in here, so the cores of a thread can share this.
  Workspace& space = base::perThread<Workspace>();
  const bool hasOffsets = sizeof(Step) == 1 && product.a.type == ElementType::Int8;
  for (uint32_t top = 0; top < product.m; top += kMostLines) {
    const Indices rows{top, std::min(kMostLines, product.m - top)};
    for (uint32_t done = 0; done < product.k; done += kProductDepth) {
      const Indices depth{done, std::min(kProductDepth, product.k - done)};
      const uint32_t words = wordsOf<Step>(depth);
      pack<Step>(product.a, rows, depth, true, space.a, space.turned);
      if (hasOffsets) makeUnsigned(space.a, rows.count, words);
      for (uint32_t left = 0; left < product.n; left += kMostLines) {
        const Indices columns{left, std::min(kMostLines, product.n - left)};
        pack<Step>(product.b.transposed(), columns, depth, false, space.b, space.turned);
        addBlock<Step>(product.c, space, rows, columns, words, hasOffsets);
      }
    }
  }
}

bool addInWords(const MatrixProduct& product) {
#if HWY_TARGET != HWY_AVX2
  if (product.b.type == ElementType::Int8 && __builtin_cpu_supports("avx512vnni")) {
    addInStepsOf<int8_t>(product);
    return true;
  }
#endif
  addInStepsOf<int16_t>(product);
  return true;
}

#else

bool addInWords(const MatrixProduct& /*product*/) { return false; }

#endif

}  // namespace
}  // namespace foothill::device::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::device::simd {

HWY_EXPORT(addInWords);

bool addByteProduct(const MatrixProduct& product) {
  using enum isa::ElementType;
  const auto holdsBytes = [](const InputMatrix& matrix) {
    return matrix.type == Int8 || matrix.type == UInt8;
  };
  return holdsBytes(product.a) && holdsBytes(product.b) && product.c.type == Int32 &&
         HWY_DYNAMIC_DISPATCH(addInWords)(product);
}

}  // namespace foothill::device::simd
#endif
