#include "foothill/launcher/executor.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "cores/helper_pool.h"
#include "cores/worker.h"
#include "foothill/base/fork.h"
#include "foothill/base/host_process.h"
#include "foothill/device/align.h"
#include "foothill/device/cross_core_flags.h"
#include "foothill/device/freed_ub.h"
#include "foothill/device/settings.h"

namespace foothill::launcher {
namespace {

using device::Launch;
using device::LaunchInfo;
using State = CoreStatus::State;

LaunchInfo describeLaunch(const Job& job) {
  const Kernel& kernel = job.kernel;
  const catalog::Chip& chip = job.chip != nullptr ? *job.chip : device::chipFor(kernel.soc);
  const catalog::Chip* larger = device::withFreedUb(chip, kernel.entry);
  return {.chip = larger != nullptr ? *larger : chip,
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

/// The entry of a pure SIMT kernel is that of one thread, so its cores get this one.
void startThreads(const void* wholeJob) {
  const Job& job = *static_cast<const Job*>(wholeJob);
  isa::ThreadLaunch threads = *job.threads;
  threads.arguments = job.arguments;
  isa::runThreads(threads, job.kernel.site);
}

Job jobOfCores(const Job& job) {
  Job ofCores = job;
  if (job.threads == nullptr) return ofCores;
  ofCores.kernel.entry = startThreads;
  ofCores.arguments = &job;
  return ofCores;
}

/// The vendor's own kernels that use both kinds of core declare no type, so those draw nothing.
void checkKernelType(Launch& launch) {
  const LaunchInfo& info = launch.info();
  const bool byChevrons = info.entry == device::Entry::Stream && info.launchSite.file != nullptr;
  if (!info.chip.family.needsKernelType || info.typeDeclared || !byChevrons ||
      info.type == isa::KernelType::Mix1To2 || !device::settings().check) {
    return;
  }
  const char* qualifier = info.type == isa::KernelType::Cube ? "__cube__" : "__vector__";
  launch.report(
      info.core(0),
      device::tolerated(
          {device::Kind::UnsupportedOnSoc,
           info.kernelSite,
           fmt::format("the kernel declares no type, and the compiler for {} infers none",
                       info.chip.name),
           {{{},
             fmt::format("it runs here as {0}, but a device may start other cores; declare it {0}",
                         qualifier)}}}));
}

Fault reportStop(Launch& launch, const device::CoreId& core, device::Finding finding) {
  finding.stopsKernel = true;
  Fault fault{finding.kind, core.type == isa::AIV, finding.message};
  launch.report(core, std::move(finding));
  return fault;
}

Fault reportDeadlock(Launch& launch, std::vector<CoreStatus> cores) {
  const LaunchInfo& info = launch.info();
  locate(cores);
  if (auto withheld = device::findWithheldSignal(launch)) {
    auto& [core, finding] = *withheld;
    const std::vector<device::Note> places = describe(info, cores);
    finding.notes.insert(finding.notes.end() - 1, places.begin(), places.end());
    return reportStop(launch, core, std::move(finding));
  }
  const CoreStatus& first = *std::ranges::min_element(
      cores, {}, [](const CoreStatus& each) { return each.state == State::Runs; });
  device::Finding finding{
      device::Kind::Deadlock, first.at,
      fmt::format("{} waits for ever {}", info.describe(first.core), first.what),
      describe(info, cores)};
  if (std::ranges::count(cores, State::Polls, &CoreStatus::state) != 0) {
    finding.notes.push_back(
        {{}, "if the host or another kernel was to end the loop later, raise FOOTHILL_WATCHDOG"});
  }
  return reportStop(launch, first.core, std::move(finding));
}

Fault reportRunaway(Launch& launch, device::Finding finding, std::vector<CoreStatus> cores) {
  const LaunchInfo& info = launch.info();
  finding.site = info.kernelSite;
  if (cores.empty()) return reportStop(launch, info.core(0), std::move(finding));
  locate(cores);
  const CoreStatus& busiest = *std::ranges::min_element(cores, {}, &CoreStatus::state);
  const std::vector<device::Note> places = describe(info, cores);
  finding.notes.insert(finding.notes.begin(), places.begin(), places.end());
  return reportStop(launch, busiest.core, std::move(finding));
}

/// An error after which the kernel went on fails the launch when strict. So it does in a forked
/// worker, which often leaves by `_exit`, and whose parent may not have this library loaded: the
/// result of its synchronise call is then the only way in which an error can fail the job.
std::optional<Fault> faultOfError(const LaunchInfo& info, const device::LaunchOutcome& outcome) {
  const std::optional<device::Report>& error = outcome.firstUnclaimedError;
  if (!error) return std::nullopt;
  const bool isForkedWorker = base::setsExitStatus() && base::isForkedProcess();
  if (!device::settings().strict && !isForkedWorker) return std::nullopt;
  return Fault{error->kind, info.core(0).type == isa::AIV, error->headline.message, false};
}

}  // namespace

std::optional<Fault> execute(const Job& job) {
  const base::ForkBlocker noFork;
  Launch launch(describeLaunch(job));
  auto& outcome = launch.shared<device::LaunchOutcome>();
  outcome.task = job.task;
  outcome.label = job.label;
  checkKernelType(launch);
  const uint32_t blocks = launch.info().blocks;
  const uint32_t threads = device::settings().threads;
  Helpers helpers(std::min(threads, blocks) - 1, threads - 1);
  const uint32_t workers = helpers.count() + 1;
  // Together the workers can hold all the blocks that a device would run at once.
  const auto share = static_cast<uint32_t>(
      device::divideUp(std::min(blocks, launch.info().blocksPerWave()), workers));

  Progress progress(blocks, workers);
  Watchdog watchdog(job, launch.info(), progress);
  const Job ofCores = jobOfCores(job);
  std::mutex unfinishedMutex;
  std::vector<CoreStatus> unfinished;
  helpers.runTogether([&] {
    const base::ForkBlocker noForkOnThisThread;
    const std::vector<CoreStatus> own = Worker(ofCores, launch, progress, watchdog, share).run();
    const std::lock_guard lock(unfinishedMutex);
    unfinished.insert(unfinished.end(), own.begin(), own.end());
  });

  std::optional<Fault> fault = progress.fault();
  if (progress.isDeadlocked()) {
    fault = reportDeadlock(launch, std::move(unfinished));
  } else if (watchdog.hasCancelledLaunch()) {
    fault = Fault{.kind = device::Kind::Runaway, .onVectorCore = false, .isCancellation = true};
  } else if (watchdog.hasStoppedLaunch()) {
    fault = reportRunaway(launch, watchdog.finding(), std::move(unfinished));
  }
  if (!fault && device::settings().check) device::reportUntakenFlags(launch);
  launch.finish();
  if (job.uses != nullptr) *job.uses = std::move(outcome.uses);
  if (outcome.estimate && job.time != nullptr) job.time->estimate += outcome.estimate->microseconds;
  if (!fault && job.entry == device::Entry::Stream) return faultOfError(launch.info(), outcome);
  return fault;
}

}  // namespace foothill::launcher
