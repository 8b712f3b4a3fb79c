#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>

#include "acl/acl_rt_kernel.h"
#include "foothill/launch.h"
#include "launch/thread_launch.h"

namespace foothill::launcher {

/// A kernel on its way to a stream.
struct QueuedLaunch {
  Kernel kernel;
  LaunchConfig config;
  std::span<const std::byte> arguments;
  const void* deviceArguments = nullptr;  ///< what the kernel gets instead of a copy of `arguments`
  aclrtFuncHandle function = nullptr;
  std::shared_ptr<void> data;  ///< lasts until the kernel has ended
  /// Overrides `runtime::kernelTimeout`. Zero is for ever.
  std::optional<std::chrono::microseconds> timeout;
  const aclrtLaunchKernelCfg* attributes = nullptr;  ///< as the host gave them
  size_t deviceArgumentBytes = 0;
  std::optional<ThreadShape> shape;  ///< of a pure SIMT launch
};

/// Throws `runtime::Error` if the launch is refused.
void queue(const QueuedLaunch& launch);

}  // namespace foothill::launcher
