// Shuffles, votes, reductions and fences, and what the compiler adds to make them exact.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "foothill/device/call.h"
#include "foothill/isa/lanes.h"
#include "simt/accesses.h"

namespace foothill::isa {
namespace {

using namespace device;
using namespace device::simt;

/// A flag is stored soon after its fence.
constexpr uint32_t kFlagsAfterFence = 4;

bool has(Lanes lanes, uint32_t lane) { return ((lanes >> lane) & 1) != 0; }

/// A source outside the lane's group of `width` gives the lane itself.
uint32_t sourceOf(Shuffle kind, uint32_t lane, uint32_t operand, uint32_t width) {
  const uint32_t place = lane % width;
  const uint32_t first = lane - place;
  switch (kind) {
    case Shuffle::Lane: return first + (operand % width);
    case Shuffle::Up: return operand <= place ? lane - operand : lane;
    case Shuffle::Down: return operand < width - place ? lane + operand : lane;
    default: return (lane ^ operand) < first + width ? lane ^ operand : lane;
  }
}

uint32_t doubtOfShuffle(ThreadBlock& block, uint32_t source, Site at) {
  if (block.checks() == nullptr) return 0;
  auto& doubts = block.doubts;
  const auto known = std::ranges::find_if(doubts, [&](const auto& doubt) {
    return doubt.first.line == at.line && doubt.first.file == at.file;
  });
  if (known != doubts.end()) return known - doubts.begin() + 1;
  doubts.emplace_back(at, fmt::format("here {} shuffles from lane {}, which is not active",
                                      block.describe(block.rank()), source));
  return doubts.size();
}

template <class T>
T combine(WarpReduction kind, T one, T other) {
  if constexpr (std::is_integral_v<T>) {
    if (kind == WarpReduction::Add) return static_cast<T>(static_cast<uint32_t>(one) + other);
  } else {
    if (kind == WarpReduction::Add) return one + other;
    if (std::isnan(static_cast<float>(other))) return one;
    if (std::isnan(static_cast<float>(one))) return other;
  }
  return (kind == WarpReduction::Max ? one < other : other < one) ? other : one;
}

/// A tree of neighbours, which leaves out the inactive lanes.
template <class T>
uint64_t reduce(WarpReduction kind, const Warp& warp) {
  std::array<T, kWarpLanes> values;
  for (uint32_t lane = 0; lane < kWarpLanes; ++lane) {
    std::memcpy(static_cast<void*>(&values[lane]), &warp.taken[lane].value, sizeof(T));
  }
  Lanes present = warp.met;
  for (uint32_t step = 1; step < kWarpLanes; step *= 2) {
    for (uint32_t lane = 0; lane < kWarpLanes; lane += 2 * step) {
      if (!has(present, lane + step)) continue;
      const T other = values[lane + step];
      values[lane] = has(present, lane) ? combine(kind, values[lane], other) : other;
      present |= 1U << lane;
    }
  }
  return scalarBits(values[0]);
}

uint64_t reduce(WarpReduction kind, ElementType type, const Warp& warp) {
  switch (type) {
    case ElementType::Int32: return reduce<int32_t>(kind, warp);
    case ElementType::UInt32: return reduce<uint32_t>(kind, warp);
    case ElementType::Half: return reduce<Half>(kind, warp);
    default: return reduce<float>(kind, warp);
  }
}

}  // namespace

uint32_t threadRank(Site at) { return ThreadBlock::runningFor("a lane's number", at).rank(); }

uint64_t foothill_lane_shuffle(Shuffle kind, uint64_t value, uint32_t operand, int32_t width,
                               Site at) {
  ThreadBlock& block = ThreadBlock::runningFor("a shuffle", at);
  if (width <= 0 || width > int32_t{kWarpLanes} || !std::has_single_bit(uint32_t(width))) {
    block.core().report(
        {Kind::BadParameter, at,
         fmt::format("a shuffle has a width of {}, which must be a power of two up to 32", width)});
    width = kWarpLanes;
  }
  meetInOrder(block, value, at);
  const uint32_t source = sourceOf(kind, block.lane(), operand, width);
  const Warp& warp = block.warp();
  const Warp::Offer offer = has(warp.met, source)
                                ? warp.taken[source]
                                : Warp::Offer{0, doubtOfShuffle(block, source, at)};
  block.thread().doubt = offer.doubt;
  return offer.value;
}

uint32_t foothill_lane_ballot(bool predicate, Site at) {
  ThreadBlock& block = ThreadBlock::runningFor("a vote", at);
  Warp& warp = block.warp();
  if (meetInOrder(block, predicate ? 1 : 0, at)) {
    warp.result = {};
    for (uint32_t lane = 0; lane < kWarpLanes; ++lane) {
      if (has(warp.met, lane)) warp.result.value |= warp.taken[lane].value << lane;
    }
  }
  block.thread().doubt = 0;
  return warp.result.value;
}

uint64_t foothill_lane_reduce(WarpReduction kind, ElementType type, uint64_t value, Site at) {
  ThreadBlock& block = ThreadBlock::runningFor("a warp's reduction", at);
  Warp& warp = block.warp();
  if (meetInOrder(block, value, at)) {
    warp.result = {reduce(kind, type, warp), 0};
    for (uint32_t lane = 0; lane < kWarpLanes; ++lane) {
      if (has(warp.met, lane))
        warp.result.doubt = std::max(warp.result.doubt, warp.taken[lane].doubt);
    }
  }
  block.thread().doubt = warp.result.doubt;
  return warp.result.value;
}

/// The lanes meet here, since on a device one of them may then publish what all have written.
void foothill_lane_fence(bool isForAllBlocks, Site at) {
  ThreadBlock& block = ThreadBlock::runningFor("a fence", at);
  block.thread().flagsAfterFence = kFlagsAfterFence;
  if (!block.meet(0, at)) return;
  if (Checks* checks = block.checks()) checks->passFence(block.warp().met, isForAllBlocks);
  if (isForAllBlocks) __sync_synchronize();
}

void foothill_lane_idle(Site at) {
  ThreadBlock& block = ThreadBlock::runningFor("'asc_nop'", at);
  if (block.notePoll(nullptr, 0, at)) block.meet(0, at);
}

void foothill_enter_frame(PathFrame* frame) {
  if (ThreadBlock* block = ThreadBlock::running())
    frame->caller = std::exchange(block->thread().frame, frame);
}

void foothill_leave_frame(const PathFrame* frame) {
  if (ThreadBlock* block = ThreadBlock::running()) block->thread().frame = frame->caller;
}

void foothill_pass_doubt(uint64_t doubt) {
  if (ThreadBlock* block = ThreadBlock::running()) block->thread().doubt = doubt;
}

uint32_t foothill_take_doubt() {
  ThreadBlock* block = ThreadBlock::running();
  return block == nullptr ? 0 : std::exchange(block->thread().doubt, 0);
}

void foothill_store_doubt(uint64_t doubt, const void* address, const Site* at) {
  ThreadBlock& block = *ThreadBlock::running();
  if (spaceOfPointer(address, *at) == PointerSpace::Stack) return;
  const auto& [site, text] = block.doubts[doubt - 1];
  block.core().report(
      {Kind::UninitializedRead,
       *at,
       block.describe(block.rank()) + " stores an undefined value",
       {{site, text},
        {{},
         "a device gives whatever that lane's register holds; let all lanes reach the "
         "shuffle, with a neutral value in those that have no work"}}});
}

}  // namespace foothill::isa
