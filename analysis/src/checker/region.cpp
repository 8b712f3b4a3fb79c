#include "checker/region.h"

#include <algorithm>
#include <cstring>

namespace foothill::checker {
namespace {

using device::Footprint;

uint64_t hashOf(const Footprint& footprint) {
  constexpr uint64_t kMultiplier = 0x9E3779B97F4A7C15;
  uint64_t hash = (((footprint.bytes() * kMultiplier) + footprint.stride()) * kMultiplier) +
                  footprint.rowBytes();
  // A sample tells long lists apart well enough.
  const std::span<const device::Run> runs = footprint.pattern();
  for (size_t index = 0; index < runs.size(); index += 1 + (runs.size() / 64)) {
    hash = (hash * kMultiplier) + runs[index].offset + (runs[index].bytes << 32);
  }
  return hash;
}

/// `address` must be in the hull.
Range rangeFrom(const Region& region, uint64_t address) {
  if (region.shape == nullptr) return {address, region.hull.end};
  const Range run = region.shape->runFrom(address - region.hull.begin);
  return {region.hull.begin + run.begin, region.hull.begin + run.end};
}

/// Whether both are columns of one matrix, side by side.
bool interleave(const Region& one, const Region& other) {
  if (one.shape == nullptr || other.shape == nullptr) return false;
  const uint64_t stride = one.shape->stride();
  if (stride == 0 || stride != other.shape->stride()) return false;
  const uint64_t gap = ((other.hull.begin % stride) + stride - (one.hull.begin % stride)) % stride;
  return gap >= one.shape->rowBytes() && gap + other.shape->rowBytes() <= stride;
}

}  // namespace

Shape::Shape(const Footprint& footprint)
    : pattern_(footprint.pattern().begin(), footprint.pattern().end()),
      footprint_(pattern_.empty()
                     ? footprint
                     : Footprint::patterned(pattern_, footprint.stride(), footprint.bytes())) {}

bool Shape::matches(const Footprint& footprint) const {
  const std::span<const device::Run> runs = footprint.pattern();
  return footprint.bytes() == footprint_.bytes() && footprint.stride() == footprint_.stride() &&
         footprint.rowBytes() == footprint_.rowBytes() && runs.size() == pattern_.size() &&
         (runs.empty() || std::memcmp(runs.data(), pattern_.data(), runs.size_bytes()) == 0);
}

Range Shape::runFrom(uint64_t offset) const {
  if (!pattern_.empty()) {
    const auto run = std::ranges::upper_bound(sortedRuns(), offset, {}, &Range::end);
    return {std::max(run->begin, offset), run->end};
  }
  uint64_t row = offset - (offset % stride());
  if (offset - row >= rowBytes()) row += stride();
  return {std::max(row, offset), std::min(row + rowBytes(), footprint_.extent())};
}

const std::vector<Range>& Shape::sortedRuns() const {
  if (!sortedRuns_.empty()) return sortedRuns_;
  std::vector<Range> runs;
  footprint_.forEachRun([&](uint64_t at, uint64_t bytes) { runs.push_back({at, at + bytes}); });
  std::ranges::sort(runs, {}, &Range::begin);
  for (const Range& run : runs) {
    if (!sortedRuns_.empty() && run.begin <= sortedRuns_.back().end) {
      sortedRuns_.back().include(run);
    } else {
      sortedRuns_.push_back(run);
    }
  }
  return sortedRuns_;
}

Range firstCommon(const Region& one, const Region& other) {
  const Range both = one.hull & other.hull;
  if (both.empty() || interleave(one, other)) return {};
  for (uint64_t address = both.begin; address < both.end;) {
    const Range mine = rangeFrom(one, address);
    if (mine.begin >= both.end) break;
    const Range theirs = rangeFrom(other, mine.begin);
    if (theirs.begin < mine.end) return mine & theirs;
    address = theirs.begin;
  }
  return {};
}

const Shape& ShapeTable::intern(const Footprint& footprint) {
  const uint64_t hash = hashOf(footprint);
  for (auto entry = shapes_.find(hash); entry != shapes_.end() && entry->first == hash; ++entry) {
    if (entry->second.matches(footprint)) return entry->second;
  }
  runCount_ += 1 + footprint.pattern().size();
  return shapes_.emplace(hash, footprint)->second;
}

}  // namespace foothill::checker
