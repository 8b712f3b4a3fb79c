// Which tasks and host calls the program has ordered, whatever order they then ran in.
// The caller of each function holds the `Lock`.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>

namespace foothill::runtime {

/// Counts a stream's tasks from 1.
using TaskNumber = uint64_t;

/// Counts what happens in the runtime, from 1.
using Moment = uint64_t;
Moment nextMoment();

/// What one stream is known to come after. It forgets its older history, and then answers that
/// things were ordered.
class TaskOrder {
 public:
  /// The stream's first task, and all later ones, come after what the host did before `moment`.
  void followHost(Moment moment);
  Moment hostMoment() const { return hostMoment_; }

  /// The stream's first task is a signal, which others may follow when this stream has moved on.
  void noteSignal(TaskNumber task);

  /// Task `waiter`, which is the stream's first, has waited for `task` of `other`.
  void follow(TaskNumber waiter, const std::shared_ptr<TaskOrder>& other, TaskNumber task);

  /// The host has now waited for `task`, and for all before it.
  void noteAwaited(TaskNumber task);
  bool wasAwaitedBefore(TaskNumber task, Moment moment) const;

  /// Whether the stream's first task comes after `task` of `other`, which ended at `endedAt`.
  bool follows(const TaskOrder& other, TaskNumber task, Moment endedAt) const;

 private:
  struct Wait {
    TaskNumber waiter;
    std::weak_ptr<TaskOrder> other;
    TaskNumber task;
    Moment endedAt;
  };
  struct Mark {
    TaskNumber task;
    Moment moment;
  };

  Moment hostMoment_ = 0;
  std::deque<Mark> signals_;  ///< with the `hostMoment` of each
  std::deque<Wait> waits_;
  Moment waitsForgottenUntil_ = 0;
  std::deque<Mark> hostWaits_;
  TaskNumber hostWaitsForgottenThrough_ = 0;
};

}  // namespace foothill::runtime
