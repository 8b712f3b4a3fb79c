// Finds races between the threads of one block, whatever the order in which they ran.
#pragma once

#include <cstring>
#include <unordered_map>

#include "simt/order.h"
#include "simt/shadow.h"

namespace foothill::device::simt {

class ThreadBlock;

/// A cell of the shadow holds records. A record is a thread's rank and a context, which is a site
/// between two events that order threads. Contexts are numbered as they arise, so they tell time.
class Races {
 public:
  /// Stands for the core's scalar code where that waits for threads, or they for it.
  static constexpr uint32_t kScalarRank = isa::kMostBlockThreads;

  Races(ThreadBlock& block, Shadow& shadow) : block_(block), shadow_(shadow) {}

  void restart();
  /// No earlier access counts any more.
  void forgetAll();
  bool hasFoundAny() const { return hasFoundAny_; }

  /// An aligned access of 1, 2, 4, 8 or 16 bytes. `value` is what a store is about to write.
  [[gnu::always_inline]] void check(ThreadUse use, AccessSite& site, uint32_t rank, Page& page,
                                    uint32_t offset, uint32_t bytes, const void* value) {
    if (site.context < lastEvent_) addContext(site);
    if ((bytes >> page.cellShift) == 0) [[unlikely]]
      shadow_.split(page, bytes);
    const Record record = (site.context << kRankBits) | rank;
    const uint32_t end = (offset + bytes) >> page.cellShift;
    for (uint32_t cell = offset >> page.cellShift; cell < end; ++cell) {
      if (!isStore(use)) {
        checkShared(use, page, cell, record);
        continue;
      }
      Record& last = shadow_.plane(page, Page::Store)[cell];
      const uint32_t* latest = page.planes[Page::Latest];
      if (isOthers(last, record) || (latest != nullptr && isRecent(latest[cell])))
        checkStore(page, cell, record, static_cast<const std::byte*>(value) - offset);
      last = record;
    }
  }

  /// Returns the time, after which all sites need new contexts. The calls below make such events.
  uint32_t noteEvent();
  void meet(uint32_t warp, Lanes lanes);
  void passFence(uint32_t warp, Lanes lanes);
  void passBarrier(uint32_t firstWarp, uint32_t endWarp);
  void passBlockBarrier();
  /// A flag takes on what its writer's last fence covered, and passes that to those who read it.
  void release(uint32_t rank, const void* flag);
  void acquire(uint32_t rank, const void* flag) {
    if (!flags_.empty()) acquireIfRaised(rank, flag);
  }

 private:
  using Record = uint32_t;
  using Past = ThreadOrder::Past;

  static constexpr uint32_t kRankBits = 11;
  /// In the plane `Earlier`, this marks the index of a `Link`.
  static constexpr uint32_t kLinked = 1U << 31;

  /// Cells that the same threads have read share one list.
  struct Link {
    Record record;
    uint32_t rest;    ///< as in the plane
    ThreadUses uses;  ///< of all from here on
  };
  struct Knowledge {
    Past past;
    Past fenced;    ///< its past at its last fence
    Past acquired;  ///< the last that a flag gave it
  };
  struct Flag {
    Past past;
    Past released;  ///< the last that was added
  };

  static uint32_t rankOf(Record record) { return record & ((1U << kRankBits) - 1); }
  static bool isOneWarp(Record one, Record other) {
    return rankOf(one) / kWarpLanes == rankOf(other) / kWarpLanes;
  }
  AccessSite& siteOf(Record record) const { return *contexts_[record >> kRankBits]; }
  bool isRecent(Record record) const { return record >= firstSinceBarrier_; }
  bool isOthers(Record earlier, Record later) const {
    return isRecent(earlier) && rankOf(earlier) != rankOf(later);
  }

  [[gnu::always_inline]] void checkShared(ThreadUse use, Page& page, uint32_t cell, Record record) {
    const uint32_t* stores = page.planes[Page::Store];
    if (stores != nullptr && isOthers(stores[cell], record))
      checkPair(stores[cell], record, page, cell);
    Record& latest = shadow_.plane(page, Page::Latest)[cell];
    if (isRecent(latest)) {
      if (latest != record) addToGroup(use, page, cell, record);
      return;
    }
    latest = record;
    if (uint32_t* earlier = page.planes[Page::Earlier]) earlier[cell] = 0;
  }

  void addContext(AccessSite& site);
  void addToGroup(ThreadUse use, Page& page, uint32_t cell, Record record);
  void keepAsEarlier(Page& page, uint32_t cell, Record record, bool isNeeded);
  ThreadUses usesOf(uint32_t earlier) const;
  /// `values` has the new bytes at their offsets in the page.
  void checkStore(Page& page, uint32_t cell, Record record, const std::byte* values);
  void checkGroup(const Page& page, uint32_t cell, Record record, ThreadUses uses);
  /// Returns whether they race.
  bool checkPair(Record earlier, Record later, const Page& page, uint32_t cell);
  bool isOrdered(Record earlier, Record later);
  void report(Record earlier, Record later, const Page& page, uint32_t cell);

  Knowledge& knowledgeOf(uint32_t rank);
  Past joinLanes(Past past, uint32_t warp, Lanes lanes, uint32_t time);
  void acquireIfRaised(uint32_t rank, const void* flag);
  void forgetOrder();

  ThreadBlock& block_;
  Shadow& shadow_;
  std::vector<AccessSite*> contexts_;
  uint32_t lastEvent_ = 0;
  Record firstSinceBarrier_ = 0;
  std::vector<Link> links_;
  /// The latest links, by a hash of what they hold.
  std::array<uint32_t, 64> recentLinks_{};

  ThreadOrder order_;
  std::vector<Knowledge> knowledge_;  ///< by rank; empty until the first event
  Knowledge ofScalarCode_{};
  std::unordered_map<const void*, Flag> flags_;
  bool hasFoundAny_ = false;
};

}  // namespace foothill::device::simt
