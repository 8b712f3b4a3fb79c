#pragma once

#include <atomic>
#include <chrono>
#include <map>
#include <mutex>
#include <optional>

#include "progress.h"
#include "stop_signals.h"
#include "whereabouts.h"

namespace foothill::launcher {

/// Watches a launch that may never end. Nothing can tell that from long work, so it first only says
/// where the cores are. It stops the launch at a limit of time or memory, or when the user asks.
class Watchdog {
 public:
  /// What each worker tells it, a few times a second.
  struct Status {
    std::vector<Whereabouts> cores;
    std::chrono::nanoseconds sinceCoreEnded{};  ///< in the worker's CPU time
    bool onlyPolls = false;                     ///< and so is about to report a deadlock
  };

  Watchdog(const device::LaunchInfo& launch, Progress& progress);

  void hear(const void* worker, Status status);

  bool hasStoppedLaunch() const { return hasVerdict_; }
  /// Why it did, with no place yet.
  const device::Finding& verdict() const { return verdict_; }

 private:
  bool heapIsFull();
  void stop(std::string reason, std::string advice);
  void tell(std::string_view news) const;

  const device::LaunchInfo& launch_;
  Progress& progress_;

  std::mutex mutex_;
  std::map<const void*, std::vector<Whereabouts>> cores_;  ///< by worker
  std::optional<StopSignals> signals_;  ///< from the first status on, so short launches pay nothing
  std::optional<size_t> heapBefore_;
  bool toldOfDelay_ = false;
  bool toldOfSignal_ = false;
  device::Finding verdict_{};
  std::atomic<bool> hasVerdict_ = false;
};

}  // namespace foothill::launcher
