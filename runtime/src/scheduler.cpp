#include "scheduler.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <memory>
#include <thread>
#include <unordered_map>
#include <utility>
#include <vector>

#include "foothill/device/core.h"
#include "foothill/device/settings.h"
#include "task_threads.h"
#include "unfinished_tasks.h"

namespace foothill::runtime {
namespace {

using namespace std::chrono_literals;
using Phase = Stream::Phase;
using StreamPointer = std::shared_ptr<Stream>;

constexpr size_t kMostQueuedTasks = 65536;
constexpr auto kPollInterval = 500us;

thread_local Stream* runningStream = nullptr;
thread_local TaskNumber lastQueuedTask = 0;
double estimateOfHost = 0;

bool needsPolling(const StreamPointer& stream) {
  const Task& task = stream->tasks.front();
  return task.kind == Task::Kind::MemoryWait || stream->waitEnd.has_value();
}

/// What a blocked stream is listed under. Those that are polled must all be in one list.
const void* topicOf(const Stream& stream) {
  const Task& task = stream.tasks.front();
  return task.timeout == 0s ? task.topic : nullptr;
}

/// Running a kernel needs thread-local objects, and the main thread's are destroyed before the
/// static objects whose destructors may synchronise.
bool canRunKernels() {
  thread_local bool destroyed = false;
  thread_local const struct Sentinel {
    ~Sentinel() { destroyed = true; }
  } sentinel;
  return !destroyed;
}

class Scheduler final : public TaskThreads::Queue {
 public:
  static Scheduler& instance() {
    // Never destroyed: its threads outlive `main`, and users synchronise in static destructors.
    static auto* scheduler = new Scheduler;
    return *scheduler;
  }

  void start(const StreamPointer& stream) {
    busy_.insert(stream);
    advance(stream);
    dispatch();
  }

  /// For a caller that is inside `advance` already.
  void startSoon(const StreamPointer& stream) {
    if (!busy_.insert(stream).second) return;
    stream->phase = Phase::Blocked;
    blocked_[stream.get()].push_back(stream);
    signals_.push_back(stream.get());
  }

  void wake(const Stream& stream) {
    if (stream.phase == Phase::Blocked) signals_.push_back(topicOf(stream));
    dispatch();
  }

  /// Without a deadline, the waiting thread does the device's work itself, which saves two
  /// switches between threads.
  bool waitUntilEnded(Lock& lock, const Point& point, Deadline deadline) {
    Stream& stream = *point.stream;
    if (!point.hasEnded() && runningStream != nullptr &&
        (&stream == runningStream || &stream == &runningStream->forHost())) {
      reject(ACL_ERROR_RT_STREAM_NOT_COMPLETE, "a task of stream {} waits for that stream",
             stream.id);
    }
    while (!point.hasEnded()) {
      if (!deadline && stream.phase == Phase::Ready &&
          stream.tasks.front().kind == Task::Kind::Device && canRunKernels()) {
        ready_.erase(std::ranges::find(ready_, point.stream));
        threads_.noteHostTookTask();
        dispatch();
        runFirstTask(lock, point.stream);
        continue;
      }
      dispatch();
      if (point.hasEnded()) break;
      stream.wakeHostAt = std::min(stream.wakeHostAt, point.task);
      if (!deadline) {
        waitForProgress(lock, stream);
      } else if (!lock.wait(stream.progress, deadline)) {
        break;
      }
    }
    dispatch();
    return point.hasEnded();
  }

  void wakeAll() {
    for (const auto& [topic, streams] : blocked_) signals_.push_back(topic);
    dispatch();
  }

  void skipHostCalls() {
    exiting_ = true;
    wakeAll();
  }

  void restart() {
    std::erase_if(busy_, [](const StreamPointer& stream) { return stream->tasks.empty(); });
    blocked_.clear();
    signals_.clear();
    ready_.clear();
    std::erase_if(running_, [](const Stream* stream) { return stream != runningStream; });
    polling_ = false;
    // Destroying the old one would wait for threads that are gone.
    std::construct_at(&threads_, *this);
  }

