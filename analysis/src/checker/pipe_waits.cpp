#include "checker/pipe_waits.h"

#include <algorithm>

namespace foothill::checker {

void PipeWaits::add(Pipe pipe, Phase phase, const Knowledge& known) {
  const Wait wait{clocks_.issuing(pipe), phase, known};
  // The scalar unit issues for every pipe, so all of them follow its waits and its polls.
  const bool followsPoll =
      phase != 0 && phase - 1 != latestOfOnePipe_ && phase - 1 != ofAllPipes_.phase;
  if (pipe == Pipe::S || followsPoll) {
    for (std::vector<Wait>& waits : since_) waits.clear();
    ofAllPipes_ = wait;
    if (pipe == Pipe::S) return;
    --ofAllPipes_.phase;
  }
  since_[static_cast<size_t>(pipe)].push_back(wait);
  latestOfOnePipe_ = phase;
}

const PipeWaits::Wait& PipeWaits::lastBefore(Pipe pipe) const {
  const Wait* last = &ofAllPipes_;
  for (size_t index = 0; index < since_.size(); ++index) {
    const std::vector<Wait>& waits = since_[index];
    const auto other = static_cast<Pipe>(index);
    const auto end = other == pipe ? waits.end()
                                   : std::ranges::upper_bound(
                                         waits, clocks_.completeFor(pipe)[other], {}, &Wait::epoch);
    if (end != waits.begin() && end[-1].phase > last->phase) last = &end[-1];
  }
  return *last;
}

}  // namespace foothill::checker
