// Finds `missing-stream-sync` on one allocation. The caller of each function holds the `Lock`.
//
// A task tells which bytes it has used when it ends, and a host call as it is made. Each is held
// against the earlier ones, so it does not matter which of two comes first.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "foothill/device/global_use.h"
#include "foothill/isa/site.h"
#include "stream.h"

namespace foothill::runtime {

/// A task, or else a call that the host makes itself.
struct Actor {
  Point point;  ///< with no stream for the host
  const char* name;
  isa::Site site{};
};

class BlockHistory {
 public:
  /// The task was given the allocation.
  void noteQueued(const Actor& task);
  /// A task must be the first of its stream.
  void noteUses(const Actor& actor, device::GlobalUses uses);
  void noteFreed();

  bool hasUnfinishedTask() const;
  /// Whether an unordered task may be the reason that `reader` finds bytes unwritten.
  bool mayBeEarly(const Actor& reader) const;
  const std::optional<Actor>& lastWriter() const { return lastWriter_; }

 private:
  struct Entry {
    Actor actor;
    Moment queuedAt;
    Moment endedAt;
    device::GlobalUses uses;
  };

  static bool areOrdered(const Entry& earlier, const Entry& later);
  void keep(Entry entry);
  void report(const Entry& one, const Entry& other, const device::GlobalUse& use,
              const device::GlobalUse& otherUse, uintptr_t address);

  std::map<int32_t, Actor> lastQueued_;  ///< by stream
  size_t sizeAfterPruning_ = 0;
  std::vector<Entry> entries_;
  std::optional<Actor> lastWriter_;  ///< of those that have a line in the source
  bool reported_ = false;
};

}  // namespace foothill::runtime
