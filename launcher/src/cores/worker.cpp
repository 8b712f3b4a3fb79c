#include "cores/worker.h"

#include <algorithm>
#include <cfenv>
#include <mutex>
#include <new>
#include <thread>
#include <utility>

#include "foothill/base/fork.h"
#include "foothill/device/debugger.h"
#include "foothill/device/settings.h"
#include "watchdog/signal_handlers.h"

namespace foothill::launcher {
namespace {

constexpr std::chrono::seconds kLongestTurn{1};
constexpr size_t kMostStoredRunners = 512;

/// Runners outlive launches, because fresh pages cost more than a small kernel does.
class RunnerStore {
 public:
  static RunnerStore& instance() {
    static auto* store = new RunnerStore;
    return *store;
  }

  std::unique_ptr<CoreRunner> take(const catalog::Family& family) {
    const std::lock_guard lock(mutex_);
    while (!runners_.empty()) {
      std::unique_ptr<CoreRunner> runner = std::move(runners_.back());
      runners_.pop_back();
      if (&runner->family() == &family) return runner;
    }
    return std::make_unique<CoreRunner>(family);
  }

  void giveBack(std::vector<std::unique_ptr<CoreRunner>>& runners) {
    const std::lock_guard lock(mutex_);
    for (auto& runner : runners) {
      if (runners_.size() < kMostStoredRunners) runners_.push_back(std::move(runner));
    }
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<CoreRunner>> runners_;
};

/// A host built with -ffast-math flushes subnormal numbers, and a device does not.
class DefaultFloatingPoint {
 public:
  DefaultFloatingPoint() {
    fegetmode(&saved_);
    fesetmode(FE_DFL_MODE);
  }
  ~DefaultFloatingPoint() { fesetmode(&saved_); }
  DefaultFloatingPoint(const DefaultFloatingPoint&) = delete;
  DefaultFloatingPoint& operator=(const DefaultFloatingPoint&) = delete;

