// One core's cache of global memory for its SIMT threads. Their stores go straight through it.
#pragma once

#include <string>
#include <vector>

#include "checker/access_log.h"
#include "checker/reports.h"

namespace foothill::checker {

/// Fills in the message and the notes. `whose` is empty, or such as " of block 3".
void describeStaleThreadLoad(device::Finding& finding, const Origin& writer,
                             const std::string& whose, Range written);

/// As in `ScalarCache`, a line stays until it is flushed.
class ThreadCache {
 public:
  explicit ThreadCache(Reports& reports) : reports_(reports) {}

  /// A plain load. Returns the phase by which all of its bytes had entered the cache.
  Phase load(const Touch& touch);
  /// Any other access of this core.
  void bypass(const Touch& touch) {
    if (mayHold(touch.region.hull)) noteIfWrite(touch);
  }
  bool mayHold(Range bytes) const { return bytes.overlaps(hull_); }
  void flush(const device::CacheFlushed& flush);

 private:
  void noteIfWrite(const Touch& touch);
  void index();

  Reports& reports_;
  Range hull_ = kNoRange;
  /// Most kernels never ask about their lines, so those of the latest phase wait here.
  std::vector<Range> recent_;
  Phase recentPhase_ = 0;
  IntervalMap<Phase> lines_;
  IntervalMap<const Origin*> outdated_;  ///< bytes of cached lines that have changed in memory
};

}  // namespace foothill::checker
