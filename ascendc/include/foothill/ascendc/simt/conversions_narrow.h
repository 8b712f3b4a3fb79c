// The conversions of SIMT code to and from half, bfloat16_t and the floats of 8 bits.
#pragma once

#include "foothill/ascendc/simt/conversions.h"
#include "foothill/ascendc/simt/vectors.h"

namespace foothill::isa::simt_math {

/// One of the two holds elements of 8 bits.
template <class To, class From>
FOOTHILL_INLINE To convertedPair(From x, RoundMode mode, Saturation saturation) {
  To result;
  convertPair(kElementType<decltype(result.x)>, &result, kElementType<decltype(x.x)>, &x, mode,
              saturation);
  return result;
}

}  // namespace foothill::isa::simt_math

#define FOOTHILL_PAIR_CAST(name, mode, saturation, To, From)         \
  template <class Result = To>                                       \
  FOOTHILL_INLINE Result name(From x) {                              \
    namespace simt_math = foothill::isa::simt_math;                  \
    constexpr auto kMode = foothill::isa::RoundMode::CAST_##mode;    \
    using Element = decltype(Result::x);                             \
    constexpr auto kSaturation = simt_math::Saturation::saturation;  \
    return {simt_math::converted<Element>(x.x, kMode, kSaturation),  \
            simt_math::converted<Element>(x.y, kMode, kSaturation)}; \
  }
#define FOOTHILL_FP8_CAST(name, mode, saturation, To, From) \
  template <class Result = To>                              \
  FOOTHILL_INLINE Result name(From x) {                     \
    return foothill::isa::simt_math::convertedPair<Result>( \
        x, foothill::isa::RoundMode::CAST_##mode,           \
        foothill::isa::simt_math::Saturation::saturation);  \
  }

