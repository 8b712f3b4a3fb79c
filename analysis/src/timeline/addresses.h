// Global memory as a core of a device would address and cache it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "foothill/device/global_memory.h"
#include "timeline/rates.h"
#include "timeline/recording.h"

namespace foothill::timeline {

/// A device aligns allocations to a line of L2, and the host does not.
class DeviceAddresses {
 public:
  uint64_t of(uint64_t address) {
    const auto holds = [=](const device::Allocation& block) { return block.contains(address); };
    auto known = std::ranges::find_if(known_, holds);
    if (known == known_.end()) {
      const auto found = device::GlobalMemory::instance().find(address);
      if (!found) return address;
      known = known_.begin() + (next_++ % known_.size());
      *known = *found;
    }
    return address - (known->begin % kCoreTiming.lineBytes);
  }

  /// Rows of several runs are taken for evenly spaced ones.
  Transfer transferOf(const device::Access& access, bool bypassesL2) {
    const device::Footprint& footprint = access.footprint;
    const std::span<const device::Run> runs = footprint.pattern();
    const device::Run first = runs.empty() ? device::Run{0, footprint.rowBytes()} : runs[0];
    const bool ascends = runs.size() > 1 && runs[1].offset > first.offset;
    return {of(access.address) + first.offset,
            ascends ? runs[1].offset - first.offset : footprint.stride(),
            static_cast<uint32_t>(first.bytes),
            static_cast<uint32_t>(footprint.bytes() / std::max<uint64_t>(first.bytes, 1)),
            writes(access.kind),
            bypassesL2};
  }

 private:
  std::array<device::Allocation, 8> known_;
  size_t next_ = 0;
};

/// The scalar unit's data cache, as a few streams of lines.
class ScalarLines {
 public:
  bool misses(uint64_t address) {
    const uint64_t line = address / kLineBytes;
    if (std::ranges::find(lines_, line) != lines_.end()) return false;
    lines_[next_++ % lines_.size()] = line;
    return true;
  }

 private:
  static constexpr uint32_t kLineBytes = 64;

  std::array<uint64_t, 16> lines_{};
  size_t next_ = 0;
};

}  // namespace foothill::timeline
