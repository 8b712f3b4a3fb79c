// Timeouts count a device's time, and not the host's. docs/runtime.md has the method.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <optional>

namespace foothill::runtime {

// How many times longer than a device the host is taken to need, for one core.
inline constexpr int kScalarSlowdown = 10;
inline constexpr int kPipeSlowdown = 100;
/// The host's time in which a block counts as taking none, since no factor suits every call.
inline constexpr std::chrono::seconds kUncountedTime{2};

/// The time that a device would have spent, at the least, on the kernels of one stream. Any thread
/// may use it.
class TaskTime {
 public:
  using Clock = std::chrono::steady_clock;

  /// Adding zero still says that the kernel is being watched.
  void add(std::chrono::nanoseconds time) {
    total_ += time.count();
    addedAt_ = Clock::now();
  }
  std::chrono::nanoseconds total() const { return std::chrono::nanoseconds(total_); }
  Clock::time_point addedAt() const { return addedAt_; }

  /// When the stream's last task ends, in microseconds of the timeline's model. Only its first task
  /// changes this, and a kernel does so only while a claim asks for estimates.
  std::atomic<double> estimate = 0;

  /// The stream goes on no earlier than `microseconds`.
  void waitUntil(double microseconds) { estimate = std::max(estimate.load(), microseconds); }

 private:
  std::atomic<int64_t> total_ = 0;
  std::atomic<Clock::time_point> addedAt_{};
};

/// That of the task which this thread is running.
TaskTime& timeOfCurrentTask();

/// What aclrtSetOpExecuteTimeOut or its kin set last.
std::optional<std::chrono::microseconds> kernelTimeout();

}  // namespace foothill::runtime
