#include "checker/access_log.h"

#include <algorithm>
#include <tuple>

namespace foothill::checker {
namespace {

constexpr size_t kMostOpen = 12;
constexpr size_t kMostClosedOnChip = 4096;
// To test more touches of a sweep one by one could take quadratic time.
constexpr uint64_t kMostCandidates = 32;

/// The indices of the touches that come after `complete` and whose hulls overlap `hull`.
Range candidatesOf(const Sweep& sweep, Epoch complete, Range hull) {
  Range indices{0, sweep.count};
  if (sweep.count == 1) return indices;
  if (sweep.first.epoch <= complete) {
    indices.begin = ((complete - sweep.first.epoch) / sweep.epochStep) + 1;
  }
  Range start = sweep.first.region.hull;
  if (sweep.descends()) {
    start = {~start.end, ~start.begin};
    hull = {~hull.end, ~hull.begin};
  }
  const uint64_t lowest =
      hull.begin < start.end ? 0 : ((hull.begin - start.end) / sweep.distance()) + 1;
  return indices & Range{lowest, ((hull.end - start.begin - 1) / sweep.distance()) + 1};
}

auto placeOf(const Sweep& sweep) {
  const Region& region = sweep.first.region;
  return std::tuple(region.hull.begin, region.hull.end, region.shape, sweep.step, sweep.count);
}

}  // namespace

std::optional<Conflict> AccessLog::findAfter(Epoch complete, const Region& region) {
  for (size_t position = sweeps_.size(); position-- > closed_;) {
    const Sweep& sweep = sweeps_[position];
    if (sweep.lastEpoch() <= complete || !sweep.hull().overlaps(region.hull)) continue;
    const Range candidates = candidatesOf(sweep, complete, region.hull);
    if (candidates.end > candidates.begin + kMostCandidates) {
      closeUpTo(position + 1);
      break;
    }
    for (uint64_t index = candidates.begin; index < candidates.end; ++index) {
      const Range common = firstCommon(sweep.regionAt(index), region);
      if (!common.empty()) return Conflict{sweep.first.origin, common};
    }
  }
  if (closedLatest_ <= complete || !closedHull_.overlaps(region.hull)) return std::nullopt;
  return findClosed(complete, region);
}

std::optional<Conflict> AccessLog::findClosed(Epoch complete, const Region& region) {
  indexClosed();
  std::optional<Conflict> found;
  region.forEachRange([&](Range range) {
    if (found) return;
    index_.forEach(range, [&](Range part, const Mark& mark) {
      if (!found && mark.epoch > complete) found = {mark.origin, part};
    });
  });
  return found;
}

void AccessLog::add(const Touch& touch) {
  latest_ = touch.epoch;
  hull_.include(touch.region.hull);
  const auto open = sweeps_.begin() + static_cast<ptrdiff_t>(closed_);
  for (auto sweep = sweeps_.end(); sweep != open;) {
    if (absorb(*--sweep, touch)) return;
  }
  append(touch);
}

inline bool AccessLog::absorb(Sweep& sweep, const Touch& touch) const {
  Touch& first = sweep.first;
  const Range hull = touch.region.hull;
  const uint64_t offset = hull.begin - first.region.hull.begin;
  const bool congruent =
      hull.end - first.region.hull.end == offset && touch.region.shape == first.region.shape;
  const bool alike =
      touch.origin == first.origin && touch.phase == first.phase && touch.fetched == first.fetched;
  if (offset == 0 && congruent && sweep.count == 1 && (alike || onChip_)) {
    first.origin = touch.origin;
    first.epoch = touch.epoch;
    return true;
  }
  if (!alike) return false;

  const Epoch elapsed = touch.epoch - first.epoch;
  if (sweep.count > 1) {
    const bool continues = congruent && offset == sweep.step * sweep.count &&
                           elapsed == Epoch{sweep.epochStep} * sweep.count;
    if (!continues || sweep.count == UINT32_MAX) return false;
    ++sweep.count;
    return true;
  }
  const bool gapless = touch.region.shape == nullptr && first.region.shape == nullptr &&
                       hull.begin <= first.region.hull.end && first.region.hull.begin <= hull.end;
  if (elapsed == 0 && gapless) {
    first.region.hull.include(hull);
    return true;
  }
  // On chip, the two halves of a double buffer would pair up and never be found again.
  if (!congruent || elapsed > (onChip_ ? 0 : UINT32_MAX)) return false;
  sweep.step = offset;
  sweep.epochStep = static_cast<uint32_t>(elapsed);
  sweep.count = 2;
  return true;
}

void AccessLog::append(const Touch& touch) {
  if (sweeps_.size() - closed_ == kMostOpen) closeUpTo(closed_ + 1);
  if (onChip_ && closed_ >= kMostClosedOnChip) dropSuperseded();
  sweeps_.push_back({touch});
}

void AccessLog::closeUpTo(size_t end) {
  for (; closed_ < end; ++closed_) {
    closedLatest_ = std::max(closedLatest_, sweeps_[closed_].lastEpoch());
    closedHull_.include(sweeps_[closed_].hull());
  }
}

void AccessLog::indexClosed() {
  // Sweeps overlap in time, so one that comes later in the log may hold older touches.
  std::vector<IntervalMap<Mark>::Segment> newer;
  const auto mark = [&](Range range, const Mark& latest) {
    newer.clear();
    index_.forEach(range, [&](Range part, const Mark& held) {
      if (held.epoch > latest.epoch) newer.push_back({part, held});
    });
    index_.assign(range, latest);
    for (const auto& [part, held] : newer) index_.assign(part, held);
  };
  for (; indexed_ < closed_; ++indexed_) {
    const Sweep& sweep = sweeps_[indexed_];
    for (uint32_t index = 0; index < sweep.count; ++index) {
      sweep.regionAt(index).forEachRange(
          [&](Range range) { mark(range, {sweep.epochAt(index), sweep.first.origin}); });
    }
  }
  if (onChip_) {
    sweeps_.erase(sweeps_.begin(), sweeps_.begin() + static_cast<ptrdiff_t>(closed_));
    indexed_ = closed_ = 0;
  }
}

void AccessLog::dropSuperseded() {
  const auto open = sweeps_.begin() + static_cast<ptrdiff_t>(closed_);
  std::sort(sweeps_.begin(), open, [](const Sweep& one, const Sweep& other) {
    const auto order = placeOf(one) <=> placeOf(other);
    return order != 0 ? order < 0 : one.first.epoch > other.first.epoch;
  });
  const auto kept = std::unique(sweeps_.begin(), open, [](const Sweep& one, const Sweep& other) {
    return placeOf(one) == placeOf(other);
  });
  closed_ = kept - sweeps_.begin();
  sweeps_.erase(kept, open);
  if (closed_ > kMostClosedOnChip / 2) indexClosed();
}

void AccessLog::forgetShapes() {
  closeUpTo(sweeps_.size());
  indexClosed();
}

}  // namespace foothill::checker
