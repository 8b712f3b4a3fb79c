// Each case is one kernel, which goes wrong in one way unless it is told to be right.

#include "foothill/device/core.h"
#include "foothill/finding_claim.h"
#include "kernel_operator.h"
#include "support/kernels.h"

namespace foothill::test {
namespace {

using namespace AscendC;

struct Memory {
  alignas(64) int32_t words[1 << 17];
};
Memory memory;

template <class T = int32_t>
GlobalTensor<T> gm(int64_t offset = 0) {
  GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<T*>(memory.words) + offset);
  return tensor;
}

/// One of several separate tensors of 1,024 elements.
template <class T = int32_t>
LocalTensor<T> ub(uint32_t index = 0) {
  return {TPosition::VECCALC, index * 4096, 1024};
}

LocalTensor<int32_t> filled(int64_t value, uint32_t index = 0) {
  Duplicate(ub(index), static_cast<int32_t>(value), 1024);
  PipeBarrier<PIPE_ALL>();
  return ub(index);
}

template <HardEvent event>
void order() {
  SetFlag<event>(0);
  WaitFlag<event>(0);
}

void flush(int64_t offset) {
  DataCacheCleanAndInvalid<int32_t, CacheLine::SINGLE_CACHE_LINE>(gm(offset));
}

void reload(bool ordered) {
  for (int64_t tile = 0; tile < 4; ++tile) {
    DataCopy(ub(), gm(64 * tile), 64);
    if (ordered) PipeBarrier<PIPE_MTE2>();
  }
}

struct Case {
  const char* name;
  const char* kind;
  std::vector<std::string> phrases;
  Launching how;
  void (*kernel)(bool right);
};

std::ostream& operator<<(std::ostream& stream, const Case& each) { return stream << each.name; }

const Case kOneCore[] = {
    {"BarrierOnTheCopyPipeHoldsUpNoOther",
     "pipe-hazard",
     {"'Adds' on pipe V may read 'src' before pipe MTE2 has written it", "UB bytes [0x0, 0x100)",
      "SetFlag<HardEvent::MTE2_V>"},
     {},
     [](bool right) {
       DataCopy(ub(), gm(), 64);
       PipeBarrier<PIPE_MTE2>();
       if (right) order<HardEvent::MTE2_V>();
       Adds(ub(1), ub(), 1, 64);
     }},
    {"InsertedWaitAlsoOrdersLaterWork",
     "pipe-hazard",
     {"pipe V"},
     {},
     [](bool right) {
       DataCopy(ub(), gm(), 64);
       Adds(ub(1), ub(), right ? ub().GetValue(0) : 1, 64);
     }},
    {"CopyOutOfAnInputQueue",
     "pipe-hazard",
     {"before pipe MTE3 has read it", "VECIN queue"},
     {},
     [](bool right) {
       TPipe pipe;
       TQue<TPosition::VECIN, 1> queue;
       pipe.InitBuffer(queue, 1, 256);
       for (int tile = 0; tile < 2; ++tile) {
         auto tensor = queue.AllocTensor<int32_t>();
         DataCopy(tensor, gm(64 * tile), 64);
         order<HardEvent::MTE2_MTE3>();
         DataCopy(gm(1024 + (64 * tile)), tensor, 64);
         if (right) order<HardEvent::MTE3_MTE2>();
         PipeBarrier<PIPE_MTE2>();
         queue.FreeTensor(tensor);
       }
     }},
    {"HotLoopWithoutAutomaticSync",
     "pipe-hazard",
     {"PipeBarrier<PIPE_V>", "automatic synchronisation off", "first of 999 times"},
     {.autoSync = false},
     [](bool right) {
       for (int round = 0; round < 1000; ++round) {
         Duplicate(ub(), round, 64);
         if (right) PipeBarrier<PIPE_V>();
       }
     }},
    {"InterleavedRows",
     "pipe-hazard",
     {"PipeBarrier<PIPE_MTE2>", "[0x20, 0x40)"},
     {},
     [](bool right) {
       DataCopy(ub(), gm(), DataCopyParams{4, 2, 0, 2});
       DataCopy(ub()[right ? 16 : 8], gm(), DataCopyParams{4, 2, 0, 2});
     }},
    {"ReloadOfDataThatIsUsed",
     "pipe-hazard",
     {"first of 3 times"},
     {},
     [](bool right) {
       reload(right);
       ub().GetValue(0);
     }},
    {"ReloadOfDataThatIsNeverUsed", "benign-race", {"never uses the data"}, {}, reload},
    {"WorkspaceReadBack",
     "pipe-hazard",
     {"MTE3_MTE2"},
     {},
     [](bool right) {
       DataCopy(gm(), filled(1), 64);
       if (right) order<HardEvent::MTE3_MTE2>();
       DataCopy(ub(1), gm(), 64);
     }},
    {"AtomicsOfTwoKinds",
     "pipe-hazard",
     {"atomically update"},
     {},
     [](bool right) {
       const auto ones = filled(1);
       SetAtomicAdd<int32_t>();
       DataCopy(gm(), ones, 64);
       if (!right) SetAtomicMax<int32_t>();
       DataCopy(gm(), ones, 64);
       SetAtomicNone();
     }},
    {"ReferenceThatIsWritten",
     "pipe-hazard",
     {"'operator()' on pipe S may write"},
     {.autoSync = false},
     [](bool right) {
       DataCopy(gm(), filled(1), 64);
       int32_t& element = ub()(3);
       if (!right) element = 2;
     }},
    {"GlobalStoreAgainstACopy",
     "fragile-sync",
     {"SetValue", "S_MTE2"},
     {},
     [](bool right) {
       gm().SetValue(0, 1);
       flush(0);
       if (right) order<HardEvent::S_MTE2>();
       DataCopy(ub(), gm(), 64);
     }},
    {"StoreStillInTheCache",
     "stale-cache",
     {"still in the scalar cache"},
     {},
     [](bool right) {
       gm()(16) = 1;
       flush(right ? 16 : 0);
       PipeBarrier<PIPE_ALL>();
       DataCopy(ub(), gm(), 64);
     }},
    {"LineReadBeforeACopyChangedIt",
     "stale-cache",
     {"old value"},
     {},
     [](bool right) {
       DataCopy(gm(8), filled(gm().GetValue(0)), 8);
       if (right) flush(0);
       gm().GetValue(8);
     }},
    {"CopyIntoADirtyLine",
     "cache-line-race",
     {"64-byte cache line"},
     {},
     [](bool right) {
       gm().SetValue(0, 1);
       DataCopy(gm(right ? 16 : 8), filled(2), 8);
     }},
    {"StoreBesideARunningCopy",
     "cache-line-race",
     {"'DataCopy' writes"},
     {},
     [](bool right) {
       DataCopy(gm(), filled(2), 8);
       if (right) order<HardEvent::MTE3_S>();
       gm().SetValue(8, 1);
     }},
    {"UndefinedLanesReachMemory",
     "uninitialized-read",
     {"'src' of 'Adds'"},
     {},
     [](bool right) {
       Duplicate(ub(), 1, 32);
       Adds(ub(1), ub(), 1, 64);
       PipeBarrier<PIPE_ALL>();
       DataCopy(gm(), ub(1), right ? 32 : 40);
     }},
    {"UndefinedValueReachesTheScalarUnit",
     "uninitialized-read",
     {"UB bytes [0x4, 0x8)"},
     {},
     [](bool right) {
       ub()(0) = 0;
       ub().GetValue(right ? 0 : 1);
     }},
    {"ArbitraryPadding",
     "uninitialized-read",
     {"filler that 'DataCopyPad' leaves"},
     {},
     [](bool right) {
       DataCopyPad(filled(1), gm(), DataCopyExtParams{1, 12, 0, 0, 0},
                   DataCopyPadExtParams<int32_t>{right, 0, 5, 0});
       PipeBarrier<PIPE_ALL>();
       DataCopy(gm(64), ub(), 8);
     }},
    {"RawPointerMayHaveWrittenAnything",
     "uninitialized-read",
     {},
     {},
     [](bool right) {
       if (right) ub().GetPhyAddr();
       DataCopy(gm(), ub(), 8);
     }},
};

/// Each core in turn, the last first, passes data to the next behind a flag in global memory.
template <class Wait, class Raise>
void passAlongChain(Wait wait, Raise raise) {
  const int64_t block = GetBlockIdx();
  if (block + 1 < GetBlockNum()) {
    wait(16 * (block + 1));
    DataCopy(ub(2), gm(1024 * (block + 2)), 256);
  }
  DataCopy(gm(1024 * (block + 1)), filled(block), 256);
  raise(16 * block);
}

const Case kSeveralCores[] = {
    {"OverlappingSlices",
     "core-race",
     {"on block 1 while block 0 writes it"},
     {.blocks = 4},
     [](bool right) { DataCopy(gm(8 * GetBlockIdx()), filled(GetBlockIdx()), right ? 8 : 16); }},
    {"IdleBlocksHideNoRace",
     "core-race",
     {"on block 3 while block 1 writes it"},
     {.blocks = 5},
     [](bool right) {
       if (GetBlockIdx() % 2 == 0) return;
       DataCopy(gm(8 * GetBlockIdx()), filled(GetBlockIdx()), right ? 16 : 24);
     }},
    {"EqualValuesAreHarmless",
     "core-race",
     {"either write"},
     {.blocks = 4},
     [](bool right) {
       const auto tile = filled(7);
       if (!right) tile.SetValue(100, GetBlockIdx());
       DataCopy(gm(), tile, 1024);
     }},
    {"EndOfALongSliceOverlapsTheNext",
     "core-race",
     {},
     {.blocks = 2},
     [](bool right) {
       const auto tile = filled(right ? 7 : GetBlockIdx());
       for (int64_t at = 0; at < 60000; at += 1000) {
         DataCopy(gm((59992 * GetBlockIdx()) + at), tile, 1000);
       }
     }},
    {"Columns",
     "core-race",
     {},
     {.blocks = 4},
     [](bool right) {
       const uint16_t width = right ? 2 : 3;
       DataCopy(gm(16 * GetBlockIdx()), filled(GetBlockIdx()),
                DataCopyParams(32, width, 0, 8 - width));
     }},
    {"MissingBarrier",
     "core-race",
     {"may read", "SyncAll"},
     {.blocks = 8},
     [](bool right) {
       for (int round = 0; round < 50; ++round) {
         DataCopy(gm(8 * GetBlockIdx()), filled(round), 8);
         SyncAll();
         DataCopy(ub(1), gm(), 64);
         if (right || round != 30) SyncAll();
       }
     }},
    {"ScalarGatherIsNoSemaphore",
     "core-race",
     {},
     {.blocks = 8},
     [](bool right) {
       DataCopy(gm(8 * GetBlockIdx()), filled(1), 8);
       PipeBarrier<PIPE_ALL>();
       if (right) SyncAll();
       DataCopy(ub(1), gm(), 64);
       for (int core = 0; core < 8; ++core) ub(1).GetValue(8 * core);
     }},
    {"AtomicsAgainstClearing",
     "core-race",
     {"atomically update"},
     {.blocks = 4},
     [](bool right) {
       if (GetBlockIdx() == 0) DataCopy(gm(), filled(0), 64);
       if (right) SyncAll();
       const auto ones = filled(1, 1);
       SetAtomicAdd<int32_t>();
       DataCopy(gm(), ones, 64);
       SetAtomicNone();
     }},
    {"AddingZerosToANeighbour",
     "benign-race",
     {"every order"},
     {.blocks = 4},
     [](bool right) {
       DataCopy(gm(8 * GetBlockIdx()), filled(0), 8);
       Duplicate(filled(0, 1), 1, 8);
       right ? SyncAll() : PipeBarrier<PIPE_ALL>();
       SetAtomicAdd<int32_t>();
       DataCopy(gm(8 * GetBlockIdx()), ub(1), 16);
       SetAtomicNone();
     }},
    {"FlagPassesOnOnlyItsPipe",
     "core-race",
     {"set on the first one's pipe"},
     {.blocks = 4, .type = isa::KernelType::MixVector},
     [](bool right) {
       DataCopy(gm(8 * GetBlockIdx()), filled(1), 8);
       right ? CrossCoreSetFlag<0, PIPE_MTE3>(1) : CrossCoreSetFlag<0, PIPE_V>(1);
       CrossCoreWaitFlag(1);
       DataCopy(ub(1), right ? gm() : gm(8 * (GetBlockIdx() ^ 1)), right ? 32 : 8);
     }},
    {"StoresShareALine",
     "cache-line-race",
     {"of block 0", "lines of its own"},
     {.blocks = 8},
     [](bool right) {
       gm().SetValue(GetBlockIdx() * (right ? 16 : 1), 1);
       flush(GetBlockIdx());
     }},
    {"EveryCoreStoresTheSame",
     "core-race",
     {},
     {.blocks = 4},
     [](bool right) {
       gm().SetValue(0, 1);
       gm().SetValue(1, right ? 2 : GetBlockIdx());
     }},
    {"BarrierDoesNotFlush",
     "stale-cache",
     {"store of block 0"},
     {.blocks = 2},
     [](bool right) {
       if (GetBlockIdx() == 0) gm().SetValue(0, 1);
       if (right) flush(0);
       SyncAll();
       if (GetBlockIdx() == 1) gm().GetValue(0);
     }},
    {"BarrierDoesNotInvalidate",
     "stale-cache",
     {"old value"},
     {.blocks = 2},
     [](bool right) {
       gm().GetValue(0);
       SyncAll();
       if (GetBlockIdx() == 0) DataCopy(gm(), filled(1), 8);
       SyncAll();
       if (right) flush(0);
       if (GetBlockIdx() == 1) gm().GetValue(0);
     }},
    {"SemaphoreOfScalars",
     "core-race",
     {"may read"},
     {.blocks = 4},
     [](bool right) {
       passAlongChain(
           [](int64_t flag) {
             do flush(flag);
             while (gm()(flag) == 0);
           },
           [=](int64_t flag) {
             if (right) order<HardEvent::MTE3_S>();
             gm().SetValue(flag, 1);
             flush(flag);
           });
     }},
    {"SemaphoreOfCopies",
     "core-race",
     {"may read"},
     {.blocks = 4},
     [](bool right) {
       const auto ones = filled(1, 3);
       passAlongChain(
           [](int64_t flag) {
             do DataCopy(ub(1), gm(flag), 8);
             while (ub(1).GetValue(0) == 0);
           },
           [&](int64_t flag) {
             if (right) PipeBarrier<PIPE_MTE3>();
             DataCopy(gm(flag), ones, 8);
           });
     }},
    {"BarrierOfAnAtomicCounter",
     "core-race",
     {},
     {.blocks = 4},
     [](bool right) {
       const auto ones = filled(1, 3);
       for (int round = 0; round < 6; ++round) {
         if (round % 2 == 0) DataCopy(gm(256 * (GetBlockIdx() + 1)), filled(round), 256);
         if (round % 2 == 1) DataCopy(ub(1), gm(256), 1024);
         if (right) PipeBarrier<PIPE_ALL>();
         SetAtomicAdd<int32_t>();
         DataCopy(gm(), ones, 8);
         SetAtomicNone();
         do flush(0);
         while (gm().GetValue(0) < 4 * (round + 1));
         PipeBarrier<PIPE_ALL>();
       }
     }},
};

class Findings : public testing::TestWithParam<Case> {
 protected:
  static Outcome run(bool right, uint32_t threads) {
    memory = {};
    Launching how = GetParam().how;
    how.threads = threads;
    return tryKernel([&] { GetParam().kernel(right); }, how);
  }
};

TEST_P(Findings, WrongKernelIsReportedOnAnyNumberOfThreads) {
  for (const uint32_t threads : {1, 2, 4}) {
    EXPECT_TRUE(found(run(false, threads), GetParam().kind, GetParam().phrases)) << threads;
  }
}

TEST_P(Findings, RightKernelIsSilent) {
  for (const uint32_t threads : {1, 2, 4}) EXPECT_EQ(run(true, threads).text, "") << threads;
}

INSTANTIATE_TEST_SUITE_P(OneCore, Findings, testing::ValuesIn(kOneCore),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(SeveralCores, Findings, testing::ValuesIn(kSeveralCores),
                         testing::PrintToStringParamName());

TEST(DirectCall, FindsHazardsAtOnceButTakesFreshMemoryAsZero) {
  const FindingClaim claim;
  DataCopy(gm(), ub(), 8);
  EXPECT_EQ(claim.count(), 0) << claim.text();
  Duplicate(ub(), 1, 8);
  EXPECT_EQ(claim.count("pipe-hazard"), 1);
  device::Core::endImplicit();
}

}  // namespace
}  // namespace foothill::test
