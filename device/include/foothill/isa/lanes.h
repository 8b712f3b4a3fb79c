// What a running SIMT thread calls. The compiler takes each name that starts with `foothill_lane_`
// for a point where a thread may wait for the other lanes of its warp.
#pragma once

#include <cstddef>
#include <cstdint>

#include "foothill/isa/scalar_atomic.h"
#include "foothill/isa/threads.h"

namespace foothill::isa {

enum class Shuffle : uint8_t { Lane, Up, Down, Xor };
enum class WarpReduction : uint8_t { Add, Max, Min };
enum class PointerSpace : uint8_t { None, Global, Ub, Stack };

extern "C" {

// These act on the lanes that reach the call together.
uint64_t foothill_lane_shuffle(Shuffle kind, uint64_t value, uint32_t operand, int32_t width,
                               Site at);
uint32_t foothill_lane_ballot(bool predicate, Site at);
uint64_t foothill_lane_reduce(WarpReduction kind, ElementType type, uint64_t value, Site at);
void foothill_lane_fence(bool isForAllBlocks, Site at);

/// Works on `count` elements at once, and returns their old bits. Scalar code may call it too.
uint64_t foothill_lane_atomic(const AtomicUpdate& request, uint32_t count, Site at);
/// Returns `address`, for a load that the core's cache has no part in. Our compiler drops the call,
/// and marks the load.
const void* foothill_lane_uncached(const void* address) noexcept;
/// Drops the line that holds `address` from the cache, or every line.
void foothill_lane_invalidate(const void* address, bool allLines, Site at);
/// Now and then lets other warps run.
void foothill_lane_idle(Site at);
}

/// The running thread's rank in its block, x first.
uint32_t threadRank(Site at);

/// Waits for the other threads of the tile of `size` that holds this one. A tile is whole warps.
void awaitThreads(uint32_t size, Site at);
/// The same, and returns the `value` of the tile's thread of rank `source`.
uint64_t shuffleInTile(uint32_t size, uint64_t value, uint32_t source, Site at);
/// The same, and returns whether any of the threads has a `predicate` that holds.
bool anyInTile(uint32_t size, bool predicate, Site at);

/// Stops the kernel unless `size` is a power of two up to a warp.
void checkTileSize(uint32_t size, Site at);
/// Reports tiles that do not divide the block, or that are several warps and have no scratch.
void checkTilesOfBlock(uint32_t size, bool hasScratch, Site at);

PointerSpace spaceOfPointer(const void* pointer, Site at);
/// The pointer that stands for address 0 of UB, or of the running thread's stack.
std::byte* baseOf(PointerSpace space, Site at);

}  // namespace foothill::isa
