#pragma once

#include "foothill/device/call.h"

namespace foothill::device {

/// The rest of UB above the kernel's buffers, for a library call that takes no scratch argument.
/// The kernel stops, with a table of its reservations, if that is less than `leastBytes`.
LocalAddress borrowFreeUb(const Call& call, uint64_t leastBytes);

}  // namespace foothill::device
