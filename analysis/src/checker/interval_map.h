#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

namespace foothill::checker {

/// The addresses from `begin` up to, but not including, `end`.
struct Range {
  uint64_t begin = 0;
  uint64_t end = 0;

  bool operator==(const Range&) const = default;
  uint64_t size() const { return end - begin; }
  bool empty() const { return end <= begin; }
  bool overlaps(Range other) const { return begin < other.end && other.begin < end; }
  bool contains(Range other) const { return begin <= other.begin && other.end <= end; }
  Range operator&(Range other) const {
    return {std::max(begin, other.begin), std::min(end, other.end)};
  }
  void include(Range other) {
    if (other.begin < begin) begin = other.begin;
    if (other.end > end) end = other.end;
  }
};

/// Overlaps nothing, and becomes whatever it first includes.
inline constexpr Range kNoRange{UINT64_MAX, 0};
inline constexpr Range kEveryAddress{0, UINT64_MAX};

/// Values for disjoint ranges; equal neighbours merge. The ranges lie sorted in flat chunks, which
/// is several times faster than a tree for the few ranges that are usual, and still scales.
template <class Value>
class IntervalMap {
 public:
  struct Segment {
    Range range;
    Value value;
  };

  bool empty() const { return chunks_.empty(); }
  void clear() { chunks_.clear(); }
  void assign(Range range, const Value& value = {}) {
    // Loops mostly extend the highest range.
    Segment* top = empty() ? nullptr : &chunks_.back().back();
    if (top != nullptr && top->range.end == range.begin && top->value == value) {
      top->range.include(range);
    } else {
      replace(range, &value);
    }
  }
  void erase(Range range) { replace(range, nullptr); }

  /// Where the lowest range begins. The map must not be empty.
  uint64_t lowest() const { return chunks_.front().front().range.begin; }

  /// The lowest part of `range` that has a value.
  std::optional<Segment> firstIn(Range range) const {
    if (empty() || range.end <= lowest()) return std::nullopt;
    const size_t chunk = chunkEndingAfter(range.begin);
    if (chunk == chunks_.size()) return std::nullopt;
    const Segment& segment = *endingAfter(chunks_[chunk], range.begin);
    if (segment.range.begin >= range.end) return std::nullopt;
    return Segment{segment.range & range, segment.value};
  }

  bool covers(Range range) const {
    uint64_t covered = 0;
    forEach(range, [&](Range part, const Value& /*value*/) { covered += part.size(); });
    return covered == range.size();
  }

  /// Calls `visit(part, value)` in ascending order. It must not change the map.
  template <class Visit>
  void forEach(Range range, Visit&& visit) const {
    for (size_t index = chunkEndingAfter(range.begin); index < chunks_.size(); ++index) {
      const Chunk& chunk = chunks_[index];
      for (auto segment = endingAfter(chunk, range.begin); segment != chunk.end(); ++segment) {
        if (segment->range.begin >= range.end) return;
        visit(segment->range & range, segment->value);
      }
    }
  }

 private:
  using Chunk = std::vector<Segment>;
  static constexpr size_t kMostPerChunk = 128;

  size_t chunkEndingAfter(uint64_t address) const {
    const auto endsBefore = [=](const Chunk& chunk) { return chunk.back().range.end <= address; };
    return std::partition_point(chunks_.begin(), chunks_.end(), endsBefore) - chunks_.begin();
  }

  template <class AnyChunk>
  static auto endingAfter(AnyChunk& chunk, uint64_t address) {
    const auto endsBefore = [=](const Segment& segment) { return segment.range.end <= address; };
    return std::partition_point(chunk.begin(), chunk.end(), endsBefore);
  }

  void replace(Range range, const Value* value) {
    if (range.empty()) return;
    if (empty()) {
      if (value != nullptr) chunks_.push_back({{range, *value}});
      return;
    }
    // A segment that ends just where the range begins may merge with it.
    const uint64_t before = range.begin == 0 ? 0 : range.begin - 1;
    const size_t index = std::min(chunkEndingAfter(before), chunks_.size() - 1);
    eraseUpTo(index + 1, range.end);
    Chunk& chunk = chunks_[index];
    splice(chunk, endingAfter(chunk, before), range, value);
    if (chunk.empty()) {
      chunks_.erase(chunks_.begin() + index);
    } else if (chunk.size() > kMostPerChunk) {
      Chunk upper(chunk.begin() + (kMostPerChunk / 2), chunk.end());
      chunk.resize(kMostPerChunk / 2);
      chunks_.insert(chunks_.begin() + index + 1, std::move(upper));
    }
  }

  void eraseUpTo(size_t firstChunk, uint64_t end) {
    auto chunk = chunks_.begin() + firstChunk;
    if (chunk == chunks_.end() || chunk->front().range.begin >= end) return;
    chunk = chunks_.erase(chunk, chunks_.begin() + chunkEndingAfter(end));
    if (chunk == chunks_.end()) return;
    Range& lowest = chunk->erase(chunk->begin(), endingAfter(*chunk, end))->range;
    lowest.begin = std::max(lowest.begin, end);
  }

  static void splice(Chunk& chunk, typename Chunk::iterator first, Range range,
                     const Value* value) {
    auto last = first;
    while (last != chunk.end() && last->range.begin <= range.end) ++last;

    std::array<Segment, 3> parts;
    ptrdiff_t count = 0;
    const auto append = [&](Range part, const Value& partValue) {
      if (part.empty()) return;
      if (count != 0 && value != nullptr && parts[count - 1].value == partValue) {
        parts[count - 1].range.end = part.end;
      } else {
        parts[count++] = {part, partValue};
      }
    };
    if (first != last) append({first->range.begin, range.begin}, first->value);
    if (value != nullptr) append(range, *value);
    if (first != last) append({range.end, last[-1].range.end}, last[-1].value);

    const ptrdiff_t reused = std::min(count, last - first);
    first = std::copy_n(parts.begin(), reused, first);
    chunk.insert(chunk.erase(first, last), parts.begin() + reused, parts.begin() + count);
  }

  std::vector<Chunk> chunks_;  ///< none is empty
};

using IntervalSet = IntervalMap<std::monostate>;

}  // namespace foothill::checker
