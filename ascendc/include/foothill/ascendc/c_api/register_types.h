// The C API's registers, and the calls that fill its mask and address registers.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/c_api/common.h"
#include "foothill/ascendc/registers.h"

// The same types as the C++ API's, so a vector function may use both APIs.
using vector_int4x2_t = AscendC::Reg::RegTensor<int4x2_t>;
using vector_int8_t = AscendC::Reg::RegTensor<int8_t>;
using vector_uint8_t = AscendC::Reg::RegTensor<uint8_t>;
using vector_int16_t = AscendC::Reg::RegTensor<int16_t>;
using vector_uint16_t = AscendC::Reg::RegTensor<uint16_t>;
using vector_int32_t = AscendC::Reg::RegTensor<int32_t>;
using vector_uint32_t = AscendC::Reg::RegTensor<uint32_t>;
using vector_int64_t = AscendC::Reg::RegTensor<int64_t>;
using vector_uint64_t = AscendC::Reg::RegTensor<uint64_t>;
using vector_fp4x2_e1m2_t = AscendC::Reg::RegTensor<fp4x2_e1m2_t>;
using vector_fp4x2_e2m1_t = AscendC::Reg::RegTensor<fp4x2_e2m1_t>;
using vector_fp8_e4m3fn_t = AscendC::Reg::RegTensor<fp8_e4m3fn_t>;
using vector_fp8_e5m2_t = AscendC::Reg::RegTensor<fp8_e5m2_t>;
using vector_fp8_e8m0_t = AscendC::Reg::RegTensor<fp8_e8m0_t>;
using vector_hifloat8_t = AscendC::Reg::RegTensor<hifloat8_t>;
using vector_half = AscendC::Reg::RegTensor<half>;
using vector_bfloat16_t = AscendC::Reg::RegTensor<bfloat16_t>;
using vector_float = AscendC::Reg::RegTensor<float>;
using vector_bool = AscendC::Reg::MaskReg;
using vector_load_unalign = AscendC::Reg::UnalignRegForLoad;
using vector_store_unalign = AscendC::Reg::UnalignRegForStore;
using addr_reg = AscendC::Reg::AddrReg;
using iter_reg = addr_reg;

namespace AscendC::detail {

template <Reg::MaskPattern>
struct Pattern {};

/// The counters of the `for` loops around a call, the outermost first. A device takes them from its
/// hardware loops; here the rewriter passes them.
struct LoopCounters {
  uint32_t values[4];

  template <class... Counters>
  FOOTHILL_INLINE explicit LoopCounters(Counters... counters)
      : values{static_cast<uint32_t>(counters)...} {}
};

/// Each stride, in elements of `bytes`, goes with one counter.
template <class... Strides>
FOOTHILL_INLINE addr_reg addressRegisterOf(uint32_t bytes, const LoopCounters& counters,
                                           Strides... strides) {
  static_assert(sizeof...(strides) >= 1 && sizeof...(strides) <= 4,
                "an addr_reg takes one to four strides");
  addr_reg address;
  const uint32_t* counter = counters.values;
  for (const uint32_t stride : {static_cast<uint32_t>(strides)...}) {
    address.innermostStride = stride * bytes;
    address.offset += *counter++ * address.innermostStride;
  }
  return address;
}

}  // namespace AscendC::detail

#define FOOTHILL_PATTERN(name) \
  inline constexpr AscendC::detail::Pattern<AscendC::Reg::MaskPattern::name> PAT_##name{};
// clang-format off
FOOTHILL_PATTERN(ALL) FOOTHILL_PATTERN(ALLF) FOOTHILL_PATTERN(H) FOOTHILL_PATTERN(Q)
FOOTHILL_PATTERN(M3) FOOTHILL_PATTERN(M4)
FOOTHILL_PATTERN(VL1) FOOTHILL_PATTERN(VL2) FOOTHILL_PATTERN(VL3) FOOTHILL_PATTERN(VL4)
FOOTHILL_PATTERN(VL8) FOOTHILL_PATTERN(VL16) FOOTHILL_PATTERN(VL32) FOOTHILL_PATTERN(VL64)
FOOTHILL_PATTERN(VL128)

