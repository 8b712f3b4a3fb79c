// Random programs of threads, whose races a brute-force model works out from the program's text.
// The threads run in another order than the text's, since they are picked at random from the warps.
#include <algorithm>
#include <atomic>
#include <bitset>
#include <cstring>
#include <map>
#include <random>
#include <set>
#include <sstream>

#include "foothill/device/global_memory.h"
#include "foothill/isa/lanes.h"
#include "foothill/isa/thread_hooks.h"
#include "foothill/isa/ub_arrays.h"
#include "simt/threads.h"

namespace foothill::test {
namespace {

using isa::ThreadSite;

constexpr uint32_t kThreads = 80;
constexpr uint32_t kDataBytes = 32;
constexpr size_t kMostSteps = 64;
constexpr uint32_t kFirstLine = 100;

enum class Action { Read, FreshRead, Write, Atomic, Barrier, Vote, Fence, Raise, Await };

struct Step {
  Action action;
  std::vector<uint32_t> actors;  ///< threads, or else blocks; all of one warp
  uint32_t offset = 0;           ///< of the data, or the number of a flag
  uint32_t bytes = 0;
  ThreadSite site{};
};

using Program = std::vector<Step>;
using Pair = std::pair<size_t, size_t>;

struct Choices {
  std::vector<uint32_t> actors;
  std::vector<Action> actions;
  bool isOfBlocks = false;
};

Program randomProgram(std::mt19937& random, const Choices& choices) {
  const auto pick = [&](const auto& all) { return all[random() % all.size()]; };
  Program program;
  std::vector<uint32_t> raised;
  for (const size_t length = 3 + (random() % 20); program.size() < length;) {
    Step step{pick(choices.actions), {pick(choices.actors)}};
    if (step.action <= Action::Atomic) {
      step.bytes = step.action == Action::Atomic ? 4 : 1U << (random() % 5);
      step.offset = random() % kDataBytes / step.bytes * step.bytes;
    } else if (step.action == Action::Barrier) {
      step.actors = choices.actors;
    } else if (step.action <= Action::Fence && !choices.isOfBlocks) {
      for (const uint32_t other : choices.actors) {
        if (other / 32 == step.actors[0] / 32 && random() % 4 != 0) step.actors.push_back(other);
      }
    } else if (step.action == Action::Await) {
      if (raised.empty()) continue;
      step.offset = pick(raised);
    }
    if (step.action != Action::Raise) program.push_back(step);
    if (step.action != Action::Raise && step.action != Action::Fence) continue;
    // Between blocks the checker is exact only if each flag follows its fence at once, or the block
    // has no fence at all.
    if (choices.isOfBlocks && step.actors[0] != 0) program.push_back({Action::Fence, step.actors});
    program.push_back({Action::Raise, {step.actors[0]}, raised.emplace_back(raised.size())});
    if (random() % 2 == 0)
      program.push_back({Action::Await, {pick(choices.actors)}, raised.back()});
  }
  for (size_t index = 0; index < program.size(); ++index) {
    const Action action = program[index].action;
    const uint32_t flags = action == Action::FreshRead ? ThreadSite::kVolatile
                           : action == Action::Raise ? ThreadSite::kVolatile | ThreadSite::kInteger
                           : action == Action::Await ? ThreadSite::kVolatile | ThreadSite::kPoll
                                                     : 0;
    program[index].site = {isa::Site("program", kFirstLine + index),
                           action <= Action::Atomic ? program[index].bytes : 4, flags};
  }
  return program;
}

bool conflict(const Step& one, const Step& other) {
  const std::set actions{one.action, other.action};
  return one.offset < other.offset + other.bytes && other.offset < one.offset + one.bytes &&
         (actions.contains(Action::Write) || actions == std::set{Action::Read, Action::Atomic});
}

/// Keeps, for each thread and each flag, the whole set of steps that are sure to be over.
std::set<Pair> racesOf(const Program& program) {
  using Steps = std::bitset<kMostSteps>;
  std::map<uint32_t, Steps> known;
  std::map<uint32_t, Steps> fenced;
  std::map<uint32_t, Steps> flags;
  std::set<Pair> races;
  for (size_t index = 0; index < program.size(); ++index) {
    const Step& step = program[index];
    Steps all;
    for (const uint32_t actor : step.actors) all |= known[actor];
    for (size_t earlier = 0; earlier < index && step.action <= Action::Atomic; ++earlier) {
      if (program[earlier].action <= Action::Atomic && !all[earlier] &&
          conflict(program[earlier], step))
        races.insert({earlier, index});
    }
    if (step.action == Action::Raise) flags[step.offset] = fenced[step.actors[0]];
    if (step.action == Action::Await) all |= flags[step.offset];
    all.set(index);
    for (const uint32_t actor : step.actors) {
      known[actor] = all;
      if (step.action == Action::Fence) fenced[actor] = all;
    }
  }
  return races;
}

/// Does what the compiler makes of each step. The flags follow the data.
void perform(const Step& step, std::byte* memory) {
  std::byte* data = memory + step.offset;
  auto* flag = reinterpret_cast<uint32_t*>(memory + kDataBytes) + step.offset;
  const isa::Site at = step.site.at;
  const std::vector values(step.bytes, static_cast<uint8_t>(at.line));
  const uint32_t one = 1;
  switch (step.action) {
    case Action::Write:
      isa::foothill_thread_write(memory, data, step.bytes, &step.site, values.data());
      std::memcpy(data, values.data(), step.bytes);
      break;
    case Action::Atomic:
      isa::foothill_lane_atomic({isa::ScalarAtomic::Or, isa::ElementType::UInt32, data, 0, 0}, 1,
                                at);
      break;
    case Action::Barrier: isa::awaitThreads(isa::kMostBlockThreads, at); break;
    case Action::Vote: isa::foothill_lane_ballot(true, at); break;
    case Action::Fence: isa::foothill_lane_fence(true, at); break;
    case Action::Raise:
      isa::foothill_thread_write(memory, flag, 4, &step.site, &one);
      std::atomic_ref(*flag).store(one);
      break;
    case Action::Await:
      while (std::memcmp(isa::foothill_thread_read(memory, flag, 4, &step.site), &one, 4) != 0) {
      }
      break;
    default: isa::foothill_thread_read(memory, data, step.bytes, &step.site);
  }
}

constexpr size_t kMemoryBytes = kDataBytes + (4 * kMostSteps);

std::byte* sharedMemory() {
  static const char kDeclaration = 0;
  static const ThreadSite kClearing{isa::Site("program", 1), 1, 0};
  auto* memory = static_cast<std::byte*>(isa::staticUbStorage(&kDeclaration, kMemoryBytes, {}));
  if (isa::threadRank({}) == 0)
    isa::foothill_thread_write(memory, memory, kMemoryBytes, &kClearing, memory);
  isa::awaitThreads(isa::kMostBlockThreads, kClearing.at);
  return memory;
}

Outcome run(const Program& program, const Choices& choices, bool isInUb) {
  auto& global = device::GlobalMemory::instance();
  void* inGlobal = global.allocate(kMemoryBytes, kMemoryBytes, device::MemoryKind::Device, 0);
  const auto thread = [&] {
    std::byte* memory = isInUb ? sharedMemory() : static_cast<std::byte*>(inGlobal);
    const uint32_t self =
        choices.isOfBlocks ? isa::foothill_thread_place()->block.x : isa::threadRank({});
    for (const Step& step : program) {
      if (step.action == Action::Barrier || std::ranges::count(step.actors, self) != 0)
        perform(step, memory);
    }
  };
  Outcome outcome = choices.isOfBlocks ? tryThreads(1, thread, choices.actors.size())
                                       : tryThreads(kThreads, thread);
  global.release(inGlobal, device::MemoryKind::Device);
  return outcome;
}

/// A finding is at one step, and its first note at the other.
std::vector<Pair> pairsIn(const std::string& text) {
  const auto stepOf = [](const std::string& line) {
    return std::stoul(line.substr(std::strlen("program:"))) - kFirstLine;
  };
  std::vector<Pair> pairs;
  std::istringstream lines(text);
  for (std::string line, note; std::getline(lines, line);) {
    if (line.find(": error: ") != std::string::npos && std::getline(lines, note))
      pairs.emplace_back(std::minmax(stepOf(line), stepOf(note)));
  }
  return pairs;
}

/// Most random programs race, so this also tries each with its racing steps taken out one by one.
void compareWithModel(const std::vector<Action>& actions, bool isOfBlocks, uint32_t programs) {
  uint32_t racing = 0;
  for (uint32_t seed = 0; seed < programs; ++seed) {
    std::mt19937 random(seed);
    Choices choices{{0, 1, 2}, actions, isOfBlocks};
    if (!isOfBlocks) {
      choices.actors.resize(2 + (random() % 5));
      const uint32_t span = seed % 3 == 0 ? 40 : kThreads;
      for (uint32_t& actor : choices.actors) actor = random() % span;
    }
    for (Program program = randomProgram(random, choices);; ++racing) {
      const std::set<Pair> races = racesOf(program);
      const Outcome outcome = run(program, choices, !isOfBlocks && seed % 2 == 0);
      if (races.empty()) {
        ASSERT_TRUE(outcome.kinds.empty()) << "seed " << seed << "\n" << outcome.text;
        break;
      }
      ASSERT_TRUE(wentOn(outcome, isOfBlocks ? "core-race" : "thread-race")) << "seed " << seed;
      for (const Pair& pair : pairsIn(outcome.text)) {
        ASSERT_TRUE(races.contains(pair)) << "seed " << seed << "\n" << outcome.text;
      }
      program[races.begin()->second].bytes = 0;
      program[races.begin()->second].action = Action::Vote;
    }
  }
  EXPECT_GT(racing, programs / 2);
}

using enum Action;

TEST(ThreadRaces, AgreeWithTheModelOnBarriersVotesAndAtomics) {
  compareWithModel({Read, Read, Read, FreshRead, Write, Write, Atomic, Vote, Vote, Barrier}, false,
                   400);
}

TEST(ThreadRaces, AgreeWithTheModelOnFencesAndFlags) {
  compareWithModel({Read, Read, FreshRead, Write, Write, Vote, Fence, Fence, Raise, Await}, false,
                   400);
}

TEST(ThreadRaces, AgreeWithTheModelBetweenBlocks) {
  compareWithModel({FreshRead, FreshRead, Write, Write, Raise, Raise, Await}, true, 150);
}

}  // namespace
}  // namespace foothill::test
