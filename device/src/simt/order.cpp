#include "simt/order.h"

#include <algorithm>
#include <utility>

namespace foothill::device::simt {

ThreadOrder::Past ThreadOrder::add(const Node& node) {
  nodes_.push_back(node);
  return nodes_.size() - 1;
}

ThreadOrder::Past ThreadOrder::extend(Past earlier, uint32_t warp, Lanes lanes, uint32_t time) {
  const Node last = nodes_[earlier];
  const bool isSameWarp = earlier != 0 && last.warp == warp;
  if (isSameWarp && last.time == time && (lanes & ~last.lanes) == 0) return earlier;
  // The new node says all that the last one did, so a loop of meetings makes no chain.
  if (isSameWarp && (last.lanes & ~lanes) == 0)
    return add({time, warp, lanes, {last.parents[0], last.parents[1]}, 0});
  return add({time, warp, lanes, {earlier, 0}, 0});
}

ThreadOrder::Past ThreadOrder::join(Past one, Past other) {
  // A node is younger than its parents.
  const auto [older, newer] = std::minmax(one, other);
  const Node& node = nodes_[newer];
  if (older == 0 || older == newer || std::ranges::count(node.parents, older) != 0) return newer;
  return add({std::max(node.time, nodes_[older].time), 0, 0, {older, newer}, 0});
}

bool ThreadOrder::includes(Past past, uint32_t rank, uint32_t time) {
  ++searches_;
  unvisited_.assign(1, past);
  while (!unvisited_.empty()) {
    Node& node = nodes_[unvisited_.back()];
    unvisited_.pop_back();
    if (node.time <= time || std::exchange(node.search, searches_) == searches_) continue;
    if (node.warp == rank / kWarpLanes && ((node.lanes >> (rank % kWarpLanes)) & 1) != 0)
      return true;
    unvisited_.push_back(node.parents[0]);
    unvisited_.push_back(node.parents[1]);
  }
  return false;
}

}  // namespace foothill::device::simt
