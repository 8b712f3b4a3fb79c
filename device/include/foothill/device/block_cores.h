// On the 950, the cores of a block write into each other's memories. They all run on one thread.
#pragma once

#include "foothill/device/call.h"

namespace foothill::device {

/// Whether the cores of this launch's blocks can do so.
inline bool sharesMemories(const LaunchInfo& launch) {
  return launch.chip.family.sharesMemoriesInBlock && launch.coresPerBlock() > 1;
}

/// For a core that has just been made.
void joinBlock(Core& core);

/// An instruction writes another core's memory through its own unused copy of it: a vector core's
/// L1, or the cube core's `Space::Ub` and `Space::SecondUb`. After the instruction, this passes the
/// bytes on. It does nothing for any other access.
void handOver(const Call& call, Pipe pipe, const Access& written);

/// Binds an operand of the cube core that lies in the UB of one of its vector cores.
Access bindInVectorCore(const Call& call, const LocalAddress& tensor, uint32_t vectorCore,
                        Role role, const Footprint& footprint);

}  // namespace foothill::device
