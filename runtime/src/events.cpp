// Events, through which the host and other streams wait for a stream.
#include <algorithm>
#include <utility>

#include "event.h"
#include "foothill/foothill.h"
#include "models/capture.h"
#include "registry.h"
#include "scheduler.h"

using namespace foothill::runtime;
using std::chrono::seconds;

namespace {

struct Tables {
  HandleTable<Event> events{"event"};
  uint32_t eventsCreated = 0;
  seconds eventTimeout{0};
};

Tables& tables() {
  static auto* instance = new Tables;
  return *instance;
}

void createEvent(aclrtEvent* event, uint32_t flags, Event::Form form) {
  required(event, "event");
  constexpr uint32_t kSupported = ACL_EVENT_SYNC | ACL_EVENT_CAPTURE_STREAM_PROGRESS |
                                  ACL_EVENT_TIME_LINE | ACL_EVENT_DEVICE_USE_ONLY;
  const bool isExternal = flags == ACL_EVENT_EXTERNAL && form == Event::Form::WithFlag;
  if ((flags & ~kSupported) != 0 && !isExternal) {
    reject(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "event flag {:#x} is not supported",
           flags & ~kSupported);
  }
  const Lock lock;
  Device& device = currentDevice();
  if ((flags & ACL_EVENT_DEVICE_USE_ONLY) != 0) checkChipHas(Feature::DeviceOnlyEvent);
  // A card gives the other events their resource only when they are recorded, and waits for one.
  const bool isLimited =
      isExternal || (form == Event::Form::WithFlag && (flags & ACL_EVENT_SYNC) != 0);
  if (isLimited) {
    device.checkRoom(Limit::SyncEvents, "events with ACL_EVENT_SYNC",
                     ACL_ERROR_RT_NO_EVENT_RESOURCE);
  }
  const auto created =
      std::make_shared<Event>(Event{form, flags, device.id, tables().eventsCreated++});
  *event = created->handle = tables().events.add(created);
  if (isLimited) device.held[Limit::SyncEvents].insert(*event);
}

void checkOrdersStreams(const Event& event) {
  if ((event.flags & ACL_EVENT_SYNC) != 0 || event.isExternal()) return;
  rejectIfStrict(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "the event was created without ACL_EVENT_SYNC");
}

/// For a call that waits for the event, or asks about it.
const Event& requireUncaptured(aclrtEvent handle) {
  const Event& event = *tables().events.get(handle);
  if (const std::shared_ptr<Model> model = event.capturingModel()) {
    rejectInCapture(*model, ACL_ERROR_RT_EVENT_CAPTURED,
                    "the event's record is being captured, so it does not run; call "
                    "aclmdlRICaptureEnd first");
  }
  return event;
}

/// Empty for an event that holds no record.
std::optional<bool> isComplete(const Event& event) {
  const std::shared_ptr<Record>& record = event.latest;
  if (!record) return std::nullopt;
  if (record->point.hasEnded()) noteAwaited(record->point);
  return record->point.hasEnded();
}

void synchronize(aclrtEvent event, int32_t milliseconds) {
  Lock lock;
  std::optional<Timeout> timeout = Timeout::ofCall(milliseconds);
  const std::shared_ptr<Record> record = requireUncaptured(event).latest;
  if (!record) return;
  if (!await(lock, record->point, timeout)) {
    reject(ACL_ERROR_RT_EVENT_SYNC_TIMEOUT, "the event did not complete in time");
  }
  noteHostWaitedUntil(record->estimate);
  Stream& stream = *record->point.stream;
  if (stream.failedTask <= record->point.task) stream.throwFailure();
}

Clock::time_point timeOf(aclrtEvent handle, const char* name) {
  const std::shared_ptr<Event> event = tables().events.get(handle);
  if ((event->flags & ACL_EVENT_TIME_LINE) == 0) {
    reject(ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID, "{} was created without ACL_EVENT_TIME_LINE",
           name);
  }
  if (!event->latest || !event->latest->time) {
    reject(ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID, "{} has no time until its stream has recorded it",
           name);
  }
  return *event->latest->time;
}

/// `first` is the flag of the event's first such call.
void checkFlag(uint32_t flag, std::optional<uint32_t>& first) {
  if (flag > ACL_EVENT_RECORD_EXTERNAL)
    reject(ACL_ERROR_RT_PARAM_INVALID, "flag {} is unknown", flag);
  if (!first) first = flag;
  if (first == flag) return;
  rejectIfStrict(ACL_ERROR_RT_PARAM_INVALID, "the event has had this call with flag {}", *first);
}

void recordEvent(Lock& lock, aclrtEvent handle, aclrtStream stream, uint32_t flag) {
  const std::shared_ptr<Event> event = tables().events.get(handle);
  const std::shared_ptr<Stream> own = requireOwnStream(stream);
  if (flag == ACL_EVENT_RECORD_EXTERNAL || keepsTasks(*own)) return keepRecord(*own, event, flag);
  queueRecord(lock, own, *event, event->mark);
}

void waitForEvent(Lock& lock, aclrtStream stream, aclrtEvent handle, seconds timeout,
                  uint32_t flag = ACL_EVENT_WAIT_DEFAULT) {
  const std::shared_ptr<Event> event = tables().events.get(handle);
  checkOrdersStreams(*event);
  const std::shared_ptr<Stream> own = requireOwnStream(stream);
  if (flag == ACL_EVENT_WAIT_EXTERNAL || event->capturingModel() || keepsTasks(*own)) {
    return keepWait(own, event, timeout, flag);
  }
  const Point wait = enqueue(
      lock, own,
      event->isExternal() ? waitFor(event->mark, timeout) : waitFor(event->latest, timeout));
  if (event->form == Event::Form::Extended) return;
  event->lastWaits[own->id] = wait;
}

}  // namespace

