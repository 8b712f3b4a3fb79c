#pragma once

#include "foothill/device/catalog.h"
#include "foothill/isa/freed_ub.h"

namespace foothill::device {

/// `chip`, or a twin of it with the larger UB that was noted for this kernel.
const Chip& withFreedUb(const Chip& chip, void (*entry)(const void*));

}  // namespace foothill::device
