// Random programs, on which the checker must agree with the brute-force model.
#include <atomic>
#include <bit>
#include <cstring>
#include <random>

#include "foothill/device/call.h"
#include "ordering_model.h"
#include "support/kernels.h"

namespace foothill::test {
namespace {

using namespace device;
using Lines = ModelVerdict::Lines;

constexpr Operation kRandom{"Random", Cost::Simple, calls::kDataCopy.support};
constexpr uint32_t kMemoryBytes = 1 << 16;

class Dice {
 public:
  explicit Dice(uint32_t seed) : engine_(seed) {}
  uint32_t below(uint32_t limit) { return engine_() % limit; }
  template <class T>
  T oneOf(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

 private:
  std::mt19937 engine_;
};

/// An operand in a loop: each round moves it on by `step`, and it starts again after `period`.
struct MovingOperand {
  Space space;
  AccessKind kind;
  int64_t start;
  int64_t step;
  uint32_t period;
  std::vector<device::Run> pattern;
  uint64_t stride;
  uint64_t bytes;

  static MovingOperand random(Dice& dice, Space space, AccessKind kind, uint32_t spread) {
    const uint32_t unit = dice.oneOf({1, 4, 4, 8});
    MovingOperand operand{space, kind, (kMemoryBytes / 2) + (4 * dice.below(spread)),
                          dice.oneOf({0, 4, 8, 32, 64, -8, -32}),
                          dice.oneOf({2U, 3U, 20U, 400U, 400U})};
    uint64_t rowBytes = 0;
    for (uint32_t runs = dice.oneOf({1, 1, 1, 3}); runs != 0; --runs) {
      const uint64_t offset = operand.pattern.empty() && runs == 1 ? 0 : unit * dice.below(12);
      rowBytes +=
          operand.pattern.emplace_back(device::Run{offset, unit * (1 + dice.below(3))}).bytes;
    }
    operand.stride = dice.oneOf({0, 8, 64, 64, 256});
    operand.bytes = (rowBytes * dice.oneOf({1, 1, 2, 8})) - (dice.below(8) == 0 ? rowBytes / 2 : 0);
    return operand;
  }

  Access at(uint32_t round, std::byte* global, const char* role) const {
    const int64_t offset = start + (step * (round % period));
    std::byte* data = (space == Space::Global ? global : onChip(space).data()) + offset;
    const uint64_t address = space == Space::Global ? reinterpret_cast<uintptr_t>(data) : offset;
    return {space, kind, 8, 0, address, data, Footprint::patterned(pattern, stride, bytes), role};
  }
};

struct Statement {
  uint32_t line;
  Pipe pipe;
  std::vector<MovingOperand> operands;
  std::vector<Sync> syncs;

  void run(uint32_t round, std::byte* global) const {
    const Site at("random", line);
    for (const Sync& sync : syncs) Core::current().emit(sync, at);
    std::vector<Access> accesses;
    accesses.reserve(operands.size());
    for (const MovingOperand& operand : operands) {
      accesses.push_back(operand.at(round, global, accesses.empty() ? "dst" : "src"));
    }
    if (!accesses.empty()) Call(kRandom, at).issue(pipe, Flow::InOrder, accesses);
  }
};

Statement randomInstruction(Dice& dice, uint32_t line, Pipe pipe, uint32_t spread) {
  const auto operand = [&](Space space, AccessKind kind) {
    return MovingOperand::random(dice, space, kind, spread);
  };
  if (pipe == Pipe::S) {
    return {line, pipe, {operand(Space::Ub, dice.oneOf({AccessKind::Read, AccessKind::Write}))}};
  }
  const bool stores = pipe == Pipe::Mte3 || pipe == Pipe::Fix;
  const AccessKind kind = stores && dice.below(3) == 0 ? AccessKind::AtomicAdd : AccessKind::Write;
  return {line,
          pipe,
          {operand(stores ? Space::Global : Space::Ub, kind),
           operand(pipe == Pipe::Mte2 ? Space::Global : Space::Ub, AccessKind::Read)}};
}

/// The two lines of each finding of one kind, and how often they occurred in all.
struct Reported {
  std::set<Lines> lines;
  uint64_t count = 0;

