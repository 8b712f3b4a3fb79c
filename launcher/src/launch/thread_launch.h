// The grid and the block of a pure SIMT kernel, on their way from a launch to the cores.
#pragma once

#include <optional>

#include "foothill/isa/dim3.h"
#include "foothill/isa/threads.h"
#include "foothill/launch.h"

namespace foothill::launcher {

struct ThreadShape {
  dim3 grid;
  dim3 block;
};

/// Saturates, so that a bad size is refused and not wrapped.
uint64_t countOf(dim3 size);

/// The most threads in a block of a pure SIMT kernel. Empty for any other kernel.
std::optional<uint32_t> mostThreadsOf(const Kernel& kernel);

/// Empty unless `config` comes from the chevrons of a SIMT launch.
std::optional<ThreadShape> shapeInChevrons(const LaunchConfig& config);

/// What each block of the kernel is to run, but for the address of the arguments. Empty for an
/// ordinary launch of an ordinary kernel. Throws `runtime::Error` if the launch is refused.
std::optional<isa::ThreadLaunch> planThreads(const Kernel& kernel,
                                             const std::optional<ThreadShape>& shape,
                                             size_t argumentBytes);

}  // namespace foothill::launcher
