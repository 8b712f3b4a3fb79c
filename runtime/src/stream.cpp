#include "stream.h"

#include <algorithm>
#include <vector>

namespace foothill::runtime {

Deadline deadlineIn(int32_t milliseconds) {
  if (milliseconds == -1) return std::nullopt;
  if (milliseconds <= 0) {
    reject(ACL_ERROR_RT_PARAM_INVALID, "timeout {} is neither -1 nor positive", milliseconds);
  }
  return Clock::now() + std::chrono::milliseconds(milliseconds);
}

void Stream::fail(TaskNumber task, const Error& error) {
  stopped = stopped || stopOnFailure;
  if (failure) return;
  failure = error;
  failedTask = task;
}

void Stream::throwFailure() {
  if (!failure) return;
  const Error error = *failure;
  closed = stopped;
  if (!stopped) failure.reset();
  throw Error(error);
}

void Stream::dependOn(const Point& other) {
  const TaskNumber waiter = ended + 1;
  order->follow(waiter, other.stream->order, other.task);
  if (other.wasAwaited()) return;
  if (waiter <= awaited) {
    noteAwaited(other);
  } else {
    dependencies.push_back({waiter, other.stream, other.task});
  }
}

void noteAwaited(const Point& point) {
  std::vector<Point> pending;
  for (Point next = point;; pending.pop_back()) {
    Stream& stream = *next.stream;
    if (next.task > stream.awaited) stream.order->noteAwaited(next.task);
    stream.awaited = std::max(stream.awaited, next.task);
    auto& dependencies = stream.dependencies;
    for (; !dependencies.empty() && dependencies.front().waiter <= stream.awaited;
         dependencies.pop_front()) {
      if (auto other = dependencies.front().stream.lock()) {
        pending.push_back({std::move(other), dependencies.front().task});
      }
    }
    if (pending.empty()) return;
    next = std::move(pending.back());
  }
}

}  // namespace foothill::runtime
