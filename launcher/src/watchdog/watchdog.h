#pragma once

#include <atomic>
#include <chrono>
#include <map>
#include <mutex>
#include <optional>

#include "cores/progress.h"
#include "watchdog/core_status.h"
#include "watchdog/kernel_clock.h"
#include "watchdog/stop_signals.h"

namespace foothill::launcher {

/// Watches a launch that may never end. Nothing can tell that from long work, so it first only says
/// where the cores are. It stops the launch at a limit of time or memory, or when the user asks.
class Watchdog {
 public:
  /// What each worker tells it, a few times a second.
  struct Status {
    std::vector<CoreStatus> cores;
    std::chrono::nanoseconds sinceCoreEnded{};  ///< in the worker's CPU time
    bool onlyPolls = false;                     ///< and so is about to report a deadlock
    KernelClock::Activity activity = KernelClock::Activity::PipeWork;
  };

  Watchdog(const Job& job, const device::LaunchInfo& launch, Progress& progress)
      : job_(job), launch_(launch), progress_(progress) {}

  void update(const void* worker, Status status);
  /// The worker has left the launch.
  void remove(const void* worker);

  bool hasStoppedLaunch() const { return hasStoppedLaunch_; }
  /// Whether it did so for FOOTHILL_STOP_ON_CTRL_C, which is no finding.
  bool hasCancelledLaunch() const { return hasCancelledLaunch_; }
  /// Why it stopped the launch. The caller adds the source line.
  const device::Finding& finding() const { return finding_; }

 private:
  void advanceClock(const void* worker, const Status& status);
  bool heapIsFull();
  void stop(std::string reason, std::string advice);
  void printNotice(std::string_view message) const;

  const Job& job_;
  const device::LaunchInfo& launch_;
  Progress& progress_;

  std::mutex mutex_;
  std::map<const void*, std::vector<CoreStatus>> cores_;  ///< by worker
  KernelClock clock_;
  std::optional<StopSignals> signals_;  ///< from the first status on, so short launches pay nothing
  std::optional<size_t> heapBefore_;
  bool printedDelayNotice_ = false;
  bool printedSignalNotice_ = false;
  device::Finding finding_{};
  std::atomic<bool> hasStoppedLaunch_ = false;
  std::atomic<bool> hasCancelledLaunch_ = false;
};

}  // namespace foothill::launcher
