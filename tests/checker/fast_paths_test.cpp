// Random loops, each run with the fast paths on and off, must leave the same bytes and findings.
#include <random>

#include "acl/acl.h"
#include "checker/check.h"
#include "foothill/device/settings.h"
#include "kernel_operator.h"
#include "support/kernels.h"

namespace foothill::test {
namespace {

using namespace AscendC;

constexpr uint32_t kTile = 512;
constexpr uint32_t kTensors = 4;
constexpr uint32_t kRounds = 30;
constexpr uint32_t kBlocks = 2;
constexpr size_t kElements = size_t{kTile} * kRounds * kBlocks;

enum class Action : uint8_t {
  Load,
  Store,
  AtomicStore,
  Add,
  Max,
  Muls,
  Relu,
  Duplicate,
  Shift,
  MaskedSub,
  MaskedShorts,
  Scalar,
  LoadToVector,
  VectorToStore,
  Barrier,
};

/// What is different about a step in one round.
enum class Change : uint8_t { None, Omitted, HalfCount, Shifted, BeforeBuffer, OtherTile };

struct Step {
  Action action;
  uint32_t target, first, second;
  uint32_t count;
  Change change = Change::None;
  uint32_t changedRound = 0;
};

std::vector<Step> randomLoop(std::mt19937& random) {
  const auto below = [&](uint32_t limit) { return static_cast<uint32_t>(random() % limit); };
  const uint32_t count = below(2) == 0 ? kTile : 64;
  const bool isOrdered = below(4) != 0;
  std::vector<Step> steps;
  const auto add = [&](Action action) {
    steps.push_back({action, below(kTensors), below(kTensors), below(kTensors), count});
    if (isOrdered) steps.push_back({Action::Barrier});
  };
  add(Action::Load);
  for (uint32_t left = below(5); left != 0; --left) {
    add(static_cast<Action>(below(static_cast<uint32_t>(Action::Barrier))));
  }
  add(Action::Store);
  Step& changed = steps[below(steps.size())];
  changed.change = static_cast<Change>(below(static_cast<uint32_t>(Change::OtherTile) + 1));
  changed.changedRound = kRounds - 1 - below(10);
  return steps;
}

uint64_t maskOf(const Step& step, uint32_t round) {
  return (1 + step.target + (round / 10)) * 0x9E3779B97F4A7C15;
}

void perform(const Step& step, uint32_t round, int32_t* input, int32_t* output, isa::Site at) {
  const Change change = round == step.changedRound ? step.change : Change::None;
  if (change == Change::Omitted) return;
  const auto tensor = [](uint32_t index) {
    return LocalTensor<int32_t>(TPosition::VECCALC, (index + 1) * 4096, kTile + 8);
  };
  const int32_t shift = change == Change::Shifted ? 8 : change == Change::BeforeBuffer ? -8 : 0;
  const LocalTensor<int32_t> target = tensor(step.target)[shift];
  const LocalTensor<int32_t> first = tensor(step.first);
  const auto count =
      static_cast<int32_t>(change == Change::HalfCount ? step.count / 2 : step.count);
  const size_t tile = change == Change::OtherTile ? 0 : (GetBlockIdx() * kRounds) + round;
  GlobalTensor<int32_t> from;
  GlobalTensor<int32_t> to;
  from.SetGlobalBuffer(input + (tile * kTile));
  to.SetGlobalBuffer(output + (tile * kTile));

  switch (step.action) {
    case Action::Load: return DataCopy(target, from, count, at);
    case Action::Store: return DataCopy(to, target, count, at);
    case Action::AtomicStore:
      SetAtomicAdd<int32_t>(at);
      DataCopy(to, target, count, at);
      return SetAtomicNone();
    case Action::Add: return Add(target, first, tensor(step.second), count, at);
    case Action::Max: return Max(target, first, tensor(step.second), count, at);
    case Action::Muls: return Muls(target, first, 3, count, at);
    case Action::Relu: return Relu(target, first, count, at);
    case Action::Duplicate: return Duplicate(target, static_cast<int32_t>(round), count, at);
    case Action::Shift: return ShiftLeft(target, first, 1, count, at);
    case Action::MaskedSub: {
      uint64_t mask[2] = {(maskOf(step, round) >> (6 * step.second * step.first)) | 1, 0};
      const BinaryRepeatParams strides(1, 1, 1, 8, step.second == 0 ? 0 : 8, 5 + step.first);
      return Sub(target, first, tensor(step.second), mask, count / 64, strides, at);
    }
    case Action::MaskedShorts: {
      uint64_t mask[2] = {maskOf(step, round), step.second < 2 ? 0 : maskOf(step, round + 1)};
      const UnaryRepeatParams strides(1, 1, step.second % 2 == 0 ? 8 : 4, 8);
      return Adds(target.ReinterpretCast<int16_t>(), first.ReinterpretCast<int16_t>(), int16_t{3},
                  mask, count / 64, strides, at);
    }
    case Action::Scalar: return target.SetValue(1, first.GetValue(2, at), at);
    case Action::LoadToVector:
      SetFlag<HardEvent::MTE2_V>(0, at);
      return WaitFlag<HardEvent::MTE2_V>(0, at);
    case Action::VectorToStore:
      SetFlag<HardEvent::V_MTE3>(0, at);
      return WaitFlag<HardEvent::V_MTE3>(0, at);
    case Action::Barrier: return PipeBarrier<PIPE_ALL>(at);
  }
}

/// Counts the instructions that it sees, and those among them that came by the device's fast path.
struct Counter : checker::Check {
  static inline uint32_t all = 0;
  static inline uint32_t fast = 0;

