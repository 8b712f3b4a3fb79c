#include "checker/core_races.h"

#include <algorithm>
#include <tuple>

#include "checker/contested.h"
#include "checker/race_reports.h"
#include "foothill/device/thread_use.h"

namespace foothill::checker {
namespace {

/// Goes through the accesses in an order that agrees with happens-before, so that each needs only
/// to ask whether the earlier ones were complete when it began.
class RaceSearch {
 public:
  RaceSearch(Traces traces, std::vector<CoreSweep> sweeps)
      : traces_(traces), sweeps_(std::move(sweeps)), order_(traces), reports_(traces) {
    // Within a phase, a core's reads come before its writes can hide what they read.
    std::ranges::sort(sweeps_, {}, [](const CoreSweep& each) {
      const Touch& first = each.sweep->first;
      return std::tuple(each.core, first.phase, first.origin->use != Use::Read, first.epoch,
                        each.sweep);
    });
    for (const auto& [core, sweep] : sweeps_) {
      if (!sweep->first.origin->isCachedStore()) continue;
      storedLines_.assign(linesOf(sweep->hull()));
      forEachPiece({core, sweep},
                   [&](const Piece& piece) { stored_[piece.core].assign(piece.bytes); });
    }
  }

  bool run(device::Launch& launch) {
    const auto phaseOf = [](const CoreSweep& each) {
      return std::pair(each.core, each.sweep->first.phase);
    };
    for (const auto [core, phase] : order_.phases()) {
      for (const CoreSweep& each :
           std::ranges::equal_range(sweeps_, std::pair(core, phase), {}, phaseOf)) {
        forEachPiece(each, [this](const Piece& piece) { add(piece); });
      }
    }
    return reports_.publish(launch);
  }

 private:
  template <class Visit>
  static void forEachPiece(const CoreSweep& each, Visit&& visit) {
    const Sweep& sweep = *each.sweep;
    for (uint32_t index = 0; index < sweep.count; ++index) {
      sweep.regionAt(index).forEachRange(
          [&](Range bytes) { visit(Piece{each.core, &sweep.first, sweep.epochAt(index), bytes}); });
    }
  }

  void add(const Piece& piece) {
    const Origin& origin = piece.origin();
    bytes_.add(piece, piece.bytes, origin.use,
               [&](const Piece& earlier, Range common, bool superseded) {
                 checkBytes(earlier, piece, common, superseded);
               });
    if (origin.use == Use::Read || !storedLines_.firstIn(piece.bytes)) return;
    // Here a scalar store claims whole lines, and copies conflict only with such claims.
    lines_.add(piece, origin.cached ? linesOf(piece.bytes) : piece.bytes,
               origin.cached ? Use::Write : Use::Read,
               [&](const Piece& earlier, Range common, bool /*superseded*/) {
                 checkLines(earlier, piece, linesOf(common));
               });
  }

  void checkBytes(const Piece& earlier, const Piece& later, Range common, bool superseded) {
    const Clock& known = order_.clockOf(later.core, later.touch->phase, earlier.core);
    if (earlier.epoch > known[earlier.origin().pipe]) {
      if (!isSemaphore(earlier, later)) reports_.addRace(later, earlier, common);
      return;
    }
    if (superseded || earlier.origin().use == Use::Read) return;
    const bool reads = later.origin().use == Use::Read;
    if (!isInMemory(earlier, common, known)) {
      if (isSemaphore(earlier, later)) return;
      reports_.addCacheFault(reads ? CacheFault::UnpublishedStore : CacheFault::LostUpdate, later,
                             earlier, common);
    } else if (reads && later.touch->fetched != later.touch->phase &&
               !isInMemory(earlier, common, knownAtFetch(later, earlier.core)) &&
               !isSemaphore(earlier, later)) {
      reports_.addCacheFault(CacheFault::StaleLoad, later, earlier, common);
    }
  }

