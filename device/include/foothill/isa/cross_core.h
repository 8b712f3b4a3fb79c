// Ordering between cores.
#pragma once

#include "foothill/isa/site.h"

namespace foothill::isa {

/// Drains this core's pipes, then waits for every vector core, or for every core.
void syncAll(bool vectorCoresOnly, Site at);

}  // namespace foothill::isa
