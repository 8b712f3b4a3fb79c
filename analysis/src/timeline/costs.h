// The time of the instructions that stay inside a core.
#pragma once

#include "foothill/analysis/profile.h"
#include "foothill/device/timing.h"

namespace foothill::timeline {

struct Cost {
  Cycles cycles;
  Cycles bankConflicts = 0;  ///< part of the above
};

Cost vectorCost(const device::Instruction& instruction, const device::VectorTiming& timing);
Cost cubeCost(const device::Instruction& instruction);
Cost moveCost(const device::Instruction& instruction);

}  // namespace foothill::timeline
