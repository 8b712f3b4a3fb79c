#include "checker/region.h"

#include <algorithm>
#include <array>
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
  const std::span<const uint32_t> places = footprint.places();
  for (size_t index = 0; index < places.size(); index += 1 + (places.size() / 64)) {
    hash = (hash * kMultiplier) + places[index];
  }
  return hash;
}

template <class T>
bool areEqual(std::span<const T> one, const std::vector<T>& other) {
  return one.size() == other.size() &&
         (one.empty() || std::memcmp(one.data(), other.data(), one.size_bytes()) == 0);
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
      places_(footprint.places().begin(), footprint.places().end()),
      footprint_(footprint),
      hasPlainRows_(footprint.hasPlainRows()) {
  uint64_t runs = places_.size();
  if (places_.empty()) {
    if (!hasPlainRows_) {
      footprint_ = Footprint::patterned(pattern_, footprint.stride(), footprint.bytes());
    }
    runs = std::max<size_t>(pattern_.size(), 1) * (footprint.bytes() / footprint.rowBytes());
    sizesAndOffsets_ = footprint.bytes() | footprint.rowBytes() | footprint.stride();
    for (const auto& [offset, bytes] : pattern_) sizesAndOffsets_ |= offset | bytes;
  } else {
    const uint32_t piece = footprint.pieceBytes();
    footprint_ = Footprint::scattered(places_, piece, footprint.extent() - piece);
    const auto isOutOfOrder = [=](uint64_t place, uint64_t next) { return next < place + piece; };
    hasAscendingPlaces_ = std::ranges::adjacent_find(places_, isOutOfOrder) == places_.end();
  }
  constexpr uint64_t kLeastRuns = 8;
  constexpr uint64_t kMostWordsPerRun = 4;
  isFine_ = runs >= kLeastRuns && footprint.extent() / kWordBits <= runs * kMostWordsPerRun;
}

Shape::Shape(ByteSet offsets, uint64_t extent)
    : footprint_(Footprint::contiguous(extent)), offsets_(std::move(offsets)) {}

bool Shape::matches(const Footprint& footprint) const {
  return footprint.bytes() == footprint_.bytes() && footprint.stride() == footprint_.stride() &&
         footprint.rowBytes() == footprint_.rowBytes() && areEqual(footprint.pattern(), pattern_) &&
         areEqual(footprint.places(), places_);
}

size_t Shape::weight() const {
  return sizeof(Shape) + (pattern_.size() * sizeof(device::Run)) +
         (places_.size() * sizeof(uint32_t)) + (isFine_ ? footprint_.extent() / 8 : 0);
}

void Shape::listOffsets() const {
  offsets_.reserve(footprint_.extent());
  for (const uint32_t place : places_) {
    offsets_.add({place, uint64_t{place} + footprint_.pieceBytes()});
  }
  if (!places_.empty()) return;
  const auto addRun = [&](uint64_t offset, uint64_t bytes) {
    offsets_.add({offset, offset + bytes});
  };
  const uint64_t rows = footprint_.bytes() / rowBytes();
  const uint64_t stride = footprint_.stride();
  const uint64_t rowExtent = Footprint::listed(pattern_).extent();
  // A mask gives many short runs, which are quicker to repeat as whole words.
  constexpr uint64_t kMostRowWords = 8;
  if (hasPlainRows_ || rows < 2 || rowExtent > kMostRowWords * kWordBits) {
    return footprint_.forEachRun(addRun);
  }
  std::array<uint64_t, kMostRowWords + 2> row{};
  for (const auto& [offset, bytes] : pattern_) {
    if (bytes == 0) continue;
    forEachWord({offset, offset + bytes},
                [&](uint64_t index, uint64_t bits) { row[index + 1] |= bits; });
  }
  for (uint64_t index = 0, origin = 0; index < rows; ++index, origin += stride) {
    offsets_.add({origin, origin + rowExtent}, {row.data(), origin});
  }
  footprint_.forEachRun(rows * rowBytes(), footprint_.bytes() % rowBytes(), addRun);
}

Range Shape::runFrom(uint64_t offset) const {
  if (!hasPlainRows_) {
    if (isFine_) return findRun({offset, footprint_.extent()}, offsets());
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
  uint64_t address = both.begin;
  if (one.isFine() && other.isFine()) {
    address = findBit(both, [mine = one.view(), theirs = other.view()](uint64_t index) {
      return mine(index) & theirs(index);
    });
  }
  while (address < both.end) {
    const Range mine = rangeFrom(one, address);
    if (mine.begin >= both.end) break;
    const Range theirs = rangeFrom(other, mine.begin);
    if (theirs.begin < mine.end) return mine & theirs;
    address = theirs.begin;
  }
  return {};
}

const Shape& ShapeTable::intern(const Footprint& footprint) {
  if (last_ != nullptr && last_->matches(footprint)) return *last_;
  const uint64_t hash = hashOf(footprint);
  for (auto entry = shapes_.find(hash); entry != shapes_.end() && entry->first == hash; ++entry) {
    if (entry->second.matches(footprint)) return *(last_ = &entry->second);
  }
  last_ = &shapes_.emplace(hash, footprint)->second;
  weight_ += last_->weight();
  return *last_;
}

void ShapeTable::keepOnly(std::vector<const Shape*> kept) {
  std::ranges::sort(kept);
  last_ = nullptr;
  std::erase_if(shapes_, [&](const auto& entry) {
    if (std::ranges::binary_search(kept, &entry.second)) return false;
    weight_ -= entry.second.weight();
    return true;
  });
}

}  // namespace foothill::checker
