#include "foothill/isa/cross_core.h"

#include <atomic>

#include "foothill/device/call.h"

namespace foothill::isa {
namespace {

using namespace device;

const Operation kSyncAll{"SyncAll", {kNoType, kNoType, kNoType, kAnyType}};

/// Arrivals so far at the barrier over vector cores, and at the one over all cores.
struct Barriers : SharedState {
  std::atomic<uint64_t> arrivals[2] = {};
};

void requireOneWave(const Call& call) {
  const LaunchInfo& launch = call.core().info();
  if (launch.blocks <= launch.blocksPerWave()) return;
  call.fault(Kind::Deadlock, "waits for {} blocks, but {} runs only {} at once", launch.blocks,
             launch.chip.name, launch.blocksPerWave());
}

}  // namespace

void syncAll(bool vectorCoresOnly, Site at) {
  const Call call(kSyncAll, at);
  Core& core = call.core();
  call.requireSupport();
  core.emit(PipeDrained{Pipe::All}, at);
  if (vectorCoresOnly && core.id().type == AIC) return;
  requireOneWave(call);

  const LaunchInfo& launch = core.info();
  const uint32_t parties =
      launch.blocks * (vectorCoresOnly ? launch.vectorCores() : launch.coresPerBlock());
  const size_t barrier = vectorCoresOnly ? 0 : 1;
  std::atomic<uint64_t>& arrivals = core.launch().shared<Barriers>().arrivals[barrier];
  // The round cannot end before this core has arrived.
  const uint64_t round = arrivals / parties;
  const uint64_t token = (2 * round) + barrier;
  const uint64_t complete = (round + 1) * parties;

  core.emit(SignalSent{token, Pipe::All}, at);
  if (++arrivals == complete) core.scheduler().notify();
  core.scheduler().waitUntil([&] { return arrivals >= complete; }, "in 'SyncAll'", at);
  core.emit(SignalAwaited{token, parties}, at);
}

}  // namespace foothill::isa
