// The high-level calls that only the 950 has, and its further types for the others.
#include <cmath>

#include "foothill/ascendc/highlevel/axis_reduction.h"
#include "foothill/ascendc/highlevel/extended.h"
#include "foothill/ascendc/highlevel/math.h"
#include "foothill/ascendc/highlevel/ranking.h"
#include "foothill/ascendc/highlevel/reshape.h"
#include "foothill/ascendc/highlevel/sequences.h"
#include "transform/tensors.h"

namespace foothill::test {
namespace {

using namespace AscendC;

constexpr int64_t kHuge = (int64_t{1} << 60) + 1;  // which no double holds

void on950(const std::function<void()>& kernel) { runKernel(kernel, kOn950); }

/// As EXPECT_EQ, with NaN equal to itself.
void expectSame(const Values& got, const Values& wanted) {
  ASSERT_EQ(got.size(), wanted.size());
  for (size_t at = 0; at < got.size(); ++at) {
    if (std::isnan(got[at]) && std::isnan(wanted[at])) continue;
    ASSERT_EQ(got[at], wanted[at]) << "at " << at;
  }
}

TEST(Pointwise, BitwiseFunctionsKeepAllBits) {
  on950([] {
    const uint32_t count = 1500;
    const auto x = slot<int64_t>(0, count), y = slot<int64_t>(1, count),
               z = slot<int64_t>(2, count);
    std::mt19937_64 random(1);
    std::generate_n(elementsOf(x), count, std::ref(random));
    std::generate_n(elementsOf(y), count, std::ref(random));
    const auto expect = [&](const std::function<int64_t(int64_t, int64_t)>& function) {
      for (uint32_t at = 0; at < count; ++at) {
        ASSERT_EQ(elementsOf(z)[at], function(elementsOf(x)[at], elementsOf(y)[at])) << at;
      }
    };
    BitwiseAnd(z, x, y, count), expect(std::bit_and());
    BitwiseOr(z, x, y, count), expect(std::bit_or());
    BitwiseXor(z, x, y, count), expect(std::bit_xor());
    BitwiseNot(z, x, count), expect([](int64_t a, int64_t) { return ~a; });
    Clamp(z, x, y, kHuge, count);
    expect([](int64_t a, int64_t b) { return std::min(std::max(a, b), kHuge); });
  });
}

TEST(Pointwise, TestsAndChoicesKnowTheSpecialValues) {
  on950([] {
    const auto x = slotOf<half>(0, {0, -0.0, NAN, INFINITY, -INFINITY, -2.5, 0x1p-24, 3.5});
    const auto y = slotOf<half>(1, {0, 1, 0, 1, 0, 1, 0, 1});
    const auto truth = slot<bool>(2, 8);
    const auto z = slot<half>(3, 8);
    const auto expect = [&](const Values& wanted) { EXPECT_EQ(valuesOf(truth), wanted); };
    LogicalAnd(truth, x, y, 8), expect({0, 0, 0, 1, 0, 1, 0, 1});
    LogicalOr(truth, x, y, 8), expect({0, 1, 1, 1, 1, 1, 1, 1});
    LogicalXor(truth, x, y, 8), expect({0, 1, 1, 0, 1, 0, 1, 0});
    LogicalNot(truth, x, 8), expect({1, 1, 0, 0, 0, 0, 0, 0});
    LogicalAnds(truth, half(2), y, 8), expect({0, 1, 0, 1, 0, 1, 0, 1});
    LogicalOrs(truth, y, x[1], 8), expect({0, 1, 0, 1, 0, 1, 0, 1});
    static constexpr LogicalOrsConfig kScalarFirst{false, 0};
    LogicalOrs<kScalarFirst>(truth, y[1], x, 8), expect(Values(8, 1));
    IsNan(truth, x, 8), expect({0, 0, 1, 0, 0, 0, 0, 0});
    IsFinite<half, bool>(truth, x, 8), expect({1, 1, 0, 0, 0, 1, 1, 1});
    IsInf(z, x, scratchOf(0), 8), expectSame(valuesOf(z), {0, 0, 0, 1, 1, 0, 0, 0});
    Where(z, y, half(7), truth, 8), expectSame(valuesOf(z), {0, 1, 7, 7, 7, 1, 0, 1});
    Clamp(z, x, -1, y, 8), expectSame(valuesOf(z), {0, 0, NAN, 1, -1, -1, 0, 1});
    Clamp(z, x, 2, 1, 8), expectSame(valuesOf(z), {1, 1, NAN, 1, 1, 1, 1, 1});
    Rint(z, x, 8), expectSame(valuesOf(z), {0, 0, NAN, INFINITY, -INFINITY, -2, 0, 4});
  });
}

TEST(Pointwise, RealFunctionsRoundOnce) {
  on950([] {
    const auto x = slotOf<float>(0, {1 + 0x1p-12, 3e30, NAN, 0.5});
    const auto y = slotOf<float>(1, {1 + 0x1p-12, 4e30, INFINITY, 0});
    const auto z = slot<float>(2, 4);
    Fma(z, x, y, slotOf<float>(3, {-1, 0, 0, 2}), 4);
    expectSame(valuesOf(z), {0x1p-11 + 0x1p-24, INFINITY, NAN, 2});
    Hypot(z, x, y);
    EXPECT_FLOAT_EQ(elementsOf(z)[1], 5e30F);
    EXPECT_EQ(elementsOf(z)[2], INFINITY);
    SinCos(y, z, x, 4);
    EXPECT_FLOAT_EQ(elementsOf(y)[3], std::sin(0.5F));
    EXPECT_FLOAT_EQ(elementsOf(z)[3], std::cos(0.5F));
  });
}

// The generator's published answers, for a key and a counter of zeros and of all ones.
TEST(PhiloxRandom, GivesTheKnownAnswers) {
  on950([] {
    const auto words = slot<uint32_t>(0, 8);
    const Values ofZeros{0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8};
    PhiloxRandom<10>(words, {0, 0}, {0, 0, 0, 0}, 4);
    EXPECT_EQ(valuesOf(slot<uint32_t>(0, 4)), ofZeros);
    PhiloxRandom<10>(words, {~0U, ~0U}, {~0U, ~0U, ~0U, ~0U}, 3);
    EXPECT_EQ(valuesOf(slot<uint32_t>(0, 4)),
              (Values{0x408F276D, 0x41C83B0E, 0xA20BC7C6, ofZeros[3]}));
    // The second row starts three counts on, where all four words carry round to zero.
    const auto reals = slot<float>(1, 8);
    PhiloxRandom<10>(reals, {0, 0}, {~0U - 2, ~0U, ~0U, ~0U}, {12, 2, 4});
    EXPECT_EQ(elementsOf(reals)[4], 0x27E8D5 / 0x1p23);
  });
}

TEST(Quantize, EachPolicyFindsItsCoefficients) {
  using enum QuantizePolicy;
  constexpr uint32_t kRows = 40, kColumns = 96, kCount = kRows * kColumns;
  const Values scales = generated(2 * kColumns, [](size_t at) { return ((at % 7) + 1) / 4.0; });
  const Values offsets = randomValues(scales.size(), 5);
  const Values x = randomValues(kCount, 100);
  const struct {
    QuantizePolicy policy;
    int32_t kDim;
    uint32_t down, across;
  } cases[] = {{PER_CHANNEL, -1, kRows, 1},
               {PER_TOKEN, -1, 1, kColumns},
               {PER_GROUP, 0, 32, 1},
               {PER_GROUP, 1, 1, 32}};
  for (const auto& each : cases) {
    on950([&] {
      const auto scale = slotOf<float>(2, scales), offset = slotOf<float>(3, offsets);
      const auto check = [&](detail::Scaling kind, auto dst, auto src, auto formula) {
        const bool hasOffset = kind != detail::Scaling::Dequantize;
        detail::scaleMatrix({kind, each.policy, hasOffset, each.kDim, RoundMode::CAST_FLOOR}, false,
                            detail::converted(dst, src, nullptr), scale, offset, 32, kColumns,
                            kCount, {});
        EXPECT_EQ(valuesOf(dst), generated(kCount, [&](size_t at) {
                    const size_t shared = (at / kColumns / each.down * (kColumns / each.across)) +
                                          (at % kColumns / each.across);
                    return formula(x[at], scales[shared], offsets[shared]);
                  }));
      };
      check(detail::Scaling::Quantize, slot<int8_t>(0, kCount), slotOf<float>(1, x),
            [](double v, double s, double o) {
              return std::clamp(std::floor((v * s) + o), -128., 127.);
            });
      check(detail::Scaling::Dequantize, slot<float>(0, kCount), slotOf<int32_t>(1, x),
            [](double v, double s, double) { return v * s; });
      if (each.policy == PER_CHANNEL) return;
      check(detail::Scaling::AntiQuantize, slot<float>(0, kCount), slotOf<int8_t>(1, x),
            [](double v, double s, double o) { return (v + o) * s; });
    });
  }
}

TEST(Quantize, EachSpellingReachesTheNarrowTypes) {
  on950([] {
    const auto bytes = slot<uint8_t>(0, 64);
    const auto x = slotOf<half>(1, generated(64, [](size_t at) { return at == 0 ? 300 : 0.75; }));
    const auto two = slotOf<half>(2, {2, 2});
    const auto firstTwo = [&] { return valuesOf(slot<uint8_t>(0, 2)); };
    // In fp8_e4m3fn_t 0x7E is the largest number, 448, and 0x3C is 1.5.
    const auto fp8 = bytes.ReinterpretCast<fp8_e4m3fn_t>();
    static constexpr QuantizeConfig kWhole{QuantizePolicy::PER_TENSOR, false};
    Quantize<kWhole>(fp8, x, 2.0F, 9.0F, {1, 64});
    EXPECT_EQ(firstTwo(), (Values{0x7E, 0x3C}));
    AscendQuant(fp8, x, 1.0F, 0.25F, 64);
    EXPECT_EQ(firstTwo(), (Values{0x79, 0x38}));
    const auto back = slot<half>(3, 64);
    static constexpr AntiQuantizeConfig kShifted{AntiQuantizePolicy::PER_TENSOR, true};
    AntiQuantize<kShifted>(back, fp8, half(3), half(1), {2, 32});
    EXPECT_EQ(valuesOf(back)[63], 6);

    // In fp4x2_e2m1_t 7 is the largest number, 6, and 3 is 1.5.
    const auto fp4 = slot<fp4x2_e2m1_t>(0, 64);
    static constexpr AscendQuantConfig kAlongRows{false, 1};
    static constexpr auto kGroups = AscendQuantPolicy::PER_GROUP;
    AscendQuant<fp4x2_e2m1_t, half, half, false, kAlongRows, kGroups>(fp4, x, two, half(0),
                                                                      {1, 64, 64, 32});
    EXPECT_EQ(firstTwo(), (Values{0x37, 0x33}));
    const auto powers = slotOf<uint8_t>(4, {128, 126}).ReinterpretCast<fp8_e8m0_t>();
    AscendAntiQuant<fp4x2_e2m1_t, half, true>(back, fp4, powers, 64);
    EXPECT_EQ(valuesOf(back), generated(64, [](size_t at) {
                return at == 0 ? 12 : at < 32 ? 3 : 0.75;
              }));
    static constexpr AscendAntiQuantConfig kTurned{false, true, 0};
    AscendAntiQuant<half, fp4x2_e2m1_t, fp8_e8m0_t, kTurned, kGroups>(x, fp4, powers, powers,
                                                                      {1, 64, 64, 32});
    EXPECT_EQ(valuesOf(x), valuesOf(back));
    static constexpr AscendDeQuantConfig kPlain{false};
    AscendDequant<half, int32_t, half, kPlain, kGroups>(back, slotOf<int32_t>(1, counting(64)), two,
                                                        two, {1, 64, 64, 32});
    EXPECT_EQ(valuesOf(back)[63], 128);
  });
}

TEST(SortWithConfig, IsStableInBothDirections) {
  const Values x = randomValues(320, 20);
  const auto orderOf = [&](int sign) {
    Values order = generated(x.size(), [](size_t at) { return at; });
    std::ranges::sort(order, {}, [&](double at) { return std::pair(sign * x[at], at); });
    return order;
  };
  on950([&] {
    const auto indices = slot<uint32_t>(2, 320);
    Sort(slot<int8_t>(0, 320), indices, slotOf<int8_t>(1, x), 320);
    EXPECT_EQ(valuesOf(indices), orderOf(1));
    EXPECT_EQ(valuesOf(slot<int8_t>(0, 320)),
              generated(320, [&, order = orderOf(1)](size_t at) { return x[order[at]]; }));
    static constexpr SortConfig kMerged{SortType::MERGE_SORT, true};
    Sort<half, uint32_t, false, kMerged>(slot<half>(0, 4 * 320), indices, slotOf<half>(1, x),
                                         slotOf<uint32_t>(3, counting(320)), scratchOf(32), 320);
    EXPECT_EQ(valuesOf(indices),
              generated(320, [order = orderOf(-1)](size_t at) { return order[at] + 1; }));
    Sort(slot<float>(0, 4), slotOf<float>(1, {-NAN, 1, INFINITY, -3}), 4);
    expectSame(valuesOf(slot<float>(0, 4)), {-3, 1, INFINITY, NAN});
  });
}

TEST(SortWithConfig, ItsLeastScratchSpaceSuitsTheOlderSortToo) {
  Bounds bounds;
  GetSortMaxMinTmpSize(shapeOf({128}), ge::DT_FLOAT, ge::DT_UINT32, false, {}, bounds.most,
                       bounds.least);
  EXPECT_EQ(bounds.least, 128 * 8);
}

TEST(TopKByRadix, NeedsNoTilingAndMayLeaveTheOrder) {
  on950([] {
    const auto x = slotOf<int64_t>(1, {4, -9, 4, 8, 4, 1, 9});
    const auto indices = slot<int32_t>(2, 4);
    static constexpr TopKConfig kUnsorted{TopKAlgo::RADIX_SELECT, TopKOrder::UNSET, false};
    static constexpr TopKConfig kLeast{TopKAlgo::RADIX_SELECT, TopKOrder::SMALLEST};
    TopK<int64_t, false, false, false, TopKMode::TOPK_NORMAL, kUnsorted>(
        slot<int64_t>(0, 4), indices, x, {}, {}, 4, {}, {1, 32, 7});
    EXPECT_EQ(valuesOf(indices), (Values{3, 6, 0, 2}));
    TopK<int64_t, false, false, false, TopKMode::TOPK_NORMAL, kLeast>(slot<int64_t>(0, 4), indices,
                                                                      x, {}, {}, 4, {}, {1, 32, 7});
    EXPECT_EQ(valuesOf(slot<int64_t>(0, 4)), (Values{-9, 1, 4, 4}));
  });
}

TEST(Axes, BroadcastStretchesEachAxisOfOne) {
  on950([] {
    const uint32_t from[] = {2, 1, 3, 1}, to[] = {2, 4, 3, 5};
    BroadcastTiling tiling;
    GetBroadcastTilingInfo<int64_t>(4, to, from, false, tiling);
    Broadcast(slot<int64_t>(0, 120), slotOf<int64_t>(1, counting(6)), to, from, &tiling);
    EXPECT_EQ(valuesOf(slot<int64_t>(0, 120)),
              generated(120, [](size_t at) { return (at / 60 * 3) + (at / 5 % 3) + 1; }));
  });
}

TEST(Axes, TransposeSwapsTheNamedOnes) {
  const struct {
    TransposeType type;
    std::vector<int64_t> shape;
    size_t (*source)(size_t);
  } cases[] = {{TransposeType::TRANSPOSE_ND2ND_021,
                {2, 3, 5},
                [](size_t at) { return (at / 15 * 15) + (at % 3 * 5) + (at / 3 % 5); }},
               {TransposeType::TRANSPOSE_ND2ND_021,
                {3, 5},
                [](size_t at) { return (at % 3 * 5) + (at / 3); }},
               {TransposeType::TRANSPOSE_ND2ND_102,
                {2, 3, 5},
                [](size_t at) { return (at / 5 % 2 * 15) + (at / 10 * 5) + (at % 5); }},
               {TransposeType::TRANSPOSE_ND2ND_210,
                {2, 3, 5},
                [](size_t at) { return (at % 2 * 15) + (at / 2 % 3 * 5) + (at / 6); }},
               {TransposeType::TRANSPOSE_ND2NZ_WITH_INTLV, {32, 6}, [](size_t at) {
                  return (at / 2 % 32 * 6) + (at / 64 * 2) + (at % 2);
                }}};
  for (const auto& each : cases) {
    ConfusionTransposeTiling tiling;
    GetTransposeTilingInfo(shapeOf(each.shape), 0, 1, static_cast<uint32_t>(each.type), tiling);
    const size_t count = shapeOf(each.shape).GetShapeSize();
    on950([&] {
      Transpose(slot<uint8_t>(0, count), slotOf<uint8_t>(1, counting(count)), each.type, tiling);
      EXPECT_EQ(valuesOf(slot<uint8_t>(0, count)),
                generated(count, [&](size_t at) { return each.source(at) + 1; }));
    });
  }
}

TEST(FurtherTypes, IntegersStayExactAndRowsHaveNoGaps) {
  on950([] {
    const auto x = slot<int64_t>(0, 6), y = slot<int64_t>(1, 3);
    const uint32_t shape[] = {2, 3};
    Arange<int64_t>(x, kHuge, -1, 6);
    ReduceSum<int64_t, Pattern::Reduce::RA>(y, x, shape, true);
    EXPECT_EQ(elementsOf(y)[2], (2 * kHuge) - 7);
    ReduceMin<int64_t, Pattern::Reduce::AR>(y, x, shape, false);
    EXPECT_EQ(elementsOf(y)[1], kHuge - 5);
    ReduceMax<int64_t, Pattern::Reduce::AR>(y, slotOf<int64_t>(0, {-5, 2, 1, -7, -6, -8}), shape,
                                            true);
    EXPECT_EQ(valuesOf(slot<int64_t>(1, 2)), (Values{2, -6}));
    Sign(y, x, 3);
    EXPECT_EQ(valuesOf(y), (Values{-1, 1, 1}));
    ReduceSum<float, Pattern::Reduce::AR>(slot<float>(2, 2), slotOf<float>(3, counting(6)), shape,
                                          false);
    EXPECT_EQ(valuesOf(slot<float>(2, 2)), (Values{6, 15}));
    Power(slot<uint8_t>(2, 2), slotOf<uint8_t>(3, {3, 255}), uint8_t{201}, 2);
    EXPECT_EQ(valuesOf(slot<uint8_t>(2, 2)), (Values{227, 255}));
  });
}

TEST(The950sCalls, ExplainMisuse) {
  const auto x = slot<half>(0, 64), y = slot<half>(1, 64);
  const auto bytes = slot<int8_t>(2, 64);
  static constexpr QuantizeConfig kGroups{QuantizePolicy::PER_GROUP, false};
  static constexpr SortConfig kMerged{SortType::MERGE_SORT};
  const uint32_t from[] = {2}, to[] = {4};
  const BroadcastTiling tiling{1};
  const std::pair<std::function<void()>, const char*> cases[] = {
      {[&] { LogicalNot(y, x, 8); }, "a 'dst' of bool"},
      {[&] { PhiloxRandom(slot<float>(0, 8), {0, 0}, {0, 0, 0, 0}, {6, 2, 4}); }, "stride = 6"},
      {[&] { Quantize<kGroups>(bytes, x, y, 0, {1, 64, 16}); }, "groupSize = 16"},
      {[&] { Quantize<kGroups>(bytes, x, y, 0, {4, 16, 32}); }, "n = 16"},
      {[&] { Quantize<kGroups>(bytes, x, 2.0F, 0, {1, 64, 32}); }, "a tensor as its 'scale'"},
      {[&] { Quantize<kGroups>(y, x, y, 0, {1, 64, 32}); }, "cannot turn half into half"},
      {[&] { Sort<half, false, kMerged>(y, x, 8); }, "calCount = 8"},
      {[&] { Broadcast(y, x, to, from, &tiling); }, "axis 0 from 2 to 4"}};
  for (const auto& [misuse, phrase] : cases) EXPECT_TRUE(refuses(misuse, phrase, kOn950));
  EXPECT_TRUE(found(tryKernel([&] { Rint(y, x, 8); }), "unsupported-on-soc", {"'Rint'"}));
  EXPECT_TRUE(found(tryKernel([&] { Sort(x, x, 8); }, kOn950), "operand-overlap"));
}

}  // namespace
}  // namespace foothill::test
