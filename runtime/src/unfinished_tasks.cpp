#include "unfinished_tasks.h"

#include <pthread.h>

#include <algorithm>
#include <cstdio>
#include <list>
#include <memory>
#include <unordered_set>
#include <utility>

#include "registry.h"
#include "scheduler.h"

namespace foothill::runtime {
namespace {

using namespace std::chrono_literals;
using StreamPointer = std::shared_ptr<Stream>;

/// How long no task may end before a reset gives up on streams that wait.
constexpr auto kStallTime = 1s;
constexpr auto kLongestKernelAtExit = 30s;

/// The parent runs them. Run here too, they would print and call the host a second time.
void dropParentsTasks(Stream& stream) {
  // Destroying them could unmap memory and unload libraries, inside a fork handler.
  static auto* dropped = new std::list<std::deque<Task>>;
  stream.fail(stream.ended + 1,
              {ACL_ERROR_RT_STREAM_ABORT,
               fmt::format("stream {} had unfinished tasks when this process was forked, and only "
                           "the parent runs those; synchronise before the fork",
                           stream.id)});
  stream.dropThrough = stream.awaited = stream.queued;
  stream.order->noteAwaited(stream.queued);
  if (&stream == streamOfThisTask()) return;  // this thread forked in its first task, and ends it
  dropped->emplace_back().swap(stream.tasks);
  stream.ended = stream.queued;
  stream.phase = Stream::Phase::Idle;
  stream.waitEnd.reset();
  stream.inCallback = false;
}

void forgetParentsThreads(Stream& stream) {
  // Destroying or notifying the old one could wait for a thread that is gone.
  std::construct_at(&stream.progress);
  for (std::optional<uint64_t>* subscriber : {&stream.reportThread, &stream.hostFuncThread}) {
    if (*subscriber != pthread_self()) subscriber->reset();
  }
}

const base::AfterFork kResetStreams([] {
  if (base::isDamagedByFork()) return;
  for (const auto& [handle, stream] : registry().streams.all()) forgetParentsThreads(*stream);
  for (const StreamPointer& stream : busyStreams()) {
    forgetParentsThreads(*stream);
    dropParentsTasks(*stream);
  }
  restartScheduler();
});

}  // namespace

void finishOrDropTasks(Lock& lock, const std::function<bool(const Stream&)>& chosen) {
  std::vector<Point> ends;
  for (const StreamPointer& stream : busyStreams()) {
    if (chosen(*stream)) ends.push_back(lastTaskOf(stream));
  }
  for (const Point& end : ends) {
    uint64_t seen = tasksEnded();
    while (!waitUntilEnded(lock, end, Clock::now() + kStallTime)) {
      if (std::exchange(seen, tasksEnded()) != tasksEnded() || isAnyThreadWorking()) continue;
      for (const Point& stalled : ends) stalled.stream->dropThrough = stalled.task;
      wakeAll();
    }
  }
}

void finishTasksAtExit() {
  // A task that calls `exit` never ends.
  if (base::isDamagedByFork() || isInsideTask()) return;
  Lock lock;
  skipHostCalls();
  std::unordered_set<StreamPointer> stuck;
  for (;;) {
    const auto found = std::ranges::find_if(busyStreams(), [&](const StreamPointer& stream) {
      return stream->isWorking() && !stuck.contains(stream);
    });
    if (found == busyStreams().end()) return;
    const Point next{*found, (*found)->ended + 1};
    const bool isKernel = next.stream->tasks.front().kind == Task::Kind::Device;
    const auto timeout = isKernel ? kLongestKernelAtExit : kStallTime;
    const uint64_t endedBefore = tasksEnded();
    if (waitUntilEnded(lock, next, Clock::now() + timeout)) continue;
    fmt::print(stderr, "foothill: exiting while a task of stream {} has not ended after {} s\n",
               next.stream->id, timeout.count());
    // The other streams had the same time to end a task.
    if (isKernel && tasksEnded() == endedBefore) return;
    stuck.insert(next.stream);
  }
}

}  // namespace foothill::runtime
