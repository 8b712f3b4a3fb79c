// How fast a core is: the parameters of the timeline's model. rates.cpp gives their sources, and
// the catalogue has those of each chip's memory.
#pragma once

#include <cstdint>

#include "foothill/catalog/calls.h"
#include "foothill/catalog/chips.h"

namespace foothill::timeline {

using catalog::Space;

/// What happens inside a core, in its cycles. Figures exist only for the 910B, so all chips get
/// them.
struct CoreTiming {
  // The scalar unit's time.
  double operation;     ///< of the kernel's own C++, as the device compiler counts them
  double issue;         ///< of an instruction on another pipe
  double flag;          ///< of a set, a wait or a barrier
  double scalarAccess;  ///< to UB or to the data cache
  double libraryStep;   ///< of a queue's flag, or of an instruction inside a high-level call
  double matmulStep;    ///< of Matmul, to work out one load or product
  double matmulBlock;   ///< and to finish one base block of C

  uint32_t vectorStart;
  double readWriteConflict;  ///< added to a repeat that reads and writes one bank

  // Instructions that follow each other on a pipe overlap their latencies.
  double cubeLatency;
  double l2Latency;      ///< of a read that L2 serves
  double memoryLatency;  ///< of any other transfer

  double shortestTransfer;  ///< of the pipe's time
  uint32_t lineBytes;       ///< of L2
  double request;           ///< for each part of a line that L2 serves
  double writeBytes;        ///< a cycle, from one core into L2
  double burstBytes;        ///< the least that a request costs when it goes past L2
  double sameAddress;       ///< the factor for a read of what another core is reading

  double launchMicroseconds;
  double launchMicrosecondsPerCore;  ///< for each AI Core after the first
};

constexpr uint64_t whole(double cycles) { return static_cast<uint64_t>(cycles); }

/// Pipes MTE1 and M each hold so many instructions and flags. The scalar unit waits for room.
inline constexpr uint32_t kCubeQueueDepth = 32;

extern const CoreTiming kCoreTiming;

struct VectorTiming {
  double narrowRepeat;  ///< cycles for 256 bytes of 8-bit or 16-bit elements
  double wideRepeat;
  uint32_t instructions;  ///< more than one for a call that is built from several
};

VectorTiming vectorTimingOf(catalog::Cost cost);

uint32_t multiplyAddsPerCycle(uint32_t elementBits);

/// A move between two on-chip memories.
struct MoveTiming {
  uint32_t bytesPerCycle;
  uint32_t start;
};

MoveTiming moveTimingOf(Space from, Space to);

}  // namespace foothill::timeline