  void checkLines(const Piece& earlier, const Piece& later, Range lines) {
    if (isInMemory(earlier, lines & earlier.bytes, knownAtFetch(later, earlier.core))) return;
    const bool laterFirst = std::pair(later.origin().site.line, later.core) >
                            std::pair(earlier.origin().site.line, earlier.core);
    const Piece& one = laterFirst ? later : earlier;
    const Piece& other = laterFirst ? earlier : later;
    if (!reportIfOverwrites(one, other, lines)) reportIfOverwrites(other, one, lines);
  }

  /// Bytes that both cores store are left to `checkBytes`, which looks at their values.
  bool reportIfOverwrites(const Piece& store, const Piece& other, Range lines) {
    const Range victim = other.bytes & lines;
    if (!store.origin().cached || stored_[store.core].covers(victim)) return false;
    reports_.addCacheFault(CacheFault::LostUpdate, store, other, victim);
    return true;
  }

  const Clock& knownAtFetch(const Piece& piece, uint32_t otherCore) const {
    return order_.clockOf(piece.core, piece.touch->fetched, otherCore);
  }

  /// Whether `known` says that these bytes of a write have reached memory.
  bool isInMemory(const Piece& write, Range bytes, const Clock& known) const {
    if (!write.origin().cached) return write.epoch <= known[write.origin().pipe];
    const std::vector<WriteBack>& writeBacks = traces_[write.core]->writeBacks;
    const auto writtenBack = [&](uint64_t line) {
      const auto next = std::ranges::lower_bound(writeBacks, WriteBack{line, write.epoch});
      return next != writeBacks.end() && next->line == line && next->epoch <= known[Pipe::S];
    };
    if (writtenBack(WriteBack::kEveryLine)) return true;
    for (uint64_t line = linesOf(bytes).begin; line < bytes.end; line += kLineBytes) {
      if (!writtenBack(line)) return false;
    }
    return true;
  }

  bool isSemaphore(const Piece& one, const Piece& other) const {
    using device::ThreadUse;
    const ThreadUse use = device::threadUseOf(*one.origin().operation);
    const ThreadUse otherUse = device::threadUseOf(*other.origin().operation);
    if (use != ThreadUse::None && otherUse != ThreadUse::None)
      return (conflictsOf(use) & bitOf(otherUse)) == 0;
    if (use == ThreadUse::Poll || otherUse == ThreadUse::Poll) return true;
    return isFlagFor(one, other) || isFlagFor(other, one);
  }

  /// Whether the core of `user` waits for `write`, or merely fetches it with a flag beside it.
  bool isFlagFor(const Piece& write, const Piece& user) const {
    using enum CoreOrder::Polling;
    // An addition does not wait for anything, so it still races with a store that clears its sum.
    if (write.origin().use == Use::Read || user.origin().use == Use::AtomicAdd) return false;
    // Nor has a store waited, if it comes before its core's first poll.
    if (user.origin().use == Use::Write)
      return order_.pollingOf(user.core, write.bytes, user.touch->phase) == SawWrite;
    const CoreOrder::Polling polling = order_.pollingOf(user.core, write.bytes);
    if (polling != Never || user.origin().use != Use::Read) return polling == SawWrite;
    return order_.pollingOf(user.core, user.bytes) == SawWrite;
  }

  Traces traces_;
  std::vector<CoreSweep> sweeps_;
  CoreOrder order_;
  RaceReports reports_;
  GlobalShadow bytes_;
  GlobalShadow lines_;
  IntervalSet storedLines_;                 ///< all that scalar stores may have touched
  std::map<uint32_t, IntervalSet> stored_;  ///< by core, exactly
};

}  // namespace

bool findCoreRaces(device::Launch& launch, Traces traces) {
  std::vector<CoreSweep> contested = contestedSweeps(traces);
  return !contested.empty() && RaceSearch(traces, std::move(contested)).run(launch);
}

}  // namespace foothill::checker
