// Finds `missing-stream-sync` on one allocation. The caller of each function holds the `Lock`.
//
// A launch's arguments say which allocations it may touch, but not whether it writes them, and
// copying out an input early is correct. So a read is reported only if the kernel is seen to
// change a byte that the host read. It does not matter which of the two happens first.
#pragma once

#include <map>
#include <vector>

#include "foothill/isa/site.h"
#include "stream.h"

namespace foothill::runtime {

/// A task that was given the allocation.
struct Use {
  Point point;
  const char* name;
  isa::Site site;
};

class BlockHistory {
 public:
  /// A stretch of time in which one task or host call may write the allocation.
  struct Access {
    uint64_t number;
    bool beganAlone;
  };

  void noteQueued(const Use& use);

  Access beginAccess() { return {++accesses_, openAccesses_++ == 0}; }
  /// Whether no other access overlapped it, so that whatever changed is its doing.
  bool endAccess(Access access);
  void noteOutsideWrite() { endAccess(beginAccess()); }

  void noteChanged(uintptr_t address, const Use& writer);
  void noteHostRead(uintptr_t begin, uint64_t bytes);
  void noteFreed();

 private:
  /// A read that came before the tasks in (`after`, `last`] had all ended.
  struct EarlyRead {
    uintptr_t begin;
    uint64_t bytes;
    TaskNumber after;
    Point last;
  };

  void prune();
  void report(const char* action, const char* verb, const Use& use);

  std::map<int32_t, Use> lastUses_;  ///< by stream
  std::map<uintptr_t, Use> changes_;
  size_t sizeAfterPruning_ = 0;
  std::vector<EarlyRead> earlyReads_;
  uint64_t accesses_ = 0;
  uint32_t openAccesses_ = 0;
  bool reported_ = false;
};

}  // namespace foothill::runtime
