#pragma once

#include "foothill/device/call.h"

namespace foothill::device {

/// The top 8 KiB of UB, which some calls use for themselves on the 910B and the 310P.
Access bindLibraryScratch(const Call& call);

/// Overwrites that area, and reports a buffer that reaches into it. Other chips have no such area.
void useLibraryScratch(const Call& call);

}  // namespace foothill::device
