#pragma once

#include <chrono>
#include <memory>
#include <vector>

#include "cores/core_runner.h"
#include "watchdog/interrupter.h"
#include "watchdog/watchdog.h"

namespace foothill::launcher {

/// One thread's part in a launch. It runs a block to its end, and starts another beside it only
/// when that block waits or yields. All cores of a block stay on one worker.
class Worker {
 public:
  Worker(const Job& job, device::Launch& launch, Progress& progress, Watchdog& watchdog,
         uint32_t mostLiveBlocks)
      : job_(job),
        launch_(launch),
        progress_(progress),
        watchdog_(watchdog),
        mostLiveBlocks_(mostLiveBlocks) {}
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  /// Returns where its cores were, if the launch stopped before they ended.
  std::vector<CoreStatus> run();

 private:
  struct LiveCore {
    uint32_t block;
    std::unique_ptr<CoreRunner> runner;
  };

  void runBlocks();
  void sleepUntilChange(uint64_t seen);
  void startBlock();
  Turn giveTurns();
  Turn giveTurn(CoreRunner& runner);
  void giveStatus();
  KernelClock::Activity takeActivity(const std::vector<CoreStatus>& cores);
  std::vector<CoreStatus> coreStatuses() const;
  void notePollingRound(uint64_t seen);
  uint32_t liveBlocks() const;

  const Job& job_;
  device::Launch& launch_;
  Progress& progress_;
  Watchdog& watchdog_;
  uint32_t mostLiveBlocks_;
  std::vector<LiveCore> live_;  ///< in block order
  std::vector<std::unique_ptr<CoreRunner>> spare_;
  Interrupter interrupter_;

  /// A time in which the cores have only polled and waited, and nothing has changed.
  struct Stall {
    uint64_t changes;
    std::chrono::nanoseconds began;
    bool countedAsStuck = false;
  };
  std::optional<Stall> stall_;
  Turn lastRound_ = Turn::Worked;
  /// The CPU time of the first status since a core last ended.
  std::optional<std::chrono::nanoseconds> busySince_;
  bool gaveStatus_ = false;
};

}  // namespace foothill::launcher
