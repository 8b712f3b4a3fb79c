#include "watchdog/interrupter.h"

#include <algorithm>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "cores/fiber.h"
#include "foothill/device/debugger.h"
#include "foothill/device/settings.h"

namespace foothill::launcher {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// The one thread that looks at all workers. It sleeps while no kernel runs.
class Ticker {
 public:
  void add(Interrupter* worker) {
    const std::lock_guard lock(mutex_);
    workers_.push_back(worker);
    if (!started_) start();
    if (std::exchange(asleep_, false)) wake_.notify_one();
  }

  void remove(Interrupter* worker) {
    const std::lock_guard lock(mutex_);
    std::erase(workers_, worker);
  }

 private:
  static constexpr auto kTick = 20ms;
  static constexpr auto kShortTick = 1ms;
  static constexpr auto kRetryTick = 20us;

  void start() {
    try {
      std::thread(&Ticker::run, this).detach();
      started_ = true;
    } catch (const std::system_error&) {
      started_ = false;  // kernels run without it, and the next launch tries again
    }
  }

  [[noreturn]] void run() {
    pthread_setname_np(pthread_self(), "foothill-watch");
    std::unique_lock lock(mutex_);
    for (;;) {
      asleep_ = workers_.empty();
      wake_.wait(lock, [this] { return !asleep_; });
      const bool shortTurns =
          std::ranges::any_of(workers_, [](auto* worker) { return worker->shortTurns_.load(); });
      const Clock::time_point tick = Clock::now() + (shortTurns ? kShortTick : kTick);
      while (Clock::now() < tick && retryInterrupts()) wake_.wait_for(lock, kRetryTick);
      wake_.wait_until(lock, tick);
      for (Interrupter* worker : workers_) {
        askForStatus(*worker, tick);
        if (worker->sendsSignals_) interruptIfLong(*worker);
      }
    }
  }

  static void askForStatus(Interrupter& worker, Clock::time_point now) {
    if (!worker.isStatusDue()) worker.statusLate_ = false;
    if (worker.nextStatus_) {
      if (now < *worker.nextStatus_) return;
      worker.statusLate_ = worker.statusDue_.exchange(true);
    }
    worker.nextStatus_ = now + kStatusPeriod;
  }

  /// A core can be paused only in its own code, and one that loops over long calls is seldom there.
  /// So a worker whose status is late gets the signal again and again. Returns whether any did.
  bool retryInterrupts() const {
    bool any = false;
    for (const Interrupter* worker : workers_) {
      if (!worker->needsRetries_ || !worker->isPauseWanted()) continue;
      pthread_kill(worker->thread_, kInterruptSignal);
      any = true;
    }
    return any;
  }

  /// A core that many retries have missed is probably in one long call, which they only slow down.
  static bool isWorthRetries(uint32_t lateTicks) { return lateTicks <= 25 || lateTicks % 16 == 0; }

  /// A thread that is blocked, or stopped in a debugger, gets no signal.
  static void interruptIfLong(Interrupter& worker) {
    worker.needsRetries_ = false;
    const uint64_t turn = worker.turn_.load(std::memory_order_relaxed);
    const auto cpuTime = worker.cpuTime();
    const bool isSameTurn = std::exchange(worker.seenTurn_, turn) == turn;
    const bool isRunning = cpuTime - std::exchange(worker.seenCpuTime_, cpuTime) > 500us;
    if (!isSameTurn) worker.lateTicks_ = 0;
    if (!isSameTurn || !isRunning) return;
    // Stepping costs CPU time too, and a step would follow the signal into the scheduler.
    const uint64_t stops = device::stopsUnderDebugger(worker.threadId_);
    if (std::exchange(worker.seenStops_, stops) != stops) return;
    pthread_kill(worker.thread_, kInterruptSignal);
    const bool isUrgent =
        (worker.statusLate_ && isWorthRetries(++worker.lateTicks_)) || base::isForkWaiting();
    worker.needsRetries_ = isUrgent && stops == 0 && Fiber::canSuspendInSignalHandler();
  }

  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<Interrupter*> workers_;
  bool started_ = false;
  bool asleep_ = false;
};

namespace {

// Never destroyed, like its thread. A forked child starts afresh.
Ticker* const ticker = new Ticker;
const base::AfterFork kNewTicker([] { std::construct_at(ticker); });

}  // namespace

Interrupter::Interrupter() : sendsSignals_(device::settings().signals) {
  pthread_getcpuclockid(thread_, &clock_);
  ticker->add(this);
}

Interrupter::~Interrupter() { ticker->remove(this); }

std::chrono::nanoseconds Interrupter::cpuTime() const {
  timespec time{};
  clock_gettime(clock_, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace foothill::launcher
