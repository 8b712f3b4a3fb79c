#include <gtest/gtest.h>

#include <functional>
#include <random>
#include <tuple>

#include "foothill/finding_claim.h"
#include "support/scoped_settings.h"
#include "tiling/matmul/matmul_tiling.h"

namespace foothill::test {
namespace {

using namespace matmul_tiling;
using platform_ascendc::CoreMemType;
using platform_ascendc::PlatformAscendC;
using Choices = std::function<void(MultiCoreMatmulTiling&)>;

int64_t blocksIn(int64_t length, int64_t block) { return (length + block - 1) / block; }

/// The constraints that the reference lists for TCubeTiling, with those of the MDL template.
void expectValid(const TCubeTiling& t, const PlatformAscendC& platform, int64_t elementBytes) {
  const auto size = [&](CoreMemType memory) {
    uint64_t bytes = 0;
    platform.GetCoreMemSize(memory, bytes);
    return static_cast<int64_t>(bytes);
  };
  const int64_t a = elementBytes * t.baseM * t.baseK;
  const int64_t b = elementBytes * t.baseN * t.baseK;
  EXPECT_EQ(t.usedCoreNum, blocksIn(t.M, t.singleCoreM) * blocksIn(t.N, t.singleCoreN));
  EXPECT_EQ(t.singleCoreK, t.Ka);
  EXPECT_EQ((t.baseM | t.baseN | t.baseK) % 16, 0);
  EXPECT_LE(a * t.dbL0A, size(CoreMemType::L0_A));
  EXPECT_LE(b * t.dbL0B, size(CoreMemType::L0_B));
  EXPECT_LE(4 * t.baseM * t.baseN * t.dbL0C, size(CoreMemType::L0_C));
  EXPECT_LE((a * t.depthA1) + (b * t.depthB1) + (4L * t.baseN * t.isBias), size(CoreMemType::L1));
  for (const auto& [depth, step, stepK] :
       {std::tuple(t.depthA1, t.stepM, t.stepKa), {t.depthB1, t.stepN, t.stepKb}}) {
    EXPECT_TRUE(depth == step * stepK || depth == 2 * step * stepK);
    EXPECT_TRUE(step == 1 || stepK * t.baseK >= t.singleCoreK);
  }
  const int64_t loadsOfA = blocksIn(t.singleCoreK, int64_t{t.baseK} * t.stepKa);
  const int64_t loadsOfB = blocksIn(t.singleCoreK, int64_t{t.baseK} * t.stepKb);
  EXPECT_TRUE(loadsOfA % loadsOfB == 0 || loadsOfB % loadsOfA == 0);
}

TEST(MatmulTiling, MeetsTheDocumentedConstraints) {
  std::mt19937 random(1);
  const auto size = [&] { return static_cast<int32_t>(1 + (random() % (2U << (random() % 15)))); };
  for (const char* chip : {"Ascend910B1", "Ascend310P3", "Ascend310B4", "Ascend910A"}) {
    const catalog::Family& family = catalog::findChip(chip)->family;
    const bool takesUb = std::string_view(chip) != "Ascend310B4";
    const FindingClaim claim;
    fe::PlatFormInfos infos{chip};
    const PlatformAscendC platform(&infos);
    for (int trial = 0; trial < 300 && !HasFailure(); ++trial) {
      SCOPED_TRACE(testing::Message() << chip << ", trial " << trial);
      const bool bytes = trial % 3 == 0;
      const DataType input = bytes ? DataType::DT_INT8 : DataType::DT_FLOAT16;
      MultiCoreMatmulTiling tiler(platform);
      const bool mayTransposeA = !bytes || family.hasFixpipe;
      tiler.SetAType(TPosition::GM, CubeFormat::ND, input, random() % 2 == 0 && mayTransposeA);
      tiler.SetBType(TPosition::GM, CubeFormat::ND, input, random() % 2 == 0);
      tiler.SetCType(trial % 2 != 0 && takesUb ? TPosition::VECIN : TPosition::GM, CubeFormat::ND,
                     bytes ? DataType::DT_INT32 : DataType::DT_FLOAT);
      tiler.EnableBias(random() % 2 == 0);
      tiler.SetOrgShape(size(), size(), size());
      tiler.SetDim(static_cast<int32_t>(platform.GetCoreNumAiv()));
      TCubeTiling tiling;
      ASSERT_EQ(tiler.GetTiling(tiling), 0);
      EXPECT_LE(tiling.usedCoreNum, platform.GetCoreNumAiv());
      expectValid(tiling, platform, bytes ? 1 : 2);
      EXPECT_STREQ(claim.text(), "");
    }
  }
}

TCubeTiling tilingOf(int32_t m, int32_t n, int32_t k, int32_t cores,
                     const Choices& choices = nullptr) {
  MultiCoreMatmulTiling tiler;
  tiler.SetOrgShape(m, n, k);
  tiler.SetDim(cores);
  if (choices) choices(tiler);
  TCubeTiling tiling;
  const int64_t status = tiler.GetTiling(tiling);
  EXPECT_EQ(status, tiling.usedCoreNum == 0 ? -1 : 0);
  return tiling;
}

auto shareOf(const TCubeTiling& t) {
  return std::tuple(t.singleCoreM, t.singleCoreN, t.singleCoreK);
}

TEST(MatmulTiling, PrefersSplitsThatKernelsExpect) {
  EXPECT_EQ(shareOf(tilingOf(512, 512, 128, 2)), std::tuple(256, 512, 128));
  EXPECT_EQ(shareOf(tilingOf(256, 512, 192, 24)), std::tuple(64, 128, 192));
  const Choices intoUb = [](MultiCoreMatmulTiling& tiler) {
    tiler.SetCType(TPosition::VECIN, CubeFormat::ND, DataType::DT_FLOAT);
    tiler.SetFixSplit(128, 64);
  };
  EXPECT_EQ(shareOf(tilingOf(512, 128, 128, 2, intoUb)), std::tuple(512, 64, 128));
}

TEST(MatmulTiling, ObeysWhatTheCallerFixes) {
  EXPECT_EQ(shareOf(tilingOf(900, 900, 64, 4, [](auto& t) { t.SetSingleShape(900, 250); })),
            std::tuple(900, 250, 64));
  EXPECT_EQ(tilingOf(1000, 16, 64, 4, [](auto& t) { t.SetAlignSplit(192, 0, 0); }).singleCoreM,
            384);
  EXPECT_EQ(
      tilingOf(1024, 16, 64, 8, [](auto& t) { t.SetSingleRange(-1, -1, -1, 512); }).usedCoreNum, 2);
  EXPECT_EQ(tilingOf(16, 16, 1024, 8, [](auto& t) { t.EnableMultiCoreSplitK(true); }).singleCoreK,
            128);
  const TCubeTiling small =
      tilingOf(999, 999, 999, 1, [](auto& t) { t.SetBufferSpace(32768, 16384); });
  SysTilingTempBufSize used;
  ASSERT_EQ(MatmulGetTmpBufSize(small, used), 0);
  EXPECT_LE(used.l1Size, 32768);
  EXPECT_EQ(used.l0cSize, 4 * small.baseM * small.baseN * small.dbL0C);
  EXPECT_LE(used.l0cSize, 16384);
}

TEST(MatmulTiling, SaysWhyThereIsNone) {
  const std::pair<Choices, const char*> cases[] = {
      {[](auto& t) { t.SetFixSplit(1024); }, "baseM = 1024 is more than singleCoreM = 512"},
      {[](auto& t) { t.SetFixSplit(256, 256); }, "baseM, baseN and dbL0C need 262144 bytes"},
      {[](auto& t) { t.SetSingleRange(64); }, "1 cores are too few"},
      {[](auto& t) { t.SetAType(TPosition::GM, CubeFormat::ND, DataType::DT_INT8); },
       "cannot multiply int8_t by half"},
  };
  for (const auto& [choices, reason] : cases) {
    testing::internal::CaptureStderr();
    EXPECT_EQ(tilingOf(512, 512, 512, 1, choices).usedCoreNum, 0);
    const std::string message = testing::internal::GetCapturedStderr();
    EXPECT_NE(message.find(reason), std::string::npos) << message;
  }
  EXPECT_EQ(MultiCoreMatmulTiling().SetDim(0), -1);
}

TEST(MatmulTiling, WarnsOfARequestThatBreaksARuleAndRefusesItWhenStrict) {
  const auto setTypes = [](MultiCoreMatmulTiling& t, DataType input, bool transposesB) {
    t.SetAType(TPosition::GM, CubeFormat::ND, input);
    t.SetBType(TPosition::GM, CubeFormat::ND, input, transposesB);
  };
  const struct {
    const char* chip;
    std::function<void(MultiCoreMatmulTiling&, bool)> choose;
    const char* reason;
  } cases[] = {
      {"Ascend910B1", [](auto& t, bool wrong) { t.SetSplitRange(wrong ? 64 : -1); },
       "SetSplitRange"},
      {"Ascend910B1",
       [](auto& t, bool wrong) { t.EnableMultiCoreSplitK(true), t.EnableBias(wrong); },
       "splits K and has a bias"},
      {"Ascend910B1",
       [](auto& t, bool wrong) {
         t.EnableMultiCoreSplitK(wrong);
         t.SetCType(TPosition::VECIN, CubeFormat::ND, DataType::DT_FLOAT);
       },
       "needs C to be in GM"},
      {"Ascend910B1",
       [&](auto& t, bool wrong) {
         setTypes(t, DataType::DT_FLOAT, !wrong), t.SetFixSplit(-1, -1, 8);
       },
       "baseK = 8 is no multiple of 16"},
      {"Ascend910B1", [](auto& t, bool wrong) { t.SetDim(wrong ? 64 : 32); }, "usedCoreNum = 64"},
      {"Ascend310B4",
       [](auto& t, bool wrong) {
         t.SetAType(wrong ? TPosition::VECOUT : TPosition::GM, CubeFormat::ND,
                    DataType::DT_FLOAT16);
       },
       "an A in UB"},
  };
  for (const auto& [chip, choose, reason] : cases) {
    SCOPED_TRACE(reason);
    const ScopedSettings settings(chip);
    const auto isGiven = [&](bool wrong) {
      return tilingOf(512, 512, 512, 1, [&](auto& t) { choose(t, wrong); }).usedCoreNum != 0;
    };
    const FindingClaim claim;
    EXPECT_TRUE(isGiven(true));
    EXPECT_EQ(claim.count("refused-call"), 1);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, reason, claim.text());

    device::settings().strict = true;
    EXPECT_TRUE(isGiven(false));
    testing::internal::CaptureStderr();
    EXPECT_FALSE(isGiven(true));
    EXPECT_PRED_FORMAT2(testing::IsSubstring, reason, testing::internal::GetCapturedStderr());
  }
}

TEST(MatmulTiling, SavesTheBytesThatAKernelReads) {
  optiling::TCubeTiling saved;
  saved.set_baseK(48);
  TCubeTiling read;
  saved.SaveToBuffer(&read, saved.GetDataSize());
  EXPECT_EQ(read.baseK, 48);

  const FindingClaim claim;
  saved.SaveToBuffer(&read, sizeof(read) - 1);
  EXPECT_EQ(claim.count("bad-parameter"), 1);
}

}  // namespace
}  // namespace foothill::test
