// Waits that hold up their own sets, and counts between cores that overflow.
#include <algorithm>
#include <random>

#include "foothill/ascendc/basic/cross_core.h"
#include "foothill/ascendc/basic/elementwise.h"
#include "foothill/ascendc/basic/identity.h"
#include "foothill/ascendc/basic/pipe.h"
#include "foothill/device/call.h"
#include "hang_model.h"
#include "support/kernels.h"

namespace foothill::test {
namespace {

using namespace AscendC;
using isa::KernelType;
using isa::Pipe;
using Kind = PipeStep::Kind;
using Steps = std::vector<PipeStep>;

const LocalTensor<float> kTile(TPosition::VECCALC, 0, 64);

void run(const PipeStep& step) {
  const isa::Site at("random", step.line);
  const auto id = static_cast<int32_t>(step.id);
  const isa::LocalAddress tile(TPosition::VECCALC, 32 * step.id, 32);
  switch (step.kind) {
    case Kind::Set: return isa::setFlag(step.event, id, at);
    case Kind::Wait: return isa::waitFlag(step.event, id, at);
    case Kind::BarrierOfAll: return isa::pipeBarrier(Pipe::All, at);
    case Kind::Read: isa::readLocal(tile, 0, 4, at); return;
    case Kind::CrossSet: return isa::setCrossCoreFlag(2, step.event.from, step.id, at);
    case Kind::CrossWait: return isa::waitCrossCoreFlag(step.id, at);
    case Kind::Write:
      const device::Call call(catalog::calls::kDataCopy, at);
      const device::Access access =
          call.local(tile, {"dst", device::AccessKind::Write}, device::Footprint::contiguous(32));
      call.issue(step.event.from, device::Flow::InOrder, {&access, 1});
  }
}

/// The programs of one vector core, or of a cube core and a vector core.
class RandomCores {
 public:
  RandomCores(uint32_t seed, size_t count) : cores(count), engine_(seed) {}

  uint32_t below(size_t limit) { return engine_() % limit; }
  Pipe anyPipe(size_t core) {
    const Pipe pipes[] = {Pipe::Mte2, Pipe::Mte3, isCube(core) ? Pipe::Fix : Pipe::V};
    return pipes[below(3)];
  }
  bool isCube(size_t core) const { return core + 1 < cores.size(); }

  /// At a random place from `first` on, which it returns.
  size_t add(size_t core, Kind kind, isa::Event event, uint32_t id, size_t first = 0) {
    Steps& steps = cores[core];
    const size_t place = first + below(steps.size() - first + 1);
    steps.insert(steps.begin() + place, {kind, event, id, ++line_});
    return place;
  }
  /// Pairs of a set and a wait, one after the other, of which some may have the wait first.
  void addFlag(size_t core, uint32_t id, bool waitMayComeFirst) {
    const auto pipe = [&] { return below(8) == 0 ? Pipe::S : anyPipe(core); };
    const isa::Event event{pipe(), pipe()};
    size_t place = 0;
    for (uint32_t pairs = 1 + below(2); pairs != 0; --pairs) {
      const bool waitsFirst = waitMayComeFirst && below(3) == 0;
      place = add(core, waitsFirst ? Kind::Wait : Kind::Set, event, id, place) + 1;
      place = add(core, waitsFirst ? Kind::Set : Kind::Wait, event, id, place) + 1;
    }
  }
  /// One core signals and waits for the answer.
  void addExchange(size_t from, uint32_t id) {
    const size_t to = 1 - from;
    add(from, Kind::CrossWait, {}, id, add(from, Kind::CrossSet, {anyPipe(from)}, id) + 1);
    add(to, Kind::CrossSet, {anyPipe(to)}, id, add(to, Kind::CrossWait, {}, id) + 1);
  }

  Outcome launch() const {
    const auto kernel = [this] {
      for (const PipeStep& step : cores[device::Core::current().id().index]) run(step);
    };
    return tryKernel(kernel,
                     {.type = cores.size() == 1 ? KernelType::Vector : KernelType::Mix1To1});
  }

  std::vector<Steps> cores;

