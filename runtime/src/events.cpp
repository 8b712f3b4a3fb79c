// Events, notifies and values in memory: the ways in which one stream waits for another.
#include <algorithm>
#include <utility>

#include "acl/acl_rt_event.h"
#include "blocks.h"
#include "foothill/runtime/device_task.h"
#include "registry.h"
#include "scheduler.h"

using namespace foothill::runtime;
using std::chrono::seconds;

namespace {

/// One call of aclrtRecordEvent. A wait keeps the record that was the latest when it was queued.
struct Record {
  Point point;
  std::optional<Clock::time_point> time;
};

struct Event {
  /// Which call made it.
  enum class Form : uint8_t { Plain, WithFlag, Extended };

  Form form;
  uint32_t flags;
  int32_t device;
  std::shared_ptr<Record> latest;
};

struct Notify {
  int32_t device;
  std::optional<Point> recorded;
};

struct Tables {
  HandleTable<Event> events{"event"};
  HandleTable<Notify> notifies{"notify"};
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
  if ((flags & ~kSupported) != 0) {
    reject(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "event flag {:#x} is not supported",
           flags & ~kSupported);
  }
  const Lock lock;
  Device& device = currentDevice();
  if ((flags & ACL_EVENT_DEVICE_USE_ONLY) != 0) checkChipHas(Feature::DeviceOnlyEvent);
  // A card gives the other events their resource only when they are recorded, and waits for one.
  const bool isLimited = form == Event::Form::WithFlag && (flags & ACL_EVENT_SYNC) != 0;
  if (isLimited) {
    device.checkRoom(Limit::SyncEvents, "events with ACL_EVENT_SYNC",
                     ACL_ERROR_RT_NO_EVENT_RESOURCE);
  }
  *event = tables().events.add(std::make_shared<Event>(Event{form, flags, device.id}));
  if (isLimited) device.held[Limit::SyncEvents].insert(*event);
}

void checkOrdersStreams(const Event& event) {
  if ((event.flags & ACL_EVENT_SYNC) != 0) return;
  rejectIfStrict(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "the event was created without ACL_EVENT_SYNC");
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
  const std::shared_ptr<Record> record = tables().events.get(event)->latest;
  if (!record) return;
  if (!await(lock, record->point, timeout)) {
    reject(ACL_ERROR_RT_EVENT_SYNC_TIMEOUT, "the event did not complete in time");
  }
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

void waitForEvent(Lock& lock, aclrtStream stream, aclrtEvent event, seconds timeout) {
  const Event& awaited = *tables().events.get(event);
  checkOrdersStreams(awaited);
  const std::shared_ptr<Record> record = awaited.latest;
  const auto isOver = [record](Stream& waiter) {
    if (!record) return true;
    if (record->point.hasEnded()) waiter.dependOn(record->point);
    return record->point.hasEnded();
  };
  enqueue(lock, requireOwnStream(stream),
          {Task::Kind::Wait, isOver, nullptr, timeout, record.get()});
}

/// A 64-bit word of device memory, which lasts as long as this does.
struct Word {
  uint64_t* address;
  std::shared_ptr<Block> block;
};

Word requireWord(void* address) {
  const Range range = requireDeviceRange(address, sizeof(uint64_t), "devAddr");
  if (range.begin % sizeof(uint64_t) != 0) {
    reject(ACL_ERROR_RT_ADDR_UNALIGNED, "devAddr {} is not a multiple of 8", address);
  }
  return {static_cast<uint64_t*>(address), range.block};
}

bool meets(uint64_t found, uint32_t condition, uint64_t value) {
  switch (condition) {
    case ACL_STREAM_WAIT_VALUE_GEQ: return static_cast<int64_t>(found - value) >= 0;
    case ACL_STREAM_WAIT_VALUE_EQ: return found == value;
    case ACL_STREAM_WAIT_VALUE_AND: return (found & value) != 0;
    default: return ~(found | value) != 0;
  }
}

}  // namespace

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

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream) {
  return apiCall([&] {
    Lock lock;
    const std::shared_ptr<Event> recorded = tables().events.get(event);
    const auto record = std::make_shared<Record>();
    const auto stamp = [record](Stream&) {
      record->time = Clock::now();
      return true;
    };
    record->point = enqueue(lock, requireOwnStream(stream),
                            {.kind = Task::Kind::Signal, .step = stamp, .topic = record.get()});
    recorded->latest = record;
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
    const auto forget = [found, record = found->latest](Stream&) {
      if (found->latest == record) found->latest = nullptr;
      return true;
    };
    enqueue(lock, requireOwnStream(stream), {Task::Kind::Signal, forget});
  });
}

aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus* status) {
  return apiCall([&] {
    const Lock lock;
    const Event& found = *tables().events.get(event);
    *required(status, "status") = isComplete(found).value_or(found.form == Event::Form::Extended)
                                      ? ACL_EVENT_RECORDED_STATUS_COMPLETE
                                      : ACL_EVENT_RECORDED_STATUS_NOT_READY;
  });
}

aclError aclrtQueryEvent(aclrtEvent event, aclrtEventStatus* status) {
  return apiCall([&] {
    const Lock lock;
    const Event& found = *tables().events.get(event);
    if (found.form == Event::Form::Extended) {
      rejectIfStrict(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
                     "an event of aclrtCreateEventExWithFlag needs aclrtQueryEventStatus");
    }
    *required(status, "status") =
        isComplete(found).value_or(true) ? ACL_EVENT_STATUS_COMPLETE : ACL_EVENT_STATUS_NOT_READY;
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

aclError aclrtSetOpWaitTimeout(uint32_t timeout) {
  return apiCall([&] {
    const Lock lock;
    tables().eventTimeout = seconds(timeout);
  });
}

aclError aclrtCreateNotify(aclrtNotify* notify, uint64_t flag) {
  return apiCall([&] {
    required(notify, "notify");
    if (flag > ACL_NOTIFY_DEVICE_USE_ONLY)
      reject(ACL_ERROR_RT_PARAM_INVALID, "flag {} is unknown", flag);
    const Lock lock;
    Device& device = currentDevice();
    device.checkRoom(Limit::Notifies, "notifies", ACL_ERROR_RT_NO_NOTIFY_RESOURCE);
    *notify = tables().notifies.add(std::make_shared<Notify>(Notify{device.id}));
    device.held[Limit::Notifies].insert(*notify);
  });
}

aclError aclrtDestroyNotify(aclrtNotify notify) {
  return apiCall([&] {
    const Lock lock;
    registry().devices[tables().notifies.take(notify)->device].held[Limit::Notifies].erase(notify);
  });
}

aclError aclrtRecordNotify(aclrtNotify notify, aclrtStream stream) {
  return apiCall([&] {
    Lock lock;
    const std::shared_ptr<Stream> sender = requireOwnStream(stream);
    const std::shared_ptr<Notify> found = tables().notifies.get(notify);
    const auto set = [found, sender](Stream&) {
      found->recorded = {sender, sender->ended + 1};
      return true;
    };
    enqueue(lock, sender, {.kind = Task::Kind::Signal, .step = set, .topic = found.get()});
  });
}

aclError aclrtWaitAndResetNotify(aclrtNotify notify, aclrtStream stream, uint32_t timeout) {
  return apiCall([&] {
    Lock lock;
    const std::shared_ptr<Notify> found = tables().notifies.get(notify);
    const auto take = [found](Stream& waiter) {
      const std::optional<Point> recorded = std::exchange(found->recorded, std::nullopt);
      if (recorded) waiter.dependOn(*recorded);
      return recorded.has_value();
    };
    enqueue(lock, requireOwnStream(stream),
            {Task::Kind::Wait, take, nullptr, seconds(timeout), found.get()});
  });
}

aclError aclrtValueWrite(void* devAddr, uint64_t value, uint32_t flag, aclrtStream stream) {
  return apiCall([&] {
    if (flag != 0) reject(ACL_ERROR_RT_PARAM_INVALID, "flag is {}, not 0", flag);
    Lock lock;
    const auto write = [word = requireWord(devAddr), value](Stream&) {
      noteWritten(word.address, sizeof value);
      __atomic_store_n(word.address, value, __ATOMIC_RELEASE);
      return true;
    };
    enqueue(lock, requireOwnStream(stream), {Task::Kind::Signal, write});
  });
}

aclError aclrtValueWait(void* devAddr, uint64_t value, uint32_t flag, aclrtStream stream) {
  return apiCall([&] {
    if (flag > ACL_STREAM_WAIT_VALUE_NOR)
      reject(ACL_ERROR_RT_PARAM_INVALID, "flag {} is unknown", flag);
    Lock lock;
    const auto isOver = [word = requireWord(devAddr), flag, value](Stream& waiter) {
      if (!meets(__atomic_load_n(word.address, __ATOMIC_ACQUIRE), flag, value)) return false;
      // Any task that has started may be the one that wrote the value.
      for (const auto& [handle, other] : registry().streams.all()) {
        waiter.dependOn({other, std::min(other->ended + 1, other->queued)});
      }
      return true;
    };
    enqueue(lock, requireOwnStream(stream), {Task::Kind::MemoryWait, isOver});
  });
}
