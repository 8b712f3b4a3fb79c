#include "foothill/kernel_launch.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <exception>
#include <utility>
#include <vector>

#include "acl/acl_base.h"
#include "foothill/device/finding.h"
#include "foothill/launcher/host_crash.h"
#include "launch/kernel_address.h"

namespace foothill {
namespace {

thread_local PendingLaunch* innermostLaunch = nullptr;
thread_local const LaunchConfig* stubConfig = nullptr;
/// While it is set, a kernel that takes a launch only says what it is.
thread_local std::optional<CompiledKernel>* wantedKernel = nullptr;

uint32_t packAndLaunch(const CompiledKernel& compiled, const LaunchConfig& config,
                       std::initializer_list<const void*> arguments) {
  std::vector<std::byte> packed(compiled.argumentBytes);
  const ArgumentSlot* slot = compiled.slots;
  for (const void* argument : arguments) {
    if (argument == nullptr) {
      device::publish(
          {device::Kind::BadParameter, compiled.kernel.site,
           fmt::format("argument {} of kernel '{}' is a struct, but its address is null",
                       slot - compiled.slots + 1, compiled.kernel.name)});
      return ACL_ERROR_INVALID_PARAM;
    }
    std::memcpy(&packed[slot->offset], argument, slot->bytes);
    ++slot;
  }
  return launchKernel(compiled.kernel, config, packed.data(), packed.size());
}

}  // namespace

PendingLaunch::PendingLaunch(const LaunchConfig& config)
    : config_(config), outer_(innermostLaunch), exceptions_(std::uncaught_exceptions()) {
  innermostLaunch = this;
}

PendingLaunch::~PendingLaunch() {
  innermostLaunch = outer_;
  if (taken_ || wantedKernel != nullptr || std::uncaught_exceptions() > exceptions_) return;
  device::publish({device::Kind::BadParameter,
                   config_.site,
                   "the launched function ran once on the host, since it is not a kernel",
                   {{{}, "define it with __global__, in a file that is compiled as Ascend C"}}});
}

PendingLaunch* PendingLaunch::take() {
  PendingLaunch* launch = innermostLaunch;
  if (launch == nullptr || launch->taken_ || isa::insideKernel()) return nullptr;
  launch->taken_ = true;
  return launch;
}

PendingLaunch* PendingLaunch::takeForThreads(const Kernel& kernel) {
  if (PendingLaunch* launch = take()) return launch;
  device::publish(
      {device::Kind::BadParameter,
       kernel.site,
       fmt::format("the SIMT kernel '{}' was called as a plain function, and did not run",
                   kernel.name),
       {{{}, "launch it with <<<grid, block, bytes, stream>>>"}}});
  return nullptr;
}

void PendingLaunch::submitAddresses(const CompiledKernel& kernel,
                                    std::initializer_list<const void*> arguments) {
  if (wantedKernel != nullptr) {
    *wantedKernel = kernel;
  } else {
    status_ = packAndLaunch(kernel, config_, arguments);
  }
}

// A kernel's first statement hands a pending launch its description, and returns. Its parameters
// are not known, so each register and each word of stack that could hold one points to zeros.
std::optional<CompiledKernel> launcher::describeKernelAt(const void* address) {
  alignas(64) static std::array<std::byte, 1 << 16> memory{};
  using Word = const void*;
  using Stack = std::array<Word, 4096>;
  Stack stack;
  const Word zeros = &memory;
  stack.fill(zeros);
  const auto kernel =
      reinterpret_cast<void (*)(Word, Word, Word, Word, Word, Word, Word, Word, Stack)>(
          const_cast<void*>(address));

  std::optional<CompiledKernel> found;
  wantedKernel = &found;
  {
    const PendingLaunch launch({});
    crashOf([&] { kernel(zeros, zeros, zeros, zeros, zeros, zeros, zeros, zeros, stack); });
  }
  wantedKernel = nullptr;
  return found;
}

StubLaunch::StubLaunch(const LaunchConfig& config) { stubConfig = &config; }

StubLaunch::~StubLaunch() { stubConfig = nullptr; }

uint32_t submitFromStub(KernelDescriber describe, uint32_t blockDim, void* stream,
                        std::initializer_list<const void*> arguments) {
  CompiledKernel compiled{};
  describe(&compiled);
  LaunchConfig config = stubConfig != nullptr ? *stubConfig : LaunchConfig{blockDim, stream};
  // A device's stub waits in order to show the kernel's output, and programs rely on that.
  config.waits = compiled.kernel.mayPrint;
  return packAndLaunch(compiled, config, arguments);
}

}  // namespace foothill
