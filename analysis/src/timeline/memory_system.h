// Global memory and L2, which all cores share.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <unordered_map>
#include <utility>
#include <vector>

#include "timeline/rates.h"
#include "timeline/recording.h"

namespace foothill::timeline {

/// The time of something that serves one request after another. Requests come only roughly in the
/// order of their starts, so a late one may use what earlier ones left free.
class BusyTimes {
 public:
  /// Returns when the work is done.
  Cycles book(Cycles start, double cycles);
  Cycles booked() const { return static_cast<Cycles>(booked_); }

 private:
  static constexpr uint32_t kSlotCycles = 128;
  static constexpr size_t kSlots = 4096;

  struct Slot {
    uint64_t number;
    double used;
  };

  std::vector<Slot> slots_ = std::vector<Slot>(kSlots);
  uint64_t fullFrom_ = 0;  ///< the latest run of full slots
  uint64_t fullTo_ = 0;
  double booked_ = 0;
};

/// A line stays until as many others have been brought in as the cache holds.
class L2Cache {
 public:
  explicit L2Cache(uint64_t lines) : capacity_(lines), fills_(lines) {}

  /// Returns whether the line was there.
  bool touch(uint64_t line) {
    if (line / kPageLines != pageNumber_) turnTo(line / kPageLines);
    uint32_t& lastUse = (*page_)[line % kPageLines];
    const bool hit = static_cast<uint32_t>(fills_ - lastUse) < capacity_;
    fills_ += hit ? 0 : 1;
    lastUse = static_cast<uint32_t>(fills_);
    return hit;
  }
  void noteDirty(uint64_t lines);
  /// How many dirty lines have been pushed out since the last call.
  uint64_t takeWriteBacks();

 private:
  static constexpr uint64_t kPageLines = 4096;
  using Page = std::array<uint32_t, kPageLines>;

  struct Dirty {
    uint64_t fills;
    uint64_t lines;
  };

  void turnTo(uint64_t pageNumber);

  uint64_t capacity_;
  uint64_t fills_;
  std::unordered_map<uint64_t, Page> pages_;
  uint64_t pageNumber_ = UINT64_MAX;
  Page* page_ = nullptr;
  /// Cores take turns, and each streams through a few pages.
  std::array<std::pair<uint64_t, Page*>, 251> recentPages_{};
  std::deque<Dirty> dirty_;
};

class MemorySystem {
 public:
  struct Served {
    Cycles pipeFreeAt;
    Cycles doneAt;
    Cycles misalignment;  ///< how much of its time went to rows that straddle lines
  };

  MemorySystem(const catalog::Chip& chip, uint32_t tracks);

  Served serve(const Transfer& transfer, Cycles start, uint32_t track);
  void addTotals(Profile& profile) const;

 private:
  /// What a transfer asks of L2.
  struct Requests {
    uint64_t count = 0;  ///< one for each line of each row
    uint64_t misses = 0;
    uint64_t missedBytes = 0;
  };

  struct Read {
    uint64_t address;
    Cycles end;
  };

  Requests request(const Transfer& transfer);
  double cyclesOfCore(const Transfer& transfer, const Requests& requests, double straddling) const;
  /// When the last read of that address by another core ends, or zero.
  Cycles endOfOtherReads(uint64_t address, uint32_t track) const;

  const catalog::MemoryRates& timing_;
  double gigahertz_;
  L2Cache l2_;
  BusyTimes memoryTime_;
  BusyTimes l2Time_;
  std::vector<Read> latestReads_;  ///< by track
  uint64_t bytesRead_ = 0;
  uint64_t bytesFromL2_ = 0;
  uint64_t bytesWritten_ = 0;
};

}  // namespace foothill::timeline
