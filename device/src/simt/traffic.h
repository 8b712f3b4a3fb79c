// What the timeline learns of a SIMT function.
#pragma once

#include "foothill/device/core.h"
#include "simt/access_site.h"

namespace foothill::device::simt {

void countTraffic(AccessSite& site, uint32_t rank, const void* address, uint64_t bytes);

/// Issues the function as one instruction. `work` lacks only its traffic.
void issueWork(Core& core, AccessSites& sites, ThreadWork work, Site at);

}  // namespace foothill::device::simt
