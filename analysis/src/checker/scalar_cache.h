// One core's write-back cache of global memory, which only its scalar unit uses.
#pragma once

#include "checker/cached_lines.h"
#include "checker/pipe_hazards.h"
#include "foothill/device/align.h"

namespace foothill::checker {

inline Range linesOf(Range bytes) {
  return {device::alignDown(bytes.begin, kLineBytes), device::alignUp(bytes.end, kLineBytes)};
}

enum class CacheFault : uint8_t {
  UnpublishedStore,  ///< a read of memory, while newer bytes sit in a cache
  StaleLoad,         ///< a read of the cache, while newer bytes are in memory
  LostUpdate,        ///< the write-back of a line over bytes that someone else wrote
};

device::Kind kindOf(CacheFault fault);

/// Fills in the message and the notes. `whose` is empty, or such as " of block 3".
void describe(CacheFault fault, device::Finding& finding, const Origin& origin, const Origin& other,
              const std::string& whose, Range otherBytes);

/// Finds where the cache disagrees with the same core's copies. A device may evict a line at any
/// time, or never, so here a line stays until it is flushed.
class ScalarCache {
 public:
  ScalarCache(PipeHazards& hazards, Reports& reports) : hazards_(hazards), reports_(reports) {}

  /// Returns the phase in which the bytes entered the cache.
  [[gnu::always_inline]] Phase access(const Touch& touch) {
    const Range lines = linesOf(touch.region.hull);
    auto& [recentLines, fetched] = recent_[touch.origin->use == Use::Read ? 0 : 1];
    if (recentLines != lines) {
      recentLines = lines;
      fetched = touch.phase;
      if (lines_.fetch(lines, fetched)) noteFetch(touch);
    }
    if (!outdated_.empty()) checkOutdated(touch);
    if (touch.origin->use == Use::Write) lines_.store(touch.region.hull, touch.origin);
    return fetched;
  }
  /// An access that goes straight to memory.
  void bypass(const Touch& touch) {
    if (mayHold(touch.region.hull)) checkBypass(touch);
  }
  bool mayHold(Range bytes) const { return bytes.overlaps(hull_); }
  /// Returns whether there was anything to write back.
  bool flush(Range lines);

 private:
  using Writers = IntervalMap<const Origin*>;

  void noteFetch(const Touch& touch);
  void checkOutdated(const Touch& touch);
  void checkBypass(const Touch& touch);
  void report(CacheFault fault, const Origin& origin, const Writers::Segment& earlier);

  PipeHazards& hazards_;
  Reports& reports_;
  CachedLines lines_;
  std::array<std::pair<Range, Phase>, 2>
      recent_{};  ///< the last read's lines, and the last store's
  Range hull_ = kNoRange;
  Writers outdated_;  ///< bytes of cached lines that a copy has changed in memory
};

}  // namespace foothill::checker
