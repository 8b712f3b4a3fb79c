// Filters, quantisation and sorts.
#include <cmath>
#include <numeric>

#include "foothill/ascendc/highlevel/filter.h"
#include "foothill/ascendc/highlevel/quantize.h"
#include "foothill/ascendc/highlevel/ranking.h"
#include "transform/tensors.h"

namespace foothill::test {
namespace {

using namespace AscendC;

template <class T, class Mask>
void expectSelect(uint32_t rows, uint32_t columns, uint32_t maskColumns, double set) {
  const Values mask =
      generated(rows * maskColumns, [&](size_t at) { return at % 3 == 0 ? set : 0; });
  const auto expected = [&](bool scalarIsFirst) {
    return generated(rows * columns, [&](size_t at) {
      const bool takesFirst = mask[(at / columns * maskColumns) + (at % columns)] == 0;
      return takesFirst == scalarIsFirst ? -2.0 : at + 1.0;
    });
  };
  const auto scratch =
      scratchOf(GetSelectMinTmpSize(shapeOf({rows, columns}), shapeOf({1}), sizeof(T),
                                    shapeOf({rows, maskColumns}), sizeof(Mask), true));
  runKernel([&] {
    const auto src = slotOf<T>(0, counting(rows * columns));
    const auto chooser = slotOf<Mask>(1, mask);
    const auto dst = slot<T>(2, rows * columns);
    const SelectWithBytesMaskShapeInfo info{rows, columns, maskColumns};
    Select<T, Mask, false>(dst, src, -2, chooser, scratch, info);
    EXPECT_EQ(valuesOf(dst), expected(false));
    auditFootprints([&] { SelectWithBytesMask(src, -2, src, chooser, scratch, info); });
    EXPECT_EQ(valuesOf(src), expected(true));
    EXPECT_EQ(valuesOf(chooser) == mask, columns == maskColumns);
  });
}

TEST(Select, TakesTheFirstSourceWhereTheMaskIsZero) {
  expectSelect<float, bool>(3, 32, 32, 1);
  expectSelect<half, uint8_t>(2, 16, 32, 128);
  expectSelect<float, int16_t>(5, 8, 16, 256);
  expectSelect<half, uint32_t>(1, 48, 48, 65536);
  const auto tensor = slot<float>(0, 64);
  EXPECT_TRUE(
      refuses([&] { Select(tensor, tensor, 0, slot<bool>(1, 64), scratchOf(256), {1, 16, 16}); },
              "maskLastAxis = 16"));
}

/// `pitch` is the distance between the rows of the mask, in flags.
template <class T, uint32_t mode = 0>
void expectDropOut(const DropOutShapeInfo& info, bool inBits, size_t pitch) {
  const size_t count = info.firstAxis * info.srcLastAxis;
  const Values mask = generated(info.firstAxis * info.maskLastAxis,
                                [&](size_t at) { return (at * 37) % (inBits ? 256 : 2); });
  runKernel([&] {
    const auto src = slotOf<T>(0, counting(count));
    DropOut<T, false, mode>(src, src, slotOf<uint8_t>(1, mask),
                            scratchOf(GetDropOutMinTmpSize(shapeOf({1}), sizeof(T), false)), 0.3F,
                            info);
    EXPECT_EQ(valuesOf(src), generated(count, [&](size_t at) {
                const size_t flag = (at / info.srcLastAxis * pitch) + (at % info.srcLastAxis);
                const int kept = inBits ? (static_cast<int>(mask[flag / 8]) >> (flag % 8)) & 1
                                        : static_cast<int>(mask[flag]);
                return rounded<T>((at + 1.0) * kept * rounded<T>(1 / 0.3F));
              }));
  });
}

TEST(DropOut, ReadsEachFormOfMask) {
  expectDropOut<float>({3, 32, 32}, false, 32);
  expectDropOut<half>({3, 16, 32}, false, 32);
  expectDropOut<float>({2, 256, 32}, true, 256);
  expectDropOut<half>({2, 48, 32}, true, 256);
  expectDropOut<float, 4>({2, 16, 32}, true, 256);
  expectDropOut<float, 3>({2, 16, 32}, true, 16);
  const auto tensor = slot<float>(0, 64);
  EXPECT_TRUE(
      refuses([&] { DropOut(tensor, tensor, slot<uint8_t>(1, 32), 0, {1, 32, 32}); }, "keepProb"));
  EXPECT_TRUE(refuses([&] { DropOut(tensor, tensor, slot<uint8_t>(1, 32), 1, {1, 64, 4}); },
                      "maskLastAxis"));
}

Values quantized(const Values& source, const Values& scales, const Values& offsets) {
  return generated(source.size(), [&](size_t at) {
    const double product =
        rounded<half>(rounded<half>(source[at]) * rounded<half>(scales[at % scales.size()]));
    const double sum = rounded<half>(product + rounded<half>(offsets[at % offsets.size()]));
    return std::isnan(sum) ? 0 : std::clamp(std::nearbyint(sum), -128.0, 127.0);
  });
}

constexpr AscendQuantConfig kFirstBlockOnly{32, 0, 0, 256};

TEST(AscendQuant, RoundsEachStepToHalf) {
  Values source = randomValues(192, 1 << 20, 1.0 / (1 << 14));
  std::ranges::copy(Values{INFINITY, -INFINITY, NAN, 1e6, 0.5, 1.5}, source.begin());
  const Values scales = randomValues(64, 3000, 1.0 / 1024);
  const Values offsets = randomValues(64, 100, 0.25);
  Bounds bytes;
  GetAscendQuantMaxMinTmpSize(shapeOf({192}), 4, bytes.most, bytes.least);
  runKernel([&] {
    const auto src = slotOf<float>(0, source);
    const auto dst = slot<int8_t>(1, 192);
    const auto scratch = scratchOf(bytes.least);
    AscendQuant(dst, src, scratch, 1.7F, 0.9F);
    EXPECT_EQ(valuesOf(dst), quantized(source, {1.7F}, {0.9F}));
    AscendQuant(dst, src, slotOf<float>(2, scales), slotOf<float>(3, offsets));
    EXPECT_EQ(valuesOf(dst), quantized(source, scales, offsets));
    AscendQuant(dst, slotOf<half>(0, source), scratch, slotOf<half>(2, scales), 3, 64, 192);
    Values expected = quantized(source, scales, {3});
    EXPECT_EQ(valuesOf(dst), expected);
    AscendQuant<float, false, kFirstBlockOnly>(dst, slotOf<float>(0, Values(192, 4)), scratch, 2,
                                               1);
    std::fill_n(expected.begin(), 32, 9);
    EXPECT_EQ(valuesOf(dst), expected);
  });
  EXPECT_TRUE(
      refuses([] { AscendQuant(slot<int8_t>(0, 96), slot<half>(1, 96), slot<half>(2, 64), 0); },
              "calCount = 96"));
}

TEST(AscendDequant, ScalesTheFirstColumnsOfEachRow) {
  const Values source = randomValues(32, 1 << 30);
  const Values scales = randomValues(8, 100, 1.0 / (1 << 22));
  const auto product = [&](size_t at) {
    return rounded<float>(rounded<float>(source[at]) * scales[at % 8]);
  };
  Bounds bytes;
  GetAscendDequantMaxMinTmpSize(shapeOf({4, 8}), 4, bytes.most, bytes.least);
  runKernel([&] {
    const auto src = slotOf<int32_t>(0, source);
    const auto scale = slotOf<bfloat16_t>(1, scales);
    const auto wide = slot<float>(2, 32);
    AscendDequant(wide, src, scale);
    EXPECT_EQ(valuesOf(wide), generated(32, product));
    AscendDequant(wide, src, 0.5F, {2, 16, 16});
    EXPECT_EQ(valuesOf(wide),
              generated(32, [&](size_t at) { return rounded<float>(source[at] / 2); }));
    AscendDequant<float, bfloat16_t, DeQuantMode::DEQUANT_WITH_MULTI_ROW>(
        slotOf<float>(2, Values(32, 0)), src, scale, {1, 32, 8});
    EXPECT_EQ(valuesOf(wide), generated(32, [&](size_t at) { return at < 8 ? product(at) : 0; }));

    const auto words = slot<uint64_t>(1, 8);
    for (size_t at = 0; at < 8; ++at) {
      elementsOf(words)[at] =
          (uint64_t{0xABC} << 32) | isa::scalarBits(static_cast<float>(scales[at]));
    }
    const auto narrow = slotOf<half>(2, Values(64, 0));
    AscendDequant(narrow, src, words, scratchOf(bytes.least), {4, 8, 5});
    EXPECT_EQ(valuesOf(narrow), generated(64, [&](size_t at) {
                return at % 16 < 5 ? rounded<half>(product((at / 16 * 8) + (at % 16))) : 0;
              }));
  });
  EXPECT_TRUE(
      refuses([] { AscendDequant(slot<half>(0, 16), slot<int32_t>(1, 8), 1.0F, {1, 8, 8}); },
              "'deqScale' tensor"));
}

template <class Out, bool isTranspose>
void expectAntiQuant(uint32_t k, uint32_t n, uint32_t groups) {
  const Values source = randomValues(k * n, 127);
  const Values offsets = randomValues(groups * n, 100, 1.0 / 64);
  const Values scales = randomValues(groups * n, 200, 1.0 / 32);
  const auto scratch = scratchOf(
      GetAscendAntiQuantMinTmpSize(shapeOf({k, n}), shapeOf({groups, n}), isTranspose, ge::DT_INT8,
                                   std::is_same_v<Out, half> ? ge::DT_FLOAT16 : ge::DT_BF16));
  runKernel([&] {
    auto offset = slotOf<Out>(2, offsets);
    const uint32_t shape[] = {isTranspose ? n : groups, isTranspose ? groups : n};
    offset.SetShapeInfo({2, shape});
    const auto dst = slot<Out>(1, k * n);
    AscendAntiQuant<int8_t, Out, isTranspose>(dst, slotOf<int8_t>(0, source), offset,
                                              slotOf<Out>(3, scales), scratch, k);
    EXPECT_EQ(
        valuesOf(dst), generated(k * n, [&](size_t at) {
          const size_t group = (isTranspose ? at % k : at / n) / (k / groups);
          const size_t own = isTranspose ? (at / k * groups) + group : (group * n) + (at % n);
          const double sum = source[at] + offsets[own];
          return rounded<Out>((std::is_same_v<Out, half> ? rounded<half>(sum) : sum) * scales[own]);
        }));
  });
}

TEST(AscendAntiQuant, SharesCoefficientsAlongK) {
  expectAntiQuant<half, false>(6, 32, 1);
  expectAntiQuant<bfloat16_t, false>(6, 32, 3);
  expectAntiQuant<half, true>(64, 3, 2);
  runKernel([] {
    const auto pairs = slotOf<uint8_t>(0, Values(32, 0x97));
    const auto dst = slot<half>(1, 64);
    AscendAntiQuant<int4b_t, half, false>(dst, pairs.ReinterpretCast<int4b_t>(), 1, 0.5, 1);
    EXPECT_EQ(valuesOf(dst), generated(64, [](size_t at) { return at % 2 == 0 ? 4 : -3; }));
  });
  EXPECT_TRUE(refuses(
      [] {
        AscendAntiQuant<int8_t, half, true>(slot<half>(0, 64), slot<int8_t>(1, 64),
                                            slot<half>(2, 16), scratchOf(0), 32);
      },
      "needs the shape"));
}

/// The positions of `scores`, with each group of `size` in a stable order. NaNs come first.
Values orderOf(const Values& scores, size_t size, bool descends = true) {
  Values order(scores.size());
  std::iota(order.begin(), order.end(), 0);
  const auto before = [&](size_t left, size_t right) {
    const double x = scores[left], y = scores[right];
    if (std::isnan(x) || std::isnan(y)) return !std::isnan(y);
    return descends ? x > y : x < y;
  };
  for (auto group = order.begin(); group != order.end(); group += size) {
    std::sort(group, group + size,
              [&](size_t a, size_t b) { return before(a, b) || (!before(b, a) && a < b); });
  }
  return order;
}

template <class T, bool isFull>
void expectSort(const Launching& how, uint32_t perRepeat, uint32_t repeats) {
  const uint32_t count = perRepeat * repeats;
  const Values scores = randomValues(count, 20, 0.5);
  const auto concatSpace =
      slot<T>(4, GetConcatTmpSize(platformOf(how), count, sizeof(T)) / sizeof(T));
  const auto sortSpace = slot<T>(5, GetSortTmpSize(platformOf(how), count, sizeof(T)) / sizeof(T));
  runKernel(
      [&] {
        const auto values = slotOf<T>(0, scores);
        const auto indices =
            slotOf<uint32_t>(1, generated(count, [](size_t at) { return at + 70000; }));
        const auto records = slot<T>(2, GetSortLen<T>(count));
        LocalTensor<T> concat;
        Concat(concat, values, concatSpace, count / 16);
        auditFootprints([&] { Sort<T, isFull>(records, concat, indices, sortSpace, repeats); });
        Extract(values, indices, records, repeats);
        const Values order = orderOf(scores, isFull ? count : perRepeat);
        EXPECT_EQ(valuesOf(values), generated(count, [&](size_t at) { return scores[order[at]]; }));
        EXPECT_EQ(valuesOf(indices),
                  generated(count, [&](size_t at) { return order[at] + 70000; }));
      },
      how);
}

TEST(Sort, IsStableWithEitherKindOfRecord) {
  expectSort<float, true>({}, 32, 11);
  expectSort<half, true>({}, 32, 1);
  expectSort<half, false>({}, 32, 3);
  expectSort<half, true>(kOn310P, 16, 5);
  expectSort<float, false>(kOn310P, 16, 2);
  EXPECT_TRUE(refuses(
      [] {
        Sort<float, true>(slot<float>(0, 128), slot<float>(1, 64), slot<uint32_t>(2, 64),
                          slot<float>(3, 64), 2);
      },
      "at least 512 bytes"));
}

TEST(MrgSort, SaysHowFarItGotInEachList) {
  for (const auto& [how, size] : {std::pair{Launching(), 32U}, {kOn310P, 16U}}) {
    const uint32_t count = 2 * size;
    runKernel(
        [count] {
          // The first list ends at 0, after 3 scores of the second.
          const uint32_t length = count / 2;
          const auto values = slotOf<float>(
              0, generated(count, [&](size_t at) { return at < length ? at : length + 2.5 - at; }));
          const auto indices = slotOf<uint32_t>(1, counting(count));
          const auto records = slot<float>(2, GetSortLen<float>(count));
          LocalTensor<float> concat;
          Concat(concat, values, slot<float>(4, 512), count / 16);
          Sort<float, false>(records, concat, indices, {}, 2);
          const uint16_t lengths[4] = {static_cast<uint16_t>(length),
                                       static_cast<uint16_t>(length)};
          uint32_t taken[4];
          MrgSort<float, true>(slot<float>(3, 512),
                               {records, records[GetSortOffset<float>(length)], {}, {}}, lengths,
                               taken, 3, 1);
          EXPECT_EQ(Values(taken, taken + 4), (Values{1.0 * length, 3, 0, 0}));
        },
        how);
  }
}

template <class T, TopKMode mode>
void expectTopK(TopKInfo info, int k, bool isLargest) {
  constexpr bool kIsNormal = mode == TopKMode::TOPK_NORMAL;
  Bounds bytes;
  optiling::TopkTiling tiling;
  ASSERT_TRUE(TopKTilingFunc(platformOf(), info.inner, info.outter, k, sizeof(T), true, mode,
                             isLargest, tiling));
  ASSERT_TRUE(GetTopKMaxMinTmpSize(platformOf(), info.inner, info.outter, false, true, mode,
                                   isLargest, sizeof(T), bytes.most, bytes.least));
  Values scores = randomValues(info.outter * info.inner, 9);
  std::ranges::copy(Values{INFINITY, -NAN, -INFINITY, NAN, -0.0}, scores.begin() + 2);
  runKernel([&] {
    const auto values = slot<T>(3, 1024);
    const auto indices = slot<int32_t>(4, 1024);
    TopK<T, true, kIsNormal, false, mode>(
        values, indices, slotOf<T>(0, scores), slotOf<int32_t>(1, counting(scores.size())),
        slotOf<bool>(2, {0, 1, 0}), scratchOf(bytes.least), k, tiling, info, isLargest);
    const auto pitch = [&](int perBlock) {
      return kIsNormal ? (k + perBlock - 1) / perBlock * perBlock : k;
    };
    for (int row = 0; row < info.outter; ++row) {
      const Values line(&scores[row * info.inner], &scores[row * info.inner] + info.n);
      const Values order = orderOf(line, info.n, isLargest);
      for (int at = 0; at < k; ++at) {
        const double value = elementsOf(values)[(row * pitch(32 / sizeof(T))) + at];
        EXPECT_EQ(ulpError(isa::kElementType<T>, value, line[order[at]]), 0);
        const double index = order[at] + 1 + (kIsNormal ? 0 : row * info.inner);
        EXPECT_EQ(elementsOf(indices)[(row * pitch(8)) + at],
                  kIsNormal && row == 1 ? info.n : index);
      }
    }
  });
}

TEST(TopK, PutsNansFirstAndIgnoresPadding) {
  expectTopK<float, TopKMode::TOPK_NORMAL>({3, 96, 70}, 11, true);
  expectTopK<half, TopKMode::TOPK_NORMAL>({3, 64, 33}, 33, false);
  expectTopK<half, TopKMode::TOPK_NSMALL>({3, 32, 30}, 5, true);
  expectTopK<float, TopKMode::TOPK_NSMALL>({2, 32, 32}, 1, false);
  const auto run = [](int k, TopkTiling tiling) {
    return [=] {
      TopK(slot<float>(0, 64), slot<int32_t>(1, 64), slot<float>(2, 32), {}, {}, k, tiling,
           {1, 32, 20});
    };
  };
  EXPECT_TRUE(refuses(run(21, {64}), "21"));
  EXPECT_TRUE(refuses(run(1, {}), "TopKTilingFunc"));
  TopkTiling tiling;
  EXPECT_FALSE(
      TopKTilingFunc(platformOf(), 33, 1, 1, 4, false, TopKMode::TOPK_NORMAL, true, tiling));
}

}  // namespace
}  // namespace foothill::test
