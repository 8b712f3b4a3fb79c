#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "checker/origin.h"
#include "checker/pipe_clocks.h"
#include "checker/region.h"

namespace foothill::checker {

/// How many times a core has learnt something from other cores.
using Phase = uint32_t;

/// One operand of one executed instruction.
struct Touch {
  Region region;
  const Origin* origin;
  Epoch epoch;
  Phase phase = 0;
  Phase fetched = 0;  ///< when the bytes left memory: earlier than `phase` on a hit in the cache
};

/// Touches from one origin that move on evenly in address and in time, as those of a loop do.
struct Sweep {
  Touch first;
  uint64_t step = 0;  ///< wraps round for a sweep that goes down
  uint32_t epochStep = 0;
  uint32_t count = 1;

  bool descends() const { return static_cast<int64_t>(step) < 0; }
  uint64_t distance() const { return descends() ? -step : step; }
  Region regionAt(uint64_t index) const { return first.region.shifted(index * step); }
  Epoch epochAt(uint64_t index) const { return first.epoch + (index * epochStep); }
  Epoch lastEpoch() const { return epochAt(count - 1); }
  Range hull() const {
    Range all = first.region.hull;
    all.include(regionAt(count - 1).hull);
    return all;
  }
};

struct Conflict {
  const Origin* origin;
  Range bytes;
};

/// All that one pipe did to one memory, with one use. The last few sweeps are open: they grow, and
/// queries scan them. Older ones are sorted by address only when a query needs them, which never
/// happens in a loop that is well synchronised.
class AccessLog {
 public:
  /// A log of on-chip memory forgets what later touches supersede, so its size is bounded.
  AccessLog(Pipe pipe, Use use, bool onChip) : pipe_(pipe), use_(use), onChip_(onChip) {}

  Pipe pipe() const { return pipe_; }
  Use use() const { return use_; }

  /// A quick test, which is false only if `findAfter` would find nothing.
  bool mayHoldAfter(Epoch complete, Range hull) const {
    return latest_ > complete && hull_.overlaps(hull);
  }
  /// A touch of `region` in an epoch after `complete`.
  std::optional<Conflict> findAfter(Epoch complete, const Region& region);

  void add(const Touch& touch);

  /// Leaves an on-chip log with no pointer to a shape.
  void forgetShapes();
  std::vector<Sweep> takeSweeps() { return std::move(sweeps_); }

 private:
  struct Mark {
    Epoch epoch;
    const Origin* origin;
    bool operator==(const Mark&) const = default;
  };

  bool absorb(Sweep& sweep, const Touch& touch) const;
  void append(const Touch& touch);
  void closeUpTo(size_t end);
  void indexClosed();
  void dropSuperseded();
  std::optional<Conflict> findClosed(Epoch complete, const Region& region);

  Pipe pipe_;
  Use use_;
  bool onChip_;
  Epoch latest_ = 0;
  Range hull_ = kNoRange;

  std::vector<Sweep> sweeps_;  ///< the indexed ones, then the other closed ones, then the open
  size_t indexed_ = 0;
  size_t closed_ = 0;
  Epoch closedLatest_ = 0;
  Range closedHull_ = kNoRange;
  IntervalMap<Mark> index_;
};

}  // namespace foothill::checker
