// The time of the instructions that stay inside a core.
#pragma once

#include "foothill/analysis/profile.h"
#include "foothill/analysis/routines.h"
#include "timeline/rates.h"

namespace foothill::timeline {

struct Cost {
  Cycles cycles;
  Cycles bankConflicts = 0;   ///< part of the above
  uint32_t librarySteps = 0;  ///< the instructions that a high-level call issues
};

/// Bank conflicts are counted only for the 910B family, whose banks are documented.
Cost vectorCost(const device::Instruction& instruction, const VectorTiming& timing,
                const catalog::Family& family);
Cost routineCost(const device::Instruction& instruction, const Routine& routine,
                 const catalog::Family& family);
Cost cubeCost(const device::Instruction& instruction);
Cost moveCost(const device::Instruction& instruction);

}  // namespace foothill::timeline
