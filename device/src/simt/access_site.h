// What a SIMT function's run keeps for each place in its code that touches memory.
#pragma once

#include <array>
#include <deque>
#include <vector>

#include "foothill/device/events.h"
#include "foothill/device/thread_use.h"
#include "foothill/isa/threads.h"
#include "simt/flat_index.h"

namespace foothill::device::simt {

struct Coverage;

struct AccessSite {
  struct Key {
    const void* place;  ///< the compiler's record of the access, or the file of a call
    uint64_t detail;    ///< the use, and the line of a call
    bool operator==(const Key&) const = default;
  };

  Key key;
  Site at;
  ThreadUse use;
  AccessKind kind;
  bool overwrites = false;  ///< what memory held makes no difference to what it holds afterwards

  // The allocation or the buffer that it went to last.
  Space space = Space::Global;
  uintptr_t begin = 0;
  uint64_t bytes = 0;
  isa::Handle buffer = 0;

  // A plain load that one thread repeats may be waiting for another.
  const void* lastAddress = nullptr;
  uint32_t lastRank = 0;

  // For the checks.
  uint32_t context = 0;
  uint32_t findings = 0;
  bool hasReadUndefined = false;
  bool isInStep = false;         ///< the lanes meet ahead of each access
  Coverage* coverage = nullptr;  ///< the one that it used last
  std::vector<Coverage*> unissued;

  // For the timeline.
  uint64_t accesses = 0;
  uint64_t accessedBytes = 0;
  struct WarpSample {
    uint32_t warp;
    std::array<std::vector<uintptr_t>, isa::kWarpLanes> lanes;  ///< the first addresses of each
  };
  std::vector<WarpSample> samples;

  bool holds(const void* address, uint64_t length) const {
    const uint64_t offset = reinterpret_cast<uintptr_t>(address) - begin;
    return offset <= bytes && length <= bytes - offset;
  }
};

class AccessSites {
 public:
  void restart(bool countsTraffic) {
    all_.clear();
    index_.clear();
    countsTraffic_ = countsTraffic;
  }
  bool countsTraffic() const { return countsTraffic_; }

  [[gnu::always_inline]] AccessSite& get(const void* place, uint64_t line, const Site& at,
                                         ThreadUse use) {
    const AccessSite::Key key{place, (line << 8) | static_cast<uint8_t>(use)};
    AccessSite* site = index_.find(key);
    return site != nullptr ? *site : add(key, at, use);
  }

  /// In the order of their first use.
  std::deque<AccessSite>& all() { return all_; }

 private:
  [[gnu::noinline]] AccessSite& add(AccessSite::Key key, Site at, ThreadUse use) {
    const AccessKind kind = isLoad(use)    ? AccessKind::Read
                            : isStore(use) ? AccessKind::Write
                                           : AccessKind::AtomicOther;
    return index_.add(all_.emplace_back(AccessSite{key, at, use, kind, isStore(use)}));
  }

  std::deque<AccessSite> all_;
  FlatIndex<AccessSite> index_;
  bool countsTraffic_ = false;
};

}  // namespace foothill::device::simt