 private:
  std::mt19937 engine_;
  uint32_t line_ = 0;
};

bool has(const Outcome& outcome, const std::string& kind) {
  return std::ranges::count(outcome.kinds, kind) != 0;
}

TEST(RandomPrograms, HangsAreThoseOfTheModel) {
  constexpr uint32_t kPrograms = 3000;
  uint32_t hanging = 0;
  uint32_t withheld = 0;
  for (uint32_t seed = 0; seed < kPrograms && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomCores random(seed, 1 + (seed % 2));
    for (size_t core = 0; core < random.cores.size(); ++core) {
      for (uint32_t id = random.below(6); id != 0; --id) random.addFlag(core, id, true);
      if (random.below(4) == 0) random.add(core, Kind::BarrierOfAll, {}, 0);
      for (uint32_t left = random.isCube(core) ? 0 : random.below(4); left != 0; --left) {
        random.add(core, Kind::Write, {random.anyPipe(core)}, random.below(2));
        random.add(core, Kind::Read, {}, random.below(2));
      }
    }
    for (uint32_t left = seed % 2 * (1 + random.below(2)); left != 0; --left) {
      random.addExchange(random.below(2), random.below(2));
    }

    const Ending ending = modelHangs(random.cores);
    const Outcome outcome = random.launch();
    ASSERT_EQ(has(outcome, "deadlock"), ending.hangs) << outcome.text;
    if (!ending.hangs) continue;
    ++hanging;
    withheld += outcome.text.find("raise cross-core flag") != std::string::npos ? 1 : 0;
    const size_t place = outcome.text.rfind("random:", outcome.text.find("[deadlock]"));
    EXPECT_TRUE(ending.stuckLines.contains(std::stoul(outcome.text.substr(place + 7, 9))))
        << outcome.text;
  }
  EXPECT_GT(hanging, kPrograms / 4);
  EXPECT_LT(hanging, kPrograms - (kPrograms / 4));
  EXPECT_GT(withheld, 10);
}

TEST(RandomPrograms, OverflowsAreThoseOfEverySchedule) {
  constexpr uint32_t kPrograms = 1000;
  uint32_t overflowing = 0;
  uint32_t safe = 0;
  for (uint32_t seed = 0; seed < kPrograms && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomCores random(seed, 2);
    const size_t producer = random.below(2);
    const Pipe pipe = random.anyPipe(producer);
    for (uint32_t left = 14 + random.below(50); left != 0; --left) {
      random.add(producer, Kind::CrossSet, {pipe}, 0);
      random.add(1 - producer, Kind::CrossWait, {}, 0);
    }
    for (uint32_t id = 1 + random.below(3); id != 0; --id) {
      const size_t from = random.below(4) == 0 ? 1 - producer : producer;
      random.add(from, Kind::CrossSet, {random.anyPipe(from)}, id, random.cores[from].size() / 2);
      random.add(1 - from, Kind::CrossWait, {}, id);
      random.addFlag(producer, id, false);
    }
    if (random.below(3) == 0) random.add(producer, Kind::BarrierOfAll, {}, 0);
    if (modelHangs(random.cores).hangs) continue;

    const bool overflows = modelHangs(random.cores, 15).hangs;
    const Outcome outcome = random.launch();
    EXPECT_EQ(has(outcome, "event-mismatch"), overflows) << outcome.text;
    ++(overflows ? overflowing : safe);
  }
  EXPECT_GT(overflowing, kPrograms / 10);
  EXPECT_GT(safe, kPrograms / 10);
}

void loop(bool primed) {
  if (primed) SetFlag<HardEvent::V_MTE2>(0);
  for (int round = 0; round < 3; ++round) {
    WaitFlag<HardEvent::V_MTE2>(0, isa::Site("loop", 1));
    SetFlag<HardEvent::MTE2_V>(0, isa::Site("loop", 2));
    WaitFlag<HardEvent::MTE2_V>(0, isa::Site("loop", 3));
    SetFlag<HardEvent::V_MTE2>(0, isa::Site("loop", 4));
  }
  if (primed) WaitFlag<HardEvent::V_MTE2>(0);
}

TEST(Hangs, ALoopThatIsNotPrimedIsReportedWithItsCycle) {
  EXPECT_TRUE(found(tryKernel([] { loop(false); }), "deadlock",
                    {"loop:1: error: 'WaitFlag' stops pipe MTE2 for ever",
                     "loop:2: note: so pipe MTE2 does not get here, to raise MTE2_V flag 0",
                     "loop:3: note: so pipe V waits here", "loop:4: note: so pipe V does not"}));
  runKernel([] { loop(true); });
}

/// Runs `between` while pipe V waits for MTE2.
Outcome whileVectorWaits(const std::function<void()>& between, const Launching& how = {}) {
  const auto kernel = [&] {
    TPipe pipe;
    WaitFlag<HardEvent::MTE2_V>(3);
    between();
    SetFlag<HardEvent::MTE2_V>(3);
  };
  return tryKernel(kernel, how);
}

void passThroughQueue(int tiles) {
  TQue<TPosition::VECIN, 1> queue;
  GetTPipePtr()->InitBuffer(queue, 1, 32);
  for (; tiles != 0; --tiles) queue.FreeTensor(queue.AllocTensor<float>());
}

TEST(Hangs, ACycleMayPassThroughAQueueOrTheScalarUnit) {
  EXPECT_TRUE(found(whileVectorWaits([] { passThroughQueue(2); }), "deadlock",
                    {"the V_MTE2 flag of a queue"}));
  EXPECT_EQ(whileVectorWaits([] { passThroughQueue(1); }).text, "");
  EXPECT_TRUE(found(whileVectorWaits([] { SyncAll(); }), "deadlock", {"for all pipes"}));
  EXPECT_EQ(whileVectorWaits([] { PipeBarrier<PIPE_V>(); }).text, "");

  const auto readBack = [] {
    Duplicate(kTile, 1.0F, 8);
    kTile.GetValue(7);
  };
  EXPECT_TRUE(found(whileVectorWaits(readBack), "deadlock", {"automatic synchronisation"}));
  EXPECT_TRUE(found(whileVectorWaits(readBack, {.autoSync = false}), "pipe-hazard"));
}

TEST(Hangs, AWaitMayTakeASetOfTheTPipe) {
  const auto kernel = [] {
    const TPipe pipe;
    WaitFlag<HardEvent::M_MTE1>(0);
    SetFlag<HardEvent::MTE1_M>(0);
    WaitFlag<HardEvent::MTE1_M>(0);
    SetFlag<HardEvent::M_MTE1>(0);
  };
  EXPECT_TRUE(warned(tryKernel(kernel, {.type = KernelType::Cube}), "fragile-sync"));
}

TEST(Hangs, ACycleMayPassThroughAnotherCore) {
  const auto exchange = [](Pipe pipe) {
    const auto kernel = [=] {
      if ASCEND_IS_AIC {
        CrossCoreWaitFlag(0);
        CrossCoreSetFlag<2, PIPE_FIX>(1);
        return;
      }
      WaitFlag<HardEvent::V_MTE3>(0, isa::Site("vector", 1));
      isa::setCrossCoreFlag(2, pipe, 0, isa::Site("vector", 2));
      CrossCoreWaitFlag(1);
      SetFlag<HardEvent::V_MTE3>(0);
    };
    return tryKernel(kernel, {.type = KernelType::Mix1To2});
  };
  EXPECT_TRUE(found(exchange(Pipe::Mte3), "deadlock",
                    {"vector:1: error", "vector:2: note: so pipe MTE3", "on cross-core flag 1"}));
  EXPECT_EQ(exchange(Pipe::Mte2).text, "");
}

Outcome runAhead(int sets, uint32_t threads) {
  const auto kernel = [=] {
    for (int set = 0; set < sets; ++set) CrossCoreSetFlag<0, PIPE_MTE3>(2);
    SyncAll();
    for (int set = 0; set < sets; ++set) CrossCoreWaitFlag(2);
  };
  return tryKernel(kernel, {.blocks = 3, .type = KernelType::MixVector, .threads = threads});
}

TEST(CrossCoreCounts, HoldFifteenSets) {
  for (const uint32_t threads : {1, 3}) {
    EXPECT_EQ(runAhead(15, threads).text, "");
    EXPECT_TRUE(found(runAhead(16, threads), "event-mismatch", {"flag 2 counts past 15"}));
  }
  // The pipe may be slower than the waits.
  runKernel([] {
    for (int set = 0; set < 20; ++set) CrossCoreSetFlag<0, PIPE_MTE3>(2);
    for (int set = 0; set < 20; ++set) CrossCoreWaitFlag(2);
  });
}

}  // namespace
}  // namespace foothill::test