#define FOOTHILL_WITH_SAT(CAST, name, mode, To, From) \
  CAST(name, mode, Unasked, To, From) CAST(name##_sat, mode, Asked, To, From)
#define FOOTHILL_MODES_WITH_SAT(CAST, name, To, From)  \
  FOOTHILL_SIMT_MODES(CAST, name, , Unasked, To, From) \
  FOOTHILL_SIMT_MODES(CAST, name, _sat, Asked, To, From)

#define FOOTHILL_FUNCTION(Result, name, parameters, ...) \
  template <class = void>                                \
  FOOTHILL_INLINE Result name parameters {               \
    return __VA_ARGS__;                                  \
  }

#define FOOTHILL_FLOAT16_CASTS(real, Real, Pair)                                \
  FOOTHILL_SIMT_WHOLE_CASTS(real, Real)                                         \
  FOOTHILL_MODES_WITH_SAT(FOOTHILL_SIMT_CAST, __float2##real, Real, float)      \
  FOOTHILL_MODES_WITH_SAT(FOOTHILL_PAIR_CAST, __float22##real##2, Pair, float2) \
  FOOTHILL_SIMT_CAST(__float2##real, RINT, Unasked, Real, float)                \
  FOOTHILL_SIMT_BITS(__ushort_as_##real, Real, unsigned short)                  \
  FOOTHILL_FUNCTION(Pair, __floats2##real##2_rn, (float x, float y),            \
                    {__float2##real<>(x), __float2##real<>(y)})                 \
  FOOTHILL_FUNCTION(float, __##real##2float, (Real x), x)                       \
  FOOTHILL_FUNCTION(float2, __##real##22float2, (Pair x), {x.x, x.y})           \
  FOOTHILL_FUNCTION(Pair, __halves2##real##2, (Real x, Real y), {x, y})         \
  FOOTHILL_FUNCTION(Real, __low2##real, (Pair x), x.x)                          \
  FOOTHILL_FUNCTION(Real, __high2##real, (Pair x), x.y)                         \
  FOOTHILL_FUNCTION(float, __low2float, (Pair x), x.x)                          \
  FOOTHILL_FUNCTION(float, __high2float, (Pair x), x.y)                         \
  FOOTHILL_FUNCTION(Pair, __low2##real##2, (Pair x), {x.x, x.x})                \
  FOOTHILL_FUNCTION(Pair, __high2##real##2, (Pair x), {x.y, x.y})               \
  FOOTHILL_FUNCTION(Pair, __lows2##real##2, (Pair x, Pair y), {x.x, y.x})       \
  FOOTHILL_FUNCTION(Pair, __highs2##real##2, (Pair x, Pair y), {x.y, y.y})      \
  FOOTHILL_FUNCTION(Pair, __lowhigh2highlow, (Pair x), {x.y, x.x})

FOOTHILL_FLOAT16_CASTS(half, half, half2)
FOOTHILL_WITH_SAT(FOOTHILL_SIMT_CAST, __float2half_ro, ODD, half, float)
FOOTHILL_WITH_SAT(FOOTHILL_PAIR_CAST, __float22half2_ro, ODD, half2, float2)
FOOTHILL_SIMT_MODES(FOOTHILL_SIMT_CAST, __int2half, _sat, Asked, half, int)
FOOTHILL_SIMT_MODES(FOOTHILL_SIMT_CAST, __uint2half, _sat, Asked, half, unsigned int)
FOOTHILL_MODES_WITH_SAT(FOOTHILL_SIMT_CAST, __bfloat162half, half, bfloat16_t)

FOOTHILL_FLOAT16_CASTS(bfloat16, bfloat16_t, bfloat16x2_t)
FOOTHILL_SIMT_CASTS(__half2bfloat16, bfloat16_t, half)
FOOTHILL_FUNCTION(bfloat16x2_t, __bfloat162bfloat162, (bfloat16_t x), {x, x})
FOOTHILL_FUNCTION(bfloat16x2_t, __float2bfloat162_rn, (float x), __floats2bfloat162_rn<>(x, x))

FOOTHILL_WITH_SAT(FOOTHILL_FP8_CAST, __float22hif82_rna, ROUND, hifloat8x2_t, float2)
FOOTHILL_WITH_SAT(FOOTHILL_FP8_CAST, __float22hif82_rh, HYBRID, hifloat8x2_t, float2)
FOOTHILL_WITH_SAT(FOOTHILL_FP8_CAST, __half22hif82_rna, ROUND, hifloat8x2_t, half2)
FOOTHILL_WITH_SAT(FOOTHILL_FP8_CAST, __half22hif82_rh, HYBRID, hifloat8x2_t, half2)
FOOTHILL_FP8_CAST(__hif822half2, NONE, ByBit48, half2, hifloat8x2_t)
FOOTHILL_FP8_CAST(__hif822float2, NONE, Unasked, float2, hifloat8x2_t)
FOOTHILL_FP8_CAST(__e4m3x22float2, NONE, Unasked, float2, float8_e4m3x2_t)
FOOTHILL_FP8_CAST(__e5m2x22float2, NONE, Unasked, float2, float8_e5m2x2_t)

#undef FOOTHILL_FLOAT16_CASTS
#undef FOOTHILL_FUNCTION
#undef FOOTHILL_MODES_WITH_SAT
#undef FOOTHILL_WITH_SAT
#undef FOOTHILL_FP8_CAST
#undef FOOTHILL_PAIR_CAST

using __asc_fp8x2_storage_t = unsigned short;
enum __asc_saturation_t { __ASC_NOSAT, __ASC_SATFINITE };
enum __asc_fp8_interpretation_t { __ASC_E4M3, __ASC_E5M2 };

FOOTHILL_INLINE __asc_fp8x2_storage_t __asc_cvt_float2_to_fp8x2(float2 x,
                                                                __asc_saturation_t saturation,
                                                                __asc_fp8_interpretation_t format) {
  using foothill::isa::ElementType;
  using foothill::isa::simt_math::Saturation;
  __asc_fp8x2_storage_t codes = 0;
  foothill::isa::simt_math::convertPair(
      format == __ASC_E4M3 ? ElementType::Fp8E4M3 : ElementType::Fp8E5M2, &codes,
      ElementType::Float, &x, foothill::isa::RoundMode::CAST_RINT,
      saturation == __ASC_SATFINITE ? Saturation::Asked : Saturation::Unasked);
  return codes;
}
