#include "foothill/isa/ub_arrays.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "buffers/buffer_table.h"
#include "foothill/device/align.h"
#include "foothill/device/core.h"
#include "foothill/isa/memory.h"

namespace foothill::isa {
namespace {

using namespace device;

/// They lie at the top of the buffer. A kernel's arrays become known only as it reaches them, and
/// by then dynamic memory and a TPipe's buffers may have begun at the bottom.
struct StaticArrays : CoreState {
  std::unordered_map<const void*, uint32_t> offsets;
};

void* pointerTo(uint32_t offset, uint64_t bytes) {
  LocalAddress address(Position::VECCALC, offset, static_cast<uint32_t>(bytes));
  address.bufferEnd = offset + address.dataLen;
  return rawPointer(address);
}

}  // namespace

void* staticUbStorage(const void* key, size_t bytes, Site at) {
  Core& core = Core::current();
  auto& arrays = core.state<StaticArrays>();
  const auto [entry, isNew] = arrays.offsets.try_emplace(key);
  if (isNew) {
    const uint32_t capacity = core.chip().capacity(Space::Ub);
    auto& table = core.state<BufferTable>();
    const uint64_t needed = table.ubArrayBytes + alignUp(bytes, kBlockBytes);
    const uint64_t taken =
        std::max<uint64_t>(core.info().dynamicUbBytes, table.freeBegin(Space::Ub));
    if (needed + taken > capacity) {
      core.fault({Kind::BufferOverflow, at,
                  fmt::format("__ubuf__ arrays need {} bytes, but the UB has {}, of which buffers "
                              "and dynamic memory take {}",
                              needed, capacity, taken)});
    }
    table.ubArrayBytes = static_cast<uint32_t>(needed);
    entry->second = capacity - table.ubArrayBytes;
  }
  return pointerTo(entry->second, bytes);
}

void* dynamicUbStorage() { return pointerTo(0, Core::current().info().dynamicUbBytes); }

}  // namespace foothill::isa
