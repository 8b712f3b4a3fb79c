#include "checker/race_values.h"

#include <algorithm>
#include <cstring>

#include "foothill/device/simd/checksum.h"

namespace foothill::checker {
namespace {

using enum RaceVerdict;

template <class Visit>
void forEachRange(const Sweep& sweep, Visit&& visit) {
  for (uint32_t index = 0; index < sweep.count; ++index) sweep.regionAt(index).forEachRange(visit);
}

}  // namespace

RaceVerdict RaceValues::judge(const Piece& one, const Piece& other, Range common) {
  if (one.origin().use == Use::AtomicAdd) return compareWithZero(one, common);
  if (other.origin().use == Use::AtomicAdd) return compareWithZero(other, common);
  if (one.origin().use == Use::Read || other.origin().use == Use::Read) return Harmful;
  return compareValues(one, other, common);
}

RaceVerdict RaceValues::compareValues(const Piece& one, const Piece& other, Range common) {
  uint64_t compared = 0;
  bool differs = false;
  traces_[one.core]->values.forEachKnown(
      &one.origin(), one.epoch, common, [&](Range known, const std::byte* mine) {
        traces_[other.core]->values.forEachKnown(
            &other.origin(), other.epoch, known, [&](Range part, const std::byte* theirs) {
              differs |= std::memcmp(mine + (part.begin - known.begin), theirs, part.size()) != 0;
              compared += part.size();
            });
      });
  if (differs) return Harmful;
  if (compared == common.size()) return Harmless;
  const RaceVerdict verdict = compareTotals(one, other);
  return verdict == Unproven && compared == 0 ? Unknown : verdict;
}

/// If two writes are equal where they overlap, then memory ends up with both, whatever their order.
RaceVerdict RaceValues::compareTotals(const Piece& one, const Piece& other) {
  const WrittenValues::Total* mine = traces_[one.core]->values.totalOf(&one.origin());
  const WrittenValues::Total* theirs = traces_[other.core]->values.totalOf(&other.origin());
  if (mine == nullptr || theirs == nullptr) return Unproven;
  if (mine->checksum == theirs->checksum && mine->bytes == theirs->bytes) return Harmless;
  const Fate fates[] = {fateOf(one), fateOf(other)};
  if (fates[0] == Fate::Intact && fates[1] == Fate::Intact) return Harmless;
  return fates[0] == Fate::Changed || fates[1] == Fate::Changed ? Harmful : Unproven;
}

RaceValues::Fate RaceValues::fateOf(const Piece& piece) {
  const Origin* origin = &piece.origin();
  const auto [entry, isNew] = fates_.try_emplace({piece.core, origin}, Fate::Unknown);
  const CoreTrace& trace = *traces_[piece.core];
  const WrittenValues::Total& total = *trace.values.totalOf(origin);
  if (!isNew || total.isOfSources || origin->use != Use::Write) return entry->second;
  uint64_t checksum = 0;
  uint64_t bytes = 0;
  for (const Sweep& sweep : trace.sweeps) {
    if (sweep.first.origin != origin) continue;
    forEachRange(sweep, [&](Range range) {
      checksum += device::simd::checksum(range.begin, reinterpret_cast<std::byte*>(range.begin),
                                         range.size());
      bytes += range.size();
    });
  }
  // A sweep lists only once what the origin wrote several times over.
  if (bytes != total.bytes) return Fate::Unknown;
  if (checksum == total.checksum) return entry->second = Fate::Intact;
  return entry->second =
             mayBeOverwrittenInOrder(piece.core, origin) ? Fate::Unknown : Fate::Changed;
}

/// By the core itself, or by one that has learnt something from others and so may have waited.
bool RaceValues::mayBeOverwrittenInOrder(uint32_t core, const Origin* origin) const {
  IntervalSet own;
  Range hull = kNoRange;
  bool meets = false;
  for (const Sweep& sweep : traces_[core]->sweeps) {
    if (sweep.first.origin != origin) continue;
    hull.include(sweep.hull());
    forEachRange(sweep, [&](Range range) {
      meets = meets || own.firstIn(range);
      own.assign(range);
    });
  }
  for (uint32_t writer = 0; writer < traces_.size(); ++writer) {
    for (const Sweep& sweep : traces_[writer]->sweeps) {
      const Touch& first = sweep.first;
      const bool mayFollow = writer == core ? first.origin != origin : first.phase != 0;
      if (meets || !mayFollow || first.origin->use == Use::Read || !sweep.hull().overlaps(hull)) {
        continue;
      }
      forEachRange(sweep, [&](Range range) { meets = meets || own.firstIn(range); });
    }
  }
  return meets;
}

RaceVerdict RaceValues::compareWithZero(const Piece& piece, Range common) const {
  WrittenValues& values = traces_[piece.core]->values;
  uint64_t compared = 0;
  bool differs = false;
  values.forEachKnown(&piece.origin(), piece.epoch, common,
                      [&](Range part, const std::byte* bytes) {
                        differs |= std::any_of(bytes, bytes + part.size(),
                                               [](std::byte at) { return at != std::byte{0}; });
                        compared += part.size();
                      });
  if (differs) return Harmful;
  const WrittenValues::Total* total = values.totalOf(&piece.origin());
  if (compared == common.size() || (total != nullptr && total->checksum == 0)) return Harmless;
  const bool isWholeWrite = piece.touch->region.shape == nullptr && common == piece.bytes;
  if (isWholeWrite && total != nullptr && !total->hasWriteOfZeros) return Harmful;
  return compared == 0 ? Unknown : Unproven;
}

}  // namespace foothill::checker