  const std::unordered_set<StreamPointer>& busyStreams() const { return busy_; }
  uint64_t tasksEnded() const { return tasksEnded_; }

  std::vector<const Stream*> streamsAtWork(Moment queuedBy) const {
    const auto counts = [&](const auto& stream) {
      const Task& task = stream->tasks.front();
      return task.kind == Task::Kind::Device && task.queuedAt <= queuedBy;
    };
    std::vector<const Stream*> found;
    std::ranges::copy_if(running_, std::back_inserter(found), counts);
    if (!found.empty()) return found;
    const auto ready = std::ranges::find_if(ready_, counts);
    if (ready != ready_.end()) found.push_back(ready->get());
    return found;
  }

  bool hasReadyTask() const override { return !ready_.empty(); }

  void runReadyTask(Lock& lock) override {
    const StreamPointer stream = std::move(ready_.front());
    ready_.pop_front();
    dispatch();
    runFirstTask(lock, stream);
  }

 private:
  Scheduler() { std::atexit(finishTasksAtExit); }

  /// Another thread of the host may yet release the stream, so a stall only draws a notice.
  void waitForProgress(Lock& lock, Stream& stream) {
    const std::chrono::milliseconds timeout(device::settings().watchdogMilliseconds);
    const uint64_t endedBefore = tasksEnded_;
    const bool mayReport = timeout != 0s && stallReportedAt_ != endedBefore;
    const Deadline reportAt = mayReport ? Deadline(Clock::now() + timeout) : std::nullopt;
    if (lock.wait(stream.progress, reportAt)) return;
    if (tasksEnded_ != endedBefore || isAnyThreadWorking()) return;
    if (endStalledModels()) return;
    if (std::exchange(stallReportedAt_, endedBefore) == endedBefore) return;
    fmt::print(stderr,
               "foothill: the host has waited {:g} s for stream {} while nothing ran, and goes on "
               "(FOOTHILL_WATCHDOG)\nfoothill: note: that stream waits for {}\n",
               std::chrono::duration<double>(timeout).count(), stream.id,
               causeOfWait(stream.tasks.front()));
  }

  bool endStalledModels() {
    const auto givesUp = [](const StreamPointer& stream) {
      return stream->source && stream->source->giveUp(*stream);
    };
    if (std::ranges::none_of(busy_, givesUp)) return false;
    wakeAll();
    return true;
  }

  static bool hasTask(Stream& stream) {
    if (stream.tasks.empty() && stream.source) std::shared_ptr(stream.source)->refill(stream);
    return !stream.tasks.empty();
  }

  bool skipsFirstTask(const Stream& stream) const {
    if (stream.ended < stream.dropThrough) return true;
    switch (stream.tasks.front().kind) {
      // What a host call refers to may be gone by now.
      case Task::Kind::HostCall: return stream.destroyedByForce || exiting_;
      case Task::Kind::Signal: return false;
      default: return stream.stopped;
    }
  }

  void endFirstTask(Stream& stream) {
    const Task& task = stream.tasks.front();
    if (task.kind == Task::Kind::Signal) {
      signals_.insert(signals_.end(), {task.topic, nullptr});
      stream.order->noteSignal(stream.ended + 1);
    }
    // The host may have held the stream up until now.
    if (task.kind == Task::Kind::HostCall || task.kind == Task::Kind::MemoryWait) {
      stream.order->followHost(nextMoment());
    }
    stream.tasks.pop_front();
    stream.waitEnd.reset();
    ++tasksEnded_;
    if (++stream.ended < stream.wakeHostAt) return;
    stream.wakeHostAt = UINT64_MAX;
    stream.progress.notify_all();
  }

