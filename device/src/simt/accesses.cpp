#include "simt/accesses.h"

#include <atomic>

#include "foothill/isa/lanes.h"
#include "simt/scalar_side.h"

namespace foothill::device::simt {
namespace {

using isa::ThreadSite;

/// In a loop over the grid, neighbouring threads share the host's cache lines only if they take
/// turns. That also lets others run beside a thread that waits with plain loads.
constexpr uint32_t kAccessesPerTurn = 64;

/// Another core may be storing it just now.
uint64_t loadWord(const void* address, uint64_t bytes) {
  const auto load = [&]<class Word>(Word) -> uint64_t {
    return std::atomic_ref(*static_cast<Word*>(const_cast<void*>(address))).load();
  };
  switch (bytes) {
    case 1: return load(uint8_t{});
    case 2: return load(uint16_t{});
    case 4: return load(uint32_t{});
    default: return load(uint64_t{});
  }
}

bool isWord(const ThreadAccess& access) {
  return access.bytes <= sizeof(uint64_t) && access.bytes == access.alignment;
}

/// A thread that has not got on since its last pause is taken to wait for a change.
[[gnu::noinline]] void pauseAtLoad(ThreadBlock& block, AccessSite& site,
                                   const ThreadAccess& access) {
  const bool waits = block.thread().progressAtPause == block.progress();
  const bool isCached = waits && site.space == Space::Global && isWord(access) &&
                        site.holds(access.address, access.bytes);
  const uint64_t before = isCached ? loadWord(access.address, access.bytes) : 0;
  const uint64_t changes = block.changes();
  if (waits) block.giveWay(access.address, site.at);
  block.pause();
  if (!isCached || changes != block.changes() || loadWord(access.address, access.bytes) == before)
    return;
  block.core().report(
      {Kind::StaleCache,
       site.at,
       block.describe(block.rank()) + " waits in a loop for another core, with a cached load",
       {{{},
         "a device keeps finding the old value in its cache; load through a volatile pointer or "
         "with asc_ldcg, or call asc_dcci_single in the loop"}}});
}

[[gnu::always_inline]] inline void loadPlainly(ThreadBlock& block, AccessSite& site,
                                               const ThreadAccess& access) {
  if (++block.thread().accesses > kAccessesPerTurn) [[unlikely]]
    pauseAtLoad(block, site, access);
  if (!bind(block, site, access)) return;
  const bool isSameThread = std::exchange(site.lastRank, block.rank()) == block.rank();
  if (std::exchange(site.lastAddress, access.address) != access.address && isSameThread)
    block.noteWork();
  if (Checks* checks = block.checks())
    checks->note<ThreadUse::Read>(site, block.rank(), access.address, access.bytes, nullptr);
}

/// What follows a load that no cache serves. Returns whether the warp is to give way.
bool noteFreshLoad(ThreadBlock& block, AccessSite& site, const ThreadAccess& access,
                   uint64_t value) {
  if (Checks* checks = block.checks()) {
    checks->noteAny(site, block.rank(), access.address, access.bytes, nullptr);
    if (site.use == ThreadUse::Poll) checks->acquire(block.rank(), access.address);
  }
  return block.notePoll(access.address, value, site.at);
}

[[gnu::noinline]] const void* loadUncached(ThreadBlock& block, AccessSite& site,
                                           const ThreadAccess& access) {
  if (!bind(block, site, access)) return access.address;
  const uint64_t value = isWord(access) ? loadWord(access.address, access.bytes) : 0;
  if (noteFreshLoad(block, site, access, value)) block.meet(0, site.at);
  return isWord(access) ? &(block.loaded = value) : access.address;
}

/// The lanes of a device make a volatile access in one step, which code that has no barrier may
/// count on. Returns whether this lane is the first.
bool meetAtAccess(ThreadBlock& block, AccessSite& site, const ThreadAccess& access) {
  block.hasFlagsInUb |= site.space == Space::Ub;
  site.isInStep = true;
  return meetInOrder(block, reinterpret_cast<uintptr_t>(access.address), site.at);
}

[[gnu::noinline]] const void* loadInStep(ThreadBlock& block, AccessSite& site,
                                         const ThreadAccess& access) {
  if (!bind(block, site, access)) return access.address;
  Warp& warp = block.warp();
  const bool isFirst = meetAtAccess(block, site, access);
  if (isFirst && isWord(access)) {
    uint64_t address = 0;
    uint64_t value = 0;
    for (Lanes left = warp.met; left != 0; left &= left - 1) {
      uint64_t& offer = warp.taken[std::countr_zero(left)].value;
      if (std::exchange(address, offer) != offer)
        value = loadWord(reinterpret_cast<const void*>(offer), access.bytes);
      offer = value;
    }
  }
  const uint64_t& value = warp.taken[block.lane()].value;
  noteFreshLoad(block, site, access, value);
  return isWord(access) ? &value : access.address;
}

[[gnu::noinline]] void publish(ThreadBlock& block, AccessSite& site, const ThreadAccess& access,
                               const void* value) {
  if (Checks* checks = block.checks()) {
    checks->noteAny(site, block.rank(), access.address, access.bytes, value);
    checks->release(block.rank(), access.address);
  }
}

[[gnu::always_inline]] inline void store(ThreadBlock& block, const void* place, const Site& at,
                                         const ThreadAccess& access, uint32_t flags,
                                         const void* value) {
  if (++block.thread().accesses > kAccessesPerTurn) [[unlikely]]
    block.pause();
  const bool isVolatile = (flags & ThreadSite::kVolatile) != 0;
  uint32_t& flagsAfterFence = block.thread().flagsAfterFence;
  const bool mayBeFlag =
      (flags & ThreadSite::kInteger) != 0 && (isVolatile || flagsAfterFence != 0);
  AccessSite& site =
      block.sites().get(place, 0, at, mayBeFlag ? ThreadUse::Publish : ThreadUse::Write);
  if (!bind(block, site, access)) return;
  if (isVolatile) [[unlikely]]
    meetAtAccess(block, site, access);
  block.noteChange();
  if (mayBeFlag) [[unlikely]] {
    if (flagsAfterFence != 0) --flagsAfterFence;
    publish(block, site, access, value);
  } else if (Checks* checks = block.checks()) {
    checks->note<ThreadUse::Write>(site, block.rank(), access.address, access.bytes, value);
  }
}

}  // namespace

bool takeRawAccess(const void* pointer, const void* address, uint64_t bytes, const Site& at,
                   AccessKind kind, const void* value) {
  ThreadBlock* block = ThreadBlock::running();
  if (block == nullptr) return false;
  const ThreadAccess access{pointer, address, bytes, 1};
  if (kind == AccessKind::Read) {
    loadPlainly(*block, block->sites().get(&at, 0, at, ThreadUse::Read), access);
  } else if (kind == AccessKind::Write) {
    store(*block, &at, at, access, 0, value);
  } else if (AccessSite& site = block->sites().get(&at, 0, at, ThreadUse::Atomic);
             bind(*block, site, access)) {
    block->noteChange();
    publish(*block, site, access, nullptr);
  }
  return true;
}

}  // namespace foothill::device::simt

