#pragma once

#include "checker/core_order.h"
#include "foothill/device/global_use.h"

namespace foothill::checker {

/// What a launch did to global memory, in a form that outlives it. A trace may be null. Of a core
/// whose accesses are very irregular, only the first are listed.
device::GlobalUses listGlobalUses(Traces traces);

}  // namespace foothill::checker
