#pragma once

#include "checker/core_order.h"

namespace foothill::checker {

/// Compares the traces of all cores of a launch that has ended, and reports to it.
/// Returns whether it has reported any.
bool findCoreRaces(device::Launch& launch, Traces traces);

}  // namespace foothill::checker
