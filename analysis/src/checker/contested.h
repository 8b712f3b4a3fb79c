#pragma once

#include <vector>

#include "checker/core_order.h"

namespace foothill::checker {

struct CoreSweep {
  uint32_t core;
  const Sweep* sweep;
};

/// Leaves out sweeps that plainly share no byte or written cache line with another core's write.
/// For a kernel whose cores keep to their own slices, rows or columns, nothing is left.
std::vector<CoreSweep> contestedSweeps(Traces traces);

}  // namespace foothill::checker
