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
  uint8_t lowestFree(const Call& call, Event event) const {
    const auto id = static_cast<uint8_t>(std::countr_one(taken_[indexOf(event)]));
    if (id >= call.core().chip().family.eventIds) failExhausted(call, event);
    return id;
  }

  uint8_t take(const Call& call, Event event) {
    const uint8_t id = lowestFree(call, event);
    taken_[indexOf(event)] |= 1U << id;
    return id;
  }

  void release(Event event, uint8_t id) { taken_[indexOf(event)] &= ~(1U << id); }
  bool isTaken(Event event, uint8_t id) const { return ((taken_[indexOf(event)] >> id) & 1) != 0; }
  void releaseAll() { taken_ = {}; }

 private:
  [[noreturn]] static void failExhausted(const Call& call, Event event);

  std::array<uint8_t, kEventCount> taken_{};
};

}  // namespace foothill::device
