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
  /// Whether the next touch would be one at `address` in `epoch`. It needs a step, so two so far.
  bool continuesAt(uint64_t address, Epoch epoch) const {
    return address - first.region.hull.begin == step * count && epoch == epochAt(count) &&
           count != UINT32_MAX;
  }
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

class StrayTouches;

/// All that one pipe did to one memory, with one use. The last few sweeps are open: they grow, and
/// queries scan them. Older ones are sorted by address only when a query needs them, which never
/// happens in a loop that is well synchronised.
class AccessLog {
 public:
  /// A log of on-chip memory forgets what later touches supersede, so its size is bounded.
  /// Whenever it does more than renew a touch, it adds to `rearrangements`.
  AccessLog(Pipe pipe, Use use, bool onChip, uint64_t& rearrangements, bool isRaw = false)
      : pipe_(pipe), use_(use), onChip_(onChip), isRaw_(isRaw), rearrangements_(&rearrangements) {}

  Pipe pipe() const { return pipe_; }
  Use use() const { return use_; }
  bool isRaw() const { return isRaw_; }
  Range hull() const { return hull_; }

  /// A quick test, which is false only if `findAfter` would find nothing.
  bool mayHoldAfter(Epoch complete, Range hull) const {
    return latest_ > complete && hull_.overlaps(hull);
  }
  /// A touch of `region` in an epoch after `complete`.
  std::optional<Conflict> findAfter(Epoch complete, const Region& region);

  [[gnu::always_inline]] void record(const Touch& touch) {
    latest_ = touch.epoch;
    hull_.include(touch.region.hull);
    if (strays_ != nullptr && joinStrays(touch)) return;
    if (absorb(touch) == nullptr && !(gathersStrays_ && startStrays(touch))) append(touch);
  }
  /// The same for any pipe but the scalar unit. Returns the sweep that took the touch.
  [[gnu::always_inline]] Sweep& add(const Touch& touch) {
    latest_ = touch.epoch;
    hull_.include(touch.region.hull);
    Sweep* sweep = absorb(touch);
    return sweep != nullptr ? *sweep : append(touch);
  }

  /// A quick way to `add` a touch that continues the sweep which took the last of its origin and
  /// form. The log's `arrangement` must be as it was then.
  [[gnu::always_inline]] void extend(Sweep& sweep, Range hull, Epoch epoch) {
    ++sweep.count;
    latest_ = epoch;
    hull_.include(hull);
  }
  /// Grows whenever a sweep is added or closed.
  uint64_t arrangement() const { return arrangement_; }

  /// The open touch of just these bytes, which a later one replaces on chip. It stays where it is
  /// until the log is rearranged.
  Touch* findRenewable(const Region& region);
  void renew(Touch& touch, const Origin& origin, Epoch epoch) {
    touch.origin = &origin;
    touch.epoch = latest_ = epoch;
  }
  /// Adds the renewable touches that meet `region`. False if others, after `complete`, may too.
  bool listRenewable(Epoch complete, const Region& region, std::vector<const Touch*>& found) const;

  /// For a log of the scalar unit's use of global memory: see sweep_folding.h.
  void allowFolding(bool keepsEachWrite);

  /// Drops what it can of an on-chip log, and adds the shapes that it still points to.
  void listShapes(std::vector<const Shape*>& shapes);
  /// Leaves an on-chip log with no pointer to a shape.
  void forgetShapes();
  /// For a copy that outlives the counter which it was made with.
  void countIn(uint64_t& rearrangements) { rearrangements_ = &rearrangements; }
  /// `shapes` gets those of their shapes that are the log's own.
  std::vector<Sweep> takeSweeps(ShapeTable& shapes);

 private:
  static constexpr size_t kMostClosed = 4096;

  struct Mark {
    Epoch epoch;
    const Origin* origin;
    bool operator==(const Mark&) const = default;
  };

  [[gnu::always_inline]] Sweep* absorb(const Touch& touch) {
    const Sweep* const open = sweeps_.data() + closed_;
    for (Sweep* sweep = sweeps_.data() + sweeps_.size(); sweep != open;) {
      if (absorb(*--sweep, touch)) return sweep;
    }
    return nullptr;
  }
  bool absorb(Sweep& sweep, const Touch& touch) const;
  // Each returns whether `strays_` has taken the touch.
  bool joinStrays(const Touch& touch);
  bool startStrays(const Touch& touch);
  void closeStrays();
  void noteRearranged() const { *rearrangements_ += onChip_ ? 1 : 0; }
  Sweep& append(const Touch& touch);
  void closeUpTo(size_t end);
  void indexClosed();
  void shrink();
  void dropSuperseded();
  std::optional<Conflict> findClosed(Epoch complete, const Region& region);

  Pipe pipe_;
  Use use_;
  bool onChip_;
  bool isRaw_;
  bool keepsEachWrite_ = true;
  bool gathersStrays_ = false;
  uint64_t* rearrangements_;
  uint64_t arrangement_ = 0;
  Epoch latest_ = 0;
  Range hull_ = kNoRange;

  std::vector<Sweep> sweeps_;  ///< the indexed ones, then the other closed ones, then the open
  size_t indexed_ = 0;
  size_t closed_ = 0;
  Epoch closedLatest_ = 0;
  Range closedHull_ = kNoRange;
  IntervalMap<Mark> index_;
  size_t mostClosed_ = onChip_ ? kMostClosed : SIZE_MAX;  ///< before it shrinks
  SharedShapes foldedShapes_;
  uint32_t strayCount_ = 0;  ///< of the last sweeps in a row that are short, and of one epoch
  std::shared_ptr<StrayTouches> strays_;  ///< in no sweep yet
};

[[gnu::always_inline]] inline bool AccessLog::absorb(Sweep& sweep, const Touch& touch) const {
  Touch& first = sweep.first;
  if (onChip_ && sweep.count == 1 && first.region == touch.region) {
    first.origin = touch.origin;
    first.epoch = touch.epoch;
    return true;
  }
  if (touch.origin != first.origin || touch.phase != first.phase ||
      touch.fetched != first.fetched) {
    return false;
  }

  const Range hull = touch.region.hull;
  const uint64_t offset = hull.begin - first.region.hull.begin;
  const bool congruent =
      hull.end - first.region.hull.end == offset && touch.region.shape == first.region.shape;
  const Epoch elapsed = touch.epoch - first.epoch;
  if (sweep.count > 1) {
    if (!congruent || !sweep.continuesAt(hull.begin, touch.epoch)) return false;
    ++sweep.count;
  } else if (offset == 0 && congruent) {
    first.epoch = touch.epoch;
  } else if (elapsed == 0 && touch.region.shape == nullptr && first.region.shape == nullptr &&
             hull.begin <= first.region.hull.end && first.region.hull.begin <= hull.end) {
    first.region.hull.include(hull);
  } else {
    // On chip, the two halves of a double buffer would pair up and never be found again.
    if (!congruent || elapsed > (onChip_ ? 0 : UINT32_MAX)) return false;
    sweep.step = offset;
    sweep.epochStep = static_cast<uint32_t>(elapsed);
    sweep.count = 2;
  }
  noteRearranged();
  return true;
}

}  // namespace foothill::checker
