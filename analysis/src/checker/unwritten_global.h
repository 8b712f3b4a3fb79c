// The part of `Definedness` that concerns global memory, which outlives the launch.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "checker/origin.h"
#include "checker/region.h"
#include "foothill/device/global_memory.h"
#include "foothill/device/launch.h"

namespace foothill::checker {

using WrittenPointer = std::shared_ptr<device::WrittenBytes>;

/// One core's view of what has been written.
class UnwrittenGlobal {
 public:
  struct Allocation {
    Range range;
    WrittenPointer written;  ///< null if all of it is
  };

  /// The one that holds `address`. It is valid until the next call.
  const Allocation& find(uint64_t address) {
    for (const Allocation& known : known_) {
      if (address - known.range.begin < known.range.size()) return known;
    }
    return lookUp(address);
  }

  /// Notes a write. False, and notes nothing, if the access depends on bytes that are unwritten.
  bool admit(const device::Access& access, const Region& region) {
    device::WrittenBytes* written = find(access.address).written.get();
    return written == nullptr || admit(*written, access.kind, region);
  }
  void noteWritten(const Region& region);

  /// Calls `visit(part)` for the unwritten parts of `range`, in ascending order.
  template <class Visit>
  static void forEachGap(device::WrittenBytes& written, Range range, Visit&& visit) {
    while (const auto gap = written.firstGap(range.begin, range.end)) {
      visit(Range{gap->begin, gap->end});
      range.begin = gap->end;
    }
  }

 private:
  const Allocation& lookUp(uint64_t address);
  static bool admit(device::WrittenBytes& written, device::AccessKind kind, const Region& region);

  const device::GlobalMemory& memory_ = device::GlobalMemory::instance();
  std::vector<Allocation> known_;
  Allocation none_;
};

/// The findings about unwritten global memory of a launch's cores. They wait for its end, since
/// only then is it known whether the bytes were due from a racing core, or were written unseen.
class UnwrittenReports {
 public:
  /// Any thread may call this.
  void add(const device::CoreId& core, device::Finding finding, WrittenPointer memory);
  void publish(device::Launch& launch);

 private:
  struct Entry {
    device::CoreId core;
    device::Finding finding;
    WrittenPointer memory;
  };

  std::mutex mutex_;
  std::map<std::string, Entry> entries_;  ///< by `foldKey`, from the lowest core
};

}  // namespace foothill::checker
