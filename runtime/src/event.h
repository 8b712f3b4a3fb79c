// Events. The caller of each function holds the `Lock`.
#pragma once

#include "acl/acl_rt_event.h"
#include "models/model.h"

namespace foothill::runtime {

/// One call of aclrtRecordEvent. A wait keeps the record that was the latest when it was queued.
struct Record {
  Point point;
  std::optional<Clock::time_point> time;
  double estimate = 0;  ///< its stream's `TaskTime::estimate` at that time
};

/// A record that a capture took.
struct CapturedRecord {
  std::weak_ptr<Model> model;
  std::shared_ptr<Mark> mark;
  LaneCounts follows;
};

struct Event {
  /// Which call made it.
  enum class Form : uint8_t { Plain, WithFlag, Extended };

  Form form;
  uint32_t flags;
  int32_t device;
  uint32_t id = 0;
  aclrtEvent handle = nullptr;
  std::shared_ptr<Record> latest;
  /// What external events and built models wait for: they look when the wait runs.
  std::shared_ptr<Mark> mark = std::make_shared<Mark>();
  std::optional<CapturedRecord> captured;
  std::optional<uint32_t> recordFlag;  ///< of the first aclrtRecordEventWithFlag
  std::optional<uint32_t> waitFlag;
  std::map<int32_t, Point> lastWaits;  ///< by stream

  bool isExternal() const { return (flags & ACL_EVENT_EXTERNAL) != 0; }
  /// The model whose capture took the latest record, while that capture lasts.
  std::shared_ptr<Model> capturingModel() const;
};

/// Makes the end of the stream's queue the event's latest record. It sets `mark`, if there is one.
void queueRecord(Lock& lock, const std::shared_ptr<Stream>& stream, Event& event,
                 const std::shared_ptr<Mark>& mark);

/// With no record, it does not wait.
Task waitFor(const std::shared_ptr<Record>& record, std::chrono::seconds timeout);
Task waitFor(const std::shared_ptr<Mark>& mark, std::chrono::seconds timeout);
void setMark(Mark& mark, Stream& stream);

// These are for a stream that keeps its tasks. A wait is also how a stream joins a capture.
void keepRecord(Stream& stream, const std::shared_ptr<Event>& event, uint32_t flag);
void keepWait(const std::shared_ptr<Stream>& stream, const std::shared_ptr<Event>& event,
              std::chrono::seconds timeout, uint32_t flag);
void keepReset(Stream& stream, const std::shared_ptr<Event>& event);

}  // namespace foothill::runtime
