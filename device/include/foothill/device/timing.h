// How fast each chip is: the parameters of the timeline's model. timing.cpp gives their sources.
#pragma once

#include <cstdint>
#include <string_view>

#include "foothill/device/chip.h"

namespace foothill::device {

/// Global memory and the L2 cache, as all cores of a chip share them.
struct MemoryTiming {
  std::string_view chips;  ///< how their names begin
  bool calibrated;         ///< whether estimates were held against measurements of such a chip
  uint32_t l2Mib;
  double readGigabytes;  ///< a second, as are the next two
  double writeGigabytes;
  double l2Gigabytes;
  double coreBytes;  ///< a cycle, for one core, as is the next
  double coreL2Bytes;
};

const MemoryTiming& memoryTimingOf(const Chip& chip);

/// What happens inside a core, in its cycles. Figures exist only for the 910B, so all chips get
/// them.
struct CoreTiming {
  uint32_t issue;  ///< the scalar unit's share of an instruction on another pipe
  uint32_t flag;   ///< its share of a set, a wait or a barrier
  uint32_t scalarAccess;
  uint32_t vectorStart;
  double readWriteConflict;  ///< added to a repeat that reads and writes one bank
  uint32_t cubeStart;
  uint32_t memoryLatency;     ///< transfers that follow each other on a pipe overlap theirs
  uint32_t shortestTransfer;  ///< of the pipe's time
  uint32_t lineBytes;         ///< of L2
  uint32_t request;           ///< for each part of a line
  uint32_t burstBytes;        ///< the least that a request costs when it goes past L2
  double sameAddress;         ///< the factor for a read of what another core is reading
  double launchMicroseconds;
  double launchMicrosecondsPerCore;
};

extern const CoreTiming kCoreTiming;

struct VectorTiming {
  double narrowRepeat;  ///< cycles for 256 bytes of 8-bit or 16-bit elements
  double wideRepeat;
  uint32_t instructions;  ///< more than one for a call that is built from several
};

/// A call that the table lacks is taken for one of the high-level API.
VectorTiming vectorTimingOf(std::string_view call);

uint32_t multiplyAddsPerCycle(uint32_t elementBits);

/// A move between two on-chip memories.
struct MoveTiming {
  uint32_t bytesPerCycle;
  uint32_t start;
};

MoveTiming moveTimingOf(Space from, Space to);

}  // namespace foothill::device