  Reported(const std::string& text, const std::string& kind) {
    const auto numberAfter = [&](const std::string& prefix, size_t from) {
      return std::stoul(text.substr(text.find(prefix, from) + prefix.size(), 12));
    };
    for (size_t at = 0; (at = text.find("[" + kind + "]", at)) != std::string::npos; ++at) {
      lines.emplace(numberAfter("random:", text.rfind("random:", at)), numberAfter("random:", at));
      const size_t end = text.find('\n', text.find("in kernel", at));
      count += text[end - 1] == ')' ? numberAfter("first of ", at) : 1;
    }
  }
};

std::pair<Outcome, ModelVerdict> runBoth(const std::function<void()>& kernel,
                                         const Launching& how) {
  ModelVerdict verdict;
  const ObserverRegistration model([&](Launch&) { return modelOrdering(verdict); });
  const Outcome outcome = tryKernel(kernel, how);
  EXPECT_TRUE(verdict.judgedAll);
  return {outcome, verdict};
}

struct Loop {
  uint32_t rounds;
  std::vector<Statement> body;
};

std::vector<Loop> randomPipeProgram(Dice& dice) {
  const auto anyPipe = [&] {
    return dice.oneOf({Pipe::S, Pipe::V, Pipe::V, Pipe::Mte2, Pipe::Mte3, Pipe::Mte3, Pipe::Mte1});
  };
  const uint32_t spread = dice.oneOf({8, 64, 1024});
  const uint32_t syncShare = dice.oneOf({1, 4, 7});
  std::vector<Loop> program(1 + dice.below(4));
  uint32_t line = 0;
  for (Loop& loop : program) {
    loop.rounds = dice.oneOf({1, 1, 3, 10, 60});
    std::vector<Statement>& body = loop.body;
    for (uint32_t left = 1 + dice.below(12); left != 0; --left) {
      if (dice.below(10) >= syncShare) {
        body.push_back(randomInstruction(dice, ++line, anyPipe(), spread));
      } else if (dice.below(4) == 0) {
        body.push_back({++line, {}, {}, {PipeDrained{dice.below(4) == 0 ? Pipe::All : anyPipe()}}});
      } else {
        // A wait that stands before its set takes the flag of the round before.
        const Event event{anyPipe(), anyPipe()};
        const auto id = static_cast<uint8_t>(dice.below(2));
        body.insert(body.begin() + dice.below(body.size() + 1),
                    {++line, {}, {}, {FlagSet{event, id}}});
        body.insert(body.end() - dice.below(2), {++line, {}, {}, {FlagWaited{event, id}}});
      }
    }
  }
  // Loads that race with each other are only a warning in a kernel that reads nothing.
  program.push_back({1, {randomInstruction(dice, ++line, Pipe::V, spread)}});
  return program;
}

void expectAgreement(const std::vector<Loop>& program, const Launching& how, uint32_t& racy) {
  std::vector<std::byte> global(kMemoryBytes);
  const auto [outcome, verdict] = runBoth(
      [&] {
        for (const auto& [rounds, body] : program) {
          for (uint32_t round = 0; round < rounds; ++round) {
            for (const Statement& statement : body) statement.run(round, global.data());
          }
        }
      },
      how);
  const Reported reported(outcome.text, "pipe-hazard");
  EXPECT_EQ(reported.count, verdict.pipeHazardCount);
  EXPECT_TRUE(std::ranges::includes(verdict.pipeHazards, reported.lines)) << outcome.text;
  racy += verdict.pipeHazardCount != 0 ? 1 : 0;
}

TEST(RandomPrograms, PipeHazardsAreThoseOfTheModel) {
  constexpr uint32_t kPrograms = 1500;
  uint32_t racy = 0;
  for (uint32_t seed = 0; seed < kPrograms && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    expectAgreement(randomPipeProgram(dice),
                    {.chip = dice.oneOf({"Ascend910B1", "Ascend310P3", "Ascend310B4"}),
                     .autoSync = dice.below(2) == 0},
                    racy);
  }
  EXPECT_GT(racy, kPrograms / 4);
  EXPECT_LT(racy, kPrograms - (kPrograms / 20));
}

TEST(RandomPrograms, LongOnesOutgrowTheLogs) {
  uint32_t racy = 0;
  for (uint32_t seed = 0; seed < 3; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Loop loop{300};
    for (uint32_t line = 1; line <= 24; ++line) {
      loop.body.push_back(randomInstruction(dice, line, Pipe::V, 4096));
      loop.body.push_back({0, {}, {}, {FlagSet{{Pipe::V, Pipe::Mte2}, 0}}});
    }
    const Loop wait{1, {{0, {}, {}, {FlagWaited{{Pipe::V, Pipe::Mte2}, 0}}}}};
    Loop after{20, {randomInstruction(dice, 25, Pipe::Mte2, 4096)}};
    after.body.push_back(randomInstruction(dice, 26, Pipe::Mte3, 4096));
    expectAgreement({loop, wait, {5, loop.body}, after}, {.autoSync = false}, racy);
  }
  EXPECT_EQ(racy, 3);
}

/// A double-buffered loop that is mostly well ordered, run three times over with a slip in between.
std::vector<Loop> randomSteadyProgram(Dice& dice) {
  const auto anyPipe = [&] { return dice.oneOf({Pipe::V, Pipe::V, Pipe::Mte2, Pipe::Mte3}); };
  Loop steady{12};
  uint32_t line = 0;
  for (uint32_t left = 2 + dice.below(4); left != 0; --left) {
    Statement& call = steady.body.emplace_back(randomInstruction(dice, ++line, anyPipe(), 32));
    for (MovingOperand& operand : call.operands) {
      operand.pattern = {{0, operand.pattern.front().bytes}};
      if (operand.space != Space::Global) operand.period = 2;
    }
    if (dice.below(8) != 0) steady.body.push_back({++line, {}, {}, {PipeDrained{Pipe::All}}});
  }
  Loop slip = steady;
  slip.rounds = 3;
  slip.body.erase(slip.body.begin() + dice.below(slip.body.size()));
  const Loop stray{1, {randomInstruction(dice, ++line, dice.oneOf({Pipe::S, anyPipe()}), 32)}};
  return {steady, slip, steady, stray, steady, {1, {randomInstruction(dice, ++line, Pipe::V, 32)}}};
}

// The checker takes short cuts in a loop once it has seen a few rounds.
TEST(RandomPrograms, HazardsInLateRoundsAreThoseOfTheModel) {
  constexpr uint32_t kPrograms = 600;
  uint32_t racy = 0;
  for (uint32_t seed = 0; seed < kPrograms && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    expectAgreement(randomSteadyProgram(dice), {.autoSync = dice.below(2) == 0}, racy);
  }
  EXPECT_GT(racy, kPrograms / 4);
  EXPECT_LT(racy, kPrograms - (kPrograms / 20));
}

/// A part of a program for several cores: some run a loop, then some signal to some others.
struct Stage {
  std::vector<std::pair<uint32_t, Loop>> loops;
  uint32_t senders;  ///< a bit for each core
  uint32_t waiters;
  Pipe pipe;
};

std::vector<Stage> randomCoreProgram(Dice& dice, uint32_t cores) {
  const uint32_t spread = dice.oneOf({16, 128, 1024});
  const uint32_t everyCore = (1U << cores) - 1;
  std::vector<Stage> program(2 + dice.below(6));
  uint32_t line = 0;
  for (Stage& stage : program) {
    for (uint32_t left = 1 + dice.below(2); left != 0; --left) {
      const Pipe pipe = dice.oneOf({Pipe::Mte2, Pipe::Mte3, Pipe::Fix});
      Loop loop{dice.oneOf({1U, 2U, 8U}), {randomInstruction(dice, ++line, pipe, spread)}};
      if (dice.below(2) == 0) loop.body.push_back({0, {}, {}, {PipeDrained{pipe}}});
      stage.loops.emplace_back(dice.below(cores), loop);
    }
    stage.senders = dice.oneOf({everyCore, 1 + dice.below(everyCore)});
    stage.waiters = dice.oneOf({everyCore, 1 + dice.below(everyCore)});
    stage.pipe = dice.oneOf({Pipe::All, Pipe::All, Pipe::Mte2, Pipe::Mte3});
  }
  return program;
}

void runStages(const std::vector<Stage>& program, std::span<std::atomic<uint32_t>> sent,
               std::byte* global) {
  Core& core = Core::current();
  const uint32_t self = core.id().index;
  // No two cores write equal values, which would make their race harmless.
  std::memset(onChip(Space::Ub).data(), static_cast<int>(self + 1), kMemoryBytes);
  isa::readLocal({isa::Position::VECCALC, 0, 1}, 0, 1, {});  // so that loads matter
  for (size_t token = 0; token < program.size(); ++token) {
    const Stage& stage = program[token];
    for (const auto& [owner, loop] : stage.loops) {
      for (uint32_t round = 0; owner == self && round < loop.rounds; ++round) {
        for (const Statement& statement : loop.body) statement.run(round, global);
      }
    }
    if (((stage.senders >> self) & 1) != 0) {
      core.emit(SignalSent{token, stage.pipe}, {});
      sent[token] |= 1U << self;
      core.scheduler().notify();
    }
    if (((stage.waiters >> self) & 1) != 0) {
      core.scheduler().waitUntil([&] { return sent[token] == stage.senders; }, "for a signal", {});
      core.emit(SignalAwaited{token, static_cast<uint32_t>(std::popcount(stage.waiters))}, {});
    }
  }
}

TEST(RandomPrograms, CoreRacesAreThoseOfTheModelOnAnyNumberOfThreads) {
  constexpr uint32_t kPrograms = 1000;
  uint32_t racy = 0;
  std::vector<std::byte> global(kMemoryBytes);
  for (uint32_t seed = 0; seed < kPrograms && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const uint32_t cores = 2 + dice.below(3);
    const std::vector<Stage> program = randomCoreProgram(dice, cores);
    std::vector<std::atomic<uint32_t>> sent(program.size());
    const auto [outcome, verdict] = runBoth([&] { runStages(program, sent, global.data()); },
                                            {.blocks = cores, .threads = 1 + (seed % 3)});
    EXPECT_EQ(Reported(outcome.text, "pipe-hazard").count, verdict.pipeHazardCount);
    // One race can hide another on the same bytes.
    const Reported reported(outcome.text, "core-race");
    EXPECT_EQ(reported.lines.empty(), verdict.coreRaces.empty()) << outcome.text;
    for (const auto& [one, other] : reported.lines) {
      EXPECT_TRUE(verdict.coreRaces.contains({one, other}) ||
                  verdict.coreRaces.contains({other, one}));
    }
    racy += verdict.coreRaces.empty() ? 0 : 1;
  }
  EXPECT_GT(racy, kPrograms / 5);
  EXPECT_LT(racy, kPrograms - (kPrograms / 5));
}

}  // namespace
}  // namespace foothill::test
