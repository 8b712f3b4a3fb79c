#include "hang_model.h"

#include <algorithm>
#include <deque>
#include <map>
#include <tuple>

namespace foothill::test {
namespace {

using isa::Pipe;
using Kind = PipeStep::Kind;

struct Machine {
  /// That of S holds the program.
  std::map<Pipe, std::deque<PipeStep>> queues;
  std::map<std::tuple<Pipe, Pipe, uint32_t>, uint32_t> flags;
  std::map<uint32_t, uint32_t> counts;

  static Pipe pipeOf(const PipeStep& step) {
    if (step.kind == Kind::Wait) return step.event.to;
    const bool queued =
        step.kind == Kind::Set || step.kind == Kind::Write || step.kind == Kind::CrossSet;
    return queued ? step.event.from : Pipe::S;
  }

  bool anyIssued(auto test) const {
    return std::ranges::any_of(queues, [&](const auto& each) {
      return each.first != Pipe::S && std::ranges::any_of(each.second, test);
    });
  }

  bool run(const PipeStep& step, Machine& other, uint32_t highestCount) {
    const auto take = [](uint32_t& count) { return count != 0 && count-- != 0; };
    switch (step.kind) {
      case Kind::Set: ++flags[{step.event.from, step.event.to, step.id}]; return true;
      case Kind::Wait: return take(flags[{step.event.from, step.event.to, step.id}]);
      case Kind::BarrierOfAll: return !anyIssued([](const PipeStep&) { return true; });
      case Kind::Write: return true;
      case Kind::Read:
        return !anyIssued(
            [&](const PipeStep& each) { return each.kind == Kind::Write && each.id == step.id; });
      case Kind::CrossSet:
        return other.counts[step.id] < highestCount && ++other.counts[step.id] != 0;
      case Kind::CrossWait: return take(counts[step.id]);
    }
    return false;
  }

  bool advance(Machine& other, uint32_t highestCount) {
    for (auto& [pipe, queue] : queues) {
      if (queue.empty()) continue;
      const PipeStep step = queue.front();
      if (pipeOf(step) != pipe) {
        queues[pipeOf(step)].push_back(step);
      } else if (!run(step, other, highestCount)) {
        continue;
      }
      queue.pop_front();
      return true;
    }
    return false;
  }
};

}  // namespace

Ending modelHangs(const std::vector<std::vector<PipeStep>>& cores, uint32_t highestCount) {
  Machine machines[2];
  for (size_t core = 0; core < cores.size(); ++core) {
    machines[core].queues[Pipe::S].assign(cores[core].begin(), cores[core].end());
  }
  // No step takes away what another needs, so every schedule ends in the same place.
  while (machines[0].advance(machines[1], highestCount) ||
         machines[1].advance(machines[0], highestCount)) {
  }
  Ending ending;
  for (const Machine& machine : machines) {
    for (const auto& [pipe, queue] : machine.queues) {
      ending.hangs = ending.hangs || !queue.empty();
      for (const PipeStep& step : queue) {
        if (step.kind == Kind::Wait || step.kind == Kind::CrossWait) {
          ending.stuckLines.insert(step.line);
        }
      }
    }
  }
  return ending;
}

}  // namespace foothill::test