  /// For a first task whose wait is not over: whether it ends all the same.
  static bool endsWaitEarly(Stream& stream) {
    const std::chrono::seconds timeout = stream.tasks.front().timeout;
    if (stream.destroyedByForce) {
      stream.dropThrough = stream.queued;
      return true;
    }
    if (timeout == 0s) return false;
    if (!stream.waitEnd) stream.waitEnd.emplace(timeout);
    if (!stream.waitEnd->hasRunOut()) return false;
    stream.fail(stream.ended + 1,
                {ACL_ERROR_RT_WAIT_TIMEOUT, fmt::format("a wait of stream {} ran out after {} s",
                                                        stream.id, timeout.count())});
    return true;
  }

  /// Takes a stream that is in no list as far as it goes without a thread, and lists it.
  void advance(const StreamPointer& stream) {
    for (; hasTask(*stream); endFirstTask(*stream)) {
      if (skipsFirstTask(*stream)) continue;
      const Task& task = stream->tasks.front();
      stream->order->followHost(task.queuedAt);
      stream->time.waitUntil(task.earliestStart);
      if (task.step && !task.step(*stream)) {
        if (endsWaitEarly(*stream)) continue;
        stream->phase = Phase::Blocked;
        blocked_[topicOf(*stream)].push_back(stream);
        if (!polling_ && needsPolling(stream)) polling_ = startThread([this] { poll(); });
        return;
      }
      if (task.run) {
        stream->phase = Phase::Ready;
        ready_.push_back(stream);
        return;
      }
    }
    stream->phase = Phase::Idle;
    busy_.erase(stream);
  }

  void wakeSignalledStreams() {
    for (; !signals_.empty(); signals_.pop_front()) {
      const auto waiting = blocked_.extract(signals_.front());
      if (waiting.empty()) continue;
      for (const StreamPointer& stream : waiting.mapped()) advance(stream);
    }
  }

  /// Wakes one thread, which wakes the next if more streams are ready.
  void dispatch() {
    wakeSignalledStreams();
    if (!ready_.empty()) threads_.wakeOne();
  }

  void runFirstTask(Lock& lock, const StreamPointer& stream) {
    stream->phase = Phase::Running;
    running_.push_back(stream.get());
    const Point self{stream, stream->ended + 1};
    try {
      if (!skipsFirstTask(*stream)) {
        const Task& task = stream->tasks.front();
        const Unlocked unlocked(lock);
        const InsideTask inside(*stream);
        task.run(self);
      }
    } catch (const Error& error) {
      stream->fail(self.task, error);
    } catch (const std::exception& error) {
      stream->fail(self.task, {ACL_ERROR_RT_INTERNAL_ERROR, error.what()});
    }
    std::erase(running_, stream.get());
    endFirstTask(*stream);
    advance(stream);
    wakeSignalledStreams();
  }

  void poll() {
    Lock lock;
    while (blocked_.contains(nullptr) && std::ranges::any_of(blocked_[nullptr], needsPolling)) {
      {
        const Unlocked unlocked(lock);
        std::this_thread::sleep_for(kPollInterval);
      }
      signals_.push_back(nullptr);
      dispatch();
    }
    polling_ = false;
  }

