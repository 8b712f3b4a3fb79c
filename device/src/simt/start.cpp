// Checks the start of a SIMT function, and lends its core a `ThreadBlock`.
#include <fmt/core.h>

#include <mutex>

#include "memory/reservations.h"
#include "simt/block.h"
#include "simt/scalar_side.h"

namespace foothill::device::simt {
namespace {

struct SpareBlocks {
  static constexpr size_t kMost = 16;

  static SpareBlocks& instance() {
    static auto* spare = new SpareBlocks;
    return *spare;
  }

  std::mutex mutex;
  std::vector<std::unique_ptr<ThreadBlock>> blocks;
};

void checkLaunch(Core& core, const isa::ThreadLaunch& launch, Site at) {
  if (core.chip().family.threadCacheBytes == 0) {
    core.fault(
        {Kind::UnsupportedOnSoc, at, fmt::format("{} has no SIMT threads", core.chip().name)});
  }
  if (ThreadBlock::running() != nullptr)
    core.fault({Kind::BadParameter, at, "a SIMT thread cannot start threads"});
  const auto [x, y, z] = launch.threads;
  const uint64_t most = std::min(launch.mostThreads, isa::kMostBlockThreads);
  if (std::min({x, y, z}) != 0 && std::max({x, y, z}) <= most && uint64_t{x} * y * z <= most)
    return;
  Finding finding{
      Kind::BadParameter, at,
      fmt::format("a block of {} x {} x {} threads is asked for, but it must have 1 to {}", x, y, z,
                  most)};
  if (most < isa::kMostBlockThreads)
    finding.notes.push_back({{}, "__launch_bounds__ on the function allows up to 2048"});
  core.fault(std::move(finding));
}

}  // namespace

BlockOfCore::BlockOfCore() {
  SpareBlocks& spare = SpareBlocks::instance();
  const std::lock_guard lock(spare.mutex);
  if (spare.blocks.empty()) spare.blocks.push_back(std::make_unique<ThreadBlock>());
  block = std::move(spare.blocks.back());
  spare.blocks.pop_back();
}

BlockOfCore::~BlockOfCore() {
  // One that a fault has stopped may be in any state.
  if (!block->hasEnded() || block->isBusy()) return;
  if (Checks* checks = block->checks()) checks->freeMemory();
  SpareBlocks& spare = SpareBlocks::instance();
  const std::lock_guard lock(spare.mutex);
  if (spare.blocks.size() < SpareBlocks::kMost) spare.blocks.push_back(std::move(block));
}

void checkCacheRoom(Core& core, Site at) {
  const auto& reservations = core.state<Reservations>();
  const uint64_t taken =
      reservations.staticArrayBytes() +
      std::max<uint64_t>(core.info().dynamicUbBytes, reservations.freeBegin(Space::Ub));
  const uint32_t cacheBytes = core.chip().family.threadCacheBytes;
  const uint32_t most = core.chip().capacity(Space::Ub) - cacheBytes;
  if (taken <= most) return;
  core.report({Kind::BufferOverflow,
               at,
               fmt::format("__ubuf__ arrays, buffers and dynamic memory take {} bytes of UB, but a "
                           "kernel with SIMT threads may have {}",
                           taken, most),
               {{{},
                 fmt::format("the threads need {} KiB of it as their cache of global memory",
                             cacheBytes / 1024)}}});
}

}  // namespace foothill::device::simt

void foothill::isa::runThreads(const ThreadLaunch& launch, Site at) {
  using namespace device::simt;
  device::Core& core = device::Core::current();
  // Both kinds of core run all of a mixed kernel.
  if (core.id().type == AIC && core.info().coresPerBlock() != 1) return;
  if (core.id().type == AIC)
    core.fault({device::Kind::BadParameter, at,
                "SIMT threads need a vector core, and this kernel has none"});
  checkLaunch(core, launch, at);
  checkCacheRoom(core, at);
  finishThreads(core);
  ThreadBlock& block = *core.state<BlockOfCore>().block;
  block.begin(core, launch, at);
  block.run(!launch.isWholeKernel && core.info().entry != device::Entry::Direct);
  if (!block.hasEnded()) watchScalarCode(core);
}
