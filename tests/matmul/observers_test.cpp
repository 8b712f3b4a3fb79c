// What the checker reports about Matmul, and what an observer of steps hears.
#include <fmt/core.h>

#include <map>
#include <mutex>
#include <set>

#include "foothill/ascendc/basic/copy.h"
#include "foothill/device/core.h"
#include "matmul/problem.h"
#include "tikicpulib.h"

namespace foothill::test {
namespace {

using namespace AscendC;
using device::Pipe;

TEST(MatmulFindings, ExplainMisuse) {
  Problem p(64, 64, 64);
  const GlobalTensor<float> c = p.c.from<float>();
  const std::pair<std::function<void(Served&)>, const char*> cases[] = {
      {[&](Served& mm) { mm.GetTensorC(c); }, "no block that Iterate has computed"},
      {[&](Served& mm) { mm.Iterate(true); }, "enPartialSum"},
      {[&](Served& mm) { mm.IterateAll(c, 4); }, "enAtomic = 4"},
      {[&](Served& mm) { mm.GetTensorC<false>(); }, "no result left in the workspace"},
      {[&](Served& mm) { mm.IterateBatch(c, 2, 3, false); }, "divide one another"},
      {[&](Served& mm) { mm.SetBias(c), mm.Iterate(); }, "isBias = 0"},
      {[&](Served& /*mm*/) { Served().Iterate(); }, "before REGIST_MATMUL_OBJ or Init"},
  };
  for (const auto& [misuse, complaint] : cases) {
    EXPECT_TRUE(found(tryWith(p, misuse), "bad-parameter", {complaint}));
  }
}

TEST(MatmulFindings, NameWhatTheCoreOrChipLacks) {
  Problem p(32, 32, 32);
  const auto runAhead = [&](Served& mm) {
    giveLocalWorkspace(mm, p.tiling);
    mm.IterateAll<false>(p.c.from<float>());
  };
  EXPECT_TRUE(found(tryWith(p, runAhead, {}), "unsupported-on-soc", {"needs a cube core"}));
  EXPECT_TRUE(found(tryWith(p, runAhead, {.chip = "Ascend310P3"}), "unsupported-on-soc",
                    {"no asynchronous form"}));
  EXPECT_TRUE(p.isSolved());
  EXPECT_TRUE(found(
      tryKernel([&] { Matmul<Floats, Floats, Floats>().Init(&p.tiling); }, {.chip = "Ascend310P3"}),
      "unsupported-on-soc", {"cannot multiply float by float"}));
}

TEST(MatmulFindings, PointAtTheCallThatOverrunsC) {
  Problem p(64, 64, 32);
  GlobalTensor<float> c;
  c.SetGlobalBuffer(static_cast<float*>(GmAlloc(sizeof(float) * 63 * 64)));
  const std::string line = fmt::format("observers_test.cpp:{}", __LINE__ + 1);
  const Outcome outcome = tryWith(p, [&](Served& mm) { mm.IterateAll(c); });
  EXPECT_TRUE(found(outcome, "gm-out-of-bounds", {line, "'Matmul::IterateAll' writes 'dst'"}));
  GmFree(c.address_);

  const auto intoUb = [](Served& mm) {
    mm.Iterate();
    mm.GetTensorC(LocalTensor<float>(TPosition::VECIN, 0, 31 * 32), 0, true);
  };
  EXPECT_TRUE(found(tryWith(p, intoUb), "local-out-of-bounds"));
}

TEST(MatmulFindings, DemandAWaitBeforeAnAsynchronousResultIsRead) {
  Problem p(32, 32, 32);
  const auto readBack = [&](bool waits) {
    return tryWith(p, [&](Served& mm) {
      mm.IterateAll<false>(p.c.from<float>(), 0, false, true);
      if (waits) mm.WaitIterateAll();
      DataCopy(LocalTensor<float>(TPosition::VECIN, 0, 32), p.c.from<float>(), 32);
    });
  };
  EXPECT_TRUE(found(readBack(false), "pipe-hazard", {"WaitIterateAll"}));
  EXPECT_EQ(readBack(true).text, "");
}

TEST(MatmulFindings, DemandAFlagBeforeACubeCoreMultipliesItsOwnResult) {
  Problem p(32, 32, 32);
  std::vector<half> first(size_t{32} * 32);
  std::vector<half> second(first);
  const auto chain = [&](bool waits) {
    const auto body = [&](auto& mm) {
      mm.IterateAll(globalOf(first));
      if (waits) {
        SetFlag<HardEvent::FIX_MTE2>(0);
        WaitFlag<HardEvent::FIX_MTE2>(0);
      }
      mm.SetTensorA(globalOf(first));
      mm.IterateAll(globalOf(second));
    };
    return tryWith<MatmulImpl<Halves, Halves, Halves>>(p, body, kCubeOnly);
  };
  EXPECT_TRUE(found(chain(false), "pipe-hazard", {"FIX_MTE2"}));
  EXPECT_EQ(chain(true).text, "");
}

TEST(MatmulFindings, TellWhetherTwoCoresWriteTheSameSums) {
  Problem p(32, 32, 64);
  const auto race = [&](int moreDepth) {
    const auto body = [&](Served& mm) {
      mm.SetTail(-1, -1, 32 + (moreDepth * static_cast<int>(GetBlockIdx())));
      mm.IterateAll(p.c.from<float>());
    };
    return tryWith(p, body, {.type = isa::KernelType::Mix1To2});
  };
  EXPECT_TRUE(found(race(1), "core-race"));
  EXPECT_EQ(race(0).text, "");
}

TEST(MatmulFindings, AllowAScalarReadOfC) {
  Problem p(32, 32, 32);
  const auto body = [&](Served& mm) {
    EXPECT_EQ(p.c.from<float>().GetValue(0), 0);
    mm.IterateAll(p.c.from<float>());
  };
  EXPECT_EQ(tryWith(p, body).text, "");
  EXPECT_TRUE(p.isSolved());
}

TEST(MatmulFindings, SeeTheLocalWorkspaceOfThe310POverwritten) {
  Problem p(32, 32, 32);
  p.tiling.transLength = 64;
  const auto body = [&](Served& mm) {
    const LocalTensor<uint8_t> workspace(TPosition::VECCALC, 0, 128);
    workspace.SetValue(0, 7);
    mm.SetLocalWorkspace(workspace);
    mm.IterateAll(p.c.from<float>());
    EXPECT_NE(workspace.GetValue(0), 7);
  };
  EXPECT_TRUE(found(tryWith(p, body, {.chip = "Ascend310P3"}), "uninitialized-read"));
}

struct Steps {
  std::map<Pipe, uint64_t> onCube;
  std::set<uint64_t> rowBytesOfLoads;
  uint64_t bytesLoaded = 0;
  uint64_t multiplyAdds = 0;
  uint64_t onVectors = 0;
  uint64_t waitsOfVectors = 0;
  std::set<uint64_t> tokens;
};

/// For a single block, whose cores share a thread.
class StepCounter : public device::CoreObserver, public device::LaunchObserver {
 public:
  StepCounter(Steps& steps, bool isCube) : steps_(steps), isCube_(isCube) {}

