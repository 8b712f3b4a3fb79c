#include "checker/core_order.h"

#include <algorithm>
#include <tuple>

namespace foothill::checker {

CoreOrder::CoreOrder(Traces traces)
    : knowledge_(traces.size(), {Knowledge()}), lastLearntByPoll_(traces.size()) {
  struct Turn {
    uint32_t core;
    const Step* step;
  };
  std::vector<Turn> turns;
  for (uint32_t core = 0; core < traces.size(); ++core) {
    phases_.push_back({core, 0});
    for (const Step& step : traces[core]->steps) {
      turns.push_back({core, &step});
      if (step.kind == Step::Kind::Poll) flags_.try_emplace(step.where.begin);
    }
  }
  std::ranges::sort(turns, {}, [](const Turn& turn) {
    return std::tuple(turn.step->time, turn.step->learns(), turn.core, turn.step);
  });
  for (const auto& [core, step] : turns) {
    if (!step->learns()) {
      passOn(core, *step, traces[core]->clocks[step->operand]);
      continue;
    }
    std::vector<Knowledge>& history = knowledge_[core];
    phases_.push_back({core, static_cast<Phase>(history.size())});
    history.push_back(step->kind == Step::Kind::Poll ? poll(core, *step) : await(core, *step));
  }
}

void CoreOrder::passOn(uint32_t core, const Step& step, const Clock& clock) {
  const Knowledge& known = knowledge_[core].back();
  if (step.kind == Step::Kind::Send) return signals_[step.where.begin].give(known, core, clock);
  for (auto flag = flags_.lower_bound(step.where.begin);
       flag != flags_.end() && flag->first < step.where.end; ++flag) {
    for (SentKnowledge& sent : std::span(flag->second).last(step.signs)) {
      sent.give(known, core, clock);
    }
  }
}

Knowledge CoreOrder::await(uint32_t core, const Step& step) {
  lastLearntByPoll_[core] = false;
  return signals_.await({step.where.begin, step.operand}, knowledge_[core].back());
}

Knowledge CoreOrder::poll(uint32_t core, const Step& step) {
  const Knowledge& known = knowledge_[core].back();
  SentKnowledge& flag = flags_[step.where.begin][step.signs];
  const bool learns = flag.adds(known, core);
  if (learns) lastLearntByPoll_[core] = true;
  // Among several flags, one may already have told what the next would.
  const bool sawWrite = lastLearntByPoll_[core] && flag.adds({}, core);
  const auto phase = static_cast<Phase>(knowledge_[core].size());
  Polling& best = polls_.try_emplace({core, step.where.begin}, Polls{phase}).first->second.best;
  best = std::max(best, sawWrite ? Polling::SawWrite : Polling::InVain);
  return learns ? flag.take(known) : known;
}

CoreOrder::Polling CoreOrder::pollingOf(uint32_t core, Range bytes, Phase phase) const {
  Polling best = Polling::Never;
  const auto end = polls_.lower_bound({core, bytes.end});
  for (auto poll = polls_.lower_bound({core, bytes.begin}); poll != end; ++poll) {
    if (poll->second.first <= phase) best = std::max(best, poll->second.best);
  }
  return best;
}

}  // namespace foothill::checker
