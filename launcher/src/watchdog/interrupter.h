#pragma once

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <optional>

#include "foothill/base/fork.h"

namespace foothill::launcher {

/// Debuggers pass it on in silence, and by default it does nothing.
inline constexpr int kInterruptSignal = SIGURG;

inline constexpr std::chrono::milliseconds kStatusPeriod{200};

/// While it lives, this thread gets `kInterruptSignal` now and then during a long turn. A core
/// that spins on a raw pointer never calls the library, so nothing else could take its thread.
class Interrupter {
 public:
  Interrupter();
  ~Interrupter();
  Interrupter(const Interrupter&) = delete;
  Interrupter& operator=(const Interrupter&) = delete;

  /// False with FOOTHILL_SIGNALS=off. A turn then ends only in a call of the API.
  bool sendsSignals() const { return sendsSignals_; }

  void noteNewTurn() {
    turn_.store(turn_.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  }
  /// A core was found spinning, so turns are kept short from now on.
  void shortenTurns() { shortTurns_.store(true, std::memory_order_relaxed); }

  /// Becomes true every `kStatusPeriod`.
  bool isStatusDue() const { return statusDue_.load(std::memory_order_relaxed); }
  void noteStatusGiven() { statusDue_.store(false, std::memory_order_relaxed); }
  bool isPauseWanted() const { return isStatusDue() || base::isForkWaiting(); }

  /// The CPU time that the thread has used.
  std::chrono::nanoseconds cpuTime() const;

 private:
  friend class Ticker;

  const bool sendsSignals_;
  pthread_t thread_ = pthread_self();
  pid_t threadId_ = base::thisThreadId();
  clockid_t clock_{};
  std::atomic<uint64_t> turn_ = 1;
  std::atomic<bool> shortTurns_ = false;
  std::atomic<bool> statusDue_ = false;

  // What the ticker saw last.
  uint64_t seenTurn_ = 0;
  std::chrono::nanoseconds seenCpuTime_{};
  uint64_t seenStops_ = 0;
  std::optional<std::chrono::steady_clock::time_point> nextStatus_;
  bool statusLate_ = false;
  bool needsRetries_ = false;
  uint32_t lateTicks_ = 0;  ///< of this turn, in which its status was late
};

}  // namespace foothill::launcher
