#include "checker/scalar_cache.h"

#include <fmt/core.h>

#include "foothill/device/call.h"

namespace foothill::checker {

using device::Kind;

void ScalarCache::noteFetch(const Touch& touch) {
  const Range lines = linesOf(touch.region.hull);
  hull_.include(lines);
  // A copy into the very same bytes has been reported as unordered already.
  const auto copy = hazards_.findRunningCopyInto(lines);
  if (copy && !hazards_.findRunningCopyInto(touch.region.hull)) {
    outdated_.assign(copy->bytes, copy->origin);
  }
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
  if (!lines_.holdsAnyOf(touch.region.hull)) return;
  const Origin& origin = *touch.origin;
  const bool reads = origin.use == Use::Read;
  std::optional<Writers::Segment> store;
  touch.region.forEachRange([&](Range range) {
    if (!store) store = lines_.firstStoreIn(reads ? range : linesOf(range));
    if (reads) return;
    lines_.forEachHeld(range, [&](Range part) { outdated_.assign(part, &origin); });
  });
  if (store) report(reads ? CacheFault::UnpublishedStore : CacheFault::LostUpdate, origin, *store);
}

bool ScalarCache::flush(Range lines) {
  recent_ = {};
  outdated_.erase(lines);
  return lines_.drop(lines);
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
