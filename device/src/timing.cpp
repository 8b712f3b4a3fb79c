// Each figure names its source:
//   [config]   CANN's platform configuration files
//   [manual]   the Ascend C manual's tables of theoretical rates, and its performance tests
//   [add], [copy], [bank], [matmul]
//              worked out from the measurements published with that best-practice example
//   [assumed]  nothing is published
#include "foothill/device/timing.h"

#include <algorithm>
#include <string>

namespace foothill::device {
namespace {

// The first row that matches counts. L2 sizes and the rates of one core: [config]. The first four
// rows' shared rates: reads and L2 [copy], writes [add]. Those of the 310s are their cores' rates
// added up, and the other rows are [assumed].
// clang-format off
constexpr MemoryTiming kMemories[] = {
  //                          L2   read  write  L2    core  core L2
  {"Ascend910B1",    true,    192, 1490, 1050,  5200, 32,   110},
  {"Ascend910B2",    true,    192, 1490, 1050,  5200, 32,   110},
  {"Ascend910_939",  true,    192, 1490, 1050,  5200, 32,   110},
  {"Ascend910_938",  true,    192, 1490, 1050,  5200, 32,   110},
  {"Ascend910B3",    false,   192, 1490, 1050,  4300, 32,   110},
  {"Ascend910_937",  false,   192, 1490, 1050,  4300, 32,   110},
  {"Ascend910B4",    false,   96,  800,  560,   3600, 32,   110},
  {"Ascend910_936",  false,   96,  800,  560,   3600, 32,   110},
  {"Ascend310P",     false,   16,  144,  144,   970,  17,   114},
  {"Ascend310B4",    false,   4,   4,    4,     128,  8,    256},
  {"Ascend310B",     false,   4,   21,   21,    313,  17,   256},
  {"Ascend910",      false,   32,  1000, 700,   3500, 32,   110},
  {"",               false,   192, 1490, 1050,  5200, 32,   110},
};
// clang-format on

struct VectorRow {
  std::string_view calls;  ///< each between spaces
  VectorTiming timing;
};

constexpr VectorRow kVectorRows[] = {
    // [manual]
    {" Abs Add Adds And Axpy Cast Compare Compares Duplicate Max Maxs Min Mins Mul Muls Not Or "
     "Reciprocal Relu Rsqrt Select ShiftLeft ShiftRight Sub Transpose ",
     {1, 1, 1}},
    {" Div Exp Ln Log Sqrt ", {4, 2, 1}},
    {" GatherMask MulAddDst ", {2, 2, 1}},
    {" ReduceRepeat ", {7, 7, 1}},
    {" ReduceDataBlock ", {7, 1, 1}},
    {" Gather ", {25.6, 12.8, 1}},
    {" Gatherb ", {3, 3, 1}},
    {" MrgSort Sort32 ", {16, 16, 1}},
    // [assumed], from their nearest relatives above
    {" AddRelu AddReluCast Brcb BroadCastVecToMM CastDequant ClampMax ClampMin Copy DataCopy Fill "
     "GetCmpMask LeakyRelu MulCast ProposalConcat ProposalExtract ReducePairElem SetCmpMask "
     "SubRelu SubReluCast TransDataTo5HD VectorPadding ",
     {1, 1, 1}},
    {" FusedMulAdd MulAddRelu ", {2, 2, 1}},
    {" Scatter ", {25.6, 12.8, 1}},
    {" MrgSort4 RpSort16 ", {16, 16, 1}},
    {" ReduceMax ReduceMin ReduceSum ", {7, 7, 2}},
    {" AddDeqRelu Ceil CreateVecIndex Floor Frac Round Trunc Xor ", {4, 3, 3}},
};
constexpr VectorTiming kHighLevelCall{20, 12, 10};  // [assumed]

}  // namespace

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

const MemoryTiming& memoryTimingOf(const Chip& chip) {
  return *std::ranges::find_if(
      kMemories, [&](const MemoryTiming& row) { return chip.name.starts_with(row.chips); });
}

VectorTiming vectorTimingOf(std::string_view call) {
  // A name may go on to say which form of the call it is.
  const std::string word = ' ' + std::string(call.substr(0, call.find(' '))) + ' ';
  for (const VectorRow& row : kVectorRows) {
    if (row.calls.find(word) != std::string_view::npos) return row.timing;
  }
  return kHighLevelCall;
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
  if (to == Space::BiasTable || to == Space::FixpipeBuffer) return {32, 20};
  if (from == Space::L0C) return {256, 20};
  return {128, 20};
}

}  // namespace foothill::device
