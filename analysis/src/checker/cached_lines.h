#pragma once

#include <optional>
#include <vector>

#include "checker/access_log.h"
#include "checker/page_table.h"

namespace foothill::checker {

inline constexpr uint64_t kLineBytes = 64;
static_assert(kLineBytes == kWordBits, "the stores to a line are one word");

/// The lines in a scalar cache: when each was fetched, and which calls have stored to its bytes.
class CachedLines {
 public:
  using Store = IntervalMap<const Origin*>::Segment;

  /// Brings in `lines`, as of `phase` unless one is there already: then `phase` becomes that of the
  /// first such line. Returns whether that changed anything.
  [[gnu::always_inline]] bool fetch(Range lines, Phase& phase) {
    if (lines.size() != kLineBytes) return fetchSeveral(lines, phase);
    Page& page = pages_.at(lines.begin);
    const uint64_t line = lineOf(lines.begin);
    if (!page.holds(line)) return page.hold(line, phase), true;
    phase = page.phaseOf(line);
    return false;
  }

  /// Their lines have been fetched.
  [[gnu::always_inline]] void store(Range bytes, const Origin* origin) {
    forEachWord(bytes, [&](uint64_t index, uint64_t bits) {
      Page& page = pages_.at(index * kLineBytes);
      if (page.stores.origin == origin && page.rest == nullptr) {
        return lastStore_.set((*page.stores.bytes)[index % kPageWords], bits);
      }
      lastStore_.settle();
      page.store(index % kPageWords, bits, origin);
    });
  }

  /// Drops whole lines, and returns whether any held a store.
  bool drop(Range lines);

  bool holdsAnyOf(Range bytes) const;
  /// Calls `visit(part)` for the part of `bytes` in each line that is there.
  template <class Visit>
  void forEachHeld(Range bytes, Visit&& visit) const {
    pages_.forEachIn(bytes, [&](uint64_t start, const Page& page) {
      for (uint64_t lines = page.held & linesIn(start, bytes); lines != 0; lines &= lines - 1) {
        const uint64_t begin = start + (std::countr_zero(lines) * kLineBytes);
        visit(bytes & Range{begin, begin + kLineBytes});
      }
    });
  }
  /// The lowest run of `bytes` to which one call has made the last store.
  std::optional<Store> firstStoreIn(Range bytes);

 private:
  struct Stores {
    const Origin* origin = nullptr;
    LazyPageBits bytes;
  };

  /// What few pages need.
  struct Rest {
    std::vector<Phase> fetched;  ///< by line, unless all have the page's
    std::vector<Stores> stores;
  };

  struct Page {
    uint64_t held = 0;  ///< a bit for each line
    Phase fetched = 0;
    Stores stores;  ///< of the first call that made any. No two calls' have a byte in common
    std::unique_ptr<Rest> rest;

    bool holds(uint64_t line) const { return ((held >> line) & 1) != 0; }
    Phase phaseOf(uint64_t line) const {
      return rest == nullptr || rest->fetched.empty() ? fetched : rest->fetched[line];
    }
    void hold(uint64_t line, Phase phase) {
      if (held == 0) fetched = phase;
      if (phaseOf(line) != phase) setPhase(line, phase);
      held |= uint64_t{1} << line;
    }
    /// Calls `visit(origin, bytes)`.
    template <class Visit>
    void forEachStores(Visit&& visit) {
      if (stores.origin != nullptr) visit(stores.origin, *stores.bytes);
      if (rest == nullptr) return;
      for (Stores& more : rest->stores) visit(more.origin, *more.bytes);
    }
    void setPhase(uint64_t line, Phase phase);
    void store(uint64_t line, uint64_t bits, const Origin* origin);
  };

  static uint64_t lineOf(uint64_t address) { return address / kLineBytes % kPageWords; }
  /// A bit for each line of the page at `start` that meets `bytes`.
  static uint64_t linesIn(uint64_t start, Range bytes) {
    const Range part = bytes & Range{start, start + kPageBytes};
    return bitsFromTo(lineOf(part.begin), lineOf(part.end - 1));
  }
  bool fetchSeveral(Range lines, Phase& phase);

  PageTable<Page> pages_;
  LateBits lastStore_;
};

}  // namespace foothill::checker
