#include "checker/scalar_cache.h"

#include <fmt/core.h>

#include "foothill/device/call.h"

namespace foothill::checker {

using device::Kind;

Phase ScalarCache::access(const Touch& touch) {
  const Range lines = linesOf(touch.region.hull);
  auto& recent = recent_[touch.origin->use == Use::Read ? 0 : 1];
  if (recent.range != lines) recent = {lines, fetch(touch)};
  if (!outdated_.empty()) checkOutdated(touch);
  if (touch.origin->use == Use::Write) dirty_.assign(touch.region.hull, touch.origin);
  return recent.value;
}

Phase ScalarCache::fetch(const Touch& touch) {
  const Range lines = linesOf(touch.region.hull);
  const auto held = lines_.firstIn(lines);
  if (held && held->range.size() == lines.size()) return held->value;

  const Phase fetched = held ? held->value : touch.phase;
  lines_.assign(lines, fetched);
  hull_.include(lines);
  // A copy into the very same bytes has been reported as unordered already.
  const auto copy = hazards_.findRunningCopyInto(lines);
  if (copy && !hazards_.findRunningCopyInto(touch.region.hull)) {
    outdated_.assign(copy->bytes, copy->origin);
  }
  return fetched;
}

void ScalarCache::checkOutdated(const Touch& touch) {
  const Range bytes = touch.region.hull;
  if (touch.origin->use == Use::Read) {
    if (const auto newer = outdated_.firstIn(bytes)) {
      report(CacheFault::StaleLoad, *touch.origin, *newer);
    }
    return;
  }
  outdated_.erase(bytes);
  if (const auto newer = outdated_.firstIn(linesOf(bytes))) {
    report(CacheFault::LostUpdate, *touch.origin, *newer);
  }
}

void ScalarCache::checkBypass(const Touch& touch) {
  if (!lines_.firstIn(touch.region.hull)) return;
  const Origin& origin = *touch.origin;
  const bool reads = origin.use == Use::Read;
  std::optional<Writers::Segment> store;
  touch.region.forEachRange([&](Range range) {
    if (!store) store = dirty_.firstIn(reads ? range : linesOf(range));
    if (reads) return;
    lines_.forEach(range, [&](Range part, Phase) { outdated_.assign(part, &origin); });
  });
  if (store) report(reads ? CacheFault::UnpublishedStore : CacheFault::LostUpdate, origin, *store);
}

bool ScalarCache::flush(Range lines) {
  const bool anyDirty = dirty_.firstIn(lines).has_value();
  recent_ = {};
  lines_.erase(lines);
  dirty_.erase(lines);
  outdated_.erase(lines);
  return anyDirty;
}

void ScalarCache::report(CacheFault fault, const Origin& origin, const Writers::Segment& earlier) {
  reports_.add(kindOf(fault), origin, earlier.value, [&](device::Finding& finding) {
    describe(fault, finding, origin, *earlier.value, "", earlier.range);
  });
}

Kind kindOf(CacheFault fault) {
  return fault == CacheFault::LostUpdate ? Kind::CacheLineRace : Kind::StaleCache;
}

void describe(CacheFault fault, device::Finding& finding, const Origin& origin, const Origin& other,
              const std::string& whose, Range otherBytes) {
  const char* outcome = nullptr;
  const char* cure = nullptr;
  if (fault == CacheFault::LostUpdate) {
    finding.message = fmt::format("{} shares a {}-byte cache line with {}{}, so one may be lost",
                                  origin.name(), kLineBytes, other.name(), whose);
    outcome = "a device writes a scalar store back as a whole line, with old bytes around it";
    cure = whose.empty() ? "between the two, wait for the first and call "
                           "DataCacheCleanAndInvalid, or write the whole line in one way"
                         : "give each core lines of its own, or gather the values in a local "
                           "tensor and copy them out";
  } else if (fault == CacheFault::UnpublishedStore) {
    finding.message = fmt::format("{} may miss a store{} that is still in the scalar cache",
                                  origin.name(), whose);
    outcome = "on a device no barrier writes the cache back, so memory can hold the old value";
    cure = "call DataCacheCleanAndInvalid after the store";
  } else {
    finding.message = fmt::format("{} may read an old value from the scalar cache", origin.name());
    outcome = "this core read the line before, and a device does not refresh it";
    cure = "call DataCacheCleanAndInvalid before this read";
  }
  const std::string bytes =
      device::describeBytes(device::Space::Global, otherBytes.begin, otherBytes.end);
  finding.notes = {
      {other.site, fmt::format("{}{} {}s {}", other.name(), whose, other.verb(), bytes)},
      {{}, outcome},
      {{}, cure}};
}

}  // namespace foothill::checker
