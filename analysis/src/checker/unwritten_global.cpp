#include "checker/unwritten_global.h"

#include "foothill/device/debugger.h"

namespace foothill::checker {

using device::AccessKind;

const UnwrittenGlobal::Allocation& UnwrittenGlobal::lookUp(uint64_t address) {
  constexpr size_t kMostKnown = 16;
  if (!memory_.isReserved(address)) return none_;
  const std::optional<device::Allocation> block = memory_.find(address);
  if (!block) return none_;
  if (known_.size() == kMostKnown) known_.erase(known_.begin());
  const bool hasGaps = block->written && !block->written->isComplete();
  known_.push_back(
      {{block->begin, block->begin + block->usable}, hasGaps ? block->written : nullptr});
  return known_.back();
}

bool UnwrittenGlobal::admit(device::WrittenBytes& written, AccessKind kind, const Region& region) {
  const bool overwrites =
      kind == AccessKind::Write || kind == AccessKind::Clobber || kind == AccessKind::AtomicOther;
  bool isAdmitted = true;
  region.forEachRange([&](Range range) {
    if (overwrites) {
      written.add(range.begin, range.end);
    } else if (isAdmitted && written.firstGap(range.begin, range.end)) {
      isAdmitted = false;
    }
  });
  return isAdmitted;
}

void UnwrittenGlobal::noteWritten(const Region& region) {
  if (device::WrittenBytes* written = find(region.hull.begin).written.get()) {
    admit(*written, AccessKind::Write, region);
  }
}

void UnwrittenReports::add(const device::CoreId& core, device::Finding finding,
                           WrittenPointer memory) {
  device::breakIfChosen(finding);
  const std::string key = foldKey(finding);
  Entry entry{core, std::move(finding), std::move(memory)};
  const std::lock_guard lock(mutex_);
  const auto kept = entries_.find(key);
  if (kept == entries_.end() || core.index < kept->second.core.index) {
    entries_.insert_or_assign(key, std::move(entry));
  }
}

void UnwrittenReports::publish(device::Launch& launch) {
  for (auto& [key, entry] : entries_) {
    if (!entry.memory->isGivenUp()) launch.report(entry.core, std::move(entry.finding));
  }
}

}  // namespace foothill::checker
