#include "block_history.h"

#include <algorithm>
#include <utility>

#include "foothill/device/call.h"
#include "foothill/device/settings.h"
#include "scheduler.h"
#include "use_overlap.h"

namespace foothill::runtime {
namespace {

using device::GlobalUse;

constexpr size_t kMostEntries = 64;
constexpr size_t kMostKeptUses = 65536;
constexpr const char* kWaitFirst = "a stream's tasks run later; call aclrtSynchronizeStream first";

const char* verbOf(const GlobalUse& use) {
  return use.kind == GlobalUse::Kind::Read ? "reads" : "writes";
}

}  // namespace

void BlockHistory::noteQueued(const Actor& task) {
  // What the host has waited for is dropped seldom enough to take constant time for each task.
  if (lastQueued_.size() >= (2 * sizeAfterPruning_) + 8) {
    std::erase_if(lastQueued_, [](const auto& entry) { return entry.second.point.wasAwaited(); });
    sizeAfterPruning_ = lastQueued_.size();
  }
  lastQueued_.insert_or_assign(task.point.stream->id, task);
}

bool BlockHistory::areOrdered(const Entry& earlier, const Entry& later) {
  const Point& first = earlier.actor.point;
  const Stream* second = later.actor.point.stream.get();
  if (!first.stream) return second == nullptr || earlier.endedAt < second->order->hostMoment();
  if (second == nullptr) return first.wasAwaited();
  return second->order->follows(*first.stream->order, first.task, earlier.endedAt);
}

void BlockHistory::noteUses(const Actor& actor, device::GlobalUses uses) {
  const auto writes = [](const GlobalUse& use) { return use.kind != GlobalUse::Kind::Read; };
  if (actor.site.file != nullptr && std::ranges::any_of(uses, writes)) lastWriter_ = actor;
  if (reported_ || !device::settings().check) return;
  const Moment now = nextMoment();
  const Stream* stream = actor.point.stream.get();
  Entry entry{actor, stream != nullptr ? stream->tasks.front().queuedAt : now, now,
              std::move(uses)};
  for (const Entry& earlier : entries_) {
    if (areOrdered(earlier, entry)) continue;
    const std::optional<UseOverlap> overlap = findConflict(earlier.uses, entry.uses);
    if (!overlap) continue;
    // The report is about the one that the host asked for last.
    if (entry.queuedAt > earlier.queuedAt) {
      return report(entry, earlier, *overlap->other, *overlap->one, overlap->address);
    }
    return report(earlier, entry, *overlap->one, *overlap->other, overlap->address);
  }
  // Every task that is queued from now on comes after this call.
  if (stream != nullptr || !busyStreams().empty()) keep(std::move(entry));
}

void BlockHistory::keep(Entry entry) {
  // Whatever is not ordered after an earlier round of a loop is not after this one either.
  std::erase_if(entries_, [&](const Entry& earlier) {
    return earlier.uses == entry.uses && areOrdered(earlier, entry);
  });
  entries_.push_back(std::move(entry));
  size_t uses = 0;
  for (const Entry& kept : entries_) uses += kept.uses.size();
  while (entries_.size() > 1 && (entries_.size() > kMostEntries || uses > kMostKeptUses)) {
    uses -= entries_.front().uses.size();
    entries_.erase(entries_.begin());
  }
}

bool BlockHistory::hasUnfinishedTask() const {
  return std::ranges::any_of(lastQueued_,
                             [](const auto& entry) { return !entry.second.point.hasEnded(); });
}

bool BlockHistory::mayBeEarly(const Actor& reader) const {
  return reported_ || std::ranges::any_of(lastQueued_, [&](const auto& entry) {
           const Point& point = entry.second.point;
           return !point.hasEnded() &&
                  (!reader.point.stream || point.stream.get() != &reader.point.stream->forHost());
         });
}

void BlockHistory::noteFreed() {
  for (const auto& [stream, task] : lastQueued_) {
    if (task.point.wasAwaited() || !device::settings().check || std::exchange(reported_, true)) {
      continue;
    }
    device::publish(
        {device::Kind::MissingStreamSync,
         task.site,
         fmt::format("the host frees memory that '{}' uses, without waiting for stream {}",
                     task.name, stream),
         {{{}, kWaitFirst}}});
  }
}

void BlockHistory::report(const Entry& one, const Entry& other, const GlobalUse& use,
                          const GlobalUse& otherUse, uintptr_t address) {
  reported_ = true;
  const Actor& actor = one.actor;
  const Actor& task = other.actor;
  const std::string bytes = device::describeBytes(device::Space::Global, address, address + 1);
  device::Finding finding{device::Kind::MissingStreamSync, task.site};
  if (!actor.point.stream) {
    finding.message = fmt::format("the host {} memory that '{}' {}, without waiting for stream {}",
                                  use.kind == GlobalUse::Kind::Read ? "copies out" : "overwrites",
                                  task.name, verbOf(otherUse), task.point.stream->forHost().id);
    finding.notes = {{{}, fmt::format("they meet first at {}", bytes)}, {{}, kWaitFirst}};
  } else {
    if (actor.site.file != nullptr) finding.site = actor.site;
    finding.message = fmt::format(
        "'{}' on stream {} {} memory that '{}' {} on stream {}, and nothing orders them",
        actor.name, actor.point.stream->name(), verbOf(use), task.name, verbOf(otherUse),
        task.point.stream->name());
    finding.notes = {{task.site, fmt::format("it meets '{}' first at {}", task.name, bytes)},
                     {{},
                      "streams run independently; put aclrtRecordEvent after the first task, and "
                      "aclrtStreamWaitEvent before the second"}};
  }
  entries_.clear();
  device::publish(finding);
}

}  // namespace foothill::runtime
