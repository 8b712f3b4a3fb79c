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

template <class Visit>
void forEachWordOf(const Claim& claim, Visit&& visit) {
  const Sweep& sweep = *claim.owner.sweep;
  for (uint32_t index = 0; index < sweep.count; ++index) sweep.regionAt(index).forEachWord(visit);
}

/// Scattered accesses span the same addresses, but mostly share no byte. A bit for each byte shows
/// that in far less time and memory than the search for races. Returns the claims that are left.
std::span<Claim> withSharedBytes(std::span<Claim> dispute) {
  Range hull = kNoRange;
  uint64_t listedBytes = 0;
  for (const Claim& claim : dispute) {
    if (claim.origin().isCachedStore()) return dispute;
    hull.include(claim.range);
    const Sweep& sweep = *claim.owner.sweep;
    const Shape* shape = sweep.first.region.shape;
    if (shape != nullptr && shape->stride() == 0) listedBytes += shape->weight() * sweep.count;
  }
  constexpr uint64_t kMostBytesPerListedByte = 64;
  if (hull.size() > listedBytes * kMostBytesPerListedByte) return dispute;

  struct Word {
    uint64_t touched, written, shared;
  };
  const uint64_t firstWord = hull.begin / kWordBits;
  std::vector<Word> words(device::divideUp(hull.end, kWordBits) - firstWord);
  const auto coreOf = [](const Claim& claim) { return claim.owner.core; };
  std::ranges::sort(dispute, {}, coreOf);
  for (std::span<Claim> rest = dispute; !rest.empty();) {
    const std::span<Claim> own(rest.begin(),
                               std::ranges::upper_bound(rest, coreOf(rest[0]), {}, coreOf));
    for (const Claim& claim : own) {
      forEachWordOf(claim,
                    [&, reads = claim.origin().use == Use::Read](uint64_t index, uint64_t bits) {
                      Word& word = words[index - firstWord];
                      word.shared |= bits & (reads ? word.written : word.touched);
                    });
    }
    for (const Claim& claim : own) {
      forEachWordOf(claim,
                    [&, reads = claim.origin().use == Use::Read](uint64_t index, uint64_t bits) {
                      words[index - firstWord].touched |= bits;
                      if (!reads) words[index - firstWord].written |= bits;
                    });
    }
    rest = rest.subspan(own.size());
  }
  const auto alone = std::ranges::remove_if(dispute, [&](const Claim& claim) {
    uint64_t shared = 0;
    forEachWordOf(claim, [&](uint64_t index, uint64_t bits) {
      shared |= bits & words[index - firstWord].shared;
    });
    return shared == 0;
  });
  return dispute.first(dispute.size() - alone.size());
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
    for (const Claim& claim : withSharedBytes(dispute)) contested.push_back(claim.owner);
  });
  return contested;
}

}  // namespace foothill::checker
