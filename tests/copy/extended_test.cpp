// The copies, atomics and forms of ordering that only the 950 has.
#include <algorithm>
#include <atomic>
#include <numeric>
#include <optional>
#include <random>

#include "foothill/ascendc/basic/data_cache.h"
#include "foothill/ascendc/basic/elementwise.h"
#include "foothill/ascendc/basic/extended_copy.h"
#include "foothill/ascendc/basic/extended_sync.h"
#include "foothill/ascendc/basic/identity.h"
#include "foothill/ascendc/basic/scalar_atomic.h"
#include "support/kernels.h"

namespace foothill::test {
namespace {

using namespace AscendC;
using Words = std::vector<int32_t>;

LocalTensor<int32_t> tile(uint32_t index = 0) { return {TPosition::VECCALC, index * 65536, 16384}; }

Words counting(size_t count) {
  Words values(count);
  std::iota(values.begin(), values.end(), 1);
  return values;
}

Words firstOfTile(size_t count) { return {elementsOf(tile()), elementsOf(tile()) + count}; }

template <const NdDmaConfig& config>
void checkRandomAxes(std::mt19937& random) {
  Words source = counting(4096);
  NdDmaParams<int32_t, 3> params{{}, -7};
  NdDmaLoopInfo<3>& info = params.loopInfo;
  int64_t strides[3];
  uint32_t extents[3];
  uint32_t order[] = {0, 1, 2};
  std::ranges::shuffle(order, random);
  uint32_t total = 1;
  for (const uint32_t axis : order) {
    strides[axis] = random() % 2 == 0 ? 1 : static_cast<int64_t>(random() % 60) - 20;
    info.loopSrcStride[axis] = strides[axis];
    info.loopDstStride[axis] = total;
    info.loopSize[axis] = 1 + (random() % 5);
    info.loopLpSize[axis] = random() % 3;
    info.loopRpSize[axis] = random() % 2;
    extents[axis] = info.loopLpSize[axis] + info.loopSize[axis] + info.loopRpSize[axis];
    total *= extents[axis];
  }
  Words wanted(total);
  for (uint32_t at = 0; at < total; ++at) {
    int64_t from = 1000;
    bool isPadding = false;
    for (const uint32_t axis : order) {
      const int64_t place =
          int64_t{at / info.loopDstStride[axis] % extents[axis]} - info.loopLpSize[axis];
      const int64_t nearest = std::clamp<int64_t>(place, 0, info.loopSize[axis] - 1);
      isPadding |= place != nearest;
      from += nearest * strides[axis];
    }
    wanted[at] = isPadding && !config.isNearestValueMode ? -7 : source[from];
  }
  runKernel(
      [&] {
        NdDmaDci();
        auditFootprints(
            [&] { DataCopy<int32_t, 3, config>(tile(), globalOf(source)[1000], params); });
        EXPECT_EQ(firstOfTile(total), wanted);
      },
      kOn950);
}

TEST(AxisCopy, TransposesBroadcastsReversesAndPads) {
  static constexpr NdDmaConfig kNearest{true};
  std::mt19937 random(1);
  for (int round = 0; round < 40; ++round) {
    checkRandomAxes<kDefaultNdDmaConfig>(random);
    checkRandomAxes<kNearest>(random);
  }
}

TEST(AxisCopy, ChecksItsTarget) {
  static constexpr NdDmaConfig kUnpadded{false, 0, 0};
  Words source = counting(8);
  const auto copy = [&](uint32_t rowStride, uint32_t rows) {
    return tryKernel(
        [&] {
          DataCopy<int32_t, 2, kUnpadded>(tile(), globalOf(source),
                                          {{{1, 0}, {1, rowStride}, {4, rows}, {9, 9}}, 0});
        },
        kOn950);
  };
  EXPECT_TRUE(copy(4, 2).kinds.empty());
  EXPECT_TRUE(wentOn(copy(3, 2), "operand-overlap", {"twice"}));
  EXPECT_TRUE(found(copy(4, 1000000), "local-out-of-bounds"));
}

TEST(LoopMode, RepeatsCopiesInBothDirectionsUntilItIsReset) {
  Words source = counting(64);
  Words target(64);
  runKernel(
      [&] {
        // Each round packs two rows of 3 words, which are 4 apart, and fills up its block.
        SetLoopModePara({2, 2, 32, 64, 128, 32}, DataCopyMVType::OUT_TO_UB);
        auditFootprints([&] {
          DataCopyPad<int32_t, PaddingMode::Compact>(
              tile(), globalOf(source), DataCopyExtParams(2, 12, 4, 0, 0), {true, 0, 0, -1});
        });
        ResetLoopModePara(DataCopyMVType::OUT_TO_UB);
        EXPECT_EQ(firstOfTile(32),
                  (Words{1, 2,  3,  5,  6,  7,  -1, -1, 33, 34, 35, 37, 38, 39, -1, -1,
                         9, 10, 11, 13, 14, 15, -1, -1, 41, 42, 43, 45, 46, 47, -1, -1}));
        PipeBarrier<PIPE_ALL>();
        for (uint32_t round = 0; round < 2; ++round) {
          if (round == 1) SetLoopModePara({2, 1, 32, 128, 0, 0}, DataCopyMVType::UB_TO_OUT);
          DataCopy(globalOf(target), tile(), 8);
          PipeBarrier<PIPE_ALL>();
        }
        ResetLoopModePara(DataCopyMVType::UB_TO_OUT);
        DataCopyPad<int32_t, PaddingMode::Compact>(globalOf(target)[16], tile(),
                                                   DataCopyExtParams(2, 8, 0, 4, 0));
      },
      kOn950);
  EXPECT_EQ(Words(&target[16], &target[21]), (Words{1, 2, 0, 3, 5}));
  EXPECT_EQ(target[32], 33);

  const auto set = [](uint64_t stride) {
    return tryKernel([=] { SetLoopModePara({2, 1, 0, stride, 0, 0}, DataCopyMVType::OUT_TO_UB); },
                     kOn950);
  };
  EXPECT_TRUE(warned(set(32), "mode-not-restored", {"ResetLoopModePara"}));
  EXPECT_TRUE(found(set(48), "misaligned", {"loop1DstStride"}));
}

TEST(PaddedCopy, ANegativeGapReadsARowAgain) {
  Words source = counting(8);
  const auto load = [&](int64_t gap) {
    isa::loadPadded(detail::transferOf(tile(), globalOf(source)), {2, 32, gap, 0}, {}, {});
    EXPECT_EQ(elementsOf(tile())[15], 8);
  };
  runKernel([&] { load(-32); }, kOn950);
  EXPECT_TRUE(found(tryKernel([&] { load(-36); }, kOn950), "bad-parameter", {"srcStride = -36"}));
}

TEST(PaddedCopy, AlignsWithTheValueOnlyOnThe950) {
  Words source = counting(8);
  const auto load = [&](int32_t filler) {
    DataCopyPad(tile(), globalOf(source), DataCopyExtParams(1, 8, 0, 0, 0), {true, 0, 0, -1});
    EXPECT_EQ(firstOfTile(3), (Words{1, 2, filler}));
  };
  runKernel([&] { load(-1); }, kOn950);
  runKernel([&] { load(1); });
}

TEST(PaddedCopy, ByPitchFillsWithItsValueOrTheFirstElement) {
  Words source = counting(8);
  runKernel(
      [&] {
        const auto target = tile();
        const isa::Transfer transfer = detail::transferOf(target, globalOf(source));
        isa::copyPitchedRows(transfer, {2, 12, 4, 32}, {false, 1, 0, 9}, {});
        EXPECT_EQ(firstOfTile(13), (Words{1, 1, 2, 3, 1, 1, 1, 1, 2, 2, 3, 4, 2}));
        PipeBarrier<PIPE_ALL>();
        isa::copyPitchedRows(transfer, {2, 12, 0, 12}, {true, 0, 0, 9}, {});
        EXPECT_EQ(firstOfTile(8), (Words{1, 2, 3, 1, 2, 3, 9, 9}));
      },
      kOn950);
}

TEST(ScalarAtomics, CountersWrapAtTheirLimit) {
  using enum isa::ScalarAtomic;
  const std::tuple<isa::ScalarAtomic, uint32_t, uint32_t> cases[] = {
      {Increment, 5, 6}, {Increment, 6, 0}, {Decrement, 0, 6}, {Decrement, 7, 6},
      {Decrement, 6, 5}, {And, 3, 2},       {Or, 3, 7},        {Xor, 3, 5}};
  for (const auto& [kind, before, after] : cases) {
    uint32_t word = before;
    const isa::AtomicUpdate update{kind, isa::ElementType::UInt32, &word, 6, 0};
    runKernel([&] { isa::updateAtomically(update, {}); }, kOn950);
    EXPECT_EQ(word, after) << before;
  }
}

TEST(ScalarAtomics, CoresShareOneElement) {
  std::vector<uint64_t> words(4);
  std::vector<float> least{0};
  Words tickets(8 * 16);
  std::atomic<int> winners = 0;
  runKernel(
      [&] {
        const int64_t core = GetBlockIdx();
        tickets[16 * AtomicAdd(words.data(), 1)] += 1;
        AtomicMax(&words[1], core);
        AtomicMin(least.data(), -0.5F * static_cast<float>(core));
        if (AtomicCas(&words[2], 0, 9) == 0) ++winners;
        if (AtomicExch(&words[3], 5) == 0) ++winners;
      },
      {.blocks = 8, .chip = kOn950.chip});
  EXPECT_EQ(words, (std::vector<uint64_t>{8, 7, 9, 5}));
  EXPECT_EQ(least[0], -3.5F);
  EXPECT_EQ(std::ranges::count(tickets, 1), 8);
  EXPECT_EQ(winners, 2);
}

TEST(ScalarAtomics, LocksAndCountsOfArrivalsOrderCores) {
  constexpr Launching kFourCores{.blocks = 4, .chip = kOn950.chip};
  // For the kernels that race, so that their bytes are the same in every run.
  constexpr Launching kInOrder{.blocks = 4, .chip = kOn950.chip, .threads = 1};
  Words data(32);
  const auto sumUp = [&](bool locks) {
    uint32_t lock = 0;
    return tryKernel(
        [&] {
          while (locks && AtomicCas(&lock, 0, 1) != 0) {
          }
          DataCopy(tile(), globalOf(data), 32);
          PipeBarrier<PIPE_ALL>();
          Adds(tile(), tile(), 1 << 24, 32);
          PipeBarrier<PIPE_ALL>();
          DataCopy(globalOf(data), tile(), 32);
          PipeBarrier<PIPE_ALL>();
          AtomicExch(&lock, 0);
        },
        locks ? kFourCores : kInOrder);
  };
  EXPECT_EQ(sumUp(true).text, "");
  EXPECT_EQ(data[0], 4 << 24);
  EXPECT_TRUE(found(sumUp(false), "core-race"));

  const auto lastReads = [&](std::optional<int64_t> clearingBlock) {
    uint32_t arrivals = 0;
    return tryKernel(
        [&] {
          Duplicate(tile(), 1 << 30, 8);
          PipeBarrier<PIPE_ALL>();
          DataCopy(globalOf(data)[8 * GetBlockIdx()], tile(), 8);
          PipeBarrier<PIPE_ALL>();
          if (GetBlockIdx() == clearingBlock) WriteGmByPassDCache(&arrivals, 100);
          if (AtomicAdd(&arrivals, 1) == 3) DataCopy(tile(), globalOf(data), 32);
        },
        clearingBlock ? kInOrder : kFourCores);
  };
  EXPECT_EQ(lastReads(std::nullopt).text, "");
  for (int64_t block = 0; block < 4; ++block) {
    EXPECT_TRUE(found(lastReads(block), "core-race", {"WriteGmByPassDCache"})) << block;
  }
}

TEST(ScalarAtomics, NeedAFlagAfterACopy) {
  Words target(8);
  const auto kernel = [&](bool waits) {
    Duplicate(tile(), 1, 8);
    PipeBarrier<PIPE_ALL>();
    DataCopy(globalOf(target), tile(), 8);
    if (waits) PipeBarrier<PIPE_ALL>();
    AtomicAdd(target.data(), 2);
  };
  runKernel([&] { kernel(true); }, kOn950);
  EXPECT_EQ(target[0], 3);
  EXPECT_TRUE(wentOn(tryKernel([&] { kernel(false); }, kOn950), "pipe-hazard", {"AtomicAdd"}));
}

TEST(Mutex, OrdersEachPipeAfterTheLastUnlockOfItsId) {
  Words source = counting(8);
  const auto kernel = [&](MutexID ofVector, bool loadsLate) {
    for (int round = 0; round < 3; ++round) {
      Mutex::Lock<PIPE_MTE2>(3);
      if (!loadsLate) DataCopy(tile(), globalOf(source), 8);
      Mutex::Unlock<PIPE_MTE2>(3);
      if (loadsLate) DataCopy(tile(), globalOf(source), 8);
      Mutex::Lock<PIPE_V>(ofVector);
      Adds(tile(1), tile(), 1, 8);
      Mutex::Unlock<PIPE_V>(ofVector);
    }
  };
  runKernel([&] { kernel(3, false); }, kOn950);
  EXPECT_TRUE(wentOn(tryKernel([&] { kernel(4, false); }, kOn950), "pipe-hazard"));
  EXPECT_TRUE(wentOn(tryKernel([&] { kernel(3, true); }, kOn950), "pipe-hazard"));
}

TEST(Mutex, LocksAndUnlocksMustAlternateOnOnePipe) {
  const auto lock = [] { Mutex::Lock<PIPE_V>(1); };
  const auto unlock = [] { Mutex::Unlock<PIPE_V>(1); };
  const std::pair<std::function<void()>, std::string> faults[] = {
      {lock, "nothing unlocks it"},
      {unlock, "which is not locked"},
      {[&] { lock(), lock(), unlock(); }, "which is still locked"},
      {[&] { lock(), Mutex::Unlock<PIPE_MTE2>(1); }, "on another pipe"},
      {[] { ReleaseMutexID(1); }, "does not hold"},
      {[] {
         for (int count = 0; count < 29; ++count) AllocMutexID();
       },
       "all 28 ids taken"}};
  for (const auto& [kernel, phrase] : faults) {
    EXPECT_TRUE(found(tryKernel(kernel, kOn950), "event-mismatch", {phrase}));
  }
  const auto reserved = [] { Mutex::Lock<PIPE_V>(28), Mutex::Unlock<PIPE_V>(28); };
  EXPECT_TRUE(warned(tryKernel(reserved, kOn950), "fragile-sync"));
  runKernel(
      [] {
        const MutexID first = AllocMutexID();
        EXPECT_NE(AllocMutexID(), first);
        ReleaseMutexID(first);
        EXPECT_EQ(AllocMutexID(), first);
      },
      kOn950);
}

template <const SyncAllConfig& config>
Outcome handOver() {
  Words shared(8);
  return tryKernel(
      [&] {
        if (GetBlockIdx() == 0) {
          Duplicate(tile(), 1 << 30, 8);
          PipeBarrier<PIPE_ALL>();
          DataCopy(globalOf(shared), tile(), 8);
        }
        SyncAll<true, config>();
        if (GetBlockIdx() == 1) DataCopy(tile(), globalOf(shared), 8);
      },
      {.blocks = 2, .type = isa::KernelType::MixVector, .chip = kOn950.chip});
}

TEST(SyncAllConfig, OrdersOnlyThePipesThatItNames) {
  static constexpr SyncAllConfig kStoreToLoad{PIPE_MTE3, PIPE_MTE2};
  static constexpr SyncAllConfig kWrongTrigger{PIPE_MTE2, PIPE_ALL};
  static constexpr SyncAllConfig kWrongWaiter{PIPE_ALL, PIPE_MTE3};
  EXPECT_EQ(handOver<kStoreToLoad>().text, "");
  EXPECT_TRUE(found(handOver<kWrongTrigger>(), "core-race"));
  EXPECT_TRUE(found(handOver<kWrongWaiter>(), "core-race"));
}

}  // namespace
}  // namespace foothill::test
