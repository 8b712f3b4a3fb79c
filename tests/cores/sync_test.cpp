#include <atomic>
#include <numeric>

#include "foothill/ascendc/basic/copy.h"
#include "foothill/ascendc/basic/cross_core.h"
#include "foothill/ascendc/basic/data_cache.h"
#include "foothill/ascendc/basic/elementwise.h"
#include "foothill/ascendc/basic/identity.h"
#include "foothill/ascendc/basic/sync.h"
#include "support/kernels.h"

namespace foothill::test {
namespace {

using namespace AscendC;
using isa::KernelType;
using Words = std::vector<int32_t>;

constexpr int kCores = 6;
const LocalTensor<int32_t> kTile(TPosition::VECCALC, 0, 8);
const LocalTensor<int32_t> kSyncTile(TPosition::VECCALC, 1024, 256);

// Values pass through copies, so the checker also judges each edge.
void store(Words& slots, int64_t slot, int32_t value) {
  Duplicate(kTile, value, 8);
  PipeBarrier<PIPE_ALL>();
  DataCopy(globalOf(slots)[8 * slot], kTile, 8);
}

int32_t load(Words& slots, int64_t slot) {
  PipeBarrier<PIPE_ALL>();
  DataCopy(kTile, globalOf(slots)[8 * slot], 8);
  PipeBarrier<PIPE_ALL>();
  return kTile.GetValue(0);
}

void onEachThreadCount(const std::function<void()>& kernel, Launching how) {
  for (const uint32_t threads : {1, 3}) {
    how.threads = threads;
    runKernel(kernel, how);
  }
}

TEST(Barrier, EachKindOrdersAnExchange) {
  Words workspace(1024);
  const auto flagBarrier = [] {
    CrossCoreSetFlag<0, PIPE_MTE3>(1);
    CrossCoreWaitFlag(17);
  };
  const auto rawBarrier = [] {
    ffts_cross_core_sync(PIPE_MTE3, 1 | (5 << 8));
    wait_flag_dev(5);
  };
  const auto groupBarrier = [&] {
    GroupBarrier<PipeMode::MTE3_MODE> all(reinterpret_cast<uint8_t*>(workspace.data()), kCores,
                                          kCores);
    all.Arrive(GetBlockIdx());
    all.Wait(GetBlockIdx());
  };
  const std::pair<const char*, std::function<void()>> barriers[] = {
      {"Ascend910B1", [] { SyncAll(); }},
      {"Ascend910B1", flagBarrier},
      {"Ascend910B1", rawBarrier},
      {"Ascend910B1", groupBarrier},
      {"Ascend310P3", [&] { SyncAll(globalOf(workspace), kSyncTile); }},
  };
  for (const auto& each : barriers) {
    Words slots(size_t{8} * kCores);
    const auto exchange = [&] {
      const auto next = static_cast<int32_t>((GetBlockIdx() + 1) % kCores);
      for (int32_t round = 0; round < 2000; round += 100) {
        store(slots, GetBlockIdx(), round + static_cast<int32_t>(GetBlockIdx()));
        each.second();
        EXPECT_EQ(load(slots, next), round + next);
        each.second();
      }
    };
    onEachThreadCount(exchange, {kCores, KernelType::MixVector, each.first});
  }
}

TEST(Barrier, ASoftOneMayLeaveCoresOut) {
  Words workspace(16);
  Words slots(16);
  runKernel(
      [&] {
        if (GetBlockIdx() >= 2) return;
        store(slots, GetBlockIdx(), 5);
        SyncAll(globalOf(workspace), kSyncTile, 2);
        EXPECT_EQ(load(slots, 1 - GetBlockIdx()), 5);
      },
      {.blocks = kCores});
  workspace[0] = 3;
  EXPECT_TRUE(found(tryKernel([&] { SyncAll(globalOf(workspace), kSyncTile); }),
                    "uninitialized-read", {"must be zeroed"}));
}

TEST(CrossCoreFlags, TheCubeCoreWaitsForBothVectorCoresAndReleasesBoth) {
  for (const KernelType type : {KernelType::Mix1To1, KernelType::Mix1To2}) {
    std::atomic<int> asked[kCores] = {};
    std::atomic<int> answered[kCores] = {};
    const int vectors = type == KernelType::Mix1To1 ? 1 : 2;
    const auto converse = [&] {
      for (int round = 1; round <= 40; ++round) {
        if ASCEND_IS_AIV {
          ++asked[block_idx];
          CrossCoreSetFlag<1, PIPE_V>(3);
          CrossCoreWaitFlag(3);
          EXPECT_EQ(asked[block_idx], vectors * round);
          NotifyEvent<PIPE_MTE3>(0);
          WaitEvent(0);
          EXPECT_EQ(answered[block_idx], round);
        } else {
          CrossCoreWaitFlag(0);
          EXPECT_EQ(asked[block_idx], vectors * round);
          ++answered[block_idx];
          CrossCoreSetFlag<2, PIPE_FIX>(0);
        }
      }
      SyncAll<false>();
      EXPECT_EQ(std::accumulate(answered, answered + kCores, 0), 40 * kCores);
    };
    runKernel(converse, {kCores, type});
  }
}

TEST(CrossCoreFlags, AProducerMayRunAhead) {
  runKernel(
      [] {
        for (int tile = 0; tile < 100; ++tile) {
          if ASCEND_IS_AIC
            CrossCoreSetFlag<2, PIPE_FIX>(2);
          if ASCEND_IS_AIV
            CrossCoreWaitFlag(2);
        }
      },
      {100, KernelType::Mix1To2});
}

TEST(HandOver, BlockEventsPassValuesOneAtATime) {
  Words workspace(64);
  Words slots(size_t{8} * 10);
  const auto kernel = [&] {
    for (int32_t round = 0; round < 10; ++round) {
      if (GetBlockIdx() == 1) {
        store(slots, round, round + 1);
        IBSet(globalOf(workspace), kSyncTile, 1, 2);
      } else {
        IBWait(globalOf(workspace), kSyncTile, 1, 2);
        EXPECT_EQ(load(slots, round), round + 1);
      }
    }
  };
  onEachThreadCount(kernel, {.blocks = 2});
}

TEST(HandOver, AChainRunsTheBlocksInOrderRoundAfterRound) {
  Words workspace(size_t{8} * kCores);
  Words turn(8);
  const auto kernel = [&] {
    InitDetermineComputeWorkspace(globalOf(workspace), kSyncTile);
    for (int round = 0; round < 3; ++round) {
      WaitPreBlock(globalOf(workspace), kSyncTile);
      const int32_t count = load(turn, 0);
      EXPECT_EQ(count % kCores, GetBlockIdx());
      store(turn, 0, count + 1);
      NotifyNextBlock(globalOf(workspace), kSyncTile);
    }
  };
  onEachThreadCount(kernel, {.blocks = kCores});
  EXPECT_EQ(turn[0], 2 * 3 * kCores);
}

TEST(Polling, ACoreThatPollsLetsTheWriterRun) {
  for (const uint32_t threads : {1, 3}) {
    Words flags(size_t{32} * kCores);
    // Each block waits for the one after it, which has not started yet.
    const auto kernel = [&] {
      const int64_t self = GetBlockIdx();
      while (self + 1 < kCores && ReadGmByPassDCache(&flags[32 * (self + 1)]) == 0) {
        DataSyncBarrier<MemDsbT::DDR>();
      }
      WriteGmByPassDCache(&flags[32 * self], -7);
    };
    runKernel(kernel, {.blocks = kCores, .threads = threads});
    EXPECT_EQ(flags[0], -7);
  }
}

void setOnCube(int times) {
  for (int time = 0; time < times && g_coreType == AIC; ++time) CrossCoreSetFlag<2, PIPE_FIX>(4);
}

template <uint8_t mode, pipe_t pipe>
void meetByFlag() {
  CrossCoreSetFlag<mode, pipe>(0);
  CrossCoreWaitFlag(0);
}

Launching declared(KernelType type) { return {.type = type, .typeDeclared = true}; }

TEST(CrossCoreFlags, NeedAKernelOfTheRightType) {
  const Outcome unmixed = tryKernel(meetByFlag<0, PIPE_V>, declared(KernelType::Vector));
  EXPECT_TRUE(found(unmixed, "unsupported-on-soc", {"error: ", "__mix__(0, 1)"}));
  EXPECT_FALSE(unmixed.stopped);
  runKernel(meetByFlag<0, PIPE_V>, declared(KernelType::MixVector));
  runKernel(meetByFlag<0, PIPE_V>);

  const auto tellOtherKind = [] { CrossCoreSetFlag<2, PIPE_MTE2>(0); };
  for (const KernelType type : {KernelType::MixVector, KernelType::MixCube}) {
    EXPECT_TRUE(warned(tryKernel(tellOtherKind, declared(type)), "unsupported-on-soc",
                       {"in mode 2 needs a kernel with both kinds"}));
  }
  runKernel(meetByFlag<2, PIPE_MTE2>, declared(KernelType::Mix1To1));
  EXPECT_TRUE(warned(tryKernel(meetByFlag<2, PIPE_ALL>, declared(KernelType::Mix1To1)),
                     "bad-parameter", {"PIPE_ALL"}));
}

template <HardEvent event>
void setAndWait() {
  SetFlag<event>(0);
  WaitFlag<event>(0);
}

TEST(Pipes, AFlagOrABarrierNeedsThoseThatItNames) {
  const struct {
    const char* phrase;
    void (*kernel)();
    Launching wrong;
    Launching right;
  } cases[] = {
      {"pipe FIX", setAndWait<HardEvent::FIX_S>, declared(KernelType::Vector),
       declared(KernelType::Cube)},
      {"pipe V", setAndWait<HardEvent::MTE2_V>, declared(KernelType::MixCube),
       declared(KernelType::Mix1To2)},
      {"pipe M", [] { PipeBarrier<PIPE_M>(); }, declared(KernelType::Vector), {}},
      {"pipe FIX", meetByFlag<0, PIPE_FIX>, declared(KernelType::MixVector),
       declared(KernelType::MixCube)},
      {"Ascend310P3 does not have",
       setAndWait<HardEvent::M_FIX>,
       {.chip = "Ascend310P3"},
       {.chip = "Ascend310B4"}},
  };
  for (const auto& each : cases) {
    EXPECT_TRUE(warned(tryKernel(each.kernel, each.wrong), "unsupported-on-soc", {each.phrase}));
    runKernel(each.kernel, each.right);
  }
  for (const char* chip : {"Ascend910B1", "Ascend310P3"}) {
    EXPECT_TRUE(warned(tryKernel([] { PipeBarrier<PIPE_S>(); }, {.chip = chip}),
                       "unsupported-on-soc", {"PIPE_S"}));
  }
}

TEST(Cores, NamesEachMisuse) {
  static Words workspace(64);
  const Launching mixed{2, KernelType::Mix1To2};
  const struct {
    const char* kind;
    const char* phrase;
    Launching how;
    void (*kernel)();
  } cases[] = {
      {"deadlock", "wait on cross-core flag 9", mixed, [] { CrossCoreWaitFlag(9); }},
      {"deadlock", "the kernel has none", {}, [] { SyncAll<false>(); }},
      {"deadlock",
       "runs only 24 at once",
       {25, KernelType::Mix1To2},
       [] { CrossCoreSetFlag<0, PIPE_V>(0); }},
      {"deadlock", "in 'IBWait'", {2}, [] { IBWait(globalOf(workspace), kSyncTile, 0, 0); }},
      {"bad-parameter", "usedCores = 3", {2}, [] { SyncAll(globalOf(workspace), kSyncTile, 3); }},
      {"local-out-of-bounds", "ubWorkspace", {2}, [] { SyncAll(globalOf(workspace), kTile); }},
      {"unsupported-on-soc", "does not exist", {.chip = "Ascend310P3"}, [] { SyncAll(); }},
      {"fragile-sync", "flag 4 is left at 1", mixed, [] { setOnCube(1); }},
      {"event-mismatch", "counts to 15", mixed, [] { setOnCube(16); }},
      {"fragile-sync",
       "which 'SyncAll' also uses",
       {2, KernelType::MixVector},
       [] {
         CrossCoreSetFlag<0, PIPE_V>(SYNC_AIV_ONLY_ALL);
         CrossCoreWaitFlag(SYNC_AIV_ONLY_ALL);
         SyncAll();
       }},
  };
  for (const auto& each : cases) {
    EXPECT_TRUE(found(tryKernel(each.kernel, each.how), each.kind, {each.phrase}));
  }
}

}  // namespace
}  // namespace foothill::test
