#include "foothill/launch.h"

#include <array>
#include <atomic>
#include <cstdio>

#include "foothill/base/modules.h"
#include "foothill/device/settings.h"
#include "foothill/isa/run_mode.h"
#include "foothill/launcher/executor.h"
#include "foothill/runtime/device_task.h"
#include "launch/kept_launch.h"
#include "launch/queued_launch.h"

namespace foothill {
namespace {

aclError codeOf(const launcher::Fault& fault) {
  const bool vector = fault.onVectorCore;
  switch (fault.kind) {
    case device::Kind::Deadlock:
    case device::Kind::Runaway:
      return vector ? ACL_ERROR_RT_VECTOR_CORE_TIMEOUT : ACL_ERROR_RT_AICORE_TIMEOUT;
    case device::Kind::Trap:
      return vector ? ACL_ERROR_RT_VECTOR_CORE_TRAP_EXCEPTION : ACL_ERROR_RT_AICORE_TRAP_EXCEPTION;
    default: return vector ? ACL_ERROR_RT_VECTOR_CORE_EXCEPTION : ACL_ERROR_RT_AICORE_EXCEPTION;
  }
}

void printEmulationNotice() {
  static std::atomic_flag printed;
  if (isa::runMode() != isa::RunMode::Npu || printed.test_and_set()) return;
  fmt::print(stderr, "foothill: no NPU hardware is used; kernels run on an emulated device\n");
}

/// A kernel keeps the chip of its build, whose sizes and rules are compiled into it.
const catalog::Chip& chooseChip(const Kernel& kernel) {
  const catalog::Chip* chip = device::findChipFor(kernel.soc);
  if (chip == nullptr) {
    runtime::reject(ACL_ERROR_RT_SOC_VERSION, "it was built for an {}",
                    catalog::unknownChipMessage(kernel.soc));
  }
  const catalog::Chip& ofDevice = device::processChip();
  if (&chip->family != &ofDevice.family) {
    runtime::rejectIfStrict(
        kernel.name, ACL_ERROR_RT_SOC_VERSION,
        fmt::format("the kernel was built for an {}, but the device is an {}; build it for that",
                    chip->name, ofDevice.name));
  }
  return *chip;
}

/// That of the kernel, and that of the launch's file name if it is another.
std::array<std::shared_ptr<void>, 2> holdLibrariesOf(const launcher::QueuedLaunch& launch) {
  const auto* code = reinterpret_cast<const void*>(launch.kernel.entry);
  const char* file = launch.config.site.file;
  const bool isApart = base::findModule(file) != base::findModule(code);
  return {runtime::holdLibraryOf(code), isApart ? runtime::holdLibraryOf(file) : nullptr};
}

}  // namespace

void launcher::queue(const QueuedLaunch& launch) {
  const LaunchConfig& config = launch.config;
  const std::optional<isa::ThreadLaunch> threads = planThreads(
      launch.kernel, launch.shape,
      launch.deviceArguments != nullptr ? launch.deviceArgumentBytes : launch.arguments.size());
  if (config.blocks == 0 || config.blocks > kMostBlocks) {
    runtime::reject(ACL_ERROR_RT_PARAM_INVALID, "blockDim is {}, which is outside 1 to {}",
                    static_cast<int64_t>(config.blocks), kMostBlocks);
  }
  printEmulationNotice();
  const catalog::Chip* chip = &chooseChip(launch.kernel);
  const auto libraries = holdLibrariesOf(launch);
  const std::chrono::microseconds timeout =
      launch.timeout.value_or(runtime::kernelTimeout().value_or(std::chrono::microseconds{}));
  const auto run = [launch, chip, libraries, timeout, threads,
                    label = runtime::labelOfThisThread()](const void* copy) {
    if (device::settings().skipKernels) return;
    const void* arguments = launch.deviceArguments != nullptr ? launch.deviceArguments : copy;
    device::TaskUses uses;
    const std::optional<Fault> fault = execute(
        {launch.kernel, launch.config, arguments, device::Entry::Stream, chip,
         runtime::currentTask(), &uses, &runtime::timeOfCurrentTask(), timeout,
         runtime::floatModeOfCurrentTask().saturates, label.get(), threads ? &*threads : nullptr});
    runtime::noteUses(std::move(uses));
    if (!fault) return;
    if (fault->isCancellation) {
      runtime::dropLaterTasks();
      runtime::reject(ACL_ERROR_RT_STREAM_ABORT,
                      "Ctrl-C has stopped kernel '{}', and dropped the stream's later tasks",
                      launch.kernel.name);
    }
    const char* hasError = device::settings().strict ? "has an error, with FOOTHILL_STRICT=on"
                                                     : "has an error, in a forked process";
    runtime::reject(codeOf(*fault), "kernel '{}' {}: {} [{}]", launch.kernel.name,
                    fault->stoppedKernel ? "stopped" : hasError, fault->message,
                    nameOf(fault->kind));
  };
  const isa::Site site = config.site.file != nullptr ? config.site : launch.kernel.site;
  runtime::submit(config.stream,
                  {launch.kernel.name, site, launch.arguments, run, launch.function, config.waits,
                   [&launch, &libraries] { return describeForModel(launch, libraries[0]); }});
}

int32_t launchKernel(const Kernel& kernel, const LaunchConfig& config, const void* arguments,
                     size_t argumentBytes) {
  const std::optional<runtime::Error> error = runtime::errorOfCall([&] {
    launcher::queue({.kernel = kernel,
                     .config = config,
                     .arguments = {static_cast<const std::byte*>(arguments), argumentBytes},
                     .shape = launcher::shapeInChevrons(config)});
  });
  if (!error) return ACL_SUCCESS;
  const std::string text =
      fmt::format("kernel '{}' was not launched: {}", kernel.name, error->what());
  // Chevrons have no result, and the callers of a stub rarely look at its result.
  if (config.site.file != nullptr) {
    device::publish({device::Kind::BadParameter, config.site, text});
  } else {
    fmt::print(stderr, "foothill: {}\n", text);
  }
  return runtime::noteError(kernel.name, error->code, error->what());
}

}  // namespace foothill
