// Flags in global memory by which the threads of different blocks wait for each other.
#pragma once

#include <unordered_map>
#include <vector>

#include "foothill/device/core.h"

namespace foothill::device::simt {

/// To observers such a flag is a signal, whose token is its address. It orders all that the sending
/// core has issued before all that the other issues next, whichever threads do that.
class BlockFlags {
 public:
  void restart(Core& core);

  /// The accesses that the fence covers must have been issued.
  void passFence() { ++fences_; }
  /// Call this before the flag changes.
  void release(const void* flag) {
    if (fences_ != 0) send(flag);
  }
  /// Call this after it has been read.
  void acquire(const void* flag);

  /// A wait is issued only when something follows it, since most blocks that take a ticket end.
  bool hasWaits() const { return !waits_.empty(); }
  void issueWaits();

 private:
  struct Shared;
  struct Seen {
    uint64_t sentAfterFence = 0;
    uint64_t sends = 0;  ///< by any core, that this one has made or waited for
  };

  void send(const void* flag);

  Core* core_ = nullptr;
  Shared* shared_ = nullptr;  ///< null if the launch has one core
  uint64_t fences_ = 0;
  std::unordered_map<const void*, Seen> seen_;
  std::vector<const void*> waits_;
};

}  // namespace foothill::device::simt
