// Barriers of a block, and of its tiles of several warps.
#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "foothill/isa/lanes.h"
#include "simt/block.h"

namespace foothill::device::simt {
namespace {

constexpr const char* kCure =
    "every thread of the block must reach the same barrier, equally often; move it out of the "
    "branch, or give the loop the same count in all threads";

bool isSame(const Barrier& one, const Barrier& other) {
  return one.size == other.size && one.at.line == other.at.line &&
         (one.at.file == other.at.file || std::strcmp(one.at.file, other.at.file) == 0);
}

}  // namespace

void ThreadBlock::waitAtBarrier(uint32_t size, Site at) {
  Warp& own = warp();
  const Barrier barrier{std::min(size, size_), at, rank_};
  if (own.atBarrier == 0) own.barrier = barrier;
  if (!isSame(own.barrier, barrier)) failAtBarriers(own.barrier, barrier);
  own.atBarrier |= 1U << lane();
  suspend();
}

bool ThreadBlock::releaseBarriers() {
  bool any = false;
  for (uint32_t index = 0; index < warps_.size(); ++index) {
    if (warps_[index].atBarrier == 0) continue;
    const Barrier barrier = warps_[index].barrier;
    const uint32_t count = divideUp(barrier.size, kWarpLanes);
    const uint32_t first = index / count * count;
    any |= release(first, std::min<uint32_t>(first + count, warps_.size()), barrier);
  }
  return any;
}

bool ThreadBlock::release(uint32_t firstWarp, uint32_t endWarp, const Barrier& barrier) {
  const std::span group(&warps_[firstWarp], endWarp - firstWarp);
  for (const Warp& warp : group) {
    if (warp.live != warp.atBarrier || (warp.live != 0 && warp.barrier.size != barrier.size))
      return false;
  }
  uint32_t ended = UINT32_MAX;
  for (uint32_t index = firstWarp; index < endWarp; ++index) {
    Warp& warp = warps_[index];
    if (warp.live != 0 && !isSame(warp.barrier, barrier)) failAtBarriers(barrier, warp.barrier);
    if (warp.live != ~Lanes{0})
      ended = std::min(ended, (index * kWarpLanes) + std::countr_one(warp.live));
    warp.ready = std::exchange(warp.atBarrier, 0);
  }
  if (ended < size_) {
    core_->report({Kind::FragileSync,
                   barrier.at,
                   fmt::format("{} waits at this barrier, but {} has ended without reaching it",
                               describe(barrier.thread), describe(ended)),
                   {{{},
                     "the documents say that a device then hangs; in place of an early return, "
                     "skip the work and keep the barrier"}}});
  }
  if (isChecked_) checks_.passBarrier(firstWarp, endWarp, group.size() == warps_.size());
  ++barriers_;
  ++changes_;
  return true;
}

void ThreadBlock::failAtBarriers(const Barrier& one, const Barrier& other) {
  core_->fault({Kind::Deadlock,
                one.at,
                fmt::format("{} waits for ever at this barrier, since {} waits at another",
                            describe(one.thread), describe(other.thread)),
                {{other.at, describe(other.thread) + " waits here"}, {{}, kCure}}});
}

/// Nothing can run, so the warps must be waiting in groups of different sizes.
void ThreadBlock::failAtBarriers() {
  const auto waits = [](const Warp& warp) { return warp.atBarrier != 0; };
  const Barrier& one = std::ranges::find_if(warps_, waits)->barrier;
  const auto other = std::ranges::find_if(
      warps_, [&](const Warp& warp) { return waits(warp) && warp.barrier.size != one.size; });
  failAtBarriers(one, other->barrier);
}

}  // namespace foothill::device::simt

namespace foothill::isa {

using device::simt::ThreadBlock;

void awaitThreads(uint32_t size, Site at) {
  ThreadBlock::runningFor("a barrier", at).waitAtBarrier(size, at);
}

void checkTileSize(uint32_t size, Site at) {
  if (size <= kWarpLanes && std::has_single_bit(size)) return;
  device::Core::current().fault(
      {device::Kind::BadParameter, at,
       fmt::format("'tiled_partition' got a size of {}, which must be a power of two up to 32",
                   size)});
}

void checkTilesOfBlock(uint32_t size, bool hasScratch, Site at) {
  const ThreadBlock& block = ThreadBlock::runningFor("'tiled_partition'", at);
  if (block.size() % size != 0) {
    block.core().report({device::Kind::BadParameter, at,
                         fmt::format("'tiled_partition' makes tiles of {} threads, which do not "
                                     "divide the block's {}",
                                     size, block.size())});
  } else if (size > kWarpLanes && !hasScratch) {
    block.core().report({device::Kind::BadParameter, at,
                         "'tiled_partition' makes tiles of several warps, so this_thread_block "
                         "must be given a block_tile_memory"});
  }
}

// Each of these waits twice, so that no thread makes its next offer before all have read this one.

uint64_t shuffleInTile(uint32_t size, uint64_t value, uint32_t source, Site at) {
  ThreadBlock& block = ThreadBlock::runningFor("a shuffle", at);
  block.warp().offers[block.lane()].value = value;
  block.waitAtBarrier(size, at);
  const uint32_t rank = (block.rank() / size * size) + (source % size);
  if (rank < block.size()) value = block.warpOf(rank).offers[rank % kWarpLanes].value;
  block.waitAtBarrier(size, at);
  return value;
}

bool anyInTile(uint32_t size, bool predicate, Site at) {
  ThreadBlock& block = ThreadBlock::runningFor("a vote", at);
  if (block.warp().atBarrier == 0) block.warp().result.value = 0;
  block.warp().result.value |= uint64_t{predicate};
  block.waitAtBarrier(size, at);
  const uint32_t first = block.rank() / size * size;
  for (uint32_t rank = first; rank < std::min(first + size, block.size()); rank += kWarpLanes) {
    predicate |= block.warpOf(rank).live != 0 && block.warpOf(rank).result.value != 0;
  }
  block.waitAtBarrier(size, at);
  return predicate;
}

}  // namespace foothill::isa
