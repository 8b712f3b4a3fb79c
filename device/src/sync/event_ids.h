#pragma once

#include <array>
#include <bit>
#include <string>

#include "foothill/device/call.h"

namespace foothill::device {

/// As HardEvent spells it: "MTE2_V".
std::string nameOf(Event event);

constexpr size_t indexOf(Event event) {
  return (static_cast<size_t>(event.from) * 8) + static_cast<size_t>(event.to);
}
inline constexpr size_t kEventCount = 64;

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
    of(event).taken |= 1U << id;
    return id;
  }

  uint8_t takeForPipe(const Call& call, Event event) {
    const uint8_t id = lowestFree(call, event);
    Ids& ids = of(event);
    ids.taken |= 1U << id;
    ids.heldByPipe |= 1U << id;
    if (has(ids.raisedByKernel, id)) [[unlikely]] {
      warn(call, event, id, "which the kernel has raised itself and not yet waited for");
    }
    return id;
  }

  void release(Event event, uint8_t id) {
    of(event).taken &= ~(1U << id);
    of(event).heldByPipe &= ~(1U << id);
  }
  void releaseAll();

  /// For the kernel's own SetFlag and WaitFlag.
  void noteRaised(const Call& call, Event event, uint8_t id);
  void noteLowered(Event event, uint8_t id) { of(event).raisedByKernel &= ~(1U << id); }

 private:
  /// Each has a bit for each id.
  struct Ids {
    uint8_t taken;
    uint8_t heldByPipe;
    uint8_t offered;
    uint8_t raisedByKernel;
    uint8_t warned;
  };

  static bool has(uint8_t ids, uint8_t id) { return ((ids >> id) & 1) != 0; }
  Ids& of(Event event) { return ids_[indexOf(event)]; }

  uint8_t lowestFree(const Call& call, Event event) {
    const auto id = static_cast<uint8_t>(std::countr_one(of(event).taken));
    if (id >= call.core().chip().family.eventIds) failExhausted(call, event);
    return id;
  }

  /// Once for each id, since it would come again in every round of a loop.
  void warn(const Call& call, Event event, uint8_t id, const char* problem);
  [[noreturn]] static void failExhausted(const Call& call, Event event);

  std::array<Ids, kEventCount> ids_{};
};

}  // namespace foothill::device
