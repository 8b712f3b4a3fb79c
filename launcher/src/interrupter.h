#pragma once

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdint>

namespace foothill::launcher {

/// Debuggers pass it on in silence, and by default it does nothing.
inline constexpr int kInterruptSignal = SIGURG;

/// While it lives, this thread gets `kInterruptSignal` now and then during a long turn. A core
/// that spins on a raw pointer never calls the library, so nothing else could take its thread.
class Interrupter {
 public:
  Interrupter();
  ~Interrupter();
  Interrupter(const Interrupter&) = delete;
  Interrupter& operator=(const Interrupter&) = delete;

  void noteNewTurn() {
    turn_.store(turn_.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  }
  /// A core was found spinning, so turns are kept short from now on.
  void hurry() { hurried_.store(true, std::memory_order_relaxed); }

  /// The CPU time that the thread has used.
  std::chrono::nanoseconds cpuTime() const;

 private:
  friend class Ticker;

  pthread_t thread_ = pthread_self();
  pid_t threadId_ = gettid();
  clockid_t clock_{};
  std::atomic<uint64_t> turn_ = 1;
  std::atomic<bool> hurried_ = false;

  // What the ticker saw last.
  uint64_t seenTurn_ = 0;
  std::chrono::nanoseconds seenCpuTime_{};
  uint64_t seenStops_ = 0;
};

}  // namespace foothill::launcher