 private:
  femode_t saved_{};
};

}  // namespace

Worker::~Worker() {
  for (LiveCore& core : live_) {
    core.runner->retire();
    spare_.push_back(std::move(core.runner));
  }
  RunnerStore::instance().giveBack(spare_);
}

std::vector<CoreStatus> Worker::run() {
  try {
    const DefaultFloatingPoint floatingPoint;
    catchKernelSignals(interrupter_.sendsSignals());
    runBlocks();
  } catch (const std::bad_alloc&) {
    const std::string message = "the host has no memory left for the kernel's cores";
    launch_.report(launch_.info().core(0),
                   {device::Kind::BadParameter, job_.config.site, message, {}, true});
    progress_.stop(0, {device::Kind::BadParameter, false, message});
  }
  if (gaveStatus_) watchdog_.remove(this);
  progress_.leave();
  return coreStatuses();
}

void Worker::runBlocks() {
  do {
    const uint64_t seen = progress_.changes();
    if (liveBlocks() < mostLiveBlocks_) startBlock();
    if (live_.empty()) return;
    lastRound_ = giveTurns();
    switch (lastRound_) {
      case Turn::Waited: sleepUntilChange(seen); break;
      case Turn::Polled: notePollingRound(seen); break;
      case Turn::Worked: progress_.noteWork(); break;
    }
  } while (!progress_.isStopped());
}

void Worker::sleepUntilChange(uint64_t seen) {
  const base::ForkAllowed forkAllowed;
  progress_.sleep(seen, kStatusPeriod);
}

void Worker::startBlock() {
  const std::optional<uint32_t> block = progress_.claimBlock();
  if (!block) return;
  const device::LaunchInfo& info = launch_.info();
  const uint32_t cores = info.coresPerBlock();
  for (uint32_t place = 0; place < cores; ++place) {
    if (spare_.empty()) spare_.push_back(RunnerStore::instance().take(info.chip.family));
    live_.push_back({*block, std::move(spare_.back())});
    spare_.pop_back();
    live_.back().runner->start(job_, launch_, progress_, interrupter_, (*block * cores) + place);
  }
}

/// After FOOTHILL_WATCHDOG seconds of such rounds with no change, the worker counts as stuck. That
/// is CPU time, which does not advance while the process is stopped.
void Worker::notePollingRound(uint64_t seen) {
  progress_.notePolling();
  std::this_thread::yield();
  const std::chrono::milliseconds limit(device::settings().watchdogMilliseconds);
  const std::chrono::nanoseconds now = interrupter_.cpuTime();
  if (!stall_ || stall_->changes != seen) stall_ = {seen, now};
  if (limit.count() == 0 || now - stall_->began < limit) return;
  // Whoever debugs a kernel wants to look at a hang, and may be holding up other threads.
  if (!std::exchange(stall_->countedAsStuck, true) && !device::isDebugged())
    progress_.countAsStuck(seen);
}

/// Returns the most that any core did.
Turn Worker::giveTurns() {
  Turn most = Turn::Waited;
  for (LiveCore& core : live_) {
    most = std::max(most, giveTurn(*core.runner));
    if (core.runner->wasInterrupted()) interrupter_.shortenTurns();
    const bool wasCutShort = core.runner->wasInterrupted() || core.runner->isPaused();
    if (wasCutShort && progress_.isStopped()) break;  // the others may be as endless
    if (!core.runner->hasEnded()) continue;
    busySince_.reset();
    core.runner->retire();
    spare_.push_back(std::move(core.runner));
  }
  std::erase_if(live_, [](const LiveCore& core) { return core.runner == nullptr; });
  return most;
}

/// A pause does not end a turn of ordinary length, so the order of cores does not depend on time.
Turn Worker::giveTurn(CoreRunner& runner) {
  interrupter_.noteNewTurn();
  std::optional<std::chrono::nanoseconds> firstPause;
  for (;;) {
    const Turn turn = runner.takeTurn();
    if (interrupter_.isStatusDue()) giveStatus();
    base::pauseForFork();
    if (!runner.isPaused() || watchdog_.hasStoppedLaunch()) return turn;
    const std::chrono::nanoseconds now = interrupter_.cpuTime();
    if (!firstPause) firstPause = now;
    if (now - *firstPause >= kLongestTurn) return turn;
  }
}

void Worker::giveStatus() {
  interrupter_.noteStatusGiven();
  gaveStatus_ = true;
  const std::chrono::nanoseconds now = interrupter_.cpuTime();
  if (!busySince_) busySince_ = now;
  std::vector<CoreStatus> cores = coreStatuses();
  const KernelClock::Activity activity = takeActivity(cores);
  watchdog_.update(this,
                   {std::move(cores), now - *busySince_, lastRound_ == Turn::Polled, activity});
}

KernelClock::Activity Worker::takeActivity(const std::vector<CoreStatus>& cores) {
  using enum KernelClock::Activity;
  bool usedPipes = false;
  for (const LiveCore& core : live_) {
    if (core.runner != nullptr && core.runner->takeUsedPipes()) usedPipes = true;
  }
  const bool anyRuns = std::ranges::count(cores, CoreStatus::State::Runs, &CoreStatus::state) != 0;
  if (lastRound_ != Turn::Worked && !anyRuns) return PollsOrWaits;
  return usedPipes ? PipeWork : ScalarWork;
}

std::vector<CoreStatus> Worker::coreStatuses() const {
  std::vector<CoreStatus> all;
  for (const LiveCore& core : live_) {
    if (core.runner == nullptr) continue;
    if (auto one = core.runner->status()) all.push_back(std::move(*one));
  }
  return all;
}

uint32_t Worker::liveBlocks() const {
  uint32_t blocks = 0;
  for (size_t index = 0; index < live_.size(); ++index) {
    if (index == 0 || live_[index].block != live_[index - 1].block) ++blocks;
  }
  return blocks;
}

}  // namespace foothill::launcher
