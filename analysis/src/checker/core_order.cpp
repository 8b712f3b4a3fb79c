#include "checker/core_order.h"

#include <algorithm>
#include <utility>

namespace foothill::checker {

CoreOrder::CoreOrder(Traces traces)
    : traces_(traces),
      knowledge_(traces.size(), {std::make_shared<const std::vector<Entry>>()}),
      lastLearntByPoll_(traces.size()) {
  struct Turn {
    uint32_t core;
    const Step* step;
  };
  std::vector<Turn> turns;
  for (uint32_t core = 0; core < traces_.size(); ++core) {
    phases_.push_back({core, 0});
    for (const Step& step : traces_[core]->steps) {
      turns.push_back({core, &step});
      if (step.kind == Step::Kind::Poll) flags_.try_emplace(step.where.begin);
    }
  }
  std::ranges::stable_sort(
      turns, {}, [](const Turn& turn) { return std::pair(turn.step->time, turn.step->learns()); });
  for (const auto& [core, step] : turns) {
    if (step->learns()) {
      knowledge_[core].push_back(step->kind == Step::Kind::Poll ? poll(core, *step)
                                                                : await(core, *step));
      phases_.push_back({core, static_cast<Phase>(knowledge_[core].size() - 1)});
    } else {
      passOn(core, *step);
    }
  }
}

void CoreOrder::passOn(uint32_t core, const Step& step) {
  const Clock& clock = traces_[core]->clocks[step.operand];
  if (step.kind == Step::Kind::Send) return give(signals_[step.where.begin], core, clock);
  for (auto flag = flags_.lower_bound(step.where.begin);
       flag != flags_.end() && flag->first < step.where.end; ++flag) {
    for (size_t signs = 2 - step.signs; signs < 2; ++signs) give(flag->second[signs], core, clock);
  }
}

CoreOrder::Knowledge CoreOrder::await(uint32_t core, const Step& step) {
  Meeting& signal = signals_[step.where.begin];
  Knowledge known = take(signal, core);
  if (++signal.waits == step.operand) signals_.erase(step.where.begin);
  lastLearntByPoll_[core] = false;
  return known;
}

CoreOrder::Knowledge CoreOrder::poll(uint32_t core, const Step& step) {
  Meeting& flag = flags_[step.where.begin][step.signs];
  const bool learns = teaches(flag, core);
  if (learns) lastLearntByPoll_[core] = true;
  // Among several flags, one may already have told what the next would.
  const auto isOther = [=](const Entry& entry) { return entry.core != core; };
  const bool sawWrite = lastLearntByPoll_[core] && std::ranges::any_of(flag.gathered, isOther);
  Polling& polling = polls_[{core, step.where.begin}];
  polling = std::max(polling, sawWrite ? Polling::SawWrite : Polling::InVain);
  return learns ? take(flag, core) : knowledge_[core].back();
}

void CoreOrder::give(Meeting& meeting, uint32_t core, const Clock& clock) {
  const Knowledge& known = knowledge_[core].back();
  if (known != meeting.included) {
    join(meeting.gathered, *known);
    meeting.included = known;
  }
  auto entry = std::ranges::lower_bound(meeting.gathered, core, {}, &Entry::core);
  if (entry == meeting.gathered.end() || entry->core != core) {
    entry = meeting.gathered.insert(entry, {core, {}});
  }
  entry->clock.join(clock);
  meeting.snapshot = nullptr;
}

CoreOrder::Knowledge CoreOrder::take(Meeting& meeting, uint32_t core) {
  const Knowledge& known = knowledge_[core].back();
  if (known != meeting.included) {
    std::vector<Entry> both = meeting.gathered;
    join(both, *known);
    if (both != meeting.gathered) return std::make_shared<std::vector<Entry>>(std::move(both));
  }
  if (!meeting.snapshot) meeting.snapshot = std::make_shared<std::vector<Entry>>(meeting.gathered);
  return meeting.snapshot;
}

bool CoreOrder::teaches(const Meeting& meeting, uint32_t core) const {
  const Phase phase = knowledge_[core].size() - 1;
  return std::ranges::any_of(meeting.gathered, [&](const Entry& entry) {
    if (entry.core == core) return false;
    const Clock& known = clockOf(core, phase, entry.core);
    Clock both = known;
    both.join(entry.clock);
    return both != known;
  });
}

void CoreOrder::join(std::vector<Entry>& into, const std::vector<Entry>& other) {
  std::vector<Entry> both;
  both.reserve(std::max(into.size(), other.size()));
  auto mine = into.begin();
  for (const Entry& entry : other) {
    for (; mine != into.end() && mine->core < entry.core; ++mine) both.push_back(*mine);
    both.push_back(entry);
    if (mine != into.end() && mine->core == entry.core) both.back().clock.join(mine++->clock);
  }
  both.insert(both.end(), mine, into.end());
  into = std::move(both);
}

const Clock& CoreOrder::clockOf(uint32_t core, Phase phase, uint32_t other) const {
  static constexpr Clock kNothing;
  const std::vector<Entry>& known = *knowledge_[core][phase];
  const auto entry = std::ranges::lower_bound(known, other, {}, &Entry::core);
  return entry != known.end() && entry->core == other ? entry->clock : kNothing;
}

CoreOrder::Polling CoreOrder::pollingOf(uint32_t core, Range bytes) const {
  Polling best = Polling::Never;
  const auto end = polls_.lower_bound({core, bytes.end});
  for (auto poll = polls_.lower_bound({core, bytes.begin}); poll != end; ++poll) {
    best = std::max(best, poll->second);
  }
  return best;
}

}  // namespace foothill::checker
