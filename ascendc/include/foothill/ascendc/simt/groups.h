// Cooperative groups: a block, its tiles, and the lanes that are on one path.
#pragma once

#include "foothill/ascendc/simt/builtins.h"
#include "foothill/ascendc/simt/warp.h"

namespace foothill::simt {

/// Some lanes of the running thread's warp, ranked from the lowest.
class LaneGroup {
 public:
  LaneGroup(uint32_t lanes, uint32_t rankInParent, uint32_t siblings)
      : lanes_(lanes), rankInParent_(rankInParent), siblings_(siblings) {}

  unsigned long long num_threads() const { return __builtin_popcount(lanes_); }
  unsigned long long size() const { return num_threads(); }
  unsigned long long thread_rank(FOOTHILL_AT) const {
    return __builtin_popcount(lanes_ & (laneBit(at) - 1));
  }
  unsigned long long meta_group_rank() const { return rankInParent_; }
  unsigned long long meta_group_size() const { return siblings_; }

  void sync(FOOTHILL_AT) const { isa::foothill_lane_ballot(true, at); }
  int any(int predicate, FOOTHILL_AT) const { return lanesWhere(predicate != 0, at) != 0; }
  int all(int predicate, FOOTHILL_AT) const { return lanesWhere(predicate == 0, at) == 0; }
  unsigned int ballot(int predicate, FOOTHILL_AT) const {
    const uint32_t votes = lanesWhere(predicate != 0, at);
    unsigned int byRank = 0;
    for (uint32_t rank = 0; rank < size(); ++rank) byRank |= ((votes >> laneOf(rank)) & 1) << rank;
    return byRank;
  }

  template <class T>
  T shfl(T value, int rank, FOOTHILL_AT) const {
    return from(static_cast<uint32_t>(rank) % size(), value, at);
  }
  template <class T>
  T shfl_up(T value, unsigned int delta, FOOTHILL_AT) const {
    return from(thread_rank(at) - delta, value, at);
  }
  template <class T>
  T shfl_down(T value, unsigned int delta, FOOTHILL_AT) const {
    return from(thread_rank(at) + delta, value, at);
  }

  /// The members that agree with this thread.
  LaneGroup splitBy(bool predicate, isa::Site at) const {
    const uint32_t votes = lanesWhere(predicate, at);
    return {predicate ? votes : lanes_ & ~votes, predicate ? 1U : 0U, 2};
  }
  /// This thread's run of `count` members.
  LaneGroup tileOf(uint32_t count, isa::Site at) const {
    isa::checkTileSize(count, at);
    const auto members = static_cast<uint32_t>(size());
    const uint32_t tile = static_cast<uint32_t>(thread_rank(at)) / count;
    uint32_t lanes = 0;
    for (uint32_t rank = tile * count; rank < members && rank < (tile + 1) * count; ++rank) {
      lanes |= 1U << laneOf(rank);
    }
    return {lanes, tile, (members + count - 1) / count};
  }

 protected:
  /// A rank outside the group gives the thread's own value.
  template <class T>
  T from(unsigned long long rank, T value, isa::Site at) const {
    const uint32_t lane = laneOf(rank < size() ? rank : thread_rank(at));
    return shuffle(isa::Shuffle::Lane, value, lane, isa::kWarpLanes, at);
  }

 private:
  uint32_t lanesWhere(bool predicate, isa::Site at) const {
    return isa::foothill_lane_ballot(predicate, at) & lanes_;
  }
  uint32_t laneOf(unsigned long long rank) const {
    uint32_t lanes = lanes_;
    for (; rank != 0; --rank) lanes &= lanes - 1;
    return __builtin_ctz(lanes);
  }

  uint32_t lanes_;
  uint32_t rankInParent_;
  uint32_t siblings_;
};

FOOTHILL_INLINE uint32_t blockSize(isa::Site at) {
  const isa::Extent& threads = place(at)->threads;
  return threads.x * threads.y * threads.z;
}

/// This thread's run of `size` lanes, in a parent of `parentSize` threads.
inline LaneGroup tileOfLanes(uint32_t size, uint32_t parentSize, isa::Site at) {
  isa::checkTileSize(size, at);
  const uint32_t rank = isa::threadRank(at);
  const uint32_t lanes = (UINT32_MAX >> (isa::kWarpLanes - size))
                         << (rank % isa::kWarpLanes / size * size);
  return {lanes, rank % parentSize / size, (parentSize + size - 1) / size};
}

template <unsigned int Size>
class TileOfLanes : public LaneGroup {
 public:
  TileOfLanes(uint32_t parentSize, isa::Site at) : LaneGroup(tileOfLanes(Size, parentSize, at)) {}

  static constexpr unsigned long long num_threads() { return Size; }
  static constexpr unsigned long long size() { return Size; }
  template <class T>
  T shfl_xor(T value, unsigned int mask, FOOTHILL_AT) const {
    return from(thread_rank(at) ^ mask, value, at);
  }
};

template <unsigned int Size>
class TileOfWarps {
 public:
  TileOfWarps(uint32_t parentSize, isa::Site /*at*/) : parentSize_(parentSize) {}

  static constexpr unsigned long long num_threads() { return Size; }
  static constexpr unsigned long long size() { return Size; }
  unsigned long long thread_rank(FOOTHILL_AT) const { return isa::threadRank(at) % Size; }
  unsigned long long meta_group_rank(FOOTHILL_AT) const {
    return isa::threadRank(at) % parentSize_ / Size;
  }
  unsigned long long meta_group_size() const { return parentSize_ / Size; }

