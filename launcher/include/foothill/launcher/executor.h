// Runs the blocks of one launch on the host's CPUs.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "foothill/device/claim.h"
#include "foothill/device/finding.h"
#include "foothill/device/launch.h"
#include "foothill/isa/threads.h"
#include "foothill/launch.h"
#include "foothill/runtime/device_time.h"

namespace foothill::launcher {

inline constexpr uint64_t kMostBlocks = 65535;

struct Job {
  Kernel kernel;
  LaunchConfig config;  ///< with 1 to `kMostBlocks` blocks
  const void* arguments;
  device::Entry entry = device::Entry::Stream;
  const catalog::Chip* chip = nullptr;  ///< null for `device::chipFor` the kernel
  device::StreamTask task{};
  device::TaskUses* uses = nullptr;     ///< gets what the checker saw the kernel touch
  runtime::TaskTime* time = nullptr;    ///< is told how long a device would have taken so far
  std::chrono::microseconds timeout{};  ///< in that time; zero for none
  bool saturates = false;               ///< whether its cores start in the saturation mode
  const device::OperatorLabel* label = nullptr;
  /// For a pure SIMT kernel, what each block runs. It gets `arguments`.
  const isa::ThreadLaunch* threads = nullptr;
};

/// Why a launch failed.
struct Fault {
  device::Kind kind;
  bool onVectorCore;
  std::string message;
  bool stoppedKernel = true;
  bool isCancellation = false;  ///< the user's doing, and so it has drawn no finding
};

/// Returns when every block has ended, after printing the kernel's output and publishing its
/// findings. Many threads may call it at once.
std::optional<Fault> execute(const Job& job);

}  // namespace foothill::launcher
