// What the scheduler keeps of threads and warps.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "foothill/isa/thread_hooks.h"
#include "foothill/isa/threads.h"
#include "simt/thread_stack.h"

namespace foothill::device::simt {

using isa::kWarpLanes;
using isa::Site;

/// A bit for each lane of a warp.
using Lanes = uint32_t;

/// Tells a loop that waits for memory to change from one that works.
class RecentPolls {
 public:
  /// How many polls in a row, with this one, have found what a recent one found.
  uint32_t note(const void* address, uint64_t value) {
    constexpr uint64_t kMultiplier = 0x9E3779B97F4A7C15;
    const uint64_t mixed =
        ((value * kMultiplier) + reinterpret_cast<uintptr_t>(address)) * kMultiplier;
    const auto hash = static_cast<uint32_t>(mixed >> 32);
    for (const uint32_t seen : hashes_) {
      if (seen == hash) return ++inVain_;
    }
    hashes_[count_++ % hashes_.size()] = hash;
    return inVain_ = 0;
  }
  bool hasRepeated() const { return inVain_ != 0; }

 private:
  std::array<uint32_t, 4> hashes_{};
  uint32_t count_ = 0;
  uint32_t inVain_ = 0;
};

struct Thread {
  const isa::PathFrame* frame;
  uint32_t doubt;
  uint32_t flagsAfterFence;  ///< how many more of its stores may publish what a fence has covered
  uint32_t accesses;         ///< since it last waited
  uint64_t progressAtPause;  ///< the block's, when it last went on after a pause
  RecentPolls polls;
  isa::Extent index;
  ThreadStack::Frames frames;
  /// Its frames' words, from the outermost, while it waits for other lanes. Lanes on the same path
  /// have equal ones, and the least is the one that a warp in lock step would reach first.
  std::vector<uint32_t> path;
};

/// Where a thread waits for those of a block, or of a tile of whole warps.
struct Barrier {
  uint32_t size;
  Site at;
  uint32_t thread;
};

struct Warp {
  // Each live lane is running, or in one of the four sets after `unstarted`.
  Lanes live;
  Lanes unstarted;
  Lanes ready;
  Lanes paused;  ///< until the warp's next turn
  Lanes meeting;
  Lanes atBarrier;

  Barrier barrier;
  bool givesWay;
  uint32_t polls;  ///< in this turn

  /// What each lane has brought to the call that it waits at.
  struct Offer {
    uint64_t value;
    uint32_t doubt;
  };
  std::array<Offer, kWarpLanes> offers;

  /// The lanes that met last, and their offers. They resume in order, and each reads these at once.
  Lanes met;
  std::array<Offer, kWarpLanes> taken;
  Offer result;  ///< for a call whose first lane works it out for all
};

}  // namespace foothill::device::simt
