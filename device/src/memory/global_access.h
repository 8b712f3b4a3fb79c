// Checks an operand in global memory.
#pragma once

#include <array>

#include "foothill/device/call.h"
#include "foothill/device/global_memory.h"

namespace foothill::device {

/// The ranges that this core used last, so that most accesses take no lock.
struct GlobalView : CoreState {
  struct Range {
    uintptr_t begin;
    uint64_t bytes;

    bool holds(uintptr_t address, uint64_t length) const {
      const uint64_t offset = address - begin;
      return offset < bytes && length <= bytes - offset;
    }
  };

  const GlobalMemory& memory = GlobalMemory::instance();
  uint64_t generation = 0;
  std::array<Range, 16> known{};
  uint32_t knownCount = 0;

  /// An offset has taken a tensor out of its allocation. That is wrong only if it is then used.
  struct Stray {
    uintptr_t address;
    uintptr_t tensor;
  };
  std::array<Stray, 4> strays{};
  uint32_t strayCount = 0;

  /// The known range that holds these bytes, or null.
  [[gnu::always_inline]] const Range* find(uintptr_t address, uint64_t bytes) const {
    if (generation != memory.generation()) return nullptr;
    for (const Range& range : known) {
      if (range.holds(address, bytes)) return &range;
    }
    return nullptr;
  }

  void remember(Range range, uint64_t asOf) {
    for (const Stray& stray : strays) {
      if (range.holds(stray.address, 1)) return;
    }
    if (std::exchange(generation, asOf) != asOf) {
      known = {};
      knownCount = 0;
    }
    known[knownCount++ % known.size()] = range;
  }
};

[[gnu::cold]] void checkUnknownRange(const Call& call, GlobalView& view, const Access& access,
                                     ElementType tensorType);

/// Lets the scheduler tell a core that works from one that polls.
[[gnu::always_inline]] inline void countGlobalAccess(Core& core, AccessKind kind, Site at) {
  if (kind == AccessKind::Read || kind == AccessKind::Reference) {
    core.notePoll(1, at);
  } else {
    ++core.globalWrites;
  }
}

/// `Call::global`, for the calls that kernels make most often. `tensor` is where an index began.
[[gnu::always_inline]] inline Access bindGlobal(const Call& call, const void* address, Role role,
                                                const Footprint& footprint,
                                                const void* tensor = nullptr) {
  const Access access{Space::Global,
                      role.kind,
                      role.elementBits,
                      0,
                      reinterpret_cast<uintptr_t>(address),
                      static_cast<std::byte*>(const_cast<void*>(address)),
                      footprint,
                      role.name};
  if (footprint.bytes() == 0) return access;
  auto& view = call.core().state<GlobalView>();
  countGlobalAccess(call.core(), role.kind, call.site());
  const GlobalView::Range* known = view.find(access.address, footprint.extent());
  if (known == nullptr ||
      (tensor != nullptr && !known->holds(reinterpret_cast<uintptr_t>(tensor), 1))) {
    if (tensor != nullptr) isa::noteOffset(tensor, address);
    checkUnknownRange(call, view, access, role.tensorType);
  }
  return access;
}

}  // namespace foothill::device
