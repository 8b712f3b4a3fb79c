// The C API's copies, locks and atomics on the 950.
#include <numeric>

#include "c_api/support.h"
#include "foothill/ascendc/c_api/copy_950.h"
#include "foothill/ascendc/c_api/system_950.h"

namespace foothill::test {
namespace {

constexpr auto kHint = asc_load_l2_cache_mode::NORMAL_FIRST_VICTIM;

std::vector<int32_t> counting(size_t count) {
  std::vector<int32_t> values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

TEST(CApiOn950, CopiesInBytesAndPitches) {
  const std::vector<int32_t> in = counting(64);
  std::vector<int32_t> out(8, -1);
  runKernel(
      [&] {
        auto* tile = declare<int32_t>(32, zero);
        asc_copy_gm2ub(tile, in.data() + 1, 2, 12, 40, 64);
        asc_sync();
        EXPECT_EQ(std::vector({tile[2], tile[8], tile[16]}), std::vector({3, 0, 11}));
        asc_copy_ub2gm(out.data(), tile, 2, 8, 12, 64);
        asc_copy_ub2gm_sync(&out[7], tile, 4);
      },
      kOn950);
  EXPECT_EQ(out, std::vector({1, 2, -1, 11, 12, -1, -1, 1}));
}

TEST(CApiOn950, PadsWithTheValueOrTheFirstElement) {
  const std::vector<int32_t> in = counting(8);
  const auto padded = [&](uint8_t left, bool withValue) {
    std::vector<int32_t> row;
    runKernel(
        [&] {
          auto* tile = declare<int32_t>(8, zero);
          asc_set_copy_pad_val(9);
          asc_copy_gm2ub_align(tile, in.data() + 3, 1, 8, left, 0, withValue, kHint, 0, 0);
          row.assign(tile, tile + 4);
        },
        kOn950);
    return row;
  };
  EXPECT_EQ(padded(1, true), std::vector({9, 3, 4, 9}));
  EXPECT_EQ(padded(0, true), std::vector({3, 4, 9, 9}));
  EXPECT_EQ(padded(1, false), std::vector({3, 3, 4, 3}));
  EXPECT_EQ(padded(0, false), std::vector({3, 4, 3, 3}));
}

TEST(CApiOn950, RepeatsACopyInTwoLoops) {
  const std::vector<int32_t> in = counting(128);
  runKernel(
      [&] {
        auto* tile = declare<int32_t>(48, zero);
        asc_set_gm2ub_loop_size(3, 2);
        asc_set_gm2ub_loop1_stride(40, 32);
        asc_set_gm2ub_loop2_stride(200, 96);
        asc_copy_gm2ub_align_sync(tile, in.data(), 32);
        EXPECT_TRUE(holds(
            tile, 48, [](size_t at) { return (at / 24 * 50) + (at % 24 / 8 * 10) + (at % 8); }));
        asc_set_gm2ub_loop_size(1, 1);
        asc_copy_gm2ub_align_sync(tile, in.data() + 100, 32);
        EXPECT_EQ(std::pair(tile[0], tile[8]), std::pair(100, 10));
      },
      kOn950);
}

TEST(CApiOn950, CopiesAlongAxes) {
  const std::vector<int32_t> in = counting(6);
  runKernel(
      [&] {
        // Turns 2 by 3 into 3 by 2, with a column of padding on the right and a row above.
        auto* tile = declare<int32_t>(16, zero);
        asc_set_ndim_loop0_stride(1, 3);
        asc_set_ndim_loop1_stride(3, 1);
        asc_ndim_pad_count_config counts;
        counts.loop1_lp_count = 1;
        asc_set_ndim_pad_count(counts);
        asc_set_ndim_pad_value(9);
        asc_ndim_copy_gm2ub(tile, in.data(), 2, 3, 1, 1, 1, 0, 1, true, kHint);
        EXPECT_EQ(std::vector(tile, tile + 12), std::vector({9, 9, 9, 0, 3, 9, 1, 4, 9, 2, 5, 9}));
      },
      kOn950);
}

TEST(CApiOn950, OrdersPipesWithALock) {
  std::vector<int32_t> data = counting(16);
  const auto passOn = [&](ascMutexExecuteMode mode) {
    return tryKernel(
        [&] {
          auto* tile = declare<int32_t>(8, zero);
          asc_lock(PIPE_MTE2, 1);
          asc_copy_gm2ub(tile, data.data(), 32);
          asc_unlock(PIPE_MTE2, 1);
          asc_lock(PIPE_MTE3, 1, mode);
          asc_copy_ub2gm(&data[8], tile, 32);
          asc_unlock(PIPE_MTE3, 1, mode);
        },
        kOn950);
  };
  EXPECT_EQ(passOn(ASC_LOCK_BLOCK).text, "");
  EXPECT_TRUE(found(passOn(ASC_LOCK_NON_BLOCK), "pipe-hazard"));
}

TEST(CApiOn950, UpdatesAtomically) {
  std::vector<int32_t> whole{12};
  std::vector<uint32_t> counter{2};
  std::vector<float> real{1.5F};
  runKernel(
      [&] {
        // Each returns what the one before it left.
        const std::vector olds{asc_atomic_sub(whole.data(), 20), asc_atomic_max(whole.data(), 6),
                               asc_atomic_xor(whole.data(), -1), asc_atomic_and(whole.data(), 13),
                               asc_atomic_or(whole.data(), 3),   asc_atomic_min(whole.data(), -4),
                               asc_atomic_add(whole.data(), 5),  asc_atomic_exch(whole.data(), 7)};
        EXPECT_EQ(olds, std::vector({12, -8, 6, -7, 9, 11, -4, 1}));
        EXPECT_EQ(asc_atomic_inc(counter.data(), 2), 2);
        EXPECT_EQ(asc_atomic_dec(counter.data(), 5), 0);
        EXPECT_EQ(asc_atomic_cas(real.data(), 2, 8), 1.5F);
        EXPECT_EQ(asc_atomic_cas(real.data(), 1.5F, 4), 1.5F);
        EXPECT_EQ(asc_float2int32_rna(-2.5F), -3);
      },
      kOn950);
  EXPECT_EQ(std::tuple(whole[0], counter[0], real[0]), std::tuple(7, 5U, 4.0F));
}

}  // namespace
}  // namespace foothill::test
