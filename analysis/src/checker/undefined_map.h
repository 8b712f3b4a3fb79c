#pragma once

#include <vector>

#include "checker/origin.h"
#include "checker/region.h"

namespace foothill::checker {

/// The call that left filler, or else the first that read the unwritten bytes. Null until then.
using Cause = const Origin*;

/// Which bytes of one on-chip memory are undefined, and why. That is a few ranges, until a mask or
/// padded rows would cut one into many: such a range stays whole, and gets a bit for each byte.
class UndefinedMap {
 public:
  /// Everything is undefined at first.
  UndefinedMap() { parts_.assign(kEveryAddress, {}); }

  [[gnu::always_inline]] bool meets(const Region& region) const {
    // The range past the memory's end stays, so there always is a lowest.
    return region.hull.end > parts_.lowest() && search(region);
  }
  /// Whether part of `range` has a bit for each byte.
  bool hasBitsIn(Range range) const;

  /// Calls `visit(part, cause)` for the longest runs in `range`, in ascending order.
  template <class Visit>
  void forEach(Range range, Visit&& visit) const {
    IntervalMap<Cause>::Segment pending{};
    parts_.forEach(range, [&](Range whole, const Part& part) {
      const auto add = [&](Range run) {
        if (pending.range.empty() || pending.range.end != run.begin ||
            pending.value != part.cause) {
          if (!pending.range.empty()) visit(pending.range, pending.value);
          pending = {run, part.cause};
        }
        pending.range.end = run.end;
      };
      part.hasBits ? forEachRunOfBits(whole, bits_, add) : add(whole);
    });
    if (!pending.range.empty()) visit(pending.range, pending.value);
  }

  /// Calls `visit(part, cause, bits)` in ascending order. If `bits` is not null, only those bytes
  /// of the part that it holds are undefined.
  template <class Visit>
  void forEachPart(Range range, Visit&& visit) const {
    parts_.forEach(range, [&](Range whole, const Part& part) {
      visit(whole, part.cause, part.hasBits ? &bits_ : nullptr);
    });
  }

  void define(Range range) {
    if (parts_.firstIn(range)) parts_.erase(range);
  }
  void define(const Region& region);
  void undefine(Range range, Cause cause) { parts_.assign(range, {cause}); }
  /// For what `bytes` holds of `range`.
  void undefine(Range range, ByteView bytes, Cause cause);

 private:
  struct Part {
    Cause cause = nullptr;
    bool hasBits = false;

    bool operator==(const Part&) const = default;
  };

  bool search(const Region& region) const;
  /// Whether `range` of `part` has an undefined byte among those of `wordAt`.
  template <class WordAt>
  bool holdsAny(Range range, const Part& part, WordAt wordAt) const;

  IntervalMap<Part> parts_;
  ByteSet bits_;  ///< means nothing outside the parts that have bits
  std::vector<IntervalMap<Part>::Segment> found_;
};

}  // namespace foothill::checker
