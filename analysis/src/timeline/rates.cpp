// Each figure names its source:
//   [manual]   the Ascend C manual's tables of theoretical rates, and its performance tests
//   [add], [copy], [bank], [matmul]
//              worked out from the measurements published with that best-practice example
//   [assumed]  nothing is published
#include "timeline/rates.h"

namespace foothill::timeline {

const CoreTiming kCoreTiming{
    .issue = 4,                         // [add]
    .flag = 2,                          // [add]
    .scalarAccess = 11,                 // [add]: 34 cycles for two reads, a sum and a write
    .vectorStart = 22,                  // [bank], [add]
    .readWriteConflict = 0.75,          // [bank]
    .cubeStart = 20,                    // [matmul]: from 10 to 60
    .memoryLatency = 200,               // [add]: one core's time in MTE2 and MTE3
    .shortestTransfer = 20,             // [copy]: single rows of 128 bytes
    .lineBytes = 512,                   // [copy]
    .request = 3,                       // [matmul]: one core, rows of 128 bytes
    .burstBytes = 224,                  // [copy]: from 194 to 252
    .sameAddress = 1.5,                 // [copy]
    .launchMicroseconds = 0.5,          // [add]: a task's time less its core's
    .launchMicrosecondsPerCore = 0.12,  // [add], [copy]: 2.5 to 13 us on 48 cores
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
    case Library: return {20, 12, 10};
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