  void onInstruction(const device::Instruction& instruction) override {
    ++all;
    fast += instruction.serial != 0 ? 1 : 0;
  }
};

class FastPaths : public testing::Test {
 protected:
  struct Result {
    Outcome outcome;
    std::vector<int32_t> output;
    uint32_t instructions;
    uint32_t fastInstructions;
  };

  void SetUp() override {
    ASSERT_EQ(aclrtSetDevice(0), ACL_SUCCESS);
    for (int32_t** memory : {&input_, &output_}) {
      ASSERT_EQ(aclrtMalloc(reinterpret_cast<void**>(memory), sizeof(int32_t) * kElements,
                            ACL_MEM_MALLOC_HUGE_FIRST),
                ACL_SUCCESS);
    }
    std::generate_n(input_, kElements, std::mt19937(0));
  }
  void TearDown() override {
    aclrtFree(input_);
    aclrtFree(output_);
  }

  Result run(const std::vector<Step>& steps, const Launching& how, bool fastPaths) const {
    const auto kernel = [&] {
      for (uint32_t round = 0; round < kRounds; ++round) {
        for (size_t index = 0; index < steps.size(); ++index) {
          perform(steps[index], round, input_, output_, isa::Site("loop", index + 1));
        }
      }
    };
    return run(kernel, how, fastPaths);
  }

  Result run(const std::function<void()>& kernel, const Launching& how, bool fastPaths) const {
    const bool before = std::exchange(device::settings().fastPaths, fastPaths);
    aclrtMemset(output_, sizeof(int32_t) * kElements, 0, sizeof(int32_t) * kElements);
    Counter::all = Counter::fast = 0;
    const Outcome outcome = tryKernel(kernel, how);
    device::settings().fastPaths = before;
    return {outcome, {output_, output_ + kElements}, Counter::all, Counter::fast};
  }

  int32_t* input_ = nullptr;
  int32_t* output_ = nullptr;

 private:
  const checker::CheckRegistration counting_{
      [](const checker::PipeClocks&, checker::Reports&) -> std::unique_ptr<checker::Check> {
        return std::make_unique<Counter>();
      }};
};

TEST_F(FastPaths, ChangeNoResultAndNoFinding) {
  constexpr uint32_t kSeeds = 400;
  uint32_t withErrors = 0;
  for (uint32_t seed = 0; seed < kSeeds; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    std::mt19937 random(seed);
    const std::vector<Step> steps = randomLoop(random);
    const Launching how{.blocks = 1 + (seed % kBlocks),
                        .chip = seed % 3 == 0 ? "Ascend310B4" : "Ascend910B1",
                        .threads = 1,
                        .autoSync = seed % 5 != 0};
    const Result on = run(steps, how, true);
    const Result off = run(steps, how, false);
    ASSERT_EQ(on.outcome.text, off.outcome.text);
    ASSERT_EQ(on.outcome.stopped, off.outcome.stopped);
    ASSERT_TRUE(on.output == off.output);
    ASSERT_EQ(on.instructions, off.instructions);
    ASSERT_GT(on.fastInstructions, 0U);
    ASSERT_EQ(off.fastInstructions, 0U);
    withErrors += on.outcome.text.find("error:") != std::string::npos ? 1 : 0;
  }
  EXPECT_GT(withErrors, kSeeds / 5);
  EXPECT_LT(withErrors, kSeeds * 4 / 5);
}

// The checker folds the log of such a loop, and must find the same in it afterwards.
TEST_F(FastPaths, ChangeNoFindingAfterAHistogram) {
  uint32_t withErrors = 0;
  for (uint32_t seed = 0; seed < 16; ++seed) {
    const auto kernel = [&] {
      std::mt19937 random(seed + GetBlockIdx());
      // With odd seeds, the two cores' bins meet.
      GlobalTensor<int32_t> bins;
      bins.SetGlobalBuffer(output_ + (GetBlockIdx() * (seed % 2 == 0 ? 2048 : 2040)));
      for (uint32_t round = 0; round < 12000; ++round) {
        const uint32_t bin = random() % 1024 * 2;
        bins.SetValue(bin, bins.GetValue(bin) + 1);
        if (seed % 4 < 2 && round % 100 == 0) PipeBarrier<PIPE_ALL>();
      }
      if (seed % 8 < 4) {
        DataCacheCleanAndInvalid<int32_t, CacheLine::ENTIRE_DATA_CACHE>(bins);
        PipeBarrier<PIPE_ALL>();
      }
      DataCopy(LocalTensor<int32_t>(TPosition::VECCALC, 0, 8), bins[512], 8);
    };
    const Launching how{.blocks = 1 + (seed / 8), .threads = 1};
    const Result on = run(kernel, how, true);
    ASSERT_EQ(on.outcome.text, run(kernel, how, false).outcome.text) << seed;
    withErrors += on.outcome.text.find("error:") != std::string::npos ? 1 : 0;
  }
  EXPECT_EQ(withErrors, 10U);
}

TEST_F(FastPaths, HideNoRoundFromARegisteredCheck) {
  const std::vector<Step> steps = {{Action::Load, 0, 0, 0, kTile},  {Action::Barrier},
                                   {Action::Muls, 1, 0, 0, kTile},  {Action::Barrier},
                                   {Action::Store, 1, 0, 0, kTile}, {Action::Barrier}};
  const Result result = run(steps, {.threads = 1}, true);
  EXPECT_EQ(result.outcome.text, "");
  EXPECT_EQ(result.instructions, 3 * kRounds);
}

}  // namespace
}  // namespace foothill::test
