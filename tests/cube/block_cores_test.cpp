// On the 950, the cores of a block write each other's memories, and wait on single pipes.
#include <numeric>

#include "cube/matrices.h"
#include "kernel_operator.h"

namespace foothill::test {
namespace {

using namespace AscendC;
using isa::Position;

constexpr Launching kMixed{
    .blocks = 3, .type = isa::KernelType::Mix1To2, .chip = "Ascend950PR_9599"};
constexpr Launching kOneBlock{.type = kMixed.type, .chip = kMixed.chip};
constexpr FixpipeConfig kRowsToUb{CO2Layout::ROW_MAJOR, true};

LocalTensor<float> ub() { return tensorAt<float>(Position::VECIN); }
LocalTensor<float> l1() { return tensorAt<float>(Position::A1); }

/// 16 rows of 32 sums, each of which is 100 times its row plus its column.
void storeSums(uint8_t split, uint8_t vectorCore = 0) {
  auto* sums = reinterpret_cast<float*>(onChip(Space::L0C).data());
  for (size_t at = 0; at < 512; ++at) {
    const size_t value = (at / 16 % 16 * 100) + (at / 256 * 16) + (at % 16);
    sums[at] = static_cast<float>(value);
  }
  FixpipeParamsArch3510<> params(32, 16, 16, split == 2 ? 16 : 32);
  params.dualDstCtl = split;
  params.subBlockId = vectorCore;
  Fixpipe<float, float, kRowsToUb>(ub(), tensorAt<float>(Position::CO1), params);
}

TEST(BlockCores, FixpipeGivesEachVectorCoreItsHalf) {
  for (const uint8_t split : {1, 2}) {
    std::vector<float> out(size_t{6} * 256);
    runKernel(
        [&] {
          if ASCEND_IS_AIC {
            storeSums(split);
            CrossCoreSetFlag<2, PIPE_FIX>(1);
            return;
          }
          CrossCoreWaitFlag<2, PIPE_MTE3>(1);
          DataCopy(globalOf(out)[256 * GetBlockIdx()], ub(), 256);
        },
        kMixed);
    for (size_t at = 0; at < out.size(); ++at) {
      const size_t side = at / 256 % 2;
      const size_t row = split == 1 ? (8 * side) + (at % 256 / 32) : at % 256 / 16;
      ASSERT_EQ(out[at], (100 * row) + (split == 1 ? at % 32 : (16 * side) + (at % 16)));
    }
  }
}

TEST(BlockCores, DataGoesFromOneUbThroughL1ToTheOther) {
  std::vector<float> in(64);
  std::iota(in.begin(), in.end(), 1.0F);
  std::vector<float> out(size_t{3} * 64);
  runKernel(
      [&] {
        if ASCEND_IS_AIC {
          CrossCoreWaitFlag<4, PIPE_MTE1>(3);
          DataCopyL1ToUB<float, 1>(ub(), l1(), 64);
          CrossCoreSetFlag<4, PIPE_MTE1>(16 + 3);
        } else if (GetSubBlockIdx() == 0) {
          DataCopy(ub(), globalOf(in), 64);
          PipeBarrier<PIPE_ALL>();
          DataCopy(l1(), ub(), 64);
          CrossCoreSetFlag<4, PIPE_MTE3>(3);
        } else {
          CrossCoreWaitFlag<4, PIPE_V>(3);
          SetFlag<HardEvent::V_MTE3>(0);
          WaitFlag<HardEvent::V_MTE3>(0);
          DataCopy(globalOf(out)[GetBlockIdx() / 2 * 64], ub(), 64);
        }
      },
      kMixed);
  for (size_t at = 0; at < out.size(); ++at) ASSERT_EQ(out[at], in[at % 64]);
}

TEST(BlockCores, AWaitOnAnotherPipeLeavesARace) {
  std::vector<float> out(1024);
  for (const bool throughGm : {false, true}) {
    const auto kernel = [&] {
      if ASCEND_IS_AIC {
        onChip(Space::L0C);
        if (throughGm)
          Fixpipe(globalOf(out), tensorAt<float>(Position::CO1),
                  FixpipeParamsArch3510<>(16, 16, 16, 16));
        if (!throughGm) storeSums(0, 1);
        CrossCoreSetFlag<4, PIPE_FIX>(16);
      } else if (GetSubBlockIdx() == 1) {
        CrossCoreWaitFlag<4, PIPE_V>(0);
        DataCopy(ub(), globalOf(out), 64);
      }
    };
    EXPECT_TRUE(found(
        tryKernel(kernel, kOneBlock), "core-race",
        {"'Fixpipe' on pipe FIX on the cube core", throughGm ? "'src'" : "UB bytes [0x0, 0x100)"}));
  }
}

TEST(BlockCores, ABufferMustBeGivenBackBeforeItIsWrittenAgain) {
  std::vector<float> out(64);
  const auto kernel = [&](bool waitsForTheCopy) {
    if ASCEND_IS_AIC {
      for (int round = 0; round < 2; ++round) {
        storeSums(0);
        CrossCoreSetFlag<4, PIPE_FIX>(0);
        CrossCoreWaitFlag<4, PIPE_FIX>(1);
      }
    } else if (GetSubBlockIdx() == 0) {
      for (int round = 0; round < 2; ++round) {
        CrossCoreWaitFlag<4, PIPE_S>(0);
        DataCopy(globalOf(out)[32 * round], ub(), 32);
        if (waitsForTheCopy) CrossCoreSetFlag<4, PIPE_MTE3>(1);
        if (!waitsForTheCopy) CrossCoreSetFlag<4, PIPE_V>(1);
      }
    }
  };
  runKernel([&] { kernel(true); }, kOneBlock);
  EXPECT_TRUE(found(
      tryKernel([&] { kernel(false); }, kOneBlock), "core-race",
      {"'Fixpipe' on pipe FIX may write 'dst' on the cube core of block 0 while vector core 0"}));
}

TEST(BlockCores, ACoreThatHasEndedCanStillBeRacedWith) {
  const auto kernel = [] {
    if ASCEND_IS_AIC {
      LoadData(tensorAt<float>(Position::A2), l1(), LoadData2DParamsV2(0, 0, 1, 1, 1, 1));
    } else {
      DataCopy(l1(), ub(), 64);
    }
  };
  EXPECT_TRUE(found(tryKernel(kernel, kOneBlock), "core-race", {"L1 bytes [0x0, 0x100)"}));
}

TEST(BlockCores, BothVectorCoresMayWriteTheSameValuesToL1ButNoOthers) {
  const auto kernel = [](float step) {
    if ASCEND_IS_AIC {
      CrossCoreWaitFlag(0);
      LoadData(tensorAt<float>(Position::A2), l1(), LoadData2DParamsV2(0, 0, 1, 1, 1, 1));
      return;
    }
    Duplicate(ub(), 1 + (step * static_cast<float>(GetSubBlockIdx())), 128);
    PipeBarrier<PIPE_ALL>();
    DataCopy(l1(), ub(), 128);
    CrossCoreSetFlag<2, PIPE_MTE3>(0);
  };
  runKernel([&] { kernel(0); }, kOneBlock);
  EXPECT_TRUE(found(tryKernel([&] { kernel(1); }, kOneBlock), "core-race",
                    {"while vector core 0 of block 0 writes"}));
}

TEST(BlockCores, UndefinedDataIsFollowedIntoAnotherCore) {
  std::vector<float> out(64);
  const auto kernel = [&] {
    if ASCEND_IS_AIC {
      DataCopyL1ToUB(ub(), l1(), DataCopyParams(2, 4, 1, 0));
      CrossCoreSetFlag<4, PIPE_MTE1>(0);
    } else if (GetSubBlockIdx() == 0) {
      CrossCoreWaitFlag<4, PIPE_MTE3>(0);
      DataCopy(globalOf(out), ub(), 64);
    }
  };
  EXPECT_TRUE(
      warned(tryKernel(kernel, kOneBlock), "uninitialized-read", {"'src' of 'DataCopyL1ToUB'"}));
}

TEST(BlockCores, TheFlagsOfMode4AreApartFromTheOthers) {
  const auto kernel = [] {
    if ASCEND_IS_AIC {
      CrossCoreSetFlag<2, PIPE_FIX>(5);
    } else {
      CrossCoreWaitFlag<4, PIPE_V>(5);
    }
  };
  EXPECT_TRUE(found(tryKernel(kernel, kOneBlock), "deadlock", {"cross-core flag 5"}));
  EXPECT_TRUE(found(tryKernel([] { CrossCoreSetFlag<4, PIPE_V>(0); },
                              {.type = isa::KernelType::MixVector, .chip = kMixed.chip}),
                    "unsupported-on-soc", {"__mix__(1, 2)"}));
}

TEST(BlockCores, AWaitOnAPipeThatACoreLacksIsSkipped) {
  const auto kernel = [](bool setsOnVectorCores) {
    if (setsOnVectorCores == (g_coreType == AIV)) SetFlag<HardEvent::V_MTE2>(0);
    WaitFlag<HardEvent::V_MTE2>(0);
  };
  EXPECT_TRUE(warned(tryKernel([&] { kernel(true); }, kOneBlock), "fragile-sync", {"no pipe for"}));
  EXPECT_TRUE(found(tryKernel([&] { kernel(false); }, kOneBlock), "deadlock", {"never set"}));
}

TEST(BlockCores, TheScalarUnitsOfABlockShareABuffer) {
  std::vector<int64_t> seen(6);
  runKernel(
      [&] {
        auto* last = static_cast<int64_t*>(GetSsbufBaseAddr()) + 383;
        if ASCEND_IS_AIC {
          *last = 10 + GetBlockIdx();
          CrossCoreSetFlag<2, PIPE_FIX>(0);
          return;
        }
        CrossCoreWaitFlag(0);
        seen[GetBlockIdx()] = *last;
      },
      kMixed);
  EXPECT_EQ(seen, (std::vector<int64_t>{10, 10, 11, 11, 12, 12}));
}

}  // namespace
}  // namespace foothill::test
