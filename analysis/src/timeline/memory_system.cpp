#include "timeline/memory_system.h"

#include <algorithm>
#include <bit>

#include "foothill/device/align.h"

namespace foothill::timeline {

Cycles BusyTimes::book(Cycles start, double cycles) {
  if (cycles <= 0) return start;
  booked_ += cycles;
  uint64_t number = start / kSlotCycles;
  const bool queues = fullFrom_ <= number && number <= fullTo_;
  const uint64_t first = queues ? fullFrom_ : number;
  if (queues) number = fullTo_;
  for (;; ++number) {
    Slot& slot = slots_[number % kSlots];
    // So long ago that its slots have been used again.
    if (slot.number > number) return (number * kSlotCycles) + static_cast<Cycles>(cycles);
    if (slot.number < number) slot = {number, 0};
    const double taken = std::min(cycles, kSlotCycles - slot.used);
    slot.used += taken;
    cycles -= taken;
    if (cycles > 0) continue;
    if (number > first && number >= fullTo_) {
      fullFrom_ = first;
      fullTo_ = number;
    }
    return (number * kSlotCycles) + static_cast<Cycles>(slot.used);
  }
}

void L2Cache::turnTo(uint64_t pageNumber) {
  auto& [number, page] = recentPages_[pageNumber % recentPages_.size()];
  if (page == nullptr || number != pageNumber) page = &pages_[pageNumber];
  pageNumber_ = number = pageNumber;
  page_ = page;
}

void L2Cache::noteDirty(uint64_t lines) {
  if (lines != 0) dirty_.push_back({fills_, lines});
}

uint64_t L2Cache::takeWriteBacks() {
  uint64_t lines = 0;
  for (; !dirty_.empty() && fills_ - dirty_.front().fills >= capacity_; dirty_.pop_front()) {
    lines += dirty_.front().lines;
  }
  return lines;
}

MemorySystem::MemorySystem(const catalog::Chip& chip, uint32_t tracks)
    : timing_(chip.memory),
      gigahertz_(chip.megahertz / 1000.0),
      l2_((uint64_t{timing_.l2Mib} << 20) / kCoreTiming.lineBytes),
      latestReads_(tracks) {}

MemorySystem::Requests MemorySystem::request(const Transfer& transfer) {
  const int shift = std::countr_zero(kCoreTiming.lineBytes);
  Requests requests;
  uint64_t begin = transfer.address;
  for (uint32_t row = 0; row < transfer.rows; ++row, begin += transfer.stride) {
    const uint64_t end = begin + transfer.rowBytes;
    for (uint64_t line = begin >> shift; line << shift < end; ++line) {
      ++requests.count;
      if (!transfer.bypassesL2 && l2_.touch(line)) continue;
      ++requests.misses;
      requests.missedBytes += std::min(end, (line + 1) << shift) - std::max(begin, line << shift);
    }
  }
  return requests;
}

Cycles MemorySystem::endOfOtherReads(uint64_t address, uint32_t track) const {
  Cycles end = 0;
  for (const Read& read : latestReads_) {
    if (read.address == address && &read != &latestReads_[track]) end = std::max(end, read.end);
  }
  return end;
}

/// A core has only so many requests under way, so each takes a fixed part of its latency.
double MemorySystem::cyclesOfCore(const Transfer& transfer, const Requests& requests,
                                  double straddling) const {
  const auto cyclesOf = [=](uint64_t bytes, double rate, uint64_t count, double each) {
    return std::max(static_cast<double>(bytes) * straddling / rate,
                    static_cast<double>(count) * each);
  };
  if (transfer.writes && !transfer.bypassesL2) {
    return cyclesOf(transfer.bytes(), std::min(kCoreTiming.writeBytes, timing_.coreL2Bytes),
                    requests.count, kCoreTiming.request);
  }
  return cyclesOf(requests.missedBytes, timing_.coreBytes, requests.misses,
                  kCoreTiming.request * kCoreTiming.memoryLatency / kCoreTiming.l2Latency) +
         cyclesOf(transfer.bytes() - requests.missedBytes, timing_.coreL2Bytes,
                  requests.count - requests.misses, kCoreTiming.request);
}

MemorySystem::Served MemorySystem::serve(const Transfer& transfer, Cycles start, uint32_t track) {
  const Requests requests = request(transfer);
  if (requests.count == 0) return {start, start, 0};
  const auto bytes = static_cast<double>(transfer.bytes());
  const auto count = static_cast<double>(requests.count);
  const double lineBytes = kCoreTiming.lineBytes;

  // Measured times grow with the lines that rows touch, even where the next tile shares them.
  const double straddling =
      count / static_cast<double>(transfer.rows * device::divideUp(transfer.rowBytes, lineBytes));
  // A read that misses brings the whole line. A write needs nothing of what the line held.
  double memoryBytes = transfer.writes ? 0 : lineBytes * static_cast<double>(requests.misses);
  if (transfer.bypassesL2) {
    memoryBytes = std::max(bytes, count * kCoreTiming.burstBytes);
  } else if (transfer.writes) {
    l2_.noteDirty(requests.misses);
  }

  // Reads of one address are served in turn, so this one cannot end before the earlier ones.
  const Cycles othersEnd = transfer.writes ? 0 : endOfOtherReads(transfer.address, track);
  const bool isContested = othersEnd != 0 && othersEnd + whole(kCoreTiming.memoryLatency) > start;
  const double sharedClock = gigahertz_ * (isContested ? kCoreTiming.sameAddress : 1);
  const double memoryRate = transfer.writes ? timing_.writeGigabytes : timing_.readGigabytes;
  const double writtenBack = lineBytes * static_cast<double>(l2_.takeWriteBacks());
  const double memoryCycles = (memoryBytes * straddling * sharedClock / memoryRate) +
                              (writtenBack * gigahertz_ / timing_.writeGigabytes);
  const double l2Cycles = transfer.bypassesL2 ? 0 : bytes * sharedClock / timing_.l2Gigabytes;
  const double ownCycles =
      std::max(kCoreTiming.shortestTransfer, cyclesOfCore(transfer, requests, straddling));
  const Cycles end =
      std::max({start + whole(ownCycles), othersEnd, memoryTime_.book(start, memoryCycles),
                l2Time_.book(start, l2Cycles)});

  (transfer.writes ? bytesWritten_ : bytesRead_) += transfer.bytes();
  if (!transfer.writes) {
    bytesFromL2_ += transfer.bytes() - requests.missedBytes;
    latestReads_[track] = {transfer.address, end};
  }
  const bool isFromL2 = !transfer.writes && requests.misses == 0;
  return {end, end + whole(isFromL2 ? kCoreTiming.l2Latency : kCoreTiming.memoryLatency),
          static_cast<Cycles>(static_cast<double>(end - start) * (1 - (1 / straddling)))};
}

void MemorySystem::addTotals(Profile& profile) const {
  profile.memoryBusy = memoryTime_.booked();
  profile.l2Busy = l2Time_.booked();
  profile.bytesRead = bytesRead_;
  profile.bytesFromL2 = bytesFromL2_;
  profile.bytesWritten = bytesWritten_;
}

}  // namespace foothill::timeline