  std::unordered_set<StreamPointer> busy_;  ///< the streams that have tasks
  std::unordered_map<const void*, std::vector<StreamPointer>> blocked_;  ///< by topic
  std::deque<const void*> signals_;  ///< topics whose streams are to look again
  std::deque<StreamPointer> ready_;
  std::vector<const Stream*> running_;
  uint64_t tasksEnded_ = 0;
  std::optional<uint64_t> stallReportedAt_;  ///< a value of `tasksEnded_`
  bool polling_ = false;
  bool exiting_ = false;
  TaskThreads threads_{*this};
};

}  // namespace

Point enqueue(Lock& lock, const std::shared_ptr<Stream>& stream, Task task) {
  Scheduler& scheduler = Scheduler::instance();
  while (stream->tasks.size() >= kMostQueuedTasks) {
    scheduler.waitUntilEnded(lock, {stream, stream->queued - kMostQueuedTasks / 2}, std::nullopt);
  }
  if (stream->closed) {
    reject(stream->failure->code, "stream {} has stopped: {}", stream->id, stream->failure->what());
  }
  task.queuedAt = nextMoment();
  task.earliestStart = estimateOfHost;
  stream->tasks.push_back(std::move(task));
  lastQueuedTask = ++stream->queued;
  if (stream->phase == Phase::Idle) scheduler.start(stream);
  return lastTaskOf(stream);
}

void append(const std::shared_ptr<Stream>& stream, Task task) {
  stream->tasks.push_back(std::move(task));
  ++stream->queued;
  Scheduler::instance().startSoon(stream);
}

const char* causeOfWait(const Task& task) {
  switch (task.kind) {
    case Task::Kind::HostCall: return "a thread to run its callback in aclrtProcessReport";
    case Task::Kind::MemoryWait: return "a value in memory to change";
    case Task::Kind::Signal: return "a model to end";
    default: return "an event or a notify to be recorded";
  }
}

TaskNumber lastTaskOfThisThread() { return lastQueuedTask; }

bool waitUntilEnded(Lock& lock, const Point& point, Deadline deadline) {
  return Scheduler::instance().waitUntilEnded(lock, point, deadline);
}

void await(Lock& lock, const Point& point) {
  waitUntilEnded(lock, point, std::nullopt);
  noteAwaited(point);
  if (point.task == point.stream->queued) noteHostWaitedUntil(point.stream->time.estimate);
}

bool await(Lock& lock, const Point& point, std::optional<Timeout>& timeout) {
  while (timeout && !waitUntilEnded(lock, point, timeout->nextLook())) {
    if (timeout->hasRunOut()) return false;
  }
  await(lock, point);
  return true;
}

void noteHostWaitedUntil(double microseconds) {
  estimateOfHost = std::max(estimateOfHost, microseconds);
}

void waitUntilIdle(Lock& lock) {
  for (;;) {
    const auto found = std::ranges::find_if(busyStreams(), &Stream::isWorking);
    if (found == busyStreams().end()) return;
    waitUntilEnded(lock, {*found, (*found)->ended + 1}, std::nullopt);
  }
}

void dropTasks(const std::shared_ptr<Stream>& stream) {
  stream->dropThrough = stream->queued;
  noteAwaited(lastTaskOf(stream));
  wake(*stream);
}

void wake(const Stream& stream) { Scheduler::instance().wake(stream); }

void wakeAll() { Scheduler::instance().wakeAll(); }

void skipHostCalls() { Scheduler::instance().skipHostCalls(); }

void restartScheduler() { Scheduler::instance().restart(); }

const std::unordered_set<StreamPointer>& busyStreams() {
  return Scheduler::instance().busyStreams();
}

std::vector<const Stream*> streamsAtWork(Moment queuedBy) {
  return Scheduler::instance().streamsAtWork(queuedBy);
}

uint64_t tasksEnded() { return Scheduler::instance().tasksEnded(); }

bool isAnyThreadWorking() {
  return std::ranges::any_of(busyStreams(), [](const StreamPointer& stream) {
    return stream->isWorking() || stream->inCallback;
  });
}

bool isDeviceWorking(int32_t device) {
  return std::ranges::any_of(busyStreams(), [&](const StreamPointer& stream) {
    return stream->device == device && stream->isWorking();
  });
}

Stream* streamOfThisTask() { return runningStream; }

TaskTime& timeOfCurrentTask() { return runningStream->time; }

bool isInsideTask() {
  const device::Core* core = device::Core::currentOrNull();
  return runningStream != nullptr ||
         (core != nullptr && core->info().entry == device::Entry::Stream);
}

InsideTask::InsideTask(Stream& stream) : outer_(std::exchange(runningStream, &stream)) {}

InsideTask::~InsideTask() { runningStream = outer_; }

}  // namespace foothill::runtime
