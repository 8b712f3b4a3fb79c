// The time of the instructions that stay inside a core.
#pragma once

#include "foothill/analysis/profile.h"
#include "foothill/device/timing.h"

namespace foothill::timeline {

struct Cost {
  Cycles cycles;
  Cycles bankConflicts = 0;  ///< part of the above
};

/// Bank conflicts are counted only for the 910B family, whose banks are documented.
Cost vectorCost(const device::Instruction& instruction, const device::VectorTiming& timing,
                device::Arch arch);
Cost cubeCost(const device::Instruction& instruction);
Cost moveCost(const device::Instruction& instruction);

}  // namespace foothill::timeline