  std::unique_ptr<CoreObserver> observe(device::Core& core) override {
    return std::make_unique<StepCounter>(steps_, core.id().type == isa::AIC);
  }
  device::Detail detail() const override { return device::Detail::Steps; }

  void onInstruction(const device::Instruction& step) override {
    ++(isCube_ ? steps_.onCube[step.pipe] : steps_.onVectors);
    steps_.multiplyAdds += step.multiplyAdds;
    if (!isCube_ || step.pipe != Pipe::Mte2) return;
    steps_.bytesLoaded += step.accesses[1].footprint.bytes();
    steps_.rowBytesOfLoads.insert(step.accesses[1].footprint.rowBytes());
  }

  void onSync(const device::Sync& sync, isa::Site /*at*/) override {
    const auto keyOf = [](auto flag) {
      return std::tuple(flag.event.from, flag.event.to, flag.id);
    };
    if (const auto* set = std::get_if<device::FlagSet>(&sync)) {
      EXPECT_TRUE(raised_.insert(keyOf(*set)).second);
    } else if (const auto* wait = std::get_if<device::FlagWaited>(&sync)) {
      EXPECT_EQ(raised_.erase(keyOf(*wait)), 1);
    } else if (const auto* sent = std::get_if<device::SignalSent>(&sync)) {
      steps_.tokens.insert(sent->token);
    } else if (const auto* awaited = std::get_if<device::SignalAwaited>(&sync)) {
      EXPECT_EQ(steps_.tokens.erase(awaited->token), 1);
      steps_.waitsOfVectors += isCube_ ? 0 : 1;
    }
  }

