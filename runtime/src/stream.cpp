#include "stream.h"

#include <algorithm>
#include <vector>

#include "registry.h"

namespace foothill::runtime {
namespace {

/// One stream's mode holds for its whole context.
bool contextStopsOnFailure(aclrtContext context) {
  return std::ranges::any_of(registry().streams.all(), [&](const auto& entry) {
    return entry.second->context == context && entry.second->stopOnFailure;
  });
}

}  // namespace

void Stream::fail(TaskNumber task, const Error& error) {
  const bool taskFailed = error.code != ACL_ERROR_RT_STREAM_ABORT;
  stopped = stopped || stopOnFailure || (taskFailed && contextStopsOnFailure(context));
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
