// Sets of bytes, kept as compact as the instructions that touch them.
#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "checker/interval_map.h"
#include "foothill/device/events.h"

namespace foothill::checker {

/// A footprint with gaps, as a set of offsets.
class Shape {
 public:
  explicit Shape(const device::Footprint& footprint);
  Shape(const Shape&) = delete;
  Shape& operator=(const Shape&) = delete;

  bool matches(const device::Footprint& footprint) const;
  /// The distance between rows if each is a single run, or else zero.
  uint64_t stride() const { return pattern_.empty() ? footprint_.stride() : 0; }
  uint64_t rowBytes() const { return footprint_.rowBytes(); }

  /// The lowest run of offsets from `offset` on, which must be below the extent.
  Range runFrom(uint64_t offset) const;

  /// Calls `visit(offset, bytes)` for disjoint runs, in ascending order.
  template <class Visit>
  void forEachRun(Visit&& visit) const {
    if (pattern_.empty()) return footprint_.forEachRun(visit);
    for (const Range& run : sortedRuns()) visit(run.begin, run.size());
  }

 private:
  const std::vector<Range>& sortedRuns() const;

  std::vector<device::Run> pattern_;
  device::Footprint footprint_;
  mutable std::vector<Range> sortedRuns_;  ///< made on first use, as most shapes never need them
};

struct Region {
  Range hull;
  const Shape* shape = nullptr;  ///< null when there are no gaps

  bool operator==(const Region&) const = default;
  Region shifted(uint64_t bytes) const { return {{hull.begin + bytes, hull.end + bytes}, shape}; }

  /// Calls `visit(range)` for disjoint ranges, in ascending order.
  template <class Visit>
  void forEachRange(Visit&& visit) const {
    if (shape == nullptr) return visit(hull);
    shape->forEachRun([&](uint64_t offset, uint64_t bytes) {
      visit(Range{hull.begin + offset, hull.begin + offset + bytes});
    });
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
    const bool dense = footprint.pattern().empty() && footprint.stride() <= footprint.rowBytes();
    return {hullOf(access), dense ? nullptr : &intern(footprint)};
  }

  /// A measure of the memory that the shapes take.
  size_t runCount() const { return runCount_; }

 private:
  const Shape& intern(const device::Footprint& footprint);

  std::unordered_multimap<uint64_t, Shape> shapes_;
  size_t runCount_ = 0;
};

}  // namespace foothill::checker
