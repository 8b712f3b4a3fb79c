// The path of a thread's access: bounds, alignment, the checks, and the timeline's counts.
#pragma once

#include "foothill/isa/raw_access.h"
#include "simt/block.h"
#include "simt/traffic.h"

namespace foothill::device::simt {

struct ThreadAccess {
  const void* pointer;  ///< what the thread added an offset to
  const void* address;
  uint64_t bytes;
  uint32_t alignment;
};

/// Finds the allocation or the buffer, or reports why there is none. False for the thread's stack.
bool bindAnew(ThreadBlock& block, AccessSite& site, const ThreadAccess& access);
[[noreturn]] void failAlignment(ThreadBlock& block, const AccessSite& site,
                                const ThreadAccess& access);

/// False if no other thread could see the access.
[[gnu::always_inline]] inline bool bind(ThreadBlock& block, AccessSite& site,
                                        const ThreadAccess& access) {
  const bool isKnown = site.holds(access.address, access.bytes) &&
                       (site.space == Space::Global || site.holds(access.pointer, 0));
  if (!isKnown && !bindAnew(block, site, access)) return false;
  if ((reinterpret_cast<uintptr_t>(access.address) & (access.alignment - 1)) != 0) [[unlikely]]
    failAlignment(block, site, access);
  if (block.sites().countsTraffic()) [[unlikely]]
    countTraffic(site, block.rank(), access.address, access.bytes);
  return true;
}

/// `ThreadBlock::meet`, which also puts the lanes' earlier accesses before their later ones.
inline bool meetInOrder(ThreadBlock& block, uint64_t value, Site at) {
  const bool isFirst = block.meet(value, at);
  if (isFirst && block.checks() != nullptr) block.checks()->meet(block.warp().met);
  return isFirst;
}

/// Takes an access with the hooks of scalar code, if a thread makes it.
bool takeRawAccess(const void* pointer, const void* address, uint64_t bytes, const Site& at,
                   AccessKind kind, const void* value);

}  // namespace foothill::device::simt
