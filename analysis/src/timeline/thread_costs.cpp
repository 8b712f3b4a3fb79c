// The rules are those of the manual's guide to optimising SIMT code: the lanes of a warp share a
// request for each line of global memory, and queue for a bank of UB. All figures are assumed.
#include "timeline/thread_costs.h"

#include <algorithm>

#include "foothill/device/align.h"

namespace foothill::timeline {
namespace {

constexpr uint32_t kWarpLanes = 32;
constexpr uint32_t kLineBytes = 128;
constexpr uint32_t kPassBytes = 256;  ///< what all banks of UB serve at once

constexpr Cycles kStart = 200;
constexpr Cycles kWarpStart = 2;
constexpr Cycles kBarrier = 20;
constexpr Cycles kLine = 3;
constexpr Cycles kPass = 2;

constexpr catalog::Operation named(std::string_view name) {
  return {name, catalog::Cost::Simple, catalog::calls::kDataCopy.support};
}

// For UB and for global memory: a load, a store and an atomic operation.
constexpr catalog::Operation kNames[2][3] = {
    {named("SIMT load from UB"), named("SIMT store to UB"), named("SIMT atomic in UB")},
    {named("SIMT load from GM"), named("SIMT store to GM"), named("SIMT atomic in GM")}};

}  // namespace

TrafficCost trafficCost(const device::ThreadTraffic& traffic) {
  const bool isGlobal = traffic.space == Space::Global;
  const uint64_t filled =
      device::divideUp(traffic.distinctBytes, isGlobal ? kLineBytes : kPassBytes);
  const uint64_t least = std::min(traffic.pieces, std::max(traffic.requests, filled));
  const Cycles each = isGlobal ? kLine : kPass;
  // The lanes' atomic operations run one after another, wherever they go.
  if (device::isAtomic(traffic.kind)) {
    return {kNames[isGlobal][2], each * traffic.accesses, 0, traffic.pieces};
  }
  const Cycles avoidable = each * (traffic.pieces - least);
  return {kNames[isGlobal][writes(traffic.kind)], avoidable + (isGlobal ? 0 : each * least),
          avoidable, least};
}

Cycles threadCycles(const device::ThreadWork& work) {
  return kStart + (kWarpStart * device::divideUp(work.threads, kWarpLanes)) +
         (kBarrier * work.barriers) + device::divideUp(work.warpCalls, kWarpLanes);
}

}  // namespace foothill::timeline
