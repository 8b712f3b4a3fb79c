#include "foothill/launcher/executor.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "foothill/device/align.h"
#include "foothill/device/cross_core_flags.h"
#include "foothill/device/settings.h"
#include "helper_pool.h"
#include "worker.h"

namespace foothill::launcher {
namespace {

using device::Launch;
using device::LaunchInfo;
using State = Whereabouts::State;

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

Fault reportStop(Launch& launch, const device::CoreId& core, device::Finding finding) {
  finding.stopsKernel = true;
  Fault fault{finding.kind, core.type == isa::AIV, finding.message};
  launch.report(core, std::move(finding));
  return fault;
}

Fault reportDeadlock(Launch& launch, std::vector<Whereabouts> cores) {
  const LaunchInfo& info = launch.info();
  locate(cores);
  const Whereabouts& first = *std::ranges::min_element(
      cores, {}, [](const Whereabouts& each) { return each.state == State::Runs; });
  device::Finding finding{
      device::Kind::Deadlock, first.at,
      fmt::format("{} waits for ever {}", info.describe(first.core), first.what),
      describe(info, cores)};
  if (std::ranges::count(cores, State::Polls, &Whereabouts::state) != 0) {
    finding.notes.push_back(
        {{}, "if the host or another kernel was to end the loop later, raise FOOTHILL_WATCHDOG"});
  }
  return reportStop(launch, first.core, std::move(finding));
}

Fault reportRunaway(Launch& launch, device::Finding verdict, std::vector<Whereabouts> cores) {
  const LaunchInfo& info = launch.info();
  verdict.site = info.kernelSite;
  if (cores.empty()) return reportStop(launch, info.core(0), std::move(verdict));
  locate(cores);
  const Whereabouts& busiest = *std::ranges::min_element(cores, {}, &Whereabouts::state);
  const std::vector<device::Note> places = describe(info, cores);
  verdict.notes.insert(verdict.notes.begin(), places.begin(), places.end());
  return reportStop(launch, busiest.core, std::move(verdict));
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
  Watchdog watchdog(launch.info(), progress);
  std::mutex unfinishedMutex;
  std::vector<Whereabouts> unfinished;
  helpers.runTogether([&] {
    const std::vector<Whereabouts> own = Worker(job, launch, progress, watchdog, share).run();
    const std::lock_guard lock(unfinishedMutex);
    unfinished.insert(unfinished.end(), own.begin(), own.end());
  });

  std::optional<Fault> fault = progress.fault();
  if (progress.isDeadlocked()) {
    fault = reportDeadlock(launch, std::move(unfinished));
  } else if (watchdog.hasStoppedLaunch()) {
    fault = reportRunaway(launch, watchdog.verdict(), std::move(unfinished));
  }
  if (!fault && device::settings().check) device::reportUntakenFlags(launch);
  launch.finish();
  return fault;
}

}  // namespace foothill::launcher
