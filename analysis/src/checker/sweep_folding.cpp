#include "checker/sweep_folding.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace foothill::checker {
namespace {

/// Adds the sweeps of one origin and epoch to a list.
class SweepWriter {
 public:
  SweepWriter(const Touch& like, FoldedSweeps& list)
      : like_(like), list_(list), first_(list.sweeps.size()) {}

  /// As it is, though two of one size share a sweep.
  void put(Range run) {
    if (Sweep* last = lastRun(); last != nullptr && last->first.region.hull.size() == run.size()) {
      last->step = run.begin - last->first.region.hull.begin;
      last->count = 2;
    } else {
      add({run});
    }
  }

  /// Pages must come in ascending order.
  void putPage(uint64_t start, const PageBits& bits) {
    // A shape takes as much memory as this many runs.
    constexpr size_t kFewRuns = 16;
    std::array<Range, kFewRuns> runs;
    Range rest{start, start + kPageBytes};
    for (size_t count = 0; count < kFewRuns; rest.begin = runs[count++].end) {
      runs[count] = findRun(rest, [&](uint64_t index) { return bits[index % kPageWords]; });
      if (!runs[count].empty()) continue;
      for (const Range& run : std::span(runs).first(count)) putJoined(run);
      return;
    }
    size_t words = kPageWords;
    while (bits[words - 1] == 0) --words;
    const Range hull{runs[0].begin,
                     start + (words * kWordBits) - std::countl_zero(bits[words - 1])};
    std::array<uint64_t, kPageWords + 2> padded{};
    std::ranges::copy(bits, padded.begin() + 1);
    ByteSet offsets;
    offsets.reserve(hull.size());
    offsets.add({0, hull.size()}, {padded.data(), start - hull.begin});
    list_.shapes.push_back(std::make_shared<Shape>(std::move(offsets), hull.size()));
    add({hull, list_.shapes.back().get()});
  }

 private:
  void add(const Region& region) { list_.sweeps.emplace_back(Sweep{like_}).first.region = region; }

  /// The last sweep, if it is a single run.
  Sweep* lastRun() {
    if (list_.sweeps.size() == first_) return nullptr;
    Sweep& last = list_.sweeps.back();
    return last.count == 1 && last.first.region.shape == nullptr ? &last : nullptr;
  }

  void putJoined(Range run) {
    Sweep* last = lastRun();
    if (last == nullptr || last->first.region.hull.end != run.begin) return put(run);
    last->first.region.hull.end = run.end;
  }

  const Touch& like_;
  FoldedSweeps& list_;
  size_t first_;
};

bool areAlike(const Touch& one, const Touch& other) {
  return one.origin == other.origin && one.phase == other.phase && one.fetched == other.fetched;
}

/// The touches of one origin in one epoch.
struct Batch {
  Touch like;
  std::vector<Region> regions;
  bool hasShapes = false;
};

class Folding {
 public:
  explicit Folding(bool keepsEachWrite) : keepsEachWrite_(keepsEachWrite) {}

  void add(const Sweep& sweep) {
    const Touch& first = sweep.first;
    // Any two touches make a sweep, so only a longer one shows a regular loop.
    if (sweep.count > 2 || !first.origin->cached || first.region.hull.size() > kPageBytes ||
        (keepsEachWrite_ && first.region.shape != nullptr)) {
      return result_.sweeps.push_back(sweep);
    }
    for (uint32_t index = 0; index < sweep.count; ++index) {
      Batch& batch = batchOf(first, sweep.epochAt(index));
      batch.regions.push_back(sweep.regionAt(index));
      batch.hasShapes |= first.region.shape != nullptr;
    }
  }

  FoldedSweeps finish() {
    constexpr size_t kFewRegions = 32;
    const Touch* before = nullptr;
    for (const auto& [key, batch] : batches_) {
      const Touch& like = batch.like;
      if (before != nullptr && (keepsEachWrite_ || !areAlike(*before, like))) covered_.clear();
      before = &like;
      SweepWriter writer(like, result_);
      if (batch.hasShapes || (!keepsEachWrite_ && batch.regions.size() > kFewRegions)) {
        foldIntoPages(batch, writer);
        continue;
      }
      for (const Region& region : batch.regions) {
        if (covered_.add(region.hull)) writer.put(region.hull);
      }
    }
    return std::move(result_);
  }

 private:
  /// An origin's place in `origins_`, the phases, and the epoch with its bits inverted.
  using Key = std::tuple<size_t, Phase, Phase, Epoch>;

