#include <atomic>
#include <set>
#include <thread>

#include "foothill/finding_claim.h"
#include "support/kernels.h"
#include "support/scoped_settings.h"
#include "tikicpulib.h"

namespace foothill::test {
namespace {

using namespace AscendC;
using isa::KernelType;

const LocalTensor<int32_t> kTile(TPosition::VECCALC, 0, 64);

TEST(Executor, RunsEveryBlockOnceWithFreshMemory) {
  std::vector<std::atomic<int>> visits(65535);
  runKernel(
      [&] {
        int32_t* tile = elementsOf(kTile);
        visits[GetBlockIdx()] += 1 + tile[5] + (GetBlockNum() == 65535 ? 0 : 100);
        tile[5] = 7;
      },
      {.blocks = 65535, .chip = "Ascend310B4"});
  EXPECT_EQ(std::count(visits.begin(), visits.end(), 1), 65535);
}

TEST(Executor, ParamOffsetGivesEachBlockItsShare) {
  std::vector<uint8_t> bytes(12);
  runKernel([&] { *ParamOffset<half>(bytes.data(), 2) = 1 + GetBlockIdx(); }, {.blocks = 3});
  EXPECT_EQ(bytes, (std::vector<uint8_t>{1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0}));
}

TEST(Executor, GivesMixedKernelsTheDocumentedIndices) {
  std::set<std::vector<int64_t>> seen;
  runKernel(
      [&] {
        seen.insert({g_coreType, block_idx, GetBlockIdx(), GetSubBlockIdx(), GetSubBlockNum(),
                     GetBlockNum()});
      },
      {.blocks = 2, .type = KernelType::Mix1To2, .threads = 1});
  const std::set<std::vector<int64_t>> expected = {{AIC, 0, 0, 0, 1, 2}, {AIC, 1, 1, 0, 1, 2},
                                                   {AIV, 0, 0, 0, 2, 2}, {AIV, 0, 1, 1, 2, 2},
                                                   {AIV, 1, 2, 0, 2, 2}, {AIV, 1, 3, 1, 2, 2}};
  EXPECT_EQ(seen, expected);
}

TEST(Executor, ABarrierHoldsEveryCoreOnAnyNumberOfThreads) {
  for (const uint32_t threads : {1, 2, 5}) {
    std::atomic<int> arrivals = 0;
    std::atomic<int> early = 0;
    runKernel(
        [&] {
          for (int round = 1; round <= 20; ++round) {
            ++arrivals;
            SyncAll();
            early += arrivals < 48 * round ? 1 : 0;
          }
        },
        {.blocks = 48, .type = KernelType::MixVector, .threads = threads});
    EXPECT_EQ(arrivals, 48 * 20);
    EXPECT_EQ(early, 0);
  }
}

TEST(Executor, SpreadsTheBlocksOfAOneCoreChipOverAllThreads) {
  std::atomic<int> running = 0;
  runKernel(
      [&] {
        ++running;
        while (running < 3) std::this_thread::yield();
      },
      {.blocks = 3, .chip = "Ascend310B4", .threads = 3});
  EXPECT_EQ(running, 3);
}

TEST(Executor, ReportsADeadlockAtOnce) {
  const auto skipBarrier = [] {
    if (GetBlockIdx() != 3) SyncAll();
  };
  EXPECT_TRUE(found(tryKernel(skipBarrier, {.blocks = 8, .type = KernelType::MixVector}),
                    "deadlock",
                    {"block 0 and 6 more wait in 'SyncAll'", "1 of the kernel's cores"}));
  EXPECT_TRUE(found(tryKernel([] { SyncAll(); }, {.blocks = 49, .type = KernelType::MixVector}),
                    "deadlock", {"runs only 48 at once"}));
}

TEST(Executor, AFaultNamesItsBlockAndSparesTheNextLaunch) {
  bool wentOn = false;
  const Outcome outcome = tryKernel(
      [&] {
        if (GetBlockIdx() != 5) return;
        Duplicate(kTile, 0, 65536);
        wentOn = true;
      },
      {.blocks = 8});
  EXPECT_TRUE(found(outcome, "local-out-of-bounds", {"in kernel 'test', block 5"}));
  EXPECT_TRUE(outcome.stopped);
  EXPECT_FALSE(wentOn);
  runKernel([] { Duplicate(kTile, 0, 64); }, {.blocks = 8});
}

TEST(Executor, PrintsCoreByCore) {
  testing::internal::CaptureStdout();
  runKernel(
      [] {
        AscendC::printf("%d:", GetBlockIdx());
        SyncAll();
        AscendC::printf("%4.1f %s %x%%|", half(1.5), "ok", int8_t{-1});
      },
      {.blocks = 2, .type = KernelType::MixVector});
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "0: 1.5 ok ffffffff%|1: 1.5 ok ffffffff%|");
}

__global__ __aicore__ void fillSlice(GM_ADDR out, uint32_t count) {
  GlobalTensor<int32_t> target;
  target.SetGlobalBuffer(reinterpret_cast<__gm__ int32_t*>(out));
  Duplicate(kTile, static_cast<int32_t>(GetBlockIdx() + 1), 64);
  PipeBarrier<PIPE_ALL>();
  DataCopy(target[8 * GetBlockIdx()], kTile, count);
}

TEST(CpuLaunch, RunsOnGmAllocMemoryInTheChosenMode) {
  const ScopedSettings settings("Ascend910B1");
  auto* out = static_cast<int32_t*>(GmAlloc(128));
  SetKernelMode(KernelMode::AIV_MODE);
  ICPU_RUN_KF(fillSlice, 2, reinterpret_cast<uint8_t*>(out), 8);
  EXPECT_EQ(std::vector({out[0], out[15], out[16]}), std::vector({1, 2, 0}));
  SetKernelMode(KernelMode::MIX_MODE);
  ICPU_RUN_KF(fillSlice, 2, reinterpret_cast<uint8_t*>(out), 8);
  EXPECT_EQ(out[31], 4);
  GmFree(out);
}

TEST(CpuLaunch, ChecksGlobalMemory) {
  const ScopedSettings settings("Ascend310P3");
  auto* out = static_cast<uint8_t*>(GmAlloc(32));
  const auto finds = [&](const char* kind, uint32_t blocks, uint8_t* target, uint32_t count) {
    const FindingClaim claim;
    ICPU_RUN_KF(fillSlice, blocks, target, count);
    EXPECT_EQ(claim.count(kind), 1U) << claim.text();
    EXPECT_EQ(claim.count(), 1U) << claim.text();
  };
  finds("gm-padding-access", 1, out, 16);
  finds("gm-out-of-bounds", 1, out, 24);
  finds("gm-out-of-bounds", 1, out + 256, 8);
  finds("gm-out-of-bounds", 1, nullptr, 8);
  finds("truncated-copy", 1, out, 13);
  finds("bad-parameter", 0, out, 8);
  GmFree(out);
  finds("use-after-free", 1, out, 8);
}

TEST(DirectCall, RunsOnAnImplicitCoreThatEndsWithItsPipe) {
  for (int call = 0; call < 2; ++call) {
    const TPipe pipe;
    EXPECT_EQ(elementsOf(kTile)[0], 0);
    int32_t stackArray[8] = {};
    fillSlice(reinterpret_cast<uint8_t*>(stackArray), 8);
    EXPECT_EQ(stackArray[7], 1);
  }
}

TEST(ClaimDeathTest, AMisspeltKindEndsTheProcess) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const char* message = "FindingClaim: 'misalinged' is no kind of finding";
  EXPECT_EXIT(FindingClaim("misalinged"), testing::ExitedWithCode(2), message);
  EXPECT_EXIT(FindingClaim().count("misalinged"), testing::ExitedWithCode(2), message);
}

TEST(DirectCall, AClaimedFaultIsThrown) {
  const FindingClaim claim("misaligned");
  const auto kernel = [] {
    const TPipe pipe;
    Duplicate(kTile[1], 0, 8);
  };
  EXPECT_THROW(kernel(), isa::KernelStopped);
  EXPECT_EQ(claim.count(), 1U);
}

TEST(FindingDeathTest, AnErrorSetsTheExitStatusAndAWarningDoesNot) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto runAndExit = [](uint32_t count) {
    const ScopedSettings settings("Ascend310P3");
    ICPU_RUN_KF(fillSlice, 1, static_cast<uint8_t*>(GmAlloc(32)), count);
    std::exit(0);
  };
  EXPECT_EXIT(runAndExit(24), testing::ExitedWithCode(1), "error: .*gm-out-of-bounds");
  EXPECT_EXIT(runAndExit(16), testing::ExitedWithCode(0), "warning: .*gm-padding-access");
}

}  // namespace
}  // namespace foothill::test