 private:
  Steps& steps_;
  bool isCube_;
  std::set<std::tuple<Pipe, Pipe, uint8_t>> raised_;
};

template <class Object, class Body>
Steps stepsOf(Problem& p, Body body, const Launching& how) {
  Steps steps;
  const device::ObserverRegistration counter(
      [&](device::Launch&) { return std::make_unique<StepCounter>(steps, false); });
  EXPECT_EQ(tryWith<Object>(p, body, how).text, "");
  return steps;
}

TEST(MatmulSteps, FollowTheTiling) {
  // 2 by 3 blocks of C, each 8 deep.
  Problem p(64, 96, 256);
  const auto all = [&](auto& mm) { mm.IterateAll(p.c.from<float>()); };
  constexpr uint64_t kBlockBytes = sizeof(half) * 32 * 32;
  const Steps resident = stepsOf<MatmulImpl<Halves, Halves, Floats>>(p, all, kCubeOnly);
  EXPECT_EQ(resident.bytesLoaded, kBlockBytes * (2 + 3) * 8);

  p.tiling.stepM = p.tiling.stepN = 1;
  p.tiling.stepKa = p.tiling.stepKb = 2;
  p.tiling.depthA1 = p.tiling.depthB1 = 4;
  const Steps norm = stepsOf<MatmulImpl<Halves, Halves, Floats>>(p, all, kCubeOnly);
  const Steps mdl = stepsOf<MatmulImpl<Halves, Halves, Floats, Floats, CFG_MDL>>(p, all, kCubeOnly);
  using Counts = std::map<Pipe, uint64_t>;
  EXPECT_EQ(
      norm.onCube,
      (Counts{{Pipe::S, 192}, {Pipe::Mte2, 96}, {Pipe::Mte1, 96}, {Pipe::M, 48}, {Pipe::Fix, 6}}));
  EXPECT_EQ(
      mdl.onCube,
      (Counts{{Pipe::S, 144}, {Pipe::Mte2, 48}, {Pipe::Mte1, 96}, {Pipe::M, 48}, {Pipe::Fix, 6}}));
  EXPECT_EQ(norm.rowBytesOfLoads, std::set<uint64_t>{64});
  EXPECT_EQ(mdl.rowBytesOfLoads, (std::set<uint64_t>{64, 128}));
  EXPECT_EQ(mdl.bytesLoaded, kBlockBytes * 96);
  EXPECT_EQ(mdl.multiplyAdds, 64 * 96 * 256);
  EXPECT_TRUE(p.isSolved());
}

TEST(MatmulSteps, AreIssuedByTheCubeCoreThatServes) {
  Problem p(64, 32, 32);
  const auto intoUb = [](Served& mm) {
    while (mm.Iterate()) mm.GetTensorC(LocalTensor<float>(TPosition::VECIN, 0, 32 * 32), 0, true);
  };
  const Steps steps = stepsOf<Served>(p, intoUb, {.type = isa::KernelType::Mix1To2});
  EXPECT_EQ(steps.onCube.at(Pipe::M), 4);
  EXPECT_EQ(steps.onCube.at(Pipe::Fix), 4);
  EXPECT_EQ(steps.onVectors, 4);
  EXPECT_EQ(steps.waitsOfVectors, 8);
  EXPECT_TRUE(steps.tokens.empty());
}

}  // namespace
}  // namespace foothill::test
