#include "foothill/isa/identity.h"

#include "foothill/device/core.h"

namespace foothill::isa {
namespace {

using device::Core;

struct Workspace : device::CoreState {
  uint8_t* system = nullptr;
};

}  // namespace

__thread int64_t block_idx = 0;
__thread int64_t block_num = 1;
__thread int32_t g_coreType = MIX;

int64_t coreIndex() {
  const device::CoreId& id = Core::current().id();
  return (id.block * subBlockCount()) + id.subBlock;
}

int64_t subBlockIndex() { return Core::current().id().subBlock; }

int64_t subBlockCount() {
  const Core& core = Core::current();
  return core.id().type == AIV ? core.info().vectorCores() : 1;
}

bool insideKernel() {
  const Core* core = Core::currentOrNull();
  return core != nullptr && core->info().entry != device::Entry::Direct;
}

void setSystemWorkspace(uint8_t* workspace) {
  Core::current().state<Workspace>().system = workspace;
}

uint8_t* systemWorkspace() { return Core::current().state<Workspace>().system; }

uint8_t* userWorkspace(uint8_t* workspace) {
  const device::LaunchInfo& launch = Core::current().info();
  if (launch.entry != device::Entry::Stream) return workspace;
  // The kernel may have been handed the user's part already, so count from the system's.
  uint8_t* start = systemWorkspace() != nullptr ? systemWorkspace() : workspace;
  return start == nullptr ? nullptr : start + launch.chip.family.systemWorkspaceBytes;
}

}  // namespace foothill::isa
