#pragma once

#include <array>
#include <bit>
#include <string>

#include "foothill/device/call.h"

namespace foothill::device {

/// As HardEvent spells it: "MTE2_V".
std::string nameOf(Event event);

/// No queue's flag has this number.
constexpr Flag kNoFlag{0};

/// The pool of flag ids that queues and AllocEventID draw on.
class EventIds : public CoreState {
 public:
  /// The lowest free id, for the kernel to use.
  uint8_t offer(const Call& call, Event event) {
    const uint8_t id = lowestFree(call, event);
    of(event).offered |= 1U << id;
    return id;
  }

  uint8_t takeForKernel(const Call& call, Event event) {
    const uint8_t id = offer(call, event);
    of(event).heldByKernel |= 1U << id;
    return id;
  }

  /// The flag has an internal id, so that it never aliases one of the kernel's.
  Flag takeForPipe(const Call& call, Event event) {
    const uint8_t id = lowestFree(call, event);
    if (has(of(event).raisedByKernel, id)) {
      warn(call, event, id, "which the kernel has raised itself and not yet waited for");
    }
    return hold(indexOf(event), id);
  }

  /// The same where there is nothing to report, or else `kNoFlag`. The chip has `count` ids.
  Flag takeQuietly(uint32_t eventIndex, uint32_t count) {
    const Ids& ids = ids_[eventIndex];
    const uint32_t id = ids.lowestFree();
    if (id >= count || has(ids.raisedByKernel, id)) [[unlikely]] {
      return kNoFlag;
    }
    return hold(eventIndex, id);
  }

  void release(Event event, uint8_t id) {
    of(event).heldByKernel &= ~(1U << id);
    of(event).heldByPipe &= ~(1U << id);
  }
  /// For a flag from `takeForPipe` or `takeQuietly`.
  void release(Flag flag) {
    ids_[flag.number % kEventCount].heldByPipe &= ~(1U << (flag.id() - kFirstInternalFlag));
  }
  void releaseAll();

  /// Whether a queue or the TPipe has the id, and so has raised that flag on a device.
  bool isHeldByPipe(Event event, uint8_t id) { return has(of(event).heldByPipe, id); }

  /// For the kernel's own SetFlag and WaitFlag.
  void noteRaised(const Call& call, Event event, uint8_t id);
  void noteLowered(Event event, uint8_t id) { of(event).raisedByKernel &= ~(1U << id); }

 private:
  /// Each has a bit for each id.
  struct alignas(8) Ids {
    uint8_t heldByKernel;
    uint8_t heldByPipe;
    uint8_t offered;
    uint8_t raisedByKernel;
    uint8_t warned;

    uint32_t lowestFree() const { return std::countr_one(uint32_t{heldByKernel} | heldByPipe); }
  };

  static bool has(uint32_t ids, uint32_t id) { return ((ids >> id) & 1) != 0; }
  Ids& of(Event event) { return ids_[indexOf(event)]; }

  Flag hold(uint32_t eventIndex, uint32_t id) {
    ids_[eventIndex].heldByPipe |= 1U << id;
    return {((kFirstInternalFlag + id) * kEventCount) + eventIndex};
  }

  uint8_t lowestFree(const Call& call, Event event) {
    const auto id = static_cast<uint8_t>(of(event).lowestFree());
    if (id >= call.core().chip().family.eventIds) failExhausted(call, event);
    return id;
  }

  /// Once for each id, since it would come again in every round of a loop.
  void warn(const Call& call, Event event, uint8_t id, const char* problem);
  [[noreturn]] static void failExhausted(const Call& call, Event event);

  std::array<Ids, kEventCount> ids_{};
};

}  // namespace foothill::device
