#pragma once

#include <chrono>
#include <optional>

#include "acl/acl_rt_kernel.h"

namespace foothill::launcher {

struct LaunchOptions {
  uint32_t dynamicUbBytes = 0;
  std::optional<std::chrono::microseconds> timeout;  ///< zero for none
};

/// `config` may be null. Throws `runtime::Error` for an attribute that is wrong or not modelled.
LaunchOptions readLaunchOptions(const aclrtLaunchKernelCfg* config);

}  // namespace foothill::launcher
