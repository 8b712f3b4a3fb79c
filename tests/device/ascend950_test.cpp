// The 950 has a column of its own, which follows its documents.
#include <cmath>

#include "kernel_operator.h"
#include "support/kernels.h"

namespace foothill::test {
namespace {

using namespace AscendC;

template <class T>
LocalTensor<T> tile(uint32_t index, TPosition position = TPosition::VECCALC) {
  return {position, index * 1024, 1024 / sizeof(T)};
}

TEST(Ascend950, LacksCallsOfOlderChips) {
  const auto x = tile<half>(0);
  EXPECT_TRUE(found(tryKernel([&] { RpSort16(x, tile<half>(1), 1); }, kOn950), "unsupported-on-soc",
                    {"'RpSort16' does not exist on"}));
}

TEST(Ascend950, NamesTheTypesThatACallTakes) {
  const auto x = tile<int8_t>(0);
  EXPECT_TRUE(found(tryKernel([&] { Mul(x, x, x, 32); }, kOn950), "unsupported-on-soc",
                    {"does not take int8_t", "it takes int16_t"}));
}

TEST(Ascend950, CompareObeysItsMask) {
  const auto bitsOn = [](const char* chip) {
    uint8_t bits = 0;
    runKernel(
        [&] {
          const auto x = tile<float>(0);
          Duplicate(x, 1.0F, 64);
          Duplicate(tile<uint16_t>(1), uint16_t{0}, 16);
          Compare(tile<uint8_t>(1), x, x, CMPMODE::EQ, 3, 1, {1, 1, 1, 8, 8, 8});
          bits = tile<uint8_t>(1).GetValue(0);
        },
        {.chip = chip});
    return bits;
  };
  EXPECT_EQ(bitsOn(kOn950.chip), 0b111);
  EXPECT_EQ(bitsOn("Ascend910B1"), 0xFF);
}

TEST(Ascend950, ExpGivesZeroForASubnormalResult) {
  const auto expOn = [](const char* chip) {
    float result = -1;
    runKernel(
        [&] {
          const auto x = tile<half>(0);
          Duplicate(x, half(-12), 16);
          Exp(x, x, 16);
          result = x.GetValue(0);
        },
        {.chip = chip});
    return result;
  };
  EXPECT_EQ(expOn(kOn950.chip), 0);
  EXPECT_NEAR(expOn("Ascend910B1"), std::exp(-12.0), 0x1p-24);
}

TEST(Ascend950, ABlockWithNoActiveLaneStoresAnInfinity) {
  runKernel(
      [] {
        const auto x = tile<half>(0);
        const auto maxima = tile<half>(1);
        Duplicate(x, half(2), 128);
        BlockReduceMax(maxima, x, 1, 16, 1, 1, 8);
        EXPECT_EQ(maxima.GetValue(0), 2);
        EXPECT_EQ(maxima.GetValue(1), -INFINITY);
      },
      kOn950);
}

TEST(Ascend950, ReduceMaxLeavesItsScratchArgumentAlone) {
  runKernel(
      [] {
        const auto x = tile<float>(0);
        CreateVecIndex(x, 0.0F, 200);
        ReduceMax(tile<float>(1), x, x, 200);
        EXPECT_EQ(tile<float>(1).GetValue(0), 199);
        EXPECT_EQ(x.GetValue(1), 1);
      },
      kOn950);
}

}  // namespace
}  // namespace foothill::test
