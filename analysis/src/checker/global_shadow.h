#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "checker/access_log.h"

namespace foothill::checker {

/// One run of bytes of one touch of global memory.
struct Piece {
  uint32_t core;
  const Touch* touch;  ///< the first of its sweep, which has the same origin and phases
  Epoch epoch;
  Range bytes;

  const Origin& origin() const { return *touch->origin; }
};

/// For each byte, the last two groups of accesses; those in a group do not conflict with each
/// other. Older ones are not needed: either they precede these, or a race has been found already.
class GlobalShadow {
 public:
  /// Calls `visit(earlier, common, superseded)` for other cores' pieces in `range` that conflict
  /// with `use`, then adds `piece`. An earlier piece is superseded if a write has followed it.
  template <class Visit>
  void add(const Piece& piece, Range range, Use use, Visit&& visit) {
    parts_.clear();
    uint64_t next = range.begin;
    cells_.forEach(range, [&](Range part, const Cell& cell) {
      if (next < part.begin) parts_.push_back({{next, part.begin}, {}});
      parts_.push_back({part, cell});
      next = part.end;
    });
    if (next < range.end) parts_.push_back({{next, range.end}, {}});

    const Node* added = nullptr;
    for (const auto& [part, cell] : parts_) {
      const bool joins = cell.last != nullptr && !conflict(cell.last->use, use);
      const uint32_t mostVisits = joins && cell.last->size > kLargeGroup ? kLargeGroup : UINT32_MAX;
      for (const Node* group : {cell.last, cell.before}) {
        if (group == nullptr || !conflict(group->use, use)) continue;
        const bool superseded = group != cell.last && cell.last->use == Use::Write;
        for (const Node* node = group; node != nullptr; node = node->next) {
          if (group->size - node->size == mostVisits) break;
          if (node->piece.core != piece.core) visit(node->piece, part, superseded);
        }
      }
      const Node* rest = joins ? cell.last : nullptr;
      if (joins && outlasts(piece, rest->piece)) rest = rest->next;
      if (added == nullptr || added->next != rest)
        added = &nodes_.emplace_back(Node{piece, use, rest == nullptr ? 1 : rest->size + 1, rest});
      cells_.assign(part, {added, joins ? cell.before : cell.last});
    }
  }

 private:
  /// To compare all of one large group with all of another would take quadratic time.
  static constexpr uint32_t kLargeGroup = 256;

  struct Node {
    Piece piece;
    Use use;
    uint32_t size;     ///< of its group, from here on
    const Node* next;  ///< in its group
  };
  struct Cell {
    const Node* last = nullptr;
    const Node* before = nullptr;
    bool operator==(const Cell&) const = default;
  };

  /// Whether all that races with `other` from now on races with `piece` too.
  static bool outlasts(const Piece& piece, const Piece& other) {
    return piece.core == other.core && piece.origin().pipe == other.origin().pipe &&
           piece.epoch >= other.epoch;
  }

  IntervalMap<Cell> cells_;
  std::deque<Node> nodes_;
  std::vector<IntervalMap<Cell>::Segment> parts_;
};

}  // namespace foothill::checker
