#include "checker/race_reports.h"

#include <fmt/core.h>

#include <algorithm>

#include "checker/thread_cache.h"
#include "foothill/device/call.h"
#include "foothill/device/thread_use.h"

namespace foothill::checker {
namespace {

std::string_view fileOf(const Origin& origin) {
  return origin.site.file == nullptr ? "" : origin.site.file;
}

using device::Finding;
using device::Kind;

/// Of two pieces with equal parts in a fault, the report is at the one for which this is greater.
auto rankOf(const Piece& piece) {
  const Origin& origin = piece.origin();
  return std::tuple(origin.use == Use::Read, origin.site.line, fileOf(origin), origin.use,
                    piece.core);
}

auto placeOf(const Origin* origin) {
  return std::tuple(fileOf(*origin), origin->site.line, origin->use, origin->pipe, origin->name());
}

/// A map's entries in the order of the source, since that of their addresses varies between runs.
template <class Map>
auto inSourceOrder(const Map& map) {
  std::vector<std::pair<typename Map::key_type, typename Map::mapped_type>> entries(map.begin(),
                                                                                    map.end());
  std::ranges::sort(entries, {}, [](const auto& entry) {
    return std::tuple(placeOf(std::get<0>(entry.first)), placeOf(std::get<1>(entry.first)),
                      entry.first);
  });
  return entries;
}

}  // namespace

void RaceReports::addRace(const Piece& one, const Piece& other, Range common) {
  if (rankOf(one) < rankOf(other)) return addRace(other, one, common);
  const Race race{values_.judge(one, other, common), {one.core, other.core, common}};
  Race& kept = races_.try_emplace({&one.origin(), &other.origin()}, race).first->second;
  if (race.verdict > kept.verdict) kept = race;
  if (race.verdict == kept.verdict) keepLowest(kept.example, race.example);
}

void RaceReports::addCacheFault(CacheFault fault, const Piece& piece, const Piece& other,
                                Range otherBytes) {
  const Example example{piece.core, other.core, otherBytes};
  const auto entry = cacheFaults_.try_emplace({&piece.origin(), &other.origin(), fault}, example);
  keepLowest(entry.first->second, example);
}

void RaceReports::keepLowest(Example& kept, const Example& example) {
  if (std::tie(example.core, example.otherCore, example.bytes.begin) <
      std::tie(kept.core, kept.otherCore, kept.bytes.begin)) {
    kept = example;
  }
}

bool RaceReports::publish(device::Launch& launch) const {
  bool hasFindings = !cacheFaults_.empty();
  const device::LaunchInfo& info = launch.info();
  for (const auto& [origins, race] : inSourceOrder(races_)) {
    const auto [origin, other] = origins;
    const bool plain = origin->use == Use::Write && other->use == Use::Write;
    if (plain && race.verdict == RaceVerdict::Harmless) continue;
    hasFindings = true;
    launch.report(traces_[race.example.core]->id, describeRace(info, *origin, *other, race));
  }
  for (const auto& [key, example] : inSourceOrder(cacheFaults_)) {
    const auto [origin, other, fault] = key;
    Finding finding{kindOf(fault), origin->site};
    const std::string whose = " of " + info.describe(traces_[example.otherCore]->id);
    if (fault == CacheFault::StaleLoad && device::isOfThreads(*origin->operation)) {
      describeStaleThreadLoad(finding, *other, whose, example.bytes);
    } else {
      describe(fault, finding, *origin, *other, whose, example.bytes);
    }
    launch.report(traces_[example.core]->id, std::move(finding));
  }
  return hasFindings;
}

Finding RaceReports::describeRace(const device::LaunchInfo& launch, const Origin& origin,
                                  const Origin& other, const Race& race) const {
  const auto& [core, otherCore, bytes] = race.example;
  const std::string otherName = launch.describe(traces_[otherCore]->id);
  const bool harmless = race.verdict == RaceVerdict::Harmless;
  Finding finding{
      harmless ? Kind::BenignRace : Kind::CoreRace, origin.site,
      fmt::format("{} may {} '{}' on {} while {} {}s it", origin.name(), origin.verb(), origin.role,
                  launch.describe(traces_[core]->id), otherName, other.verb())};
  finding.notes.push_back(
      {other.site,
       fmt::format("{} on {} {}s the same {}", other.nameAndPipe(), otherName, other.verb(),
                   device::describeBytes(device::Space::Global, bytes.begin, bytes.end))});
  const char* outcome = "cores run in no order, so on a device either write can land last";
  const char* cure = "give each core its own bytes, or put SyncAll between the two";
  if (harmless) {
    outcome = "with these values, every order gives the same result";
  } else if (race.verdict == RaceVerdict::Unproven) {
    outcome =
        "a sample of the values gives the same result in every order, but the others are unknown";
    finding.isTolerated = true;
  } else if (origin.use == Use::Read) {
    outcome = "cores run in no order, so a device can read the old or the new contents";
    cure = "put SyncAll between the two, or a cross-core flag that is set on the first one's pipe";
  }
  if (device::isOfThreads(*origin.operation) && device::isOfThreads(*other.operation)) {
    cure =
        origin.use == Use::Read && origin.site.line != other.site.line
            ? "put a new launch or SyncAll between the two; or call asc_threadfence after the "
              "data, then raise a flag, and wait for that through a volatile pointer"
            : "give each block its own bytes, or update them only with asc_atomic_add or its kin";
  }
  finding.notes.push_back({{}, outcome});
  finding.notes.push_back({{}, cure});
  return finding;
}

}  // namespace foothill::checker
