// Runs the tasks of all streams. A stream that waits holds no thread, and no thread spins.
// The caller of each function holds the `Lock`; those that take it may let go of it meanwhile.
#pragma once

#include <unordered_set>
#include <vector>

#include "stream.h"

namespace foothill::runtime {

/// Appends a task, after waiting for room if the stream's queue is full.
Point enqueue(Lock& lock, const std::shared_ptr<Stream>& stream, Task task);

/// For a `step` or a `TaskSource`: appends a task whose `queuedAt` is set, and never waits.
void append(const std::shared_ptr<Stream>& stream, Task task);

/// What a task that has not ended waits for.
const char* causeOfWait(const Task& task);

/// The number in its stream of the last task that this thread queued, or 0.
TaskNumber lastTaskOfThisThread();

/// Waits for `point` to end. False if the deadline came first.
bool waitUntilEnded(Lock& lock, const Point& point, Deadline deadline);

/// Waits for `point` to end, and notes that the host has waited.
void await(Lock& lock, const Point& point);
/// The same, or false if there is a timeout and it runs out first.
bool await(Lock& lock, const Point& point, std::optional<Timeout>& timeout);

/// What the host queues from now on starts after that time; see `TaskTime::estimate`.
void noteHostWaitedUntil(double microseconds);

/// Waits until no stream has a task that can run. That does not count as a wait of the program's.
void waitUntilIdle(Lock& lock);

/// Drops the tasks that have not started.
void dropTasks(const std::shared_ptr<Stream>& stream);

/// Lets a stream that waits look again at what it waits for.
void wake(const Stream& stream);
void wakeAll();

/// For the end of the process: from now on, the user's functions are dropped and not called.
void skipHostCalls();

/// For a forked child, once each busy stream has been emptied: forgets the parent's threads.
void restartScheduler();

/// The streams that have tasks.
const std::unordered_set<std::shared_ptr<Stream>>& busyStreams();
/// The streams that run a kernel or a copy which was queued by that moment. If there is none, one
/// that waits for a thread to do so.
std::vector<const Stream*> streamsAtWork(Moment queuedBy);
/// Of all streams together.
uint64_t tasksEnded();
bool isAnyThreadWorking();
bool isDeviceWorking(int32_t device);

// These two need no lock.
/// Whose task this thread is running, or null.
Stream* streamOfThisTask();
/// Also true on a thread that helps to run a kernel.
bool isInsideTask();

/// While it lives, this thread does a task of `stream`, and so must not wait for that stream.
class InsideTask {
 public:
  explicit InsideTask(Stream& stream);
  ~InsideTask();
  InsideTask(const InsideTask&) = delete;
  InsideTask& operator=(const InsideTask&) = delete;

 private:
  Stream* outer_;
};

}  // namespace foothill::runtime
