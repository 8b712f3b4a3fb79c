#include "foothill/isa/identity.h"

#include "foothill/device/core.h"

namespace foothill::isa {

using device::Core;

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

}  // namespace foothill::isa
