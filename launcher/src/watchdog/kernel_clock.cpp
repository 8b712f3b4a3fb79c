#include "watchdog/kernel_clock.h"

#include <algorithm>
#include <utility>

#include "foothill/runtime/device_time.h"

namespace foothill::launcher {

std::optional<KernelClock::Duration> KernelClock::add(const void* worker, const Sample& sample) {
  WorkerTime& time = workers_[worker];
  if (sample.sinceCoreEnded < time.sinceCoreEnded) time.block = {};
  const Duration countedFrom = std::max<Duration>(
      std::exchange(time.sinceCoreEnded, sample.sinceCoreEnded), runtime::kUncountedTime);
  if (sample.activity != Activity::PollsOrWaits) {
    const bool isScalar = sample.activity == Activity::ScalarWork;
    time.block += std::max(sample.sinceCoreEnded - countedFrom, Duration{}) /
                  (isScalar ? runtime::kScalarSlowdown : runtime::kPipeSlowdown);
    time.worked = true;
  }
  time.hasSample = true;

  const auto hasSample = [](const auto& entry) { return entry.second.hasSample; };
  if (std::ranges::count_if(workers_, hasSample) < sample.workers) return std::nullopt;
  const Duration before = total();
  endRound(sample);
  return total() - before;
}

void KernelClock::endRound(const Sample& last) {
  // The least, since a core that counts its polls seems to work while it waits for a slow one.
  std::optional<Duration> least;
  for (auto& [worker, time] : workers_) {
    time.hasSample = false;
    if (std::exchange(time.worked, false)) least = std::min(least.value_or(time.block), time.block);
  }
  if (least) {
    longestBlock_ = std::max(longestBlock_, *least);
  } else if (endOfLastRound_ && endOfLastRound_->changes == last.changes) {
    stoodStill_ += last.at - endOfLastRound_->at;
  }
  endOfLastRound_ = last;
}

}  // namespace foothill::launcher
