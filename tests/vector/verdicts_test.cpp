// Which broken rules of vector calls warn, which are errors, and what the kernel then computes.
#include "foothill/device/settings.h"
#include "kernel_operator.h"
#include "support/scoped_settings.h"
#include "vector/random_call.h"

namespace foothill::test {
namespace {

using namespace AscendC;
using enum isa::RoundMode;
using Values = std::vector<double>;

constexpr Launching kStrict{.strict = true};

Values counting(size_t count, double first = 0) {
  Values values(count);
  for (double& value : values) value = first++;
  return values;
}

/// A warning, and an error when strict.
void expectWarning(const std::function<void()>& kernel, const std::string& kind,
                   const std::string& phrase, Launching how = {}) {
  EXPECT_TRUE(warned(tryKernel(kernel, how), kind, {phrase}));
  how.strict = true;
  EXPECT_TRUE(wentOn(tryKernel(kernel, how), kind, {phrase}));
}

TEST(Unlisted, RunsWithAWarning) {
  expectWarning(
      [] {
        Cast(tile<int32_t>(0), tileOf<half>(1, {0.5, 1.5, -2.75}), CAST_NONE, 3);
        EXPECT_EQ(firstOf(tile<int32_t>(0), 3), (Values{0, 2, -3}));
      },
      "unsupported-on-soc", "is not documented to turn half into int32_t with CAST_NONE");
  runKernel([] { Cast(tile<int32_t>(0), tile<half>(1), CAST_RINT, 3); }, kStrict);

  const auto gather = []<class T>() {
    Gatherb(tile<T>(0), countingTile<T>(1), tileOf<uint32_t>(2, {32}), 1, {1, 8});
    EXPECT_EQ(firstOf(tile<T>(0), 8), counting(8, 8));
  };
  expectWarning([&] { gather.operator()<float>(); }, "unsupported-on-soc",
                "'Gatherb' is not documented to take float");
  runKernel([&] { gather.operator()<uint32_t>(); }, kStrict);
  runKernel([&] { gather.operator()<float>(); }, {.chip = "Ascend310B1", .strict = true});

  const auto broadcast = []<class T>() {
    const uint32_t from[] = {1, 1};
    const uint32_t to[] = {1, 8};
    Broadcast<T, 2, 1>(tile<T>(0), countingTile<T>(1, 7), to, from, tile<uint8_t>(2));
    EXPECT_EQ(firstOf(tile<T>(0), 8), Values(8, 7));
  };
  expectWarning([&] { broadcast.operator()<int32_t>(); }, "unsupported-on-soc", "int32_t");
  runKernel([&] { broadcast.operator()<float>(); }, kStrict);
}

TEST(Lacking, IsAnErrorAndRunsAsOnAnotherChip) {
  const struct {
    const char* chip;
    const char* phrase;
    Values (*kernel)();
    Values wanted;
  } cases[] = {
      {"Ascend910B1",
       "'Abs' does not take int16_t",
       [] {
         Abs(tile<int16_t>(0), countingTile<int16_t>(1, -2), 4);
         return firstOf(tile<int16_t>(0), 4);
       },
       {2, 1, 0, 1}},
      {"Ascend310P1",
       "cannot turn int16_t into float",
       [] {
         Cast(tile<float>(0), countingTile<int16_t>(1, -2), CAST_NONE, 3);
         return firstOf(tile<float>(0), 3);
       },
       {-2, -1, 0}},
      {"Ascend910B1",
       "only CMPMODE::EQ",
       [] {
         Compares(tile<uint8_t>(0), countingTile<int32_t>(1), 3, CMPMODE::LT, 64);
         return firstOf(tile<uint8_t>(0), 2);
       },
       {0b111, 0}},
      {"Ascend310B1",
       "'CastDequant' does not exist",
       [] {
         SetDeqScale(half(0.5));
         CastDequant(tile<half>(0), countingTile<int32_t>(1), 3);
         return firstOf(tile<half>(0), 3);
       },
       {0, 0.5, 1}},
      {"Ascend310B1",
       "cannot round",
       [] {
         ShiftRight<int32_t, int32_t>(tile<int32_t>(0), countingTile<int32_t>(1), 1, 4, 1, {},
                                      true);
         return firstOf(tile<int32_t>(0), 4);
       },
       {0, 1, 1, 2}},
      {"Ascend310B1",
       "'Ceil' does not exist",
       [] {
         Ceil(tile<float>(0), tileOf<float>(1, {0.25, -1.5}), tile<uint8_t>(2), 2);
         return firstOf(tile<float>(0), 2);
       },
       {1, -1}},
  };
  for (const auto& each : cases) {
    Values results;
    EXPECT_TRUE(wentOn(tryKernel([&] { results = each.kernel(); }, {.chip = each.chip}),
                       "unsupported-on-soc", {each.phrase}));
    EXPECT_EQ(results, each.wanted) << each.phrase;
  }
}

TEST(Lacking, StopsWhereNoChipHasIt) {
  EXPECT_TRUE(tryKernel([] { Exp(tile<int32_t>(0), tile<int32_t>(1), 8); }).stopped);
  EXPECT_TRUE(tryKernel([] { Cast(tile<float>(0), tile<uint8_t>(1), CAST_NONE, 8); }).stopped);
  EXPECT_TRUE(tryKernel([] { Cast(tile<half>(0), tile<float>(1), CAST_HYBRID, 8); }).stopped);
}

TEST(Lacking, IsCountedInEveryRoundOfALoop) {
  for (const bool fastPaths : {true, false}) {
    const ScopedSettings settings("Ascend910B1", 1);
    device::settings().fastPaths = fastPaths;
    const Outcome outcome = tryKernel(
        [] {
          for (int round = 0; round < 1500; ++round) Abs(tile<int16_t>(0), tile<int16_t>(1), 16);
        },
        {.blocks = 2});
    EXPECT_TRUE(wentOn(outcome, "unsupported-on-soc", {"first of 3000 times"}));
  }
}

TEST(BadParameters, GoOnAsADeviceWould) {
  EXPECT_TRUE(wentOn(tryKernel([] {
                       Duplicate(countingTile<float>(0), -1.0F, 1, 258, 1, 1);
                       EXPECT_EQ(firstOf(tile<float>(0)[8], 1), Values{-1});
                       EXPECT_EQ(firstOf(tile<float>(0)[16], 1), Values{16});
                     }),
                     "bad-parameter", {"runs 2 repeats"}));
  EXPECT_TRUE(wentOn(tryKernel([] {
                       Compares(tileOf(0, std::vector<uint8_t>(16, 7)), countingTile<float>(1),
                                0.0F, CMPMODE::GE, 100);
                       EXPECT_EQ(firstOf(tile<uint8_t>(0)[7], 2), (Values{255, 7}));
                     }),
                     "bad-parameter", {"leaves out the last 36 elements"}));
  EXPECT_TRUE(wentOn(tryKernel([] {
                       ShiftLeft<int16_t>(tile<int16_t>(0), countingTile<int16_t>(1), 17, 2);
                       EXPECT_EQ(firstOf(tile<int16_t>(0), 2), (Values{0, 0}));
                     }),
                     "bad-parameter", {"scalarValue = 17"}));
}

TEST(BadParameters, ACompareThatObeysTheMaskTakesAnyCount) {
  const auto compare = [] {
    Compares(tileOf(0, std::vector<uint8_t>(16, 7)), countingTile<float>(1), 0.0F, CMPMODE::GE, 96);
    EXPECT_EQ(firstOf(tile<uint8_t>(0)[11], 2), (Values{255, 7}));
  };
  expectWarning(compare, "bad-parameter", "multiples of 64", {.chip = "Ascend310B4"});
}

TEST(BlockStride, OfADestinationIsNotZero) {
  const auto add = [](uint64_t lanes, UnaryRepeatParams strides) {
    return [=] { Adds(tile<float>(0), tile<float>(1), 1.0F, lanes, 1, strides); };
  };
  EXPECT_TRUE(wentOn(tryKernel(add(9, {0, 1, 8, 8})), "bad-parameter", {"stride of 0 for 'dst'"}));
  runKernel(add(8, {0, 1, 8, 8}), kStrict);
  runKernel(add(64, {1, 0, 8, 8}), kStrict);
}

TEST(Mask, OfZeroWarnsWhereItIsAnArgumentThatCounts) {
  expectWarning(
      [] {
        Duplicate(countingTile<float>(0), -1.0F, 0, 1, 1, 8);
        EXPECT_EQ(firstOf(tile<float>(0), 64), counting(64));
      },
      "bad-parameter", "mask of 0");
  runKernel(
      [] {
        Duplicate(tile<float>(0), 1.0F, 0);
        Duplicate(tile<float>(0), 1.0F, 0, 0, 1, 8);
        Compares(tile<uint8_t>(0), tile<float>(1), 0.0F, CMPMODE::GE, 0, 1, {});
        SetVectorMask<float>(0);
        Duplicate<float, false>(tile<float>(0), 1.0F, MASK_PLACEHOLDER, 1, 1, 8);
      },
      kStrict);
}

TEST(Widening, SumsTakeNoOverlap) {
  EXPECT_TRUE(wentOn(tryKernel([] { Axpy(tile<float>(0), tile<half>(0), half(2), 64); }),
                     "operand-overlap", {"cannot work in place"}));
  EXPECT_TRUE(
      wentOn(tryKernel([] { MulAddDst(tile<float>(0), tile<half>(1), tile<half>(0)[64], 64); }),
             "operand-overlap", {"'src1'"}));
  runKernel([] { Axpy(tile<float>(0), tile<half>(0)[128], half(2), 64); }, kStrict);
  runKernel([] { Axpy(tile<float>(0), tile<float>(0), 2.0F, 64); }, kStrict);
}

TEST(Widening, CastsMayOnlyCoverLanesThatTheyHaveRead) {
  expectWarning(
      [] {
        Cast(tile<float>(0), countingTile<half>(0), CAST_NONE, 64);
        EXPECT_EQ(firstOf(tile<float>(0), 64), counting(64));
      },
      "operand-overlap", "an earlier lane of 'dst'");
  for (const int count : {16, 48, 64, 208, 512}) {
    runKernel(
        [count] {
          Cast(tile<float>(0), countingTile<half>(0)[count], CAST_NONE, count);
          EXPECT_EQ(firstOf(tile<float>(0), count), counting(count, count));
          Cast(tile<half>(0), countingTile<float>(0), CAST_NONE, count);
          EXPECT_EQ(firstOf(tile<half>(0), count), counting(count));
        },
        kStrict);
  }
}

TEST(BitTensors, HaveTheDocumentedTypes) {
  const auto x = tile<half>(1);
  uint64_t kept = 0;
  const auto gather = [&](const auto& pattern) {
    GatherMask(tile<half>(0), x, pattern, false, 0, {1, 1, 8, 0}, kept);
  };
  expectWarning([&] { Compare(tile<uint16_t>(0), x, x, CMPMODE::EQ, 128); }, "bad-parameter",
                "'dst' of int8_t, uint8_t, and not of uint16_t");
  expectWarning([&] { Compares(tile<int8_t>(0), x, half(0), CMPMODE::EQ, 128); }, "bad-parameter",
                "not of int8_t");
  expectWarning([&] { Select(x, tile<int8_t>(0), x, x, SELMODE::VSEL_CMPMASK_SPR, 128); },
                "bad-parameter", "'selMask'");
  expectWarning([&] { gather(tile<uint32_t>(2)); }, "bad-parameter", "'src1Pattern' of uint16_t");
  runKernel(
      [&] {
        Compare(tile<int8_t>(0), x, x, CMPMODE::EQ, 128);
        Select(x, tile<uint64_t>(0), x, x, SELMODE::VSEL_CMPMASK_SPR, 128);
        gather(tile<uint16_t>(2));
      },
      kStrict);
}

TEST(ReduceMax, NeedsScratchForEachRoundOfAnIndex) {
  const auto reduce = [](uint32_t count, uint32_t scratch, bool index) {
    return [=] {
      const LocalTensor<float> source(TPosition::VECCALC, 4096, count);
      const LocalTensor<float> work(TPosition::VECCALC, 1024, scratch);
      ReduceMax(tile<float>(0), source, work, static_cast<int32_t>(count), index);
    };
  };
  // The elements of scratch space, by the reference's formula. One repeat takes one round.
  for (const auto& [count, needed] : {std::pair{128U, 8U + 8}, std::pair{64U * 33, 72U + 8 + 8}}) {
    runKernel(reduce(count, needed, true), kStrict);
    EXPECT_TRUE(found(tryKernel(reduce(count, needed - 8, true)), "local-out-of-bounds",
                      {"sharedTmpBuffer"}));
    runKernel(reduce(count, needed - 8, false), kStrict);
  }
  runKernel(reduce(64, 8, true), kStrict);
}

TEST(ReduceMax, MayHaveItsSourceAndResultInItsScratchSpace) {
  for (const uint32_t place : {0, 8}) {
    runKernel(
        [place] {
          const auto x = tile<float>(0);
          CreateVecIndex(x, 5.0F, 1024);
          ReduceMax(x[place], x, x, 1024, true);
          EXPECT_EQ(x.GetValue(place), 1028);
          EXPECT_EQ(tile<uint32_t>(0).GetValue(place + 1), 1023);
          Duplicate(x, 2.0F, 1024);
          ReduceSum(x[place], x, x, 64, 16, 8);
          EXPECT_EQ(x.GetValue(place), 2048);
        },
        kStrict);
  }
  // What was undefined stays so.
  const Outcome unwritten = tryKernel([] {
    ReduceMax(tile<float>(0), tile<float>(0), tile<float>(0), 128);
    tile<float>(0).GetValue(0);
  });
  EXPECT_TRUE(warned(unwritten, "uninitialized-read"));
}

TEST(ReduceMax, IndexesOnly65536Halves) {
  const auto reduce = [](int32_t count, bool index) {
    return [=] {
      const LocalTensor<half> all(TPosition::VECCALC, 0, 80000);
      ReduceMax(all, all, all, count, index);
    };
  };
  expectWarning(reduce(65537, true), "bad-parameter", "spans 65537 elements");
  runKernel(reduce(65536, true), kStrict);
  runKernel(reduce(65537, false), kStrict);
}

}  // namespace
}  // namespace foothill::test
