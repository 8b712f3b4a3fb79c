#include "block_history.h"

#include <algorithm>
#include <utility>

#include "foothill/device/finding.h"
#include "foothill/device/settings.h"

namespace foothill::runtime {

void BlockHistory::noteQueued(const Use& use) {
  prune();
  lastUses_.insert_or_assign(use.point.stream->id, use);
}

/// Drops what the host has waited for, but seldom enough to take constant time for each task.
void BlockHistory::prune() {
  if (lastUses_.size() + changes_.size() < (2 * sizeAfterPruning_) + 8) return;
  const auto wasAwaited = [](const auto& entry) { return entry.second.point.wasAwaited(); };
  std::erase_if(lastUses_, wasAwaited);
  std::erase_if(changes_, wasAwaited);
  sizeAfterPruning_ = lastUses_.size() + changes_.size();
}

bool BlockHistory::endAccess(Access access) {
  --openAccesses_;
  return access.beganAlone && access.number == accesses_;
}

void BlockHistory::noteChanged(uintptr_t address, const Use& writer) {
  changes_.insert_or_assign(address, writer);
  const auto missedIt = [&](const EarlyRead& read) {
    return address - read.begin < read.bytes && read.last.stream == writer.point.stream &&
           writer.point.task > read.after && writer.point.task <= read.last.task;
  };
  if (std::ranges::any_of(earlyReads_, missedIt)) report("copies out", "writes", writer);
}

void BlockHistory::noteHostRead(uintptr_t begin, uint64_t bytes) {
  auto change = changes_.lower_bound(begin);
  for (; change != changes_.end() && change->first - begin < bytes;
       change = changes_.erase(change)) {
    if (!change->second.point.wasAwaited()) report("copies out", "writes", change->second);
  }
  if (reported_) return;
  std::erase_if(earlyReads_, [](const EarlyRead& read) { return read.last.hasEnded(); });
  for (const auto& entry : lastUses_) {
    const Use& use = entry.second;
    if (use.point.hasEnded() || use.point.wasAwaited()) continue;
    const auto repeats = [&](const EarlyRead& read) {
      return read.begin == begin && read.bytes == bytes && read.last.stream == use.point.stream &&
             read.last.task == use.point.task;
    };
    if (std::ranges::any_of(earlyReads_, repeats)) continue;
    earlyReads_.push_back({begin, bytes, use.point.stream->awaited, use.point});
  }
}

void BlockHistory::noteFreed() {
  for (const auto& [stream, use] : lastUses_) {
    if (!use.point.wasAwaited()) report("frees", "uses", use);
  }
}

void BlockHistory::report(const char* action, const char* verb, const Use& use) {
  if (!device::settings().check || std::exchange(reported_, true)) return;
  device::publish({device::Kind::MissingStreamSync,
                   use.site,
                   fmt::format("the host {} memory that '{}' {}, without waiting for stream {}",
                               action, use.name, verb, use.point.stream->id),
                   {{{}, "a stream's tasks run later; call aclrtSynchronizeStream first"}}});
}

}  // namespace foothill::runtime
