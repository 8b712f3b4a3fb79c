// The time of a SIMT function. Nothing here is calibrated.
#pragma once

#include "foothill/analysis/profile.h"
#include "foothill/catalog/calls.h"
#include "foothill/device/events.h"

namespace foothill::timeline {

/// Of the accesses at one place in the function.
struct TrafficCost {
  const catalog::Operation& name;
  Cycles cycles;     ///< beside the time that global memory takes for the bytes
  Cycles avoidable;  ///< the part that neighbouring lanes would save with neighbouring addresses
  uint64_t leastPieces;  ///< that the same requests would need then
};

TrafficCost trafficCost(const device::ThreadTraffic& traffic);

/// Of all but its accesses.
Cycles threadCycles(const device::ThreadWork& work);

}  // namespace foothill::timeline
