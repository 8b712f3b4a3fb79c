#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>

#include "foothill/launcher/executor.h"

namespace foothill::launcher {

/// What the threads of one launch share: the next block, whether to stop, and who is stuck.
class Progress {
 public:
  Progress(uint32_t blocks, uint32_t workers) : blocks_(blocks), workers_(workers) {}

  std::optional<uint32_t> claimBlock() {
    if (isStopped()) return std::nullopt;
    const uint32_t block = nextBlock_.fetch_add(1, std::memory_order_relaxed);
    return block < blocks_ ? std::optional(block) : std::nullopt;
  }

  /// Counts the changes that a waiting core could be waiting for.
  uint64_t changes() const { return changes_; }
  void notify();
  /// For a worker whose cores all wait. Returns after a change since `seen`, a stop, or `longest`.
  void sleep(uint64_t seen, std::chrono::milliseconds longest);
  /// For a worker that has a core which polls. From then on all work counts as a change.
  void notePolling() { anyPolling_.store(true, std::memory_order_relaxed); }
  void noteWork() {
    if (anyPolling_.load(std::memory_order_relaxed)) notify();
  }
  /// For a worker that has polled for too long. It counts as asleep until a change since `seen`.
  void countAsStuck(uint64_t seen);
  /// The worker has no cores left, and will start none.
  void leave();
  /// How many have not left.
  uint32_t workers() const { return workers_; }

  /// The fault of the lowest core is kept, so that the result does not depend on timing.
  void stop(uint32_t core, Fault fault);
  /// The same for no fault of a core's.
  void stop();
  bool isStopped() const { return stopped_.load(std::memory_order_relaxed); }

  /// These two are for after every worker has left.
  bool isDeadlocked() const { return deadlocked_; }
  const std::optional<Fault>& fault() const { return fault_; }

 private:
  void stopIfAllSleep();

  const uint32_t blocks_;
  std::atomic<uint32_t> nextBlock_ = 0;
  std::atomic<uint64_t> changes_ = 0;
  std::atomic<bool> stopped_ = false;
  std::atomic<bool> anyPolling_ = false;

  std::mutex mutex_;
  std::condition_variable wake_;
  std::atomic<uint32_t> workers_;
  uint32_t sleepers_ = 0;
  bool deadlocked_ = false;
  uint32_t faultyCore_ = UINT32_MAX;
  std::optional<Fault> fault_;
};

}  // namespace foothill::launcher
