// Which accesses of a block's threads come before which, between two barriers of the whole block.
#pragma once

#include <cstdint>
#include <vector>

#include "simt/thread.h"

namespace foothill::device::simt {

/// A thread's past is a node of a graph. So a meeting or a flag costs one node, however many
/// threads it tells of, and the graph is searched only when two accesses conflict.
class ThreadOrder {
 public:
  /// Zero is the empty one.
  using Past = uint32_t;

  void clear() { nodes_.resize(1); }
  size_t size() const { return nodes_.size(); }

  /// `earlier`, and what these lanes did before `time`.
  Past extend(Past earlier, uint32_t warp, Lanes lanes, uint32_t time);
  Past join(Past one, Past other);
  /// Whether it holds what the thread did at `time`.
  bool includes(Past past, uint32_t rank, uint32_t time);

 private:
  struct Node {
    uint32_t time;  ///< no less than those of its parents
    uint32_t warp;
    Lanes lanes;
    Past parents[2];
    uint32_t search;  ///< the last that has been here
  };

  Past add(const Node& node);

  std::vector<Node> nodes_{1};
  uint32_t searches_ = 0;
  std::vector<Past> unvisited_;
};

}  // namespace foothill::device::simt
