#include "foothill/launcher/executor.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "foothill/device/align.h"
#include "foothill/device/cross_core_flags.h"
#include "foothill/device/settings.h"
#include "helper_pool.h"
#include "source_line.h"
#include "worker.h"

namespace foothill::launcher {
namespace {

using device::Launch;
using device::LaunchInfo;

LaunchInfo describeLaunch(const Job& job) {
  const Kernel& kernel = job.kernel;
  return {.chip = device::chipFor(kernel.soc),
          .kernelName = kernel.name,
          .kernelSite = kernel.site,
          .launchSite = job.config.site,
          .entry = job.entry,
          .type = kernel.type,
          .typeDeclared = kernel.typeDeclared,
          .autoSync = kernel.autoSync,
          .blocks = static_cast<uint32_t>(job.config.blocks),
          .dynamicUbBytes = job.config.dynamicUbBytes};
}

/// Reports where each core waits, with those at the same place in one note.
Fault reportDeadlock(Launch& launch, std::vector<Wait> waits) {
  const LaunchInfo& info = launch.info();
  std::ranges::sort(waits, {}, [](const Wait& wait) { return wait.core.index; });
  std::map<uintptr_t, std::optional<isa::Site>> lines;
  for (Wait& wait : waits) {
    if (wait.instruction == 0) continue;
    if (!lines.contains(wait.instruction)) lines[wait.instruction] = sourceLineOf(wait.instruction);
    wait.at = lines[wait.instruction].value_or(wait.at);
  }
  const Wait first = waits.front();
  const bool polled = std::ranges::any_of(waits, &Wait::polls);
  const size_t absent = (size_t{info.blocks} * info.coresPerBlock()) - waits.size();

  device::Finding finding{
      device::Kind::Deadlock, first.at,
      fmt::format("{} waits for ever {}", info.describe(first.core), first.what)};
  while (!waits.empty()) {
    const Wait wait = waits.front();
    const size_t count = std::erase_if(waits, [&](const Wait& other) {
      return other.at.line == wait.at.line && other.what == wait.what;
    });
    finding.notes.push_back(
        {wait.at, fmt::format("{}{} {} {}", info.describe(wait.core),
                              count == 1 ? "" : fmt::format(" and {} more", count - 1),
                              count == 1 ? "waits" : "wait", wait.what)});
  }
  if (absent != 0) {
    finding.notes.push_back(
        {{}, fmt::format("{} of the kernel's cores have returned or cannot start", absent)});
  }
  if (polled) {
    finding.notes.push_back(
        {{}, "if the host or another kernel was to end the loop later, raise FOOTHILL_WATCHDOG"});
  }
  finding.stopsKernel = true;
  Fault fault{finding.kind, first.core.type == isa::AIV, finding.message};
  launch.report(first.core, std::move(finding));
  return fault;
}

}  // namespace

std::optional<Fault> execute(const Job& job) {
  Launch launch(describeLaunch(job));
  const uint32_t blocks = launch.info().blocks;
  const uint32_t threads = device::settings().threads;
  Helpers helpers(std::min(threads, blocks) - 1, threads - 1);
  const uint32_t workers = helpers.count() + 1;
  // Together the workers can hold all the blocks that a device would run at once.
  const auto share = static_cast<uint32_t>(
      device::divideUp(std::min(blocks, launch.info().blocksPerWave()), workers));

  Progress progress(blocks, workers);
  std::mutex waitsMutex;
  std::vector<Wait> waits;
  helpers.runTogether([&] {
    const std::vector<Wait> own = Worker(job, launch, progress, share).run();
    const std::lock_guard lock(waitsMutex);
    waits.insert(waits.end(), own.begin(), own.end());
  });

  std::optional<Fault> fault =
      progress.isDeadlocked() ? reportDeadlock(launch, std::move(waits)) : progress.fault();
  if (!fault && device::settings().check) device::reportUntakenFlags(launch);
  launch.finish();
  return fault;
}

}  // namespace foothill::launcher