  Batch& batchOf(const Touch& touch, Epoch epoch) {
    if (last_ != nullptr && last_->like.epoch == epoch && areAlike(last_->like, touch)) {
      return *last_;
    }
    // Not by the origin's address, which differs from run to run.
    const size_t place = std::ranges::find(origins_, touch.origin) - origins_.begin();
    if (place == origins_.size()) origins_.push_back(touch.origin);
    last_ = &batches_[{place, touch.phase, touch.fetched, ~epoch}];
    last_->like = {{}, touch.origin, epoch, touch.phase, touch.fetched};
    return *last_;
  }

  void foldIntoPages(const Batch& batch, SweepWriter& writer) {
    SparseByteSet touched;
    for (const Region& region : batch.regions) {
      region.forEachWord([&](uint64_t index, uint64_t bits) { touched.word(index) |= bits; });
    }
    touched.forEachIn(kEveryAddress, [&](uint64_t start, LazyPageBits& page) {
      PageBits& bits = *page;
      PageBits& covered = *covered_.at(start);
      for (size_t index = 0; index < kPageWords; ++index) {
        bits[index] &= ~covered[index];
        covered[index] |= bits[index];
      }
      writer.putPage(start, bits);
    });
  }

  bool keepsEachWrite_;
  std::vector<const Origin*> origins_;
  std::map<Key, Batch> batches_;  ///< the latest epoch of each origin comes first
  Batch* last_ = nullptr;
  SparseByteSet covered_;
  FoldedSweeps result_;
};

}  // namespace

size_t removeSuperseded(std::span<Sweep> sweeps) {
  // On chip, all touches of a sweep have one epoch. Only renewed ones are a little out of order.
  const auto epochOf = [](const Sweep& sweep) { return sweep.first.epoch; };
  for (auto next = sweeps.begin(); next != sweeps.end(); ++next) {
    if (next == sweeps.begin() || epochOf(next[-1]) <= epochOf(*next)) continue;
    const auto place = std::ranges::upper_bound(sweeps.begin(), next, epochOf(*next), {}, epochOf);
    std::rotate(place, next, next + 1);
  }
  ByteSet covered;
  IntervalSet wholeTiles;  // which are quicker to compare as ranges
  const auto addsNothing = [&](const Sweep& sweep) {
    constexpr uint64_t kLeastTileBytes = 1024;
    const Region& first = sweep.first.region;
    if (sweep.count == 1 && first.shape == nullptr && first.hull.size() >= kLeastTileBytes) {
      if (wholeTiles.covers(first.hull)) return true;
      wholeTiles.assign(first.hull);
    }
    covered.reserve(sweep.hull().end);
    uint64_t added = 0;
    for (uint32_t touch = 0; touch < sweep.count; ++touch) {
      sweep.regionAt(touch).forEachWord(
          [&, words = covered.words()](uint64_t index, uint64_t bits) {
            added |= bits & ~words[index];
            words[index] |= bits;
          });
    }
    return added == 0;
  };
  auto kept = sweeps.end();
  for (auto sweep = sweeps.end(); sweep != sweeps.begin();) {
    if (!addsNothing(*--sweep)) *--kept = *sweep;
  }
  if (kept == sweeps.begin()) return sweeps.size();
  return std::copy(kept, sweeps.end(), sweeps.begin()) - sweeps.begin();
}

bool StrayTouches::add(const Touch& touch) {
  const auto set =
      std::ranges::find_if(sets_, [&](const Set& each) { return areAlike(each.like, touch); });
  if (set == sets_.end()) return false;
  forEachWord(touch.region.hull,
              [&](uint64_t index, uint64_t bits) { last_.set(set->bytes.word(index), bits); });
  return true;
}

bool StrayTouches::start(const Touch& touch) {
  constexpr size_t kMostSets = 16;
  if (sets_.size() == kMostSets) return false;
  sets_.push_back({touch});
  return add(touch);
}

FoldedSweeps StrayTouches::toSweeps() {
  last_.settle();
  FoldedSweeps list;
  for (const auto& [like, bytes] : sets_) {
    SweepWriter writer(like, list);
    bytes.forEachIn(kEveryAddress,
                    [&](uint64_t start, LazyPageBits& page) { writer.putPage(start, *page); });
  }
  return list;
}

FoldedSweeps foldScalarTouches(std::span<const Sweep> sweeps, bool keepsEachWrite) {
  Folding folding(keepsEachWrite);
  for (const Sweep& sweep : sweeps) folding.add(sweep);
  return folding.finish();
}

}  // namespace foothill::checker
