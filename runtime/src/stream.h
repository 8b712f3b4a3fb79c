// A stream and its tasks. Everything here is guarded by the runtime's one `Lock`.
#pragma once

#include <array>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "acl/acl_base.h"
#include "foothill/runtime/api_call.h"
#include "foothill/runtime/device_time.h"
#include "lock.h"
#include "task_order.h"
#include "timeout.h"

namespace foothill::runtime {

/// By `aclrtDevResLimitType`.
using CoreLimits = std::array<std::optional<uint32_t>, 2>;

struct Lane;
struct Stream;
struct TaskUpdate;

/// A task, which stands for itself and all before it in its stream.
struct Point {
  std::shared_ptr<Stream> stream;
  TaskNumber task = 0;

  bool hasEnded() const;
  bool wasAwaited() const;
};

struct Task {
  enum class Kind : uint8_t {
    Device,      ///< a kernel or a copy
    HostCall,    ///< a function of the user's
    Signal,      ///< may end other streams' waits
    Wait,        ///< for a signal
    MemoryWait,  ///< for a change that nothing signals
  };

  Kind kind;
  /// Called under the lock once the task is first in its stream, until it returns true.
  std::function<bool(Stream&)> step;
  /// Called after that, without the lock. An `Error` that it throws becomes the stream's failure.
  std::function<void(const Point& self)> run;
  std::chrono::seconds timeout{0};  ///< how long `step` may return false; zero is for ever
  /// What a signal changes, or all that a wait looks at. A wait with none looks after every signal.
  const void* topic = nullptr;
  Moment queuedAt = 0;
  double earliestStart = 0;  ///< see `TaskTime::estimate`
};

/// Feeds a stream of a model.
class TaskSource {
 public:
  /// The stream has run out of tasks. It stays busy if this appends more.
  virtual void refill(Stream& stream) = 0;
  /// The stream waits, and nothing has run for FOOTHILL_WATCHDOG. True if that ends the wait.
  virtual bool giveUp(const Stream& stream) = 0;

 protected:
  ~TaskSource() = default;
};

struct Stream : std::enable_shared_from_this<Stream> {
  enum class Phase : uint8_t { Idle, Blocked, Ready, Running };

  struct Dependency {
    TaskNumber waiter;
    std::weak_ptr<Stream> stream;
    TaskNumber task;
  };

  aclrtStream handle = nullptr;
  aclrtContext context = nullptr;
  int32_t device = 0;
  int32_t id = 0;

  uint32_t flags = 0;
  uint32_t priority = 0;
  uint32_t userTag = 0;
  uint32_t overflowSwitch = 0;
  uint32_t cacheOpInfoSwitch = 0;
  bool saturates = false;  ///< where the chip could give infinities instead
  bool stopOnFailure = false;
  bool failureModeWasSet = false;
  CoreLimits coreLimits;
  std::optional<uint64_t> reportThread;
  std::optional<uint64_t> hostFuncThread;

  // See models/model.h.
  std::shared_ptr<Lane> lane;          ///< if it is persistent, or a captured model's own
  std::shared_ptr<Lane> capturedInto;  ///< while it is being captured
  std::shared_ptr<TaskUpdate> update;
  std::shared_ptr<TaskSource> source;
  Point execution;      ///< the task that has last made it run a model's tasks
  std::string inModel;  ///< its name, once it is a lane

  Phase phase = Phase::Idle;
  std::deque<Task> tasks;
  TaskNumber queued = 0;
  TaskNumber ended = 0;
  TaskNumber dropThrough = 0;
  std::optional<Timeout> waitEnd;  ///< of the first task
  TaskTime time;
  bool inCallback = false;        ///< a subscribed thread is running one of its callbacks
  bool destroyedByForce = false;  ///< runs only what needs no wait and no host call
  std::condition_variable progress;
  TaskNumber wakeHostAt = UINT64_MAX;

  std::optional<Error> failure;  ///< the first that the host has not been told of
  TaskNumber failedTask = 0;
  bool stopped = false;  ///< skips device work and waits
  bool closed = false;   ///< stopped, and the host knows it, so new tasks are refused

  /// The host has waited for this task, directly or through other streams. Unlike `ended`, it
  /// follows from the program's order of calls alone.
  TaskNumber awaited = 0;
  std::deque<Dependency> dependencies;  ///< of tasks after `awaited`
  const std::shared_ptr<TaskOrder> order = std::make_shared<TaskOrder>();

  /// What follows the word "stream" in a message.
  std::string name() const { return inModel.empty() ? std::to_string(id) : inModel; }
  /// The stream that the host waits for, in order to wait for this one.
  const Stream& forHost() const { return execution.stream ? *execution.stream : *this; }
  bool isWorking() const { return phase == Phase::Ready || phase == Phase::Running; }
  void fail(TaskNumber task, const Error& error);
  /// Tells the host of a failure, if there is one, by throwing it.
  void throwFailure();
  /// Records that the first task has waited for `other`.
  void dependOn(const Point& other);
};

inline bool Point::hasEnded() const { return task <= stream->ended; }
inline bool Point::wasAwaited() const { return task <= stream->awaited; }
inline Point lastTaskOf(const std::shared_ptr<Stream>& stream) { return {stream, stream->queued}; }

/// Records that the host has waited for `point`, and so for all that it depends on.
void noteAwaited(const Point& point);

}  // namespace foothill::runtime
