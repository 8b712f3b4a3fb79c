// The checks on a SIMT function's accesses. Races within the block and reads of unwritten memory
// are found here. For the rest, the observers get what each site has touched as one instruction.
#pragma once

#include <algorithm>
#include <bit>
#include <string>

#include "foothill/device/copy_element.h"
#include "simt/block_flags.h"
#include "simt/races.h"

namespace foothill::device::simt {

class Checks {
 public:
  explicit Checks(ThreadBlock& block) : block_(block) {}

  void restart();
  /// All threads have ended.
  void finish(bool isWholeKernel);
  /// Starts afresh if the block has touched a great deal.
  void limitMemory();
  void freeMemory() { shadow_.restart(); }

  /// Call this before a store, whose bytes are at `value`, and before an atomic call.
  template <ThreadUse use>
  [[gnu::always_inline]] void note(AccessSite& site, uint32_t rank, const void* address,
                                   uint64_t bytes, const void* value) {
    const auto number = reinterpret_cast<uintptr_t>(address);
    if (bytes != widestPiece(number, bytes) || flags_.hasWaits()) [[unlikely]]
      return noteAny(site, rank, address, bytes, value);
    notePiece(use, site, rank, number, bytes, value, true);
  }
  /// The same for the site's use, whichever that is.
  void noteAny(AccessSite& site, uint32_t rank, const void* address, uint64_t bytes,
               const void* value);

  // These two are for lanes of the running warp.
  void meet(Lanes lanes);
  void passFence(Lanes lanes, bool isForAllBlocks);
  void passBarrier(uint32_t firstWarp, uint32_t endWarp, bool isOfBlock);
  /// Before a flag is written, and after it has been read.
  void release(uint32_t rank, const void* flag);
  void acquire(uint32_t rank, const void* flag);

  /// Tells the observers of the accesses so far.
  void issue();
  void issueBefore(const Sync& sync, Site at);

 private:
  static constexpr uint64_t kWidestPiece = 16;

  /// The greatest power of two that is aligned at `address`, and within both limits.
  static uint64_t widestPiece(uintptr_t address, uint64_t bytes) {
    const uint64_t sizes = address | std::bit_floor(bytes) | kWidestPiece;
    return sizes & -sizes;
  }

  [[gnu::always_inline]] void notePiece(ThreadUse use, AccessSite& site, uint32_t rank,
                                        uintptr_t address, uint32_t bytes, const void* value,
                                        bool isFirst) {
    const uint32_t offset = address % kPageBytes;
    Coverage& coverage = shadow_.coverageOf(site, address - offset, bytes);
    Page& page = *coverage.page;
    const uint64_t bits = ((uint64_t{1} << bytes) - 1) << (offset % 64);
    coverage.bytes[offset / 64] |= bits;
    // Only the first byte counts, since the copy of a struct or a vector also reads its padding.
    uint64_t& maybeUndefined = page.maybeUndefined[offset / 64];
    if (use != ThreadUse::Write && isFirst && (maybeUndefined & bits & -bits) != 0) [[unlikely]]
      checkDefined(site, rank, page, offset, bytes);
    if (!isLoad(use)) maybeUndefined &= ~bits;
    if (use != ThreadUse::Poll) races_.check(use, site, rank, page, offset, bytes, value);
    if (!isStore(use) || page.allocation == 0) return;
    if (page.values == nullptr) page.values = shadow_.newValues();
    copyElement(page.values + offset, value, bytes);
  }

  void checkDefined(AccessSite& site, uint32_t rank, Page& page, uint32_t offset, uint32_t bytes);
  bool isUndefinedInUb(Page& page, uint32_t offset);
  void issue(const AccessSite& site, std::span<Coverage* const> ofOneAllocation);
  void issueWaits();

  ThreadBlock& block_;
  Shadow shadow_;
  Races races_{block_, shadow_};
  BlockFlags flags_;
  /// They wait for the function's end, since a race may turn out to be their cause.
  std::vector<Finding> undefinedReads_;
  std::vector<Run> runs_;
  std::vector<std::byte> values_;
};

}  // namespace foothill::device::simt
