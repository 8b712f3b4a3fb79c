// Each figure names its source:
//   [manual]   the Ascend C manual's tables of rates and limits, and its performance tests
//   [bank]     the cycle counts that are published with the example on bank conflicts
//   [fitted]   to the published times of all examples together; see docs/profiling.md
//   [assumed]  nothing is published
#include "timeline/rates.h"

namespace foothill::timeline {

// [fitted], unless marked
const CoreTiming kCoreTiming{
    .operation = 0.17,
    .issue = 4.4,
    .flag = 0.5,
    .scalarAccess = 11,
    .libraryStep = 20,
    .matmulStep = 79,
    .matmulBlock = 880,
    .vectorStart = 22,          // [bank]
    .readWriteConflict = 0.75,  // [bank]
    .cubeLatency = 44,
    .l2Latency = 91,
    .memoryLatency = 210,
    .shortestTransfer = 21,
    .lineBytes = 512,  // [manual]
    .request = 3.6,
    .writeBytes = 77,
    .burstBytes = 196,
    .sameAddress = 1.6,
    .launchMicroseconds = 0.5,
    .launchMicrosecondsPerCore = 0.33,
};

// [manual] for most calls of each class, and [assumed] for their nearest relatives
VectorTiming vectorTimingOf(catalog::Cost cost) {
  switch (cost) {
    using enum catalog::Cost;
    case None: break;
    case Simple: return {1, 1, 1};
    case Double: return {2, 2, 1};
    case Slow: return {4, 2, 1};
    case ReduceBlock: return {7, 1, 1};
    case ReduceRepeat: return {7, 7, 1};
    case Gather: return {25.6, 12.8, 1};
    case GatherBlocks: return {3, 3, 1};
    case Sort: return {16, 16, 1};
    // [assumed]
    case ThreeSteps: return {4, 3, 3};
    case ReduceAll: return {7, 7, 2};
    case Library: return {20, 12, 10};  // for a call that routines.cpp lacks
  }
  return {0, 0, 0};
}

// [manual]
uint32_t multiplyAddsPerCycle(uint32_t elementBits) {
  switch (elementBits) {
    case 4: return 16384;
    case 8: return 8192;
    case 32: return 1024;
    default: return 4096;
  }
}

// [manual], but for the last
MoveTiming moveTimingOf(Space from, Space to) {
  if (to == Space::L0A) return {256, 28};
  if (to == Space::L0B) return {128, 28};
  if (to >= Space::BiasTable && to <= Space::RightScales) return {32, 20};
  if (from == Space::L0C) return {256, 20};
  return {128, 20};
}

}  // namespace foothill::timeline
