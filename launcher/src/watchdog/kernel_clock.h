#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>

namespace foothill::launcher {

/// The time that a device would have spent on a launch, at the least. A device runs blocks side by
/// side, so that is the time of the longest block, and any time in which all cores stood still.
class KernelClock {
 public:
  using Duration = std::chrono::nanoseconds;
  using Clock = std::chrono::steady_clock;

  /// What a worker's cores have done since its last sample.
  enum class Activity : uint8_t { PollsOrWaits, ScalarWork, PipeWork };

  struct Sample {
    Activity activity;
    Duration sinceCoreEnded;  ///< in the worker's CPU time
    uint32_t workers;         ///< that have not left the launch
    uint64_t changes;         ///< of `Progress`
    Clock::time_point at;
  };

  /// Once each worker has given a sample, returns the time that has passed since the last result.
  std::optional<Duration> add(const void* worker, const Sample& sample);
  void remove(const void* worker) { workers_.erase(worker); }

  Duration total() const { return longestBlock_ + stoodStill_; }

 private:
  struct WorkerTime {
    Duration sinceCoreEnded{};
    Duration block{};        ///< on a device
    bool hasSample = false;  ///< in this round, as is the next
    bool worked = false;
  };

  void endRound(const Sample& last);

  std::map<const void*, WorkerTime> workers_;
  std::optional<Sample> endOfLastRound_;
  Duration longestBlock_{};
  Duration stoodStill_{};
};

}  // namespace foothill::launcher
