// The C API's calls on registers. The instructions have a suite of their own, so these tests ask
// whether each name reaches the right one, with its arguments in their places.
#include <cmath>

#include "c_api/support.h"
#include "foothill/ascendc/c_api/register_calls.h"
#include "foothill/ascendc/c_api/register_casts.h"
#include "foothill/ascendc/c_api/register_memory.h"
#include "foothill/ascendc/c_api/scalar.h"
#include "foothill/ascendc/c_api/system.h"
#include "foothill/isa/raw_access.h"

namespace foothill::test {
namespace {

template <class T, class Values>
AscendC::Reg::RegTensor<T> registerOf(Values valueAt) {
  AscendC::Reg::RegTensor<T> lanes;
  asc_loadalign(lanes, declare<T>(256 / sizeof(T), valueAt));
  return lanes;
}

template <class T>
const T* lanesOf(const AscendC::Reg::RegTensor<T>& lanes) {
  T* stored = declare<T>(256 / sizeof(T), zero);
  asc_storealign(stored, lanes, asc_create_mask_b8(PAT_ALL));
  return stored;
}

/// Runs `body` as one vector function.
void runFunction(const std::function<void()>& body) {
  runKernel([&] { __VEC_SCOPE__ body(); }, kOn950);
}

float first(size_t index) { return static_cast<float>(1 << (2 * (index % 4))); }
float second(size_t index) { return index % 3 == 0 ? -2.5F : 4.0F; }

TEST(CApiRegisters, ComputeEachLane) {
  struct Case {
    const char* name;
    void (*run)(vector_float& d, const vector_float& a, const vector_float& b,
                const vector_bool& m);
    float (*expected)(float d, float a, float b);
  };
#define CASE(call, value)                                                             \
  {#call,                                                                             \
   [](vector_float& d, [[maybe_unused]] const vector_float& a,                        \
      [[maybe_unused]] const vector_float& b, const vector_bool& m) { call; },        \
   []([[maybe_unused]] float d, [[maybe_unused]] float a, [[maybe_unused]] float b) { \
     return static_cast<float>(value);                                                \
   }}
#define COMPARISON(name, op)                                                          \
  CASE(vector_bool c; asc_##name(c, a, b, m); asc_duplicate_scalar(d, 1, c), a op b), \
      CASE(vector_bool c; asc_##name##_scalar(c, a, 4, m); asc_duplicate_scalar(d, 1, c), a op 4)
  const Case cases[] = {
      CASE(asc_abs(d, b, m), std::abs(b)),
      CASE(asc_neg(d, b, m), -b),
      CASE(asc_relu(d, b, m), std::max(b, 0.0F)),
      CASE(asc_sqrt(d, a, m), std::sqrt(a)),
      CASE(asc_exp(d, b, m), std::exp(b)),
      CASE(asc_ln(d, a, m), std::log(a)),
      CASE(asc_ceil(d, b, m), std::ceil(b)),
      CASE(asc_floor(d, b, m), std::floor(b)),
      CASE(asc_rint(d, b, m), std::rint(b)),
      CASE(asc_round(d, b, m), std::round(b)),
      CASE(asc_trunc(d, b, m), std::trunc(b)),
      CASE(asc_duplicate(d, b, m), -2.5),
      CASE(asc_add(d, a, b, m), a + b),
      CASE(asc_sub(d, a, b, m), a - b),
      CASE(asc_mul(d, a, b, m), a * b),
      CASE(asc_div(d, a, b, m), a / b),
      CASE(asc_max(d, a, b, m), std::max(a, b)),
      CASE(asc_min(d, a, b, m), std::min(a, b)),
      CASE(asc_abs_sub(d, b, a, m), std::abs(b - a)),
      CASE(asc_exp_sub(d, b, a, m), std::exp(b - a)),
      CASE(asc_prelu(d, b, a, m), b > 0 ? b : b * a),
      CASE(asc_madd(d, a, b, m), (d * a) + b),
      CASE(asc_axpy(d, a, 3, m), (a * 3) + d),
      CASE(asc_add_scalar(d, a, 3, m), a + 3),
      CASE(asc_mul_scalar(d, a, 3, m), a * 3),
      CASE(asc_max_scalar(d, a, 5, m), std::max(a, 5.0F)),
      CASE(asc_min_scalar(d, a, 5, m), std::min(a, 5.0F)),
      CASE(asc_leakyrelu(d, b, 3, m), b > 0 ? b : b * 3),
      COMPARISON(eq, ==),
      COMPARISON(ne, !=),
      COMPARISON(lt, <),
      COMPARISON(le, <=),
      COMPARISON(gt, >),
      COMPARISON(ge, >=),
  };
#undef COMPARISON
#undef CASE
  runFunction([&] {
    const auto a = registerOf<float>(first);
    const auto b = registerOf<float>(second);
    uint32_t left = 50;
    const vector_bool mask = asc_update_mask_b32(left);
    EXPECT_EQ(left, 0);
    for (const Case& each : cases) {
      vector_float d;
      asc_duplicate_scalar(d, 7);
      each.run(d, a, b, mask);
      const float* lanes = lanesOf(d);
      for (size_t at = 0; at < 64; ++at) {
        const float expected = at < 50 ? each.expected(7, first(at), second(at)) : 0;
        ASSERT_NEAR(lanes[at], expected, std::abs(expected) / 1e6) << each.name << " at " << at;
      }
    }
  });
}

#define EXPECT_LANES(lanes, count, value) \
  EXPECT_TRUE(holds(lanes, count, [&]([[maybe_unused]] size_t at) { return value; }))

TEST(CApiRegisters, MoveAndCombineLanes) {
  runFunction([] {
    const vector_bool all = asc_create_mask_b32(PAT_ALL);
    const vector_bool thirds = asc_create_mask_b32(PAT_M3);
    const auto a = registerOf<uint32_t>(indexItself);
    const auto b = registerOf<uint32_t>([](size_t at) { return 64 + at; });
    vector_uint32_t d = b;
    vector_uint32_t e;
    asc_copy(d, a, thirds);
    EXPECT_LANES(lanesOf(d), 64, at % 3 == 0 ? at : 64 + at);
    asc_squeeze(d, a, thirds);
    EXPECT_LANES(lanesOf(d), 64, at < 22 ? 3 * at : 0);
    asc_intlv(d, e, a, b);
    EXPECT_LANES(lanesOf(e), 64, 32 + (at / 2) + (at % 2 * 64));
    asc_deintlv(d, e, a, b);
    EXPECT_LANES(lanesOf(e), 64, (2 * at) + 1);
    asc_gather(d, b, e);
    EXPECT_LANES(lanesOf(d), 64, 64 + (((2 * at) + 1) % 64));
    asc_reduce_sum_datablock(d, a, all);
    EXPECT_LANES(lanesOf(d), 8, (64 * at) + 28);
    asc_reduce_max(d, b, thirds);
    EXPECT_LANES(lanesOf(d), 2, at == 0 ? 127 : 63);
    asc_shiftleft_scalar(d, a, 3, all);
    EXPECT_LANES(lanesOf(d), 64, 8 * at);

    vector_bool carry;
    vector_bool unused;
    asc_sub(carry, d, a, b, all);
    asc_subc(unused, d, b, a, carry, all);
    EXPECT_LANES(lanesOf(d), 64, 63);

    vector_uint16_t narrow;
    asc_pack_to_high(narrow, b);
    asc_unpack_upper(d, narrow);
    EXPECT_LANES(lanesOf(d), 64, 64 + at);

    // Part 2 is lanes 4 and 5, which hold 4 and 5.
    vector_bool chosen;
    asc_copy(chosen, a, 2);
    asc_not(chosen, chosen, all);
    asc_select(d, a, b, chosen);
    EXPECT_LANES(lanesOf(d), 64, at == 2 || at == 32 || at == 34 ? 64 + at : at);
  });
}

TEST(CApiRegisters, CastByTheSuffixesOfTheName) {
  runFunction([] {
    // Otherwise the control register overrides a cast's own saturation.
    asc_set_ctrl(asc_clear_nthbit(asc_get_ctrl(), 60));
    const vector_bool all = asc_create_mask_b8(PAT_ALL);
    const auto reals = registerOf<float>([](size_t at) { return at == 0 ? 65537.0 : at - 3.5; });
    vector_int16_t d;
    asc_float2int16_rd_sat_v2(d, reals, all);
    EXPECT_LANES(lanesOf(d), 128, at % 2 == 0 ? 0 : at == 1 ? 32767 : int(at / 2) - 4);
    asc_float2int16_ru(d, reals, all);
    EXPECT_LANES(lanesOf(d), 128, at % 2 == 1 ? 0 : at == 0 ? 1 : int(at / 2) - 3);
    vector_uint32_t wide;
    asc_uint82uint32_v4(wide, registerOf<uint8_t>(indexItself), all);
    EXPECT_LANES(lanesOf(wide), 64, (4 * at) + 3);
    EXPECT_LANES(lanesOf(static_cast<vector_uint8_t>(wide)), 256, at % 4 == 0 ? at + 3 : 0);
  });
}

TEST(CApiRegisters, LoadInEachDistribution) {
  runFunction([] {
    auto* const data = declare<uint16_t>(512, indexItself);
    vector_uint16_t d;
    vector_uint16_t e;
#define EXPECT_LOADS(name, value)                  \
  {                                                \
    uint16_t* moving = data + 16;                  \
    asc_##name(d, data, 16);                       \
    EXPECT_LANES(lanesOf(d), 128, value) << #name; \
    asc_##name##_postupdate(d, moving, 32);        \
    EXPECT_LANES(lanesOf(d), 128, value) << #name; \
    EXPECT_EQ(moving, data + 48);                  \
  }
    EXPECT_LOADS(loadalign, 16 + at)
    EXPECT_LOADS(loadalign_brc_elem, 16)
    EXPECT_LOADS(loadalign_brc_datablock, 16 + (at % 16))
    EXPECT_LOADS(loadalign_brc_elem2datablock, 16 + (at / 16))
    EXPECT_LOADS(loadalign_upsample, 16 + (at / 2))
    EXPECT_LOADS(loadalign_downsample, 16 + (2 * at))
    EXPECT_LOADS(loadalign_unpack, at % 2 == 0 ? 16 + (at / 2) : 0)
#undef EXPECT_LOADS
    asc_loadalign_deintlv(d, e, data, 16);
    EXPECT_LANES(lanesOf(e), 128, 17 + (2 * at));
    asc_loadalign(d, data, 2, 1, asc_create_mask_b16(PAT_ALL));
    EXPECT_LANES(lanesOf(d), 128, 16 + (at / 16 * 32) + (at % 16));
    vector_load_unalign stream;
    asc_loadunalign_pre(stream, data + 3);
    asc_loadunalign(d, stream, data + 3);
    EXPECT_LANES(lanesOf(d), 128, 3 + at);
  });
}

TEST(CApiRegisters, StoreInEachDistribution) {
  runFunction([] {
    const auto a = registerOf<uint32_t>([](size_t at) { return 0x70100 + at; });
    const vector_bool all = asc_create_mask_b32(PAT_ALL);
    const auto fresh = [] { return declare<uint32_t>(136, zero); };
    uint32_t* out = fresh();
    asc_storealign_pack(out, a, 8, all);
    EXPECT_LANES(reinterpret_cast<uint16_t*>(out + 8), 65, at < 64 ? 0x100 + at : 0);
    asc_storealign_pack_quarter(out = fresh(), a, all);
    EXPECT_LANES(reinterpret_cast<uint8_t*>(out), 65, at % 64);
    asc_storealign_1st(out = fresh(), a, 3);
    EXPECT_LANES(out, 8, at == 3 ? 0x70100 : 0);
    asc_storealign_intlv(out = fresh(), a, registerOf<uint32_t>(indexItself));
    EXPECT_LANES(out, 128, (at / 2) + (at % 2 == 0 ? 0x70100 : 0));
    // The offset of a mask counts bytes.
    asc_storealign(out = fresh(), all, 32);
    EXPECT_LANES(out, 17, at / 8 == 1 ? 0x11111111 : 0);

    vector_store_unalign stream;
    out = fresh();
    asc_storeunalign(out + 1, stream, a, 5);
    asc_storeunalign(out + 6, stream, a, 5);
    asc_storeunalign_post(out, stream, 11);
    EXPECT_LANES(out + 1, 11, at < 10 ? 0x70100 + (at % 5) : 0);
  });
}

#undef EXPECT_LANES

TEST(CApiRegisters, NeedABarrierBetweenAStoreAndALoad) {
  const auto storeAndLoad = [](MEM_TYPE order) {
    return tryKernel(
        [&] {
          float* data = declare<float>(64, zero);
          __VEC_SCOPE__ {
            vector_float stored;
            vector_float loaded;
            asc_arange(stored, 0);
            asc_storealign(data, stored, asc_create_mask_b32(PAT_ALL));
            asc_mem_bar(order);
            asc_loadalign(loaded, data);
            lanesOf(loaded);
          }
        },
        kOn950);
  };
  EXPECT_EQ(storeAndLoad(VST_VLD).text, "");
  EXPECT_TRUE(found(storeAndLoad(VLD_VST), "pipe-hazard"));
}

TEST(CApiRegisters, MayOverrunOnlyTheLastArray) {
  const auto overrun = [](bool isLast) {
    return tryKernel(
        [&] {
          isa::foothill_check_raw_accesses();
          const float* earlier = declare<float>(64, indexItself);
          float* small = declare<float>(8, zero);
          if (!isLast) declare<float>(8, zero);
          __VEC_SCOPE__ {
            vector_float sevens;
            asc_duplicate_scalar(sevens, 7);
            asc_storealign(small, sevens, asc_create_mask_b32(PAT_ALL));
          }
          EXPECT_EQ(small[7], 7);
          EXPECT_TRUE(!isLast || holds(earlier, 64, indexItself));
        },
        kOn950);
  };
  EXPECT_TRUE(warned(overrun(true), "local-out-of-bounds", {"224 bytes", "unused UB"}));
  EXPECT_TRUE(wentOn(overrun(false), "local-out-of-bounds", {"224 bytes"}));
}

}  // namespace
}  // namespace foothill::test