  void sync(FOOTHILL_AT) const { isa::awaitThreads(Size, at); }
  int any(int predicate, FOOTHILL_AT) const { return isa::anyInTile(Size, predicate != 0, at); }
  int all(int predicate, FOOTHILL_AT) const { return !isa::anyInTile(Size, predicate == 0, at); }
  template <class T>
  T shfl(T value, int rank, FOOTHILL_AT) const {
    return AscendC::detail::fromScalarBits<T>(
        isa::shuffleInTile(Size, isa::scalarBits(value), static_cast<uint32_t>(rank), at));
  }

 private:
  uint32_t parentSize_;
};

template <unsigned int Size>
using Tile = std::conditional_t<(Size > isa::kWarpLanes), TileOfWarps<Size>, TileOfLanes<Size>>;

}  // namespace foothill::simt

namespace cooperative_groups {

/// A device's tiles of several warps exchange values through this. Here it only has to be given.
template <unsigned int MaxBlockSize = 1024>
struct block_tile_memory {
  static_assert(MaxBlockSize != 0 && MaxBlockSize <= 2048 && MaxBlockSize % 32 == 0,
                "block_tile_memory is for a multiple of 32 threads, up to 2048");
  uint64_t words[MaxBlockSize / 16];
};

class thread_block {
 public:
  explicit thread_block(bool withScratch) : hasScratch(withScratch) {}

  static void sync(FOOTHILL_AT) { asc_syncthreads(at); }
  static unsigned int thread_rank(FOOTHILL_AT) { return foothill::isa::threadRank(at); }
  static unsigned int num_threads(FOOTHILL_AT) { return foothill::simt::blockSize(at); }
  static unsigned int size(FOOTHILL_AT) { return num_threads(at); }
  static dim3 thread_index(FOOTHILL_AT) {
    return foothill::simt::threadIdxOf(foothill::simt::place(at));
  }
  static dim3 group_index(FOOTHILL_AT) {
    return foothill::simt::blockIdxOf(foothill::simt::place(at));
  }
  static dim3 dim_threads(FOOTHILL_AT) {
    return foothill::simt::blockDimOf(foothill::simt::place(at));
  }
  static dim3 group_dim(FOOTHILL_AT) { return dim_threads(at); }

  bool hasScratch;
};

FOOTHILL_INLINE thread_block this_thread_block() { return thread_block(false); }

template <unsigned int MaxBlockSize>
thread_block this_thread_block(block_tile_memory<MaxBlockSize>& /*scratch*/) {
  return thread_block(true);
}

class coalesced_group : public foothill::simt::LaneGroup {
 public:
  explicit coalesced_group(const LaneGroup& lanes) : LaneGroup(lanes) {}
};

FOOTHILL_INLINE coalesced_group coalesced_threads(FOOTHILL_AT) {
  return coalesced_group({asc_activemask(at), 0, 1});
}

template <unsigned int Size, class Parent = void>
class thread_block_tile : public foothill::simt::Tile<Size> {
 public:
  static_assert(Size != 0 && Size <= 2048 && (Size & (Size - 1)) == 0,
                "a tile has a power of two of threads, up to 2048");

  thread_block_tile(uint32_t parentSize, foothill::isa::Site at)
      : foothill::simt::Tile<Size>(parentSize, at) {}
  template <class Other>
  thread_block_tile(const thread_block_tile<Size, Other>& other)
      : foothill::simt::Tile<Size>(other) {}
};

/// A block or some lanes, as is known only at run time.
class thread_group {
 public:
  thread_group(const thread_block& /*block*/) : lanes_(0, 0, 1) {}
  thread_group(const foothill::simt::LaneGroup& lanes) : lanes_(lanes) {}

  void sync(FOOTHILL_AT) const { isBlock() ? asc_syncthreads(at) : lanes_.sync(at); }
  unsigned long long thread_rank(FOOTHILL_AT) const {
    return isBlock() ? thread_block::thread_rank(at) : lanes_.thread_rank(at);
  }
  unsigned long long num_threads(FOOTHILL_AT) const {
    return isBlock() ? thread_block::size(at) : lanes_.size();
  }
  unsigned long long size(FOOTHILL_AT) const { return num_threads(at); }

  thread_group tileOf(uint32_t count, foothill::isa::Site at) const {
    return isBlock() ? foothill::simt::tileOfLanes(count, thread_block::size(at), at)
                     : lanes_.tileOf(count, at);
  }

 private:
  bool isBlock() const { return lanes_.size() == 0; }

  foothill::simt::LaneGroup lanes_;
};

template <unsigned int Size>
thread_block_tile<Size, thread_block> tiled_partition(const thread_block& block, FOOTHILL_AT) {
  foothill::isa::checkTilesOfBlock(Size, block.hasScratch, at);
  return {thread_block::size(at), at};
}

template <unsigned int Size, unsigned int ParentSize, class Grandparent>
thread_block_tile<Size, thread_block_tile<ParentSize, Grandparent>> tiled_partition(
    const thread_block_tile<ParentSize, Grandparent>& /*parent*/, FOOTHILL_AT) {
  static_assert(Size < ParentSize, "a tile must be smaller than its parent");
  return {ParentSize, at};
}

FOOTHILL_INLINE thread_group tiled_partition(const thread_group& parent, unsigned int size,
                                             FOOTHILL_AT) {
  return parent.tileOf(size, at);
}

FOOTHILL_INLINE coalesced_group tiled_partition(const coalesced_group& parent, unsigned int size,
                                                FOOTHILL_AT) {
  return coalesced_group(parent.tileOf(size, at));
}

FOOTHILL_INLINE coalesced_group binary_partition(const foothill::simt::LaneGroup& parent,
                                                 bool predicate, FOOTHILL_AT) {
  return coalesced_group(parent.splitBy(predicate, at));
}

}  // namespace cooperative_groups
