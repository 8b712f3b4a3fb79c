// Sets of bytes, kept as compact as the instructions that touch them.
#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "checker/byte_set.h"
#include "foothill/device/events.h"

namespace foothill::checker {

/// A footprint with gaps, as a set of offsets.
class Shape {
 public:
  explicit Shape(const device::Footprint& footprint);
  /// One that is no footprint. The first and the last of its `extent` offsets are in the set.
  Shape(ByteSet offsets, uint64_t extent);
  Shape(const Shape&) = delete;
  Shape& operator=(const Shape&) = delete;

  bool matches(const device::Footprint& footprint) const;
  /// The distance between rows if each is a single run, or else zero.
  uint64_t stride() const { return hasPlainRows_ ? footprint_.stride() : 0; }
  uint64_t rowBytes() const { return footprint_.rowBytes(); }
  /// Whether every run is whole elements of `bytes`, a power of two, at a multiple of that.
  bool isAlignedTo(uint64_t bytes) const { return (sizesAndOffsets_ & (bytes - 1)) == 0; }
  /// Roughly the most memory that it takes.
  size_t weight() const;

  /// Whether its runs lie so close that a bit for each byte is quicker than a list.
  bool isFine() const { return isFine_; }
  /// Of a shape that is fine.
  const ByteSet& offsets() const {
    if (!offsets_.isReserved()) listOffsets();
    return offsets_;
  }

  /// The lowest run of offsets from `offset` on, which must be below the extent.
  Range runFrom(uint64_t offset) const;

  /// Calls `visit(offset, bytes)` for disjoint runs, in ascending order.
  template <class Visit>
  void forEachRun(Visit&& visit) const {
    if (hasPlainRows_ || hasAscendingPlaces_) return footprint_.forEachRun(visit);
    const auto visitRun = [&](Range run) { visit(run.begin, run.size()); };
    if (isFine_) return forEachRunOfBits({0, footprint_.extent()}, offsets(), visitRun);
    for (const Range& run : sortedRuns()) visitRun(run);
  }

 private:
  void listOffsets() const;
  const std::vector<Range>& sortedRuns() const;

  std::vector<device::Run> pattern_;
  std::vector<uint32_t> places_;
  device::Footprint footprint_;
  uint64_t sizesAndOffsets_ = 1;  ///< all their bits together
  bool hasPlainRows_ = false;
  bool hasAscendingPlaces_ = false;
  bool isFine_ = true;
  // Each is made on first use, as most shapes never need it.
  mutable ByteSet offsets_;
  mutable std::vector<Range> sortedRuns_;
};

using SharedShapes = std::vector<std::shared_ptr<const Shape>>;

struct Region {
  Range hull;
  const Shape* shape = nullptr;  ///< null when there are no gaps

  bool operator==(const Region&) const = default;
  Region shifted(uint64_t bytes) const { return {{hull.begin + bytes, hull.end + bytes}, shape}; }

  bool isFine() const { return shape != nullptr && shape->isFine(); }
  /// Of a region that is fine, for the words of its hull.
  ByteView view() const { return shape->offsets().placedAt(hull.begin); }

  /// Calls `visit(range)` for disjoint ranges, in ascending order.
  template <class Visit>
  void forEachRange(Visit&& visit) const {
    if (shape == nullptr) return visit(hull);
    shape->forEachRun([&](uint64_t offset, uint64_t bytes) {
      visit(Range{hull.begin + offset, hull.begin + offset + bytes});
    });
  }

  /// Calls `visit(index, bits)` for all its bytes. A word may come more than once.
  template <class Visit>
  [[gnu::always_inline]] void forEachWord(Visit&& visit) const {
    if (shape == nullptr) return checker::forEachWord(hull, visit);
    if (!isFine()) return forEachRange([&](Range range) { checker::forEachWord(range, visit); });
    const ByteView bytes = view();
    const uint64_t last = (hull.end - 1) / kWordBits;
    for (uint64_t index = hull.begin / kWordBits; index <= last; ++index)
      visit(index, bytes(index));
  }
};

/// The lowest run of bytes that is in both, or an empty range.
Range firstCommon(const Region& one, const Region& other);

inline Range hullOf(const device::Access& access) {
  return {access.address, access.address + access.footprint.extent()};
}

/// Owns shapes, one for each distinct footprint.
class ShapeTable {
 public:
  Region regionOf(const device::Access& access) {
    const device::Footprint& footprint = access.footprint;
    const bool dense = footprint.hasPlainRows() && footprint.stride() <= footprint.rowBytes();
    return {hullOf(access), dense ? nullptr : &intern(footprint)};
  }

  /// Roughly the most memory that the shapes take.
  size_t weight() const { return weight_; }
  /// Destroys all shapes but these.
  void keepOnly(std::vector<const Shape*> kept);
  /// Keeps shapes alive that were made elsewhere.
  void adopt(const SharedShapes& shapes) {
    adopted_.insert(adopted_.end(), shapes.begin(), shapes.end());
  }

 private:
  const Shape& intern(const device::Footprint& footprint);

  std::unordered_multimap<uint64_t, Shape> shapes_;
  const Shape* last_ = nullptr;  ///< the operands of a call often share theirs
  SharedShapes adopted_;
  size_t weight_ = 0;
};

}  // namespace foothill::checker
