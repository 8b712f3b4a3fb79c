#include "foothill/device/launch.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <tuple>
#include <utility>

#include "foothill/base/interned.h"
#include "foothill/base/modules.h"
#include "foothill/device/claim.h"
#include "foothill/device/debugger.h"
#include "foothill/isa/cpu_debug.h"

namespace foothill::device {
namespace {

struct CoreCounts {
  uint32_t cube;
  uint32_t vector;
};

// By KernelType.
constexpr CoreCounts kCoresOfBlock[] = {{0, 1}, {1, 0}, {0, 1}, {1, 0}, {1, 1}, {1, 2}};

bool isAboutOrder(Kind kind) {
  constexpr Kind kKinds[] = {Kind::PipeHazard, Kind::CoreRace,      Kind::CacheLineRace,
                             Kind::StaleCache, Kind::EventMismatch, Kind::Deadlock,
                             Kind::ThreadRace};
  return std::ranges::count(kKinds, kind) != 0;
}

/// Whether `finding` only says that an overrun has met its neighbour's bytes.
bool followsFrom(const Finding& finding, const Finding& overrun) {
  constexpr Kind kKinds[] = {Kind::OperandOverlap, Kind::PipeHazard, Kind::UninitializedRead};
  if (overrun.kind != Kind::LocalOutOfBounds || std::ranges::count(kKinds, finding.kind) == 0 ||
      chosenSeverity(overrun) != Severity::Error) {
    return false;
  }
  const auto isItsLine = [&](Site site) {
    return site.line == overrun.site.line && site.file == overrun.site.file;
  };
  return isItsLine(finding.site) || (!finding.notes.empty() && isItsLine(finding.notes[0].site));
}

/// The core of direct calls outlives them, and so may remember lines of a library that has been
/// unloaded since. A launch keeps its library loaded instead.
void detachFromLibraries(Finding& finding) {
  const auto detach = [](Site& site) {
    if (site.file == nullptr) return;
    site.file = base::findModule(site.file) ? base::intern(site.file) : "(an unloaded library)";
  };
  detach(finding.site);
  for (Note& note : finding.notes) detach(note.site);
}

}  // namespace

uint32_t LaunchInfo::cubeCores() const {
  return hasSplitCores() ? kCoresOfBlock[static_cast<size_t>(type)].cube : 0;
}

uint32_t LaunchInfo::vectorCores() const {
  return hasSplitCores() ? kCoresOfBlock[static_cast<size_t>(type)].vector : 1;
}

uint32_t LaunchInfo::blocksPerWave() const {
  return hasSplitCores() && cubeCores() == 0 ? chip.vectorCores : chip.cubeCores;
}

CoreId LaunchInfo::core(uint32_t index) const {
  if (!hasSplitCores()) return {index, index, 0, CoreType::MIX};
  const uint32_t block = index / coresPerBlock();
  const uint32_t place = index % coresPerBlock();
  if (place < cubeCores()) return {index, block, 0, CoreType::AIC};
  return {index, block, place - cubeCores(), CoreType::AIV};
}

std::string LaunchInfo::describe(const CoreId& core) const {
  if (coresPerBlock() == 1) return fmt::format("block {}", core.block);
  if (core.type == CoreType::AIC) return fmt::format("the cube core of block {}", core.block);
  return fmt::format("vector core {} of block {}", core.subBlock, core.block);
}

Launch::Launch(const LaunchInfo& info)
    : info_(info), observers_(ObserverRegistration::createAll(*this)) {}

void Launch::report(const CoreId& core, Finding finding, uint64_t occurrences) {
  if (info_.entry == Entry::Direct) detachFromLibraries(finding);
  breakIfChosen(finding);
  const std::lock_guard lock(mutex_);
  const auto [entry, isNew] = findings_.try_emplace(foldKey(finding));
  Folded& folded = entry->second;
  finding.occurrences = occurrences + (isNew ? 0 : folded.finding.occurrences);
  if (isNew || core.index < folded.first.index) {
    folded.finding = std::move(finding);
    folded.first = core;
    folded.order = ++reports_;
  } else {
    folded.finding.occurrences = finding.occurrences;
  }
}

void Launch::addOutput(const CoreId& core, std::string text) {
  const std::lock_guard lock(mutex_);
  output_[core.index] = std::move(text);
}

bool Launch::finish() {
  for (const auto& observer : observers_) observer->onLaunchEnd();
  return flush();
}

bool Launch::flush() {
  const std::lock_guard lock(mutex_);
  for (const auto& [index, text] : output_) std::fwrite(text.data(), 1, text.size(), stdout);
  if (!output_.empty()) std::fflush(stdout);
  output_.clear();

  std::vector<const Folded*> unpublished;
  for (auto& [key, folded] : findings_) {
    if (!std::exchange(folded.published, true)) unpublished.push_back(&folded);
  }
  // In the order in which they happened, so that a cause comes before what follows from it.
  std::ranges::sort(unpublished, {}, [](const Folded* each) {
    return std::tuple(each->finding.stopsKernel, each->first.index, each->order);
  });

  std::vector<Finding> fresh;
  for (const Folded* each : unpublished) {
    const Folded& folded = *each;
    const auto isCause = [&](const auto& entry) {
      return followsFrom(folded.finding, entry.second.finding);
    };
    if (std::ranges::any_of(findings_, isCause)) continue;
    std::string where =
        info_.entry == Entry::Direct
            ? "in a device function called from the host"
            : fmt::format("in kernel '{}', {}", info_.kernelName, info_.describe(folded.first));
    Finding& finding = fresh.emplace_back(folded.finding);
    if (finding.occurrences > 1) where += fmt::format(" (first of {} times)", finding.occurrences);
    if (isAboutOrder(finding.kind) && isa::isCpuDebugBuild()) {
      finding.notes.push_back(
          {{},
           "this build defines ASCENDC_CPU_DEBUG, so code that tests that macro may synchronise "
           "differently on a device; build for npu mode to check that code"});
    }
    finding.notes.push_back({{}, std::move(where)});
  }
  if (info_.entry == Entry::Direct) return Claim::publishAll(fresh, nullptr, nullptr);
  return Claim::publishAll(fresh, &info_, &shared_.get<LaunchOutcome>());
}

}  // namespace foothill::device
