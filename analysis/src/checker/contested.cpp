#include "checker/contested.h"

#include <algorithm>

#include "checker/scalar_cache.h"

namespace foothill::checker {
namespace {

struct Claim {
  Range range;
  CoreSweep owner;

  const Origin& origin() const { return *owner.sweep->first.origin; }
};

/// Calls `visit` for each chain of overlapping claims in which cores could conflict.
template <class Visit>
void forEachDispute(std::span<Claim> claims, Visit&& visit) {
  std::ranges::sort(claims, {}, [](const Claim& claim) { return claim.range.begin; });
  for (auto first = claims.begin(); first != claims.end();) {
    bool severalCores = false;
    bool conflicting = false;
    auto last = first;
    for (uint64_t end = first->range.end; last != claims.end() && last->range.begin < end; ++last) {
      end = std::max(end, last->range.end);
      severalCores |= last->owner.core != first->owner.core;
      conflicting |= conflict(last->origin().use, first->origin().use);
    }
    if (severalCores && conflicting) visit(std::span(first, last));
    first = last;
  }
}

/// Seen as a matrix with rows of `period` bytes, do the cores keep to their own columns?
bool splitByColumns(std::span<const Claim> dispute, uint64_t period) {
  if (period == 0) return false;
  std::vector<Claim> columns;
  columns.reserve(dispute.size());
  for (const Claim& claim : dispute) {
    const Sweep& sweep = *claim.owner.sweep;
    const Shape* shape = sweep.first.region.shape;
    const bool rowsAlign =
        shape != nullptr && shape->stride() != 0 && shape->stride() % period == 0;
    uint64_t width = rowsAlign ? shape->rowBytes() : sweep.first.region.hull.size();
    if (sweep.distance() % period != 0) width += sweep.distance() * (sweep.count - 1);
    const uint64_t column = (claim.range.begin - dispute.front().range.begin) % period;
    if (column + width > period || claim.origin().isCachedStore()) return false;
    columns.push_back({{column, column + width}, claim.owner});
  }
  bool apart = true;
  forEachDispute(columns, [&](std::span<Claim> /*dispute*/) { apart = false; });
  return apart;
}

}  // namespace

std::vector<CoreSweep> contestedSweeps(Traces traces) {
  std::vector<Claim> claims;
  for (uint32_t core = 0; core < traces.size(); ++core) {
    for (const Sweep& sweep : traces[core]->sweeps) {
      const Range hull = sweep.hull();
      claims.push_back(
          {sweep.first.origin->isCachedStore() ? linesOf(hull) : hull, {core, &sweep}});
    }
  }
  std::vector<CoreSweep> contested;
  forEachDispute(claims, [&](std::span<Claim> dispute) {
    const Sweep& sample = *dispute.front().owner.sweep;
    const Shape* shape = sample.first.region.shape;
    if (shape != nullptr && splitByColumns(dispute, shape->stride())) return;
    if (splitByColumns(dispute, sample.distance())) return;
    for (const Claim& claim : dispute) contested.push_back(claim.owner);
  });
  return contested;
}

}  // namespace foothill::checker