namespace foothill::isa {

using namespace device;
using namespace device::simt;

const void* foothill_thread_read(const void* pointer, const void* address, uint64_t bytes,
                                 const ThreadSite* site) {
  ThreadBlock* block = ThreadBlock::running();
  if (block == nullptr) [[unlikely]] {
    const ScalarFlagAccess flag(*site, address, bytes, false);
    return foothill_raw_read(pointer, address, bytes, &site->at);
  }
  const ThreadAccess access{pointer, address, bytes, site->alignment};
  if (site->flags != 0) [[unlikely]] {
    const ThreadUse use =
        (site->flags & ThreadSite::kPoll) != 0 ? ThreadUse::Poll : ThreadUse::FreshRead;
    const auto load = (site->flags & ThreadSite::kVolatile) != 0 ? loadInStep : loadUncached;
    return load(*block, block->sites().get(site, 0, site->at, use), access);
  }
  loadPlainly(*block, block->sites().get(site, 0, site->at, ThreadUse::Read), access);
  return address;
}

void foothill_thread_write(const void* pointer, const void* address, uint64_t bytes,
                           const ThreadSite* site, const void* value) {
  ThreadBlock* block = ThreadBlock::running();
  if (block == nullptr) [[unlikely]] {
    const ScalarFlagAccess flag(*site, address, bytes, true);
    return foothill_raw_write(pointer, address, bytes, &site->at, value);
  }
  store(*block, site, site->at, {pointer, address, bytes, site->alignment}, site->flags, value);
}

const void* foothill_lane_uncached(const void* address) noexcept {
  ThreadBlock* block = ThreadBlock::running();
  if (block != nullptr && block->notePoll(address, 0, {})) block->pause();
  return address;
}

void foothill_lane_invalidate(const void* address, bool allLines, Site at) {
  ThreadBlock& block = ThreadBlock::runningFor("'asc_dcci_single' or 'asc_dcci_entire'", at);
  if (Checks* checks = block.checks())
    checks->issueBefore(CacheFlushed{reinterpret_cast<uintptr_t>(address), allLines, true}, at);
}

}  // namespace foothill::isa
