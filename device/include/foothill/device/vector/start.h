// The first checks of a call on the vector unit.
#pragma once

#include <cstdint>

#include "foothill/device/call.h"

namespace foothill::device {

inline constexpr int64_t kMostRepeats = 255;

/// Whether this core has a vector unit. If so, the chip must have the call for `type`.
inline bool runsOnVector(const Call& call, ElementType type) {
  if (!call.runsOn(Unit::Vector)) return false;
  call.requireSupport(type);
  return true;
}

/// An instruction has 8 bits for this count, so a device drops the others.
inline int64_t repeatsOnDevice(const Call& call, int64_t repeats) {
  if (repeats >= 0 && repeats <= kMostRepeats) return repeats;
  call.report(Kind::BadParameter,
              "got repeatTime = {}, which is outside 0 to {}, so it runs {} repeats", repeats,
              kMostRepeats, repeats & kMostRepeats);
  return repeats & kMostRepeats;
}

/// How many repeats a call of whole repeats runs on this core.
inline int64_t repeatsToRun(const Call& call, ElementType type, int64_t asked) {
  return runsOnVector(call, type) ? repeatsOnDevice(call, asked) : 0;
}

}  // namespace foothill::device
