#include "checker/access_log.h"

#include <algorithm>

#include "checker/sweep_folding.h"

namespace foothill::checker {
namespace {

constexpr size_t kMostOpen = 12;
constexpr uint32_t kFewStrays = 64;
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

}  // namespace

std::optional<Conflict> AccessLog::findAfter(Epoch complete, const Region& region) {
  if (strays_ != nullptr) closeStrays();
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

Touch* AccessLog::findRenewable(const Region& region) {
  for (size_t position = sweeps_.size(); position-- > closed_;) {
    Sweep& sweep = sweeps_[position];
    if (sweep.count == 1 && sweep.first.region == region) return &sweep.first;
  }
  return nullptr;
}

bool AccessLog::listRenewable(Epoch complete, const Region& region,
                              std::vector<const Touch*>& found) const {
  for (const Sweep& sweep : std::span(sweeps_).subspan(closed_)) {
    if (!sweep.hull().overlaps(region.hull)) continue;
    if (sweep.count > 1) {
      if (sweep.lastEpoch() > complete) return false;
    } else if (!firstCommon(sweep.first.region, region).empty()) {
      found.push_back(&sweep.first);
    }
  }
  return closedLatest_ <= complete || !closedHull_.overlaps(region.hull);
}

Sweep& AccessLog::append(const Touch& touch) {
  ++arrangement_;
  noteRearranged();
  if (sweeps_.size() - closed_ == kMostOpen) closeUpTo(closed_ + 1);
  if (closed_ >= mostClosed_) shrink();
  return sweeps_.emplace_back(Sweep{touch});
}

bool AccessLog::joinStrays(const Touch& touch) {
  if (strays_->isCurrentFor(touch)) return touch.region.shape == nullptr && strays_->add(touch);
  closeStrays();
  if (closed_ >= mostClosed_) shrink();
  return false;
}

bool AccessLog::startStrays(const Touch& touch) {
  const Sweep* last = sweeps_.empty() ? nullptr : &sweeps_.back();
  const bool goesOn = last != nullptr && last->count <= 2 && last->first.epoch == touch.epoch &&
                      last->first.phase == touch.phase;
  strayCount_ = goesOn ? strayCount_ + 1 : 0;
  if (strayCount_ <= kFewStrays || !touch.origin->cached || touch.region.shape != nullptr) {
    return false;
  }
  if (strays_ == nullptr) strays_ = std::make_shared<StrayTouches>(touch);
  return strays_->start(touch);
}

void AccessLog::closeStrays() {
  const FoldedSweeps strays = std::exchange(strays_, nullptr)->toSweeps();
  strayCount_ = 0;
  sweeps_.insert(sweeps_.begin() + static_cast<ptrdiff_t>(closed_), strays.sweeps.begin(),
                 strays.sweeps.end());
  foldedShapes_.insert(foldedShapes_.end(), strays.shapes.begin(), strays.shapes.end());
  closeUpTo(closed_ + strays.sweeps.size());
}

std::vector<Sweep> AccessLog::takeSweeps(ShapeTable& shapes) {
  if (strays_ != nullptr) closeStrays();
  shapes.adopt(foldedShapes_);
  return std::move(sweeps_);
}

void AccessLog::closeUpTo(size_t end) {
  ++arrangement_;
  noteRearranged();
  for (; closed_ < end; ++closed_) {
    closedLatest_ = std::max(closedLatest_, sweeps_[closed_].lastEpoch());
    closedHull_.include(sweeps_[closed_].hull());
  }
}

void AccessLog::indexClosed() {
  constexpr size_t kFewSweeps = 64;
  if (onChip_ && closed_ > kFewSweeps) dropSuperseded();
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
  if (onChip_ && closed_ != 0) {
    noteRearranged();
    sweeps_.erase(sweeps_.begin(), sweeps_.begin() + static_cast<ptrdiff_t>(closed_));
    indexed_ = closed_ = 0;
  }
}

void AccessLog::shrink() {
  if (onChip_) {
    dropSuperseded();
    if (closed_ > kMostClosed / 2) indexClosed();
    return;
  }
  FoldedSweeps folded = foldScalarTouches(std::span(sweeps_).first(closed_), keepsEachWrite_);
  sweeps_.erase(sweeps_.begin(), sweeps_.begin() + static_cast<ptrdiff_t>(closed_));
  sweeps_.insert(sweeps_.begin(), folded.sweeps.begin(), folded.sweeps.end());
  foldedShapes_ = std::move(folded.shapes);
  closed_ = folded.sweeps.size();
  // Each folding goes over all that is left of the earlier ones.
  mostClosed_ = std::max(kMostClosed, (foldedShapes_.size() * 8) + (closed_ * 3));
  indexed_ = 0;
  index_.clear();
}

void AccessLog::dropSuperseded() {
  noteRearranged();
  const auto open = sweeps_.begin() + static_cast<ptrdiff_t>(closed_);
  closed_ = removeSuperseded({sweeps_.begin(), open});
  sweeps_.erase(sweeps_.begin() + static_cast<ptrdiff_t>(closed_), open);
}

void AccessLog::allowFolding(bool keepsEachWrite) {
  keepsEachWrite_ = keepsEachWrite;
  gathersStrays_ = !keepsEachWrite;
  mostClosed_ = kMostClosed;
}

void AccessLog::listShapes(std::vector<const Shape*>& shapes) {
  dropSuperseded();
  for (const Sweep& sweep : sweeps_) {
    if (sweep.first.region.shape != nullptr) shapes.push_back(sweep.first.region.shape);
  }
}

void AccessLog::forgetShapes() {
  closeUpTo(sweeps_.size());
  indexClosed();
}

}  // namespace foothill::checker
