// What stops a SIMT function that was started in a wrong way.
#pragma once

#include <cstdint>

#include "foothill/isa/site.h"

namespace foothill::isa {

/// Code for SIMT threads has been reached, but no thread is running.
[[noreturn]] void refuseOutsideThread(Site at);

/// The running block has more threads than the function at `at` allows.
[[noreturn]] void refuseBlockSize(uint32_t mostThreads, Site at);

}  // namespace foothill::isa
