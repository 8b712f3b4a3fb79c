#pragma once

#include "acl/acl_rt_kernel.h"

namespace foothill::launcher {

/// Applies `rejectIfStrict` to each wrong option. Valid ones have no effect: a binary is loaded at
/// once for all devices, and states its kernels' types itself. `options` may be null.
void checkLoadOptions(const aclrtBinaryLoadOptions* options);

}  // namespace foothill::launcher
