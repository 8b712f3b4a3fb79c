#include "checker/thread_cache.h"

#include <fmt/core.h>

#include "foothill/device/call.h"
#include "foothill/device/thread_use.h"

namespace foothill::checker {
namespace {

constexpr uint64_t kThreadLineBytes = 128;
constexpr size_t kMostRecentLines = 1 << 16;

Range threadLinesOf(Range bytes) {
  return {device::alignDown(bytes.begin, kThreadLineBytes),
          device::alignUp(bytes.end, kThreadLineBytes)};
}

}  // namespace

void describeStaleThreadLoad(device::Finding& finding, const Origin& writer,
                             const std::string& whose, Range written) {
  finding.message = "a SIMT load may read an old value from the threads' cache";
  finding.notes = {
      {writer.site,
       fmt::format("{}{} {}s {}", writer.name(), whose, writer.verb(),
                   device::describeBytes(device::Space::Global, written.begin, written.end))},
      {{}, "threads of this core read the line before, and a device does not refresh it"},
      {{}, "load through a volatile pointer or with asc_ldcg, or call asc_dcci_single first"}};
}

void ThreadCache::index() {
  std::vector<Range> gaps;
  for (const Range range : recent_) {
    uint64_t next = range.begin;
    lines_.forEach(range, [&](Range part, Phase) {
      gaps.push_back({std::exchange(next, part.end), part.begin});
    });
    gaps.push_back({next, range.end});
    for (const Range gap : gaps) {
      if (!gap.empty()) lines_.assign(gap, recentPhase_);
    }
    gaps.clear();
  }
  recent_.clear();
}

Phase ThreadCache::load(const Touch& touch) {
  if (touch.phase != recentPhase_ || recent_.size() > kMostRecentLines) index();
  recentPhase_ = touch.phase;
  Phase fetched = 0;
  touch.region.forEachRange([&](Range bytes) {
    if (const auto newer = outdated_.firstIn(bytes)) {
      reports_.add(device::Kind::StaleCache, *touch.origin, newer->value,
                   [&](device::Finding& finding) {
                     describeStaleThreadLoad(finding, *newer->value, "", newer->range);
                   });
    }
    const Range lines = threadLinesOf(bytes);
    uint64_t cached = 0;
    lines_.forEach(lines, [&](Range part, Phase phase) {
      cached += part.size();
      fetched = std::max(fetched, phase);
    });
    if (cached == lines.size()) return;
    fetched = touch.phase;
    if (recent_.empty() || lines.begin < recent_.back().begin || lines.begin > recent_.back().end)
      recent_.push_back(lines);
    recent_.back().include(lines);
  });
  hull_.include(threadLinesOf(touch.region.hull));
  return fetched;
}

void ThreadCache::noteIfWrite(const Touch& touch) {
  const Origin* origin = touch.origin;
  if (origin->use == Use::Read) return;
  if (device::isOfThreads(*origin->operation)) {
    if (!outdated_.empty()) touch.region.forEachRange([&](Range bytes) { outdated_.erase(bytes); });
    return;
  }
  index();
  touch.region.forEachRange([&](Range bytes) {
    lines_.forEach(bytes, [&](Range part, Phase) { outdated_.assign(part, origin); });
  });
}

void ThreadCache::flush(const device::CacheFlushed& flush) {
  const Range lines =
      flush.allLines ? kEveryAddress : threadLinesOf({flush.address, flush.address + 1});
  index();
  lines_.erase(lines);
  outdated_.erase(lines);
}

}  // namespace foothill::checker
