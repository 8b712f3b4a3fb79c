#include "foothill/cpu_launch.h"

#include <fmt/core.h>

#include <atomic>
#include <cstdlib>

#include "foothill/base/host_process.h"
#include "foothill/device/align.h"
#include "foothill/device/global_memory.h"
#include "foothill/device/settings.h"
#include "foothill/isa/identity.h"
#include "foothill/launcher/executor.h"
#include "foothill/runtime/device_task.h"

namespace foothill {
namespace {

using device::GlobalMemory;
using device::Kind;
using device::MemoryKind;

std::atomic<isa::KernelType> cpuKernelType = isa::KernelType::Mix1To2;

void runWithWorkspace(Kernel kernel, uint64_t blocks, const void* arguments) {
  kernel.type = cpuKernelType;
  const std::shared_ptr<void> workspace =
      runtime::allocateForLaunch(device::chipFor(kernel.soc).family.systemWorkspaceBytes);
  struct Bound {
    KernelEntry entry;
    const void* arguments;
    void* workspace;
  } const bound{kernel.entry, arguments, workspace.get()};
  kernel.entry = [](const void* data) {
    const auto& call = *static_cast<const Bound*>(data);
    isa::setSystemWorkspace(static_cast<uint8_t*>(call.workspace));
    call.entry(call.arguments);
  };
  launcher::execute({kernel, {blocks, nullptr, 0, kernel.site}, &bound, device::Entry::Cpu});
}

}  // namespace

void* allocateShared(size_t bytes, isa::Site at) {
  const base::ForkBlocker noFork;
  // Padded as aclrtMalloc does, so that a kernel behaves the same in both kinds of program.
  const uint64_t usable =
      device::alignUp(bytes, device::kBlockBytes) + device::processChip().family.allocationSlack;
  // The host writes this memory unseen, so only poison tells its zeros from unwritten bytes.
  const auto contents =
      device::settings().strict ? device::Contents::Undefined : device::Contents::Zeros;
  void* memory = GlobalMemory::instance().allocate(bytes, usable, MemoryKind::Device, 0, contents);
  if (memory != nullptr) return memory;
  const bool claimed = device::publish(
      {Kind::BadParameter, at, fmt::format("'GmAlloc' cannot provide {} bytes", bytes)});
  // Programs never test the result.
  if (!claimed && base::mayEndProcess()) std::exit(1);
  runtime::noteError("GmAlloc", ACL_ERROR_RT_MEMORY_ALLOCATION,
                     fmt::format("the host has no room for {} bytes", bytes).c_str());
  return nullptr;
}

void freeShared(void* memory, isa::Site at) {
  const base::ForkBlocker noFork;
  if (memory == nullptr || GlobalMemory::instance().release(memory, MemoryKind::Device)) return;
  device::publish(
      {Kind::DoubleFree, at, "'GmFree' got memory that is already freed, or is not from GmAlloc"});
}

void setCpuKernelType(isa::KernelType type) { cpuKernelType = type; }

void runKernelNow(Kernel kernel, uint64_t blocks, const void* arguments) {
  if (blocks == 0 || blocks > launcher::kMostBlocks) {
    device::publish({Kind::BadParameter, kernel.site,
                     fmt::format("'ICPU_RUN_KF' got blockDim = {}, which is outside 1 to {}",
                                 static_cast<int64_t>(blocks), launcher::kMostBlocks)});
    return;
  }
  const auto error = runtime::errorOfCall([&] { runWithWorkspace(kernel, blocks, arguments); });
  if (!error) return;
  device::publish({Kind::BadParameter, kernel.site,
                   fmt::format("'ICPU_RUN_KF' did not run '{}': {}", kernel.name, error->what())});
  runtime::noteError("ICPU_RUN_KF", error->code, error->what());
}

}  // namespace foothill
