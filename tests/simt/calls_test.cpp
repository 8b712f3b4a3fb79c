// The values of atomic calls, reductions and cooperative groups. GCC builds this, so it also shows
// threads that have no hooks and no path frames.
#include <algorithm>
#include <numeric>
#include <random>

#include "foothill/ascendc/simt/atomics.h"
#include "foothill/ascendc/simt/groups.h"
#include "foothill/ascendc/simt/memory.h"
#include "foothill/isa/ub_arrays.h"
#include "simt/threads.h"

namespace foothill::test {
namespace {

namespace groups = cooperative_groups;

uint32_t rank() { return groups::thread_block::thread_rank(); }

/// One thread makes each call on random values, and `expected` is the documented result.
template <class T, class Atomic, class Expected>
void checkAtomic(Atomic atomic, Expected expected) {
  std::mt19937 random(sizeof(T));
  const auto next = [&] { return static_cast<T>(static_cast<int>(random() % 9) - 4); };
  T element;
  runThreads(1, [&] {
    for (int round = 0; round < 100; ++round) {
      const T old = element = next();
      const T value = next();
      EXPECT_TRUE(atomic(&element, value) == old);
      EXPECT_TRUE(element == static_cast<T>(expected(old, value)));
    }
  });
}

#define CHECK_ATOMIC(T, call, result) \
  checkAtomic<T>([](T* at, T value) { return call; }, [](T old, T value) { return result; })

template <class T>
void checkAtomics() {
  CHECK_ATOMIC(T, asc_atomic_add(at, value), old + value);
  CHECK_ATOMIC(T, asc_atomic_max(at, value), old < value ? value : old);
  CHECK_ATOMIC(T, AscendC::Simt::AtomicMin(at, value), value < old ? value : old);
  if constexpr (sizeof(T) >= 4) {
    CHECK_ATOMIC(T, asc_atomic_sub(at, value), old - value);
    CHECK_ATOMIC(T, asc_atomic_exch(at, value), (old * 0) + value);
    CHECK_ATOMIC(T, asc_atomic_cas(at, 2, value), old == 2 ? value : old);
  }
  if constexpr (std::is_integral_v<T>) {
    CHECK_ATOMIC(T, asc_atomic_and(at, value), old & value);
    CHECK_ATOMIC(T, asc_atomic_or(at, value), old | value);
    CHECK_ATOMIC(T, asc_atomic_xor(at, value), old ^ value);
  }
  if constexpr (std::is_unsigned_v<T>) {
    CHECK_ATOMIC(T, asc_atomic_inc(at, value), old >= value ? 0 : old + 1);
    CHECK_ATOMIC(T, asc_atomic_dec(at, value), old == 0 || old > value ? value : old - 1);
  }
}

TEST(ThreadAtomics, ReturnTheOldValueAndLeaveTheNew) {
  checkAtomics<int32_t>();
  checkAtomics<uint32_t>();
  checkAtomics<int64_t>();
  checkAtomics<uint64_t>();
  checkAtomics<float>();
  checkAtomics<half>();
  checkAtomics<bfloat16_t>();
}

TEST(ThreadAtomics, WorkOnEachHalfOfAPair) {
  half2 sum{1, 2};
  bfloat16x2_t most{3, -3};
  runThreads(4, [&] {
    asc_atomic_sub(&sum, {0.5, 2});
    asc_atomic_max(&most, {rank(), rank()});
  });
  EXPECT_EQ(std::pair(sum.x.ToFloat(), sum.y.ToFloat()), std::pair(-1.0F, -6.0F));
  EXPECT_EQ(std::pair(most.x.ToFloat(), most.y.ToFloat()), std::pair(3.0F, 3.0F));
}

TEST(ThreadAtomics, LoseNothingBetweenBlocks) {
  uint32_t count = 0;
  runThreads(1000, [&] { asc_atomic_add(&count, 1); }, 100);
  EXPECT_EQ(count, 100000);
}

TEST(ThreadAtomics, RefuseTypesThatTheDeviceLacks) {
  int32_t element = 0;
  EXPECT_TRUE(found(tryThreads(1, [&] { asc_atomic_inc(&element, 1); }), "unsupported-on-soc",
                    {"'asc_atomic_inc' does not take int32_t"}));
}

TEST(WarpReductions, SumAsATreeOfNeighbours) {
  // In order, each 1 would be lost. The tree loses only the first, and then rounds to even.
  std::vector<float> sums(32);
  runThreads(32, [&] { sums[rank()] = asc_reduce_add(rank() == 0 ? 16777216.0F : 1.0F); });
  EXPECT_EQ(sums, std::vector(32, 16777216.0F + 30));
}

TEST(WarpReductions, LeaveOutInactiveLanes) {
  runThreads(40, [] {
    if (rank() % 3 != 1) return;
    const bool isFirstWarp = rank() < 32;
    EXPECT_EQ(asc_reduce_max(-static_cast<int32_t>(rank())), isFirstWarp ? -1 : -34);
    EXPECT_EQ(asc_reduce_min(half(rank())).ToFloat(), isFirstWarp ? 1 : 34);
    EXPECT_EQ(asc_reduce_add(1U), isFirstWarp ? 11 : 2);
  });
}

TEST(Shuffles, MoveEveryWidthOfValue) {
  runThreads(32, [] {
    const uint64_t next = rank() ^ 1;
    EXPECT_EQ(asc_shfl_xor(uint64_t{rank()} << 40, 1), next << 40);
    EXPECT_EQ(AscendC::Simt::WarpShflXorSync(half2{rank(), 7}, 1).x.ToFloat(), next);
    EXPECT_EQ(asc_shfl(static_cast<int8_t>(-rank()), 37), -5);
    EXPECT_EQ(lanemask_lt() | lanemask_eq(), lanemask_le());
    EXPECT_EQ(lanemask_gt() | lanemask_eq(), lanemask_ge());
    EXPECT_EQ(__builtin_popcount(lanemask_lt()), laneid());
    EXPECT_EQ(lanemask_le() ^ lanemask_gt(), -1);
  });
}

TEST(Shuffles, NeedAPowerOfTwoAsTheirWidth) {
  EXPECT_TRUE(wentOn(tryThreads(32, [] { asc_shfl(1, 0, 12); }), "bad-parameter", {"width of 12"}));
}

TEST(WarpCalls, StopScalarCode) {
  EXPECT_TRUE(
      found(tryKernel([] { asc_syncthreads(); }, kOn950), "bad-parameter", {"none is running"}));
}

TEST(Blocks, HaveAtMost2048Threads) {
  EXPECT_TRUE(found(tryThreads(2049, [] {}), "bad-parameter", {"2049 x 1 x 1"}));
  EXPECT_TRUE(found(tryThreads(0, [] {}), "bad-parameter"));
}

TEST(Blocks, PassOnWhatAThreadThrows) {
  const auto thread = [] {
    asc_syncthreads();
    if (rank() == 40) throw std::runtime_error("from 40");
  };
  EXPECT_TRUE(found(tryThreads(64, thread), "assertion", {"from 40"}));
}

TEST(Blocks, KeepTheVariablesOfWaitingThreads) {
  runThreads(2048, [] {
    uint32_t own[500];
    std::iota(std::begin(own), std::end(own), rank());
    asc_syncthreads();
    EXPECT_EQ(std::accumulate(std::begin(own), std::end(own), 0U), (500 * rank()) + (499 * 250));
  });
}

TEST(Groups, TilesWithinAWarp) {
  runThreads(64, [] {
    const auto half = groups::tiled_partition<16>(groups::this_thread_block());
    const groups::thread_block_tile<4> tile = groups::tiled_partition<4>(half);
    const uint32_t place = rank() % 4;
    EXPECT_EQ(half.meta_group_size(), 4);
    EXPECT_EQ(tile.meta_group_rank(), rank() % 16 / 4);
    EXPECT_EQ(tile.thread_rank(), place);
    EXPECT_EQ(tile.shfl(rank(), 6), rank() - place + 2);
    EXPECT_EQ(tile.shfl_up(rank(), 1), place == 0 ? rank() : rank() - 1);
    EXPECT_EQ(tile.shfl_down(rank(), 3), place == 0 ? rank() + 3 : rank());
    EXPECT_EQ(tile.shfl_xor(rank(), 2), rank() ^ 2);
    EXPECT_EQ(tile.ballot(place != 1), 0b1101);
    EXPECT_EQ(tile.any(rank() == 5), rank() / 4 == 1);
    EXPECT_EQ(tile.all(rank() != 5), rank() / 4 != 1);
    EXPECT_EQ(groups::tiled_partition(groups::this_thread_block(), 8).thread_rank(), rank() % 8);
  });
}

TEST(Groups, LanesOnOnePath) {
  runThreads(32, [] {
    if (rank() % 3 != 0) return;
    const groups::coalesced_group active = groups::coalesced_threads();
    EXPECT_EQ(active.size(), 11);
    EXPECT_EQ(active.shfl_down(rank(), 1), std::min(rank() + 3, 30U));
    EXPECT_EQ(groups::tiled_partition(active, 4).size(), rank() < 24 ? 4 : 3);
    const groups::coalesced_group side = groups::binary_partition(active, rank() % 2 == 1);
    EXPECT_EQ(side.thread_rank(), rank() / 6);
    EXPECT_EQ(side.shfl(rank(), 0), rank() % 2 * 3);
  });
}

TEST(Groups, TilesOfSeveralWarps) {
  groups::block_tile_memory<256> scratch;
  runThreads(256, [&] {
    const auto tile = groups::tiled_partition<128>(groups::this_thread_block(scratch));
    // One tile may wait more often than the other.
    for (uint32_t round = 0; round <= tile.meta_group_rank(); ++round) {
      EXPECT_EQ(tile.shfl(rank(), 70), (rank() / 128 * 128) + 70);
      EXPECT_EQ(tile.any(rank() == 200), rank() >= 128);
      EXPECT_EQ(tile.all(rank() != 200), rank() < 128);
    }
  });
  EXPECT_TRUE(
      wentOn(tryThreads(64, [] { groups::tiled_partition<64>(groups::this_thread_block()); }),
             "bad-parameter", {"block_tile_memory"}));
}

TEST(Pointers, TellTheirSpace) {
  std::vector<int> global(1);
  runThreads(1, [&] {
    static const char kDeclaration = 0;
    void* shared = isa::staticUbStorage(&kDeclaration, 32, {});
    int own = 0;
    const auto spacesOf = [](void* at) {
      return (__isGlobal(at) * 100) + (__isUbuf(at) * 10) + __isLocal(at);
    };
    EXPECT_EQ(spacesOf(global.data()), 100);
    EXPECT_EQ(spacesOf(shared), 10);
    EXPECT_EQ(spacesOf(&own), 1);
    EXPECT_EQ(spacesOf(nullptr), 0);
    EXPECT_LT(__cvta_generic_to_ubuf(shared), 256 << 10);
    EXPECT_EQ(__cvta_ubuf_to_generic(__cvta_generic_to_ubuf(shared)), shared);
    EXPECT_EQ(__cvta_local_to_generic(__cvta_generic_to_local(&own)), &own);
  });
}

}  // namespace
}  // namespace foothill::test
