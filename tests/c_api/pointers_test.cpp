// The C API of the 910B, and what both families share. The instructions have suites of their own,
// so these tests ask whether each name reaches the right one, with its arguments in their places.
#include <bit>
#include <cmath>
#include <numeric>

#include "c_api/support.h"
#include "foothill/ascendc/c_api/copy_910b.h"
#include "foothill/ascendc/c_api/cube_910b.h"
#include "foothill/ascendc/c_api/rearrange.h"
#include "foothill/ascendc/c_api/scalar.h"
#include "foothill/ascendc/c_api/system.h"
#include "foothill/ascendc/c_api/vector_910b.h"

namespace foothill::test {
namespace {

using isa::Position;

static_assert(asc_clz(1) == 63 && asc_ffs(8) == 3 && asc_ffs(0) == -1 && asc_ffz(7) == 3);
static_assert(asc_popc(7) == 3 && asc_zero_bits_cnt(7) == 61 &&
              asc_sflbits(0x0F00000000000000) == 3);
static_assert(asc_set_nthbit(1, -63) == 3 && asc_clear_nthbit(7, 65) == 5);

/// Powers of four, so that every root and quotient is exact.
float first(size_t index) { return static_cast<float>(1 << (2 * (index % 4))); }
float second(size_t index) { return index % 3 == 0 ? -2.0F : 8.0F; }

TEST(CApi, ComputesByCount) {
  struct Case {
    const char* name;
    void (*run)(float* d, float* a, float* b);
    float (*expected)(float d, float a, float b);
  };
#define CASE(name, value, ...)                                                        \
  {#name,                                                                             \
   [](float* d, [[maybe_unused]] float* a, [[maybe_unused]] float* b) {               \
     asc_##name##_sync(d, __VA_ARGS__, 70);                                           \
   },                                                                                 \
   []([[maybe_unused]] float d, [[maybe_unused]] float a, [[maybe_unused]] float b) { \
     return static_cast<float>(value);                                                \
   }}
  const Case cases[] = {
      CASE(abs, std::abs(b), b),
      CASE(relu, std::max(b, 0.0F), b),
      CASE(sqrt, std::sqrt(a), a),
      CASE(rcp, 1 / a, a),
      CASE(rsqrt, 1 / std::sqrt(a), a),
      CASE(exp, std::exp(b), b),
      CASE(log, std::log(a), a),
      CASE(add, a + b, a, b),
      CASE(sub, a - b, a, b),
      CASE(mul, a * b, a, b),
      CASE(div, a / b, a, b),
      CASE(max, std::max(a, b), a, b),
      CASE(min, std::min(a, b), a, b),
      CASE(add_scalar, a + 3, a, 3),
      CASE(sub_scalar, a - 3, a, 3),
      CASE(mul_scalar, a * 3, a, 3),
      CASE(max_scalar, std::max(a, 5.0F), a, 5),
      CASE(min_scalar, std::min(a, 5.0F), a, 5),
      CASE(leakyrelu, b > 0 ? b : b * 3, b, 3),
      CASE(axpy, (a * 3) + d, a, 3),
      CASE(fma, (a * b) + d, a, b),
      CASE(mul_add, (a * d) + b, a, b),
      CASE(mul_add_relu, std::max((b * d) + a, 0.0F), b, a),
      CASE(add_relu, std::max(a + b, 0.0F), a, b),
      CASE(sub_relu, std::max(a - b, 0.0F), a, b),
      CASE(duplicate, 3, 3),
      CASE(copy, a, a),
  };
#undef CASE
  runKernel([&] {
    float* a = declare<float>(70, first);
    float* b = declare<float>(70, second);
    for (const Case& each : cases) {
      float* d = declare<float>(72, [](size_t) { return 7; });
      each.run(d, a, b);
      for (size_t at = 0; at < 72; ++at) {
        const float expected = at < 70 ? each.expected(7, a[at], b[at]) : 7;
        // The chip only estimates reciprocals.
        ASSERT_NEAR(d[at], expected, std::abs(expected) / 256) << each.name << " at " << at;
      }
    }
  });
}

TEST(CApi, ComputesOnIntegers) {
  runKernel([] {
    const auto source = [](size_t at) { return (static_cast<int>(at) * 7) - 100; };
    auto* a = declare<int16_t>(32, source);
    auto* b = declare<int16_t>(32, indexItself);
    auto* d = declare<int16_t>(32, zero);
    auto* narrow = declare<int8_t>(64, zero);
#define EXPECT_GIVES(call, value) \
  call;                           \
  EXPECT_TRUE(holds(d, 32, [&](size_t at) { return static_cast<int16_t>(value); })) << #call
    EXPECT_GIVES(asc_and_sync(d, a, b, 32), a[at] & b[at]);
    EXPECT_GIVES(asc_or_sync(d, a, b, 32), a[at] | b[at]);
    EXPECT_GIVES(asc_not_sync(d, a, 32), ~a[at]);
    EXPECT_GIVES(asc_shiftleft_sync(d, a, 2, 32), a[at] * 4);
    EXPECT_GIVES(asc_shiftright_sync(d, a, 2, 32), a[at] >> 2);
    EXPECT_GIVES(asc_shiftright_round_sync(d, a, 2, 32), (a[at] + 2) >> 2);
    EXPECT_GIVES(asc_sub_scalar_sync(d, a, INT16_MIN, 32), a[at] + 0x8000);
#undef EXPECT_GIVES
    asc_add_relu_sync(narrow, a, b, 32);
    EXPECT_TRUE(holds(narrow, 32, [&](size_t at) { return std::clamp(a[at] + b[at], 0, 127); }));

    asc_set_deq_scale(2.0F, 1, true);
    asc_deq_int162b8_h_sync(narrow, b, 16);
    asc_set_deq_scale(1.0F, 0, true);
    asc_deq_int162b8_l_sync(narrow, b, 16);
    EXPECT_TRUE(holds(narrow, 32, [](size_t at) { return at < 16 ? at : (2 * (at - 16)) + 1; }));
  });
}

TEST(CApi, ComputesByRepeatsUnderTheMask) {
  runKernel([] {
    asc_init();
    float* a = declare<float>(512, indexItself);
    float* d = declare<float>(512, zero);
    asc_set_vector_mask(0, 0x0101);  // the first lane of two blocks
    asc_sub(d, a, a, 2, 2, 3, 4, 16, 17, 20);
    EXPECT_TRUE(holds(d, 512, [](size_t at) {
      const int repeat = at / 128;
      const int block = at % 128 / 16;
      return repeat < 2 && block < 2 && at % 16 == 0 ? 8 * ((-1 * block) - (3 * repeat)) : 0;
    }));
    asc_sync();
    asc_mul_scalar(d, a, 2, 2, 1, 2, 8, 32);
    EXPECT_EQ(std::vector({d[8], d[64], d[72]}), std::vector<float>({32, 512, 544}));
  });
}

TEST(CApi, NamesTheRoundingOfACast) {
  runKernel([] {
    constexpr float kValues[] = {2.5, -2.5, 1.5, -1.25};
    float* a = declare<float>(4, [&](size_t at) { return kValues[at]; });
    auto* d = declare<int32_t>(4, zero);
#define EXPECT_ROUNDS(suffix, ...)          \
  asc_float2int32_##suffix##_sync(d, a, 4); \
  EXPECT_EQ(std::vector(d, d + 4), std::vector({__VA_ARGS__}))
    EXPECT_ROUNDS(rn, 2, -2, 2, -1);
    EXPECT_ROUNDS(rna, 3, -3, 2, -1);
    EXPECT_ROUNDS(rd, 2, -3, 1, -2);
    EXPECT_ROUNDS(ru, 3, -2, 2, -1);
    EXPECT_ROUNDS(rz, 2, -2, 1, -1);
#undef EXPECT_ROUNDS
    auto* halves = declare<half>(4, zero);
    asc_set_deq_scale(half(0.5F));
    asc_deq_int322half_sync(halves, d, 4);
    EXPECT_TRUE(holds(halves, 4, [&](size_t at) { return d[at] * 0.5; }));
  });
}

TEST(CApi, ReducesByCount) {
  runKernel([] {
    float* a = declare<float>(100, [](size_t at) { return at == 70 ? 1000 : at; });
    float* d = declare<float>(64, zero);
    asc_repeat_reduce_sum_sync(d, a, 100);
    EXPECT_EQ(std::vector(d, d + 3), std::vector<float>({2016, 2934 + 930, 0}));
    asc_datablock_reduce_min_sync(d, a, 100);
    EXPECT_TRUE(holds(d, 13, [](size_t at) { return 8 * at; }));
    asc_pair_reduce_sum_sync(d, a, 68);
    EXPECT_TRUE(holds(d, 34, [](size_t at) { return (4 * at) + 1; }));
    asc_repeat_reduce_max_index_value_sync(d, a, 100);
    EXPECT_EQ(std::bit_cast<uint32_t>(d[2]), 6);
    EXPECT_EQ(d[3], 1000);
    float most = 0;
    uint32_t place = 0;
    asc_get_reduce_max_cnt(most, place);
    EXPECT_EQ(std::pair(most, place), std::pair(1000.0F, 70U));
  });
}

TEST(CApi, ComparesSelectsAndGathers) {
  runKernel([] {
    asc_init();
    float* a = declare<float>(64, first);
    float* b = declare<float>(64, second);
    float* d = declare<float>(64, zero);
    auto* bits = declare<uint8_t>(32, zero);
    asc_lt_sync(a, b, 9, 1, 1, 1, 8, 8, 8);
    asc_select_sync(d, a, b, 64);
    EXPECT_TRUE(holds(d, 64, [&](size_t at) { return std::min(a[at], b[at]); }));
    asc_ge_scalar_sync(bits, a, 16, 1, 1, 1, 8, 8);
    EXPECT_TRUE(holds(bits, 8, [](size_t) { return 0xCC; }));

    auto* words = declare<uint32_t>(64, indexItself);
    auto* kept = declare<uint32_t>(64, zero);
    asc_reduce_sync(kept, words, reinterpret_cast<uint32_t*>(bits), 63);
    EXPECT_EQ(asc_get_rsvd_count(), 31);
    EXPECT_TRUE(holds(kept, 31, [](size_t at) { return (at / 2 * 4) + 2 + (at % 2); }));

    auto* offsets = declare<uint32_t>(8, [](size_t at) { return 32 * (7 - at); });
    asc_gather_sync(kept, words, offsets, 8);
    EXPECT_TRUE(holds(kept, 8, [](size_t at) { return 8 * (7 - at); }));
    asc_gather_datablock_sync(kept, words, offsets, 8, 1, 1);
    EXPECT_TRUE(holds(kept, 64, [](size_t at) { return (8 * (7 - (at / 8))) + (at % 8); }));
  });
}

TEST(CApi, SortsAndTransposes) {
  runKernel([] {
    float* scores = declare<float>(64, [](size_t at) { return at * 5 % 64; });
    auto* indices = declare<uint32_t>(64, indexItself);
    float* runs = declare<float>(128, zero);
    float* merged = declare<float>(128, zero);
    asc_bitsort_sync(runs, scores, indices, 2);
    float* lists[ASC_C_API_MRGSORT_ELEMENT_LEN] = {runs, runs + 64};
    asc_mrgsort4_sync(merged, lists, 1, 32, 32, 0, 0, false, 3);
    for (size_t at = 0; at < 64; ++at) EXPECT_EQ(merged[2 * at], 63 - at);

    auto* square = declare<int16_t>(256, indexItself);
    auto* turned = declare<int16_t>(256, zero);
    int16_t* rows[32];
    for (size_t row = 0; row < 32; ++row)
      rows[row] = (row < 16 ? turned : square) + (row % 16 * 16);
    for (const ub_addr8_t each : {VA0, VA1, VA2, VA3}) asc_set_va_reg(each, rows + (8 * each));
    asc_transto5hd_b16_sync(VA0, VA2, 1, 0, 0);
    EXPECT_TRUE(holds(turned, 256, [](size_t at) { return (at % 16 * 16) + (at / 16); }));
  });
}

TEST(CApi, CopiesInBlocksAndGapsOnThe910B) {
  std::vector<int32_t> in(64);
  std::iota(in.begin(), in.end(), 0);
  std::vector<int32_t> out(32, 100);
  runKernel([&] {
    auto* tile = declare<int32_t>(32, zero);
    asc_copy_gm2ub(tile, in.data(), 2, 1, 2, 1);
    asc_sync_mte2(0);
    EXPECT_EQ(std::vector({tile[7], tile[8], tile[16]}), std::vector({7, 0, 24}));
    asc_set_copy_pad_val(-1);
    asc_copy_gm2ub_align(tile, in.data() + 1, 2, 8, 1, 5, 4, 0);
    asc_sync();
    EXPECT_EQ(std::vector(tile + 7, tile + 12), std::vector({-1, -1, 4, 5, -1}));
    asc_set_atomic_add_int();
    asc_copy_ub2gm_align(out.data(), tile, 2, 8, 0, 0, 0, 4);
    asc_set_atomic_none();
  });
  EXPECT_EQ(std::vector(out.begin(), out.begin() + 6), std::vector({99, 101, 100, 99, 104, 100}));
}

TEST(CApi, IsCheckedAtTheCallersLine) {
  std::vector<float> in(64);
  const auto loadAndUse = [&](bool waits, uint32_t count) {
    return tryKernel([&] {
      declare<float>(64, zero);
      float* tile = declare<float>(60, zero);
      asc_copy_gm2ub(tile, in.data(), 256);
      if (waits) asc_sync_notify(PIPE_MTE2, PIPE_V, EVENT_ID0);
      if (waits) asc_sync_wait(PIPE_MTE2, PIPE_V, EVENT_ID0);
      asc_abs(tile, tile, count);
    });
  };
  const std::string line = "pointers_test.cpp:" + std::to_string(__LINE__ - 3);
  EXPECT_EQ(loadAndUse(true, 64).text, "");
  EXPECT_TRUE(found(loadAndUse(false, 64), "pipe-hazard", {line}));
  EXPECT_TRUE(found(loadAndUse(true, 65), "local-out-of-bounds", {line, "4 bytes past the end"}));
}

TEST(CApi, TellsTheMemoriesApart) {
  const Launching onCube{.type = isa::KernelType::Cube};
  std::vector<int8_t> in(32, 5);
  runKernel(
      [&] {
        asc_copy_gm2l1_sync(reinterpret_cast<void*>(asc_get_phy_buf_addr(300 << 10)), in.data(),
                            32);
        EXPECT_EQ(onChip(device::Space::L1)[300 << 10], std::byte{5});
      },
      onCube);
  EXPECT_TRUE(
      found(tryKernel([&] { asc_copy_gm2l1(declare<int8_t>(32, zero), in.data(), 32); }, onCube),
            "local-out-of-bounds", {"no address in this core's L1"}));
  EXPECT_TRUE(found(tryKernel([] { declare<char>(65 << 10, zero, Position::A2); }, onCube),
                    "buffer-overflow", {"66560 bytes of L0A"}));
}

TEST(CApi, MultipliesMatricesWithABias) {
  constexpr size_t kM = 16;
  constexpr size_t kK = 32;
  constexpr size_t kN = 16;
  std::vector<half> a(kM * kK);
  std::vector<half> b(kK * kN);
  std::vector<float> bias(kN);
  for (size_t at = 0; at < a.size(); ++at) a[at] = static_cast<float>(at % 7);
  for (size_t at = 0; at < b.size(); ++at) b[at] = static_cast<float>(at % 5) - 2;
  std::iota(bias.begin(), bias.end(), 0.0F);
  std::vector<float> c(kM * kN);
  runKernel(
      [&] {
        half* a1 = declare<half>(a.size(), zero, Position::A1);
        half* b1 = declare<half>(b.size(), zero, Position::A1);
        float* bias1 = declare<float>(kN, zero, Position::A1);
        half* a0 = declare<half>(a.size(), zero, Position::A2);
        half* b0 = declare<half>(b.size(), zero, Position::B2);
        float* c0 = declare<float>(c.size(), zero, Position::CO1);
        asc_copy_gm2l1_nd2nz(a1, a.data(), 1, kM, kK, 0, kK, kM, 1, 1);
        asc_copy_gm2l1(b1, b.data(), 0, 2, 1, 0);
        asc_copy_gm2l1_sync(bias1, bias.data(), sizeof(float) * kN);
        asc_copy_l12l0a(a0, a1, 0, 2, 1, 0);
        asc_copy_l12l0b_trans(b0, b1, 0, 2, 1, 0, false, 0);
        asc_copy_l12bt_sync(0, bias1, sizeof(float) * kN);
        asc_mmad_sync(c0, a0, b0, kM, kK, kN, 0, false, true, false);
        asc_set_l0c_copy_params(1, 1, 1);
        asc_copy_l0c2gm_sync(c.data(), c0, kN, kM, kN, kM, 0, NoQuant, 1, false, true);

        asc_fill_value_config config;
        config.repeat = 2;
        config.blk_num = 1;
        config.dst_gap = 1;
        asc_fill_l1_sync(a1, half(9.0F), config);
        EXPECT_EQ(std::count(a1, a1 + 48, half(9.0F)), 32);
        EXPECT_EQ(a1[47], half(9.0F));
      },
      {.type = isa::KernelType::Cube});
  EXPECT_TRUE(holds(c.data(), c.size(), [&](size_t at) {
    float sum = bias[at % kN];
    for (size_t k = 0; k < kK; ++k)
      sum +=
          static_cast<float>(a[(at / kN * kK) + k]) * static_cast<float>(b[(k * kN) + (at % kN)]);
    return std::max(sum, 0.0F);
  }));
}

TEST(CApi, ScalesEachColumnFromTheFixpipeBuffer) {
  std::vector<half> c(256);
  runKernel(
      [&] {
        const auto scaleOf = [](size_t column) { return std::bit_cast<uint32_t>(column + 1.0F); };
        auto* inL1 = declare<uint64_t>(16, scaleOf, Position::A1);
        declare<uint64_t>(16, zero, Position::C2PIPE2GM);
        auto* scales = declare<uint64_t>(16, zero, Position::C2PIPE2GM);
        auto* sums = declare<int32_t>(256, [](size_t) { return 3; }, Position::CO1);
        asc_copy_l12fb_sync(scales, inL1, 128);
        const uint64_t units = reinterpret_cast<uintptr_t>(scales) / 128;
        asc_set_l0c2gm_config(0, units, false);
        EXPECT_EQ(asc_get_l0c2gm_prequant(), units);
        asc_copy_l0c2gm_sync(c.data(), sums, 16, 16, 16, 16, 0, VDEQF16, 0, false, false);
      },
      {.type = isa::KernelType::Cube});
  EXPECT_TRUE(holds(c.data(), 256, [](size_t at) { return 3 * ((at % 16) + 1); }));
}

TEST(CApi, OrdersTheCoresOfABlock) {
  std::vector<int32_t> shared(16, 1);
  const auto handOver = [&](bool waits) {
    return tryKernel(
        [&] {
          if ASC_IS_AIV {
            asc_copy_ub2gm(&shared[8 * asc_get_sub_block_id()], declare<int32_t>(8, indexItself),
                           32);
            if (waits) asc_sync_block_arrive(PIPE_MTE3, 3);
            return;
          }
          if (waits) asc_sync_block_wait(PIPE_S, 3);
          asc_copy_gm2l1(declare<int32_t>(16, zero, Position::A1), shared.data(), 64);
        },
        {.type = isa::KernelType::Mix1To2, .threads = 1});
  };
  EXPECT_EQ(handOver(true).text, "");
  EXPECT_TRUE(found(handOver(false), "core-race"));
}

}  // namespace
}  // namespace foothill::test
