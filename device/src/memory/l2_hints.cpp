#include "foothill/device/l2_hints.h"

#include <algorithm>

#include "foothill/device/global_memory.h"
#include "foothill/isa/tensor_notes.h"

namespace foothill::device {

void L2Hints::add(const Hint& hint) {
  // A kernel that hints at each tile in turn is done with the oldest.
  constexpr size_t kMostHints = 64;
  std::erase(hints_, hint);
  if (hints_.size() == kMostHints) hints_.erase(hints_.begin());
  hints_.push_back(hint);
}

bool L2Hints::bypasses(const Access& access) const {
  const auto latest = std::find_if(hints_.rbegin(), hints_.rend(), [&](const Hint& hint) {
    return access.address - hint.address < hint.bytes && hint.forWrites == writes(access.kind);
  });
  return latest != hints_.rend() && latest->bypass;
}

}  // namespace foothill::device

void foothill::isa::hintL2(const void* address, uint64_t bytes, bool reads, bool writes,
                           bool bypass) {
  const auto begin = reinterpret_cast<uintptr_t>(address);
  if (bytes == 0) {
    const auto allocation = device::GlobalMemory::instance().find(begin);
    if (allocation) bytes = allocation->begin + allocation->usable - begin;
  }
  auto& hints = device::Core::current().state<device::L2Hints>();
  if (reads) hints.add({begin, bytes, false, bypass});
  if (writes) hints.add({begin, bytes, true, bypass});
}