namespace foothill::runtime {

void queueRecord(Lock& lock, const std::shared_ptr<Stream>& stream, Event& event,
                 const std::shared_ptr<Mark>& mark) {
  const auto record = std::make_shared<Record>();
  const auto stamp = [record, mark](Stream& self) {
    record->time = Clock::now();
    record->estimate = self.time.estimate;
    if (mark) setMark(*mark, self);
    return true;
  };
  record->point =
      enqueue(lock, stream, {.kind = Task::Kind::Signal, .step = stamp, .topic = record.get()});
  event.latest = record;
  event.captured.reset();
}

Task waitFor(const std::shared_ptr<Record>& record, seconds timeout) {
  const auto isOver = [record](Stream& waiter) {
    if (!record) return true;
    if (!record->point.hasEnded()) return false;
    waiter.dependOn(record->point);
    waiter.time.waitUntil(record->estimate);
    return true;
  };
  return {Task::Kind::Wait, isOver, nullptr, timeout, record.get()};
}

Task waitFor(const std::shared_ptr<Mark>& mark, seconds timeout) {
  const auto isOver = [mark](Stream& waiter) {
    if (*mark) waiter.dependOn(**mark);
    return mark->has_value();
  };
  return {Task::Kind::Wait, isOver, nullptr, timeout};
}

void setMark(Mark& mark, Stream& stream) { mark = {stream.shared_from_this(), stream.ended + 1}; }

}  // namespace foothill::runtime

aclError aclrtCreateEvent(aclrtEvent* event) {
  return apiCall(
      [&] { createEvent(event, ACL_EVENT_SYNC | ACL_EVENT_TIME_LINE, Event::Form::Plain); });
}

aclError aclrtCreateEventWithFlag(aclrtEvent* event, uint32_t flag) {
  return apiCall([&] { createEvent(event, flag, Event::Form::WithFlag); });
}

aclError aclrtCreateEventExWithFlag(aclrtEvent* event, uint32_t flag) {
  return apiCall([&] { createEvent(event, flag, Event::Form::Extended); });
}

aclError aclrtDestroyEvent(aclrtEvent event) {
  return apiCall([&] {
    const Lock lock;
    registry().devices[tables().events.take(event)->device].held[Limit::SyncEvents].erase(event);
  });
}

aclError aclrtGetEventId(aclrtEvent event, uint32_t* eventId) {
  return apiCall([&] {
    const Lock lock;
    *required(eventId, "eventId") = tables().events.get(event)->id;
  });
}

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream) {
  return apiCall([&] {
    Lock lock;
    recordEvent(lock, event, stream, ACL_EVENT_RECORD_DEFAULT);
  });
}

aclError aclrtRecordEventWithFlag(aclrtEvent event, aclrtStream stream, uint32_t flag) {
  return apiCall([&] {
    Lock lock;
    checkFlag(flag, tables().events.get(event)->recordFlag);
    recordEvent(lock, event, stream, flag);
  });
}

aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream) {
  return apiCall([&] {
    Lock lock;
    const std::shared_ptr<Event> found = tables().events.get(event);
    if (found->form == Event::Form::Extended) {
      reject(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
             "an event of aclrtCreateEventExWithFlag has no reset");
    }
    // The documents also refuse a plain event, but the vendor's examples reset one.
    checkOrdersStreams(*found);
    const std::shared_ptr<Stream> own = requireOwnStream(stream);
    if (keepsTasks(*own)) return keepReset(*own, found);
    const auto forget = [found, record = found->latest](Stream&) {
      if (found->latest == record) found->latest = nullptr;
      found->mark->reset();
      return true;
    };
    enqueue(lock, own, {Task::Kind::Signal, forget});
  });
}

aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus* status) {
  return apiCall([&] {
    const Lock lock;
    const Event& found = requireUncaptured(event);
    *required(status, "status") = isComplete(found).value_or(found.form == Event::Form::Extended)
                                      ? ACL_EVENT_RECORDED_STATUS_COMPLETE
                                      : ACL_EVENT_RECORDED_STATUS_NOT_READY;
  });
}

aclError aclrtQueryEvent(aclrtEvent event, aclrtEventStatus* status) {
  return apiCall([&] {
    const Lock lock;
    const Event& found = requireUncaptured(event);
    if (found.form == Event::Form::Extended) {
      rejectIfStrict(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
                     "an event of aclrtCreateEventExWithFlag needs aclrtQueryEventStatus");
    }
    *required(status, "status") =
        isComplete(found).value_or(true) ? ACL_EVENT_STATUS_COMPLETE : ACL_EVENT_STATUS_NOT_READY;
  });
}

aclError aclrtQueryEventWaitStatus(aclrtEvent event, aclrtEventWaitStatus* status) {
  return apiCall([&] {
    const Lock lock;
    const Event& found = requireUncaptured(event);
    if (found.form == Event::Form::Extended) {
      reject(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
             "an event of aclrtCreateEventExWithFlag does not follow its waits");
    }
    *required(status, "status") = ACL_EVENT_WAIT_STATUS_COMPLETE;
    for (const auto& [stream, wait] : found.lastWaits) {
      if (wait.hasEnded()) {
        noteAwaited(wait);
      } else {
        *status = ACL_EVENT_WAIT_STATUS_NOT_READY;
      }
    }
  });
}

aclError aclrtSynchronizeEvent(aclrtEvent event) {
  return apiCall([&] { synchronize(event, -1); });
}

aclError aclrtSynchronizeEventWithTimeout(aclrtEvent event, int32_t timeout) {
  return apiCall([&] { synchronize(event, timeout); });
}

aclError aclrtEventElapsedTime(float* ms, aclrtEvent startEvent, aclrtEvent endEvent) {
  return apiCall([&] {
    const Lock lock;
    const Clock::time_point start = timeOf(startEvent, "startEvent");
    const std::chrono::duration<float, std::milli> elapsed = timeOf(endEvent, "endEvent") - start;
    *required(ms, "ms") = elapsed.count();
  });
}

aclError aclrtEventGetTimestamp(aclrtEvent event, uint64_t* timestamp) {
  return apiCall([&] {
    const Lock lock;
    *required(timestamp, "timestamp") =
        timeOf(event, "event").time_since_epoch() / std::chrono::microseconds(1);
  });
}

aclError foothillGetEventEstimate(aclrtEvent event, double* microseconds) {
  return apiCall([&] {
    const Lock lock;
    timeOf(event, "event");
    *required(microseconds, "microseconds") = tables().events.get(event)->latest->estimate;
  });
}

aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event) {
  return apiCall([&] {
    Lock lock;
    waitForEvent(lock, stream, event, tables().eventTimeout);
  });
}

aclError aclrtStreamWaitEventWithTimeout(aclrtStream stream, aclrtEvent event, int32_t timeout) {
  return apiCall([&] {
    if (timeout < 0) reject(ACL_ERROR_RT_PARAM_INVALID, "timeout {} is negative", timeout);
    Lock lock;
    waitForEvent(lock, stream, event, seconds(timeout));
  });
}

aclError aclrtStreamWaitEventWithFlag(aclrtStream stream, aclrtEvent event, uint32_t timeout,
                                      uint32_t flag) {
  return apiCall([&] {
    Lock lock;
    checkFlag(flag, tables().events.get(event)->waitFlag);
    if (flag == ACL_EVENT_WAIT_EXTERNAL && timeout != 0) {
      reject(ACL_ERROR_RT_PARAM_INVALID, "timeout is {}, but an external wait takes 0", timeout);
    }
    waitForEvent(lock, stream, event, seconds(timeout), flag);
  });
}

aclError aclrtSetOpWaitTimeout(uint32_t timeout) {
  return apiCall([&] {
    const Lock lock;
    tables().eventTimeout = seconds(timeout);
  });
}
