#include "task_order.h"

#include <algorithm>
#include <map>
#include <vector>

namespace foothill::runtime {
namespace {

constexpr size_t kMostRemembered = 1024;

}  // namespace

Moment nextMoment() {
  static constinit Moment latest = 0;
  return ++latest;
}

void TaskOrder::followHost(Moment moment) { hostMoment_ = std::max(hostMoment_, moment); }

void TaskOrder::noteSignal(TaskNumber task) {
  signals_.push_back({task, hostMoment_});
  if (signals_.size() > kMostRemembered) signals_.pop_front();
}

void TaskOrder::follow(TaskNumber waiter, const std::shared_ptr<TaskOrder>& other,
                       TaskNumber task) {
  const auto signal = std::ranges::lower_bound(other->signals_, task, {}, &Mark::task);
  followHost(signal != other->signals_.end() ? signal->moment : other->hostMoment_);
  waits_.push_back({waiter, other, task, nextMoment()});
  if (waits_.size() <= kMostRemembered) return;
  waitsForgottenUntil_ = waits_.front().endedAt;
  waits_.pop_front();
}

void TaskOrder::noteAwaited(TaskNumber task) {
  hostWaits_.push_back({task, nextMoment()});
  if (hostWaits_.size() <= kMostRemembered) return;
  hostWaitsForgottenThrough_ = hostWaits_.front().task;
  hostWaits_.pop_front();
}

bool TaskOrder::wasAwaitedBefore(TaskNumber task, Moment moment) const {
  if (task <= hostWaitsForgottenThrough_) return true;
  const auto wait = std::ranges::lower_bound(hostWaits_, task, {}, &Mark::task);
  return wait != hostWaits_.end() && wait->moment < moment;
}

bool TaskOrder::follows(const TaskOrder& other, TaskNumber task, Moment endedAt) const {
  if (&other == this || other.wasAwaitedBefore(task, hostMoment_)) return true;
  // Back through the waits of each stream that is reached, up to the last of its tasks that is.
  std::map<const TaskOrder*, TaskNumber> reached{{this, UINT64_MAX}};
  std::vector<const TaskOrder*> pending{this};
  while (!pending.empty()) {
    const TaskOrder& stream = *pending.back();
    pending.pop_back();
    if (stream.waitsForgottenUntil_ > endedAt) return true;
    for (size_t index = stream.waits_.size(); index-- != 0;) {
      const Wait& wait = stream.waits_[index];
      if (wait.waiter > reached[&stream]) continue;
      const TaskOrder* next = wait.other.lock().get();
      if (next == &other && wait.task >= task) return true;
      if (wait.endedAt < endedAt) break;
      if (next == nullptr) return true;
      if (wait.task <= reached[next]) continue;
      reached[next] = wait.task;
      pending.push_back(next);
    }
  }
  return false;
}

}  // namespace foothill::runtime
