#pragma once

#include "foothill/device/core.h"

namespace foothill::device::reg {

/// Inside a vector function, an access to UB through a raw pointer is part of its work on pipe V.
/// False if there is no such function.
bool takeScalarAccess(Core& core, const void* address, uint64_t bytes, bool isStore, Site at);

}  // namespace foothill::device::reg