#define FOOTHILL_ADDRESS_REGISTER(name, bits)                                                   \
  template <class Counters, class... Strides>                                                   \
  FOOTHILL_INLINE addr_reg asc_##name##_b##bits(const Counters& counters, Strides... strides) { \
    static_assert(std::is_same_v<Counters, AscendC::detail::LoopCounters>,                      \
                  "only bisheng can tell an addr_reg which loops it follows");                  \
    return AscendC::detail::addressRegisterOf(bits / 8, counters, strides...);                  \
  }

#define FOOTHILL_FOR_WIDTH(bits)                                                                \
  template <AscendC::Reg::MaskPattern pattern>                                                  \
  FOOTHILL_INLINE vector_bool asc_create_mask_b##bits(AscendC::detail::Pattern<pattern>,        \
                                                      FOOTHILL_AT) {                            \
    return AscendC::Reg::CreateMask<uint##bits##_t, pattern>(at);                               \
  }                                                                                             \
  FOOTHILL_INLINE vector_bool asc_update_mask_b##bits(uint32_t& left, FOOTHILL_AT) {            \
    return AscendC::Reg::UpdateMask<uint##bits##_t>(left, at);                                  \
  }                                                                                             \
  FOOTHILL_ADDRESS_REGISTER(update_addr_reg, bits)                                              \
  FOOTHILL_ADDRESS_REGISTER(create_iter_reg, bits)
FOOTHILL_FOR_WIDTH(8)
FOOTHILL_FOR_WIDTH(16)
FOOTHILL_FOR_WIDTH(32)

FOOTHILL_INLINE vector_bool asc_get_mask_spr_b16(FOOTHILL_AT) { return AscendC::Reg::MoveMask<uint16_t>(at); }
FOOTHILL_INLINE vector_bool asc_get_mask_spr_b32(FOOTHILL_AT) { return AscendC::Reg::MoveMask<uint32_t>(at); }

constexpr int64_t asc_get_vf_len() { return AscendC::GetVecLen(); }

inline int64_t asc_get_squeeze_status() { return AscendC::GetSpr<AscendC::SpecialPurposeReg::AR>(); }
inline int64_t asc_get_ar_spr() { return asc_get_squeeze_status(); }
inline void asc_clear_ar_spr() { AscendC::ClearSpr<AscendC::SpecialPurposeReg::AR>(); }

/// The earlier accesses are in the high four bits, and the later ones in the low four.
enum MEM_TYPE : uint8_t {
#define FOOTHILL_ORDER(name, earlier, later) \
  name = (16 * int(AscendC::Reg::MemType::earlier)) + int(AscendC::Reg::MemType::later),
  FOOTHILL_ORDER(VV_ALL,  VEC_ALL,      VEC_ALL)
  FOOTHILL_ORDER(VST_VLD, VEC_STORE,    VEC_LOAD)
  FOOTHILL_ORDER(VLD_VST, VEC_LOAD,     VEC_STORE)
  FOOTHILL_ORDER(VST_VST, VEC_STORE,    VEC_STORE)
  FOOTHILL_ORDER(VS_ALL,  VEC_ALL,      SCALAR_ALL)
  FOOTHILL_ORDER(VST_LD,  VEC_STORE,    SCALAR_LOAD)
  FOOTHILL_ORDER(VLD_ST,  VEC_LOAD,     SCALAR_STORE)
  FOOTHILL_ORDER(VST_ST,  VEC_STORE,    SCALAR_STORE)
  FOOTHILL_ORDER(SV_ALL,  SCALAR_ALL,   VEC_ALL)
  FOOTHILL_ORDER(ST_VLD,  SCALAR_STORE, VEC_LOAD)
  FOOTHILL_ORDER(LD_VST,  SCALAR_LOAD,  VEC_STORE)
  FOOTHILL_ORDER(ST_VST,  SCALAR_STORE, VEC_STORE)
  FOOTHILL_ORDER(SS_ALL,  SCALAR_ALL,   SCALAR_ALL)
  FOOTHILL_ORDER(ST_LD,   SCALAR_STORE, SCALAR_LOAD)
  FOOTHILL_ORDER(LD_ST,   SCALAR_LOAD,  SCALAR_STORE)
  FOOTHILL_ORDER(ST_ST,   SCALAR_STORE, SCALAR_STORE)
};

FOOTHILL_ASC((), mem_bar, (MEM_TYPE order), reg::orderAccesses(order / 16, order % 16, at))
// clang-format on

#undef FOOTHILL_ORDER
#undef FOOTHILL_FOR_WIDTH
#undef FOOTHILL_ADDRESS_REGISTER
#undef FOOTHILL_PATTERN
