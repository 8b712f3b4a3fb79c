// The forms of Exp, Ln, Div, Reciprocal and the roots that choose an algorithm.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/elementwise.h"
#include "foothill/isa/formulas.h"

namespace AscendC {

enum class ExpAlgo : uint8_t { INTRINSIC, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE };
enum class LnAlgo : uint8_t { INTRINSIC, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE };
enum class ReciprocalAlgo : uint8_t {
  INTRINSIC,
  PRECISION_1ULP_FTZ_TRUE,
  PRECISION_1ULP_FTZ_FALSE
};
enum class SqrtAlgo : uint8_t {
  INTRINSIC,
  FAST_INVERSE,
  PRECISION_1ULP_FTZ_TRUE,
  PRECISION_0ULP_FTZ_FALSE,
  PRECISION_1ULP_FTZ_FALSE
};
enum class RsqrtAlgo : uint8_t {
  INTRINSIC,
  FAST_INVERSE,
  PRECISION_1ULP_FTZ_TRUE,
  PRECISION_0ULP_FTZ_FALSE,
  PRECISION_1ULP_FTZ_FALSE
};
enum class DivAlgo : uint8_t {
  INTRINSIC,
  DIFF_COMPENSATION,
  PRECISION_1ULP_FTZ_TRUE,
  PRECISION_0ULP_FTZ_TRUE,
  PRECISION_0ULP_FTZ_FALSE,
  PRECISION_1ULP_FTZ_FALSE
};

namespace detail {

template <class Algo>
constexpr Precision precisionOf(Algo algo) {
  if (algo == Algo::PRECISION_1ULP_FTZ_FALSE) return Precision::KeepsSubnormals;
  if constexpr (std::is_same_v<Algo, DivAlgo>) {
    if (algo == Algo::PRECISION_0ULP_FTZ_FALSE) return Precision::KeepsSubnormals;
  } else if constexpr (std::is_same_v<Algo, SqrtAlgo> || std::is_same_v<Algo, RsqrtAlgo>) {
    if (algo == Algo::FAST_INVERSE || algo == Algo::PRECISION_0ULP_FTZ_FALSE) {
      return Precision::FastInverse;
    }
  }
  return Precision::Usual;
}

}  // namespace detail

#define FOOTHILL_CONFIG(name, NAME)          \
  struct name##Config {                      \
    name##Algo algo = name##Algo::INTRINSIC; \
  };                                         \
  inline constexpr name##Config DEFAULT_##NAME##_CONFIG{};

#define FOOTHILL_RUN(name, lanes, ...)                                                           \
  constexpr detail::Precision kPrecision = detail::precisionOf(config.algo);                     \
  detail::runWithPrecision(                                                                      \
      {detail::Elementwise::name, detail::vectorType<T>(), lanes, 0, {__VA_ARGS__}}, kPrecision, \
      at)
#define FOOTHILL_MASKED (mask.template repeated<isSetMask, T>(repeats))

#define FOOTHILL_UNARY(name, NAME)                                                                \
  FOOTHILL_CONFIG(name, NAME)                                                                     \
  template <class T, const name##Config& config>                                                  \
  FOOTHILL_INLINE void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t count,  \
                            FOOTHILL_AT) {                                                        \
    FOOTHILL_RUN(name, detail::firstElements(count), detail::operandOf(dst),                      \
                 detail::operandOf(src), {});                                                     \
  }                                                                                               \
  template <class T, bool isSetMask, const name##Config& config>                                  \
  FOOTHILL_INLINE void name(const LocalTensor<T>& dst, const LocalTensor<T>& src,                 \
                            detail::Mask mask, int64_t repeats, const UnaryRepeatParams& strides, \
                            FOOTHILL_AT) {                                                        \
    FOOTHILL_RUN(name, FOOTHILL_MASKED, FOOTHILL_STRIDED(dst), FOOTHILL_STRIDED(src), {});        \
  }

FOOTHILL_UNARY(Exp, EXP)
FOOTHILL_UNARY(Ln, LN)
FOOTHILL_UNARY(Reciprocal, RECIPROCAL)
FOOTHILL_UNARY(Sqrt, SQRT)
FOOTHILL_UNARY(Rsqrt, RSQRT)
FOOTHILL_CONFIG(Div, DIV)

template <class T, const DivConfig& config>
FOOTHILL_INLINE void Div(const LocalTensor<T>& dst, const LocalTensor<T>& src0,
                         const LocalTensor<T>& src1, int32_t count, FOOTHILL_AT) {
  FOOTHILL_RUN(Div, detail::firstElements(count), detail::operandOf(dst), detail::operandOf(src0),
               detail::operandOf(src1));
}

template <class T, bool isSetMask, const DivConfig& config>
FOOTHILL_INLINE void Div(const LocalTensor<T>& dst, const LocalTensor<T>& src0,
                         const LocalTensor<T>& src1, detail::Mask mask, int64_t repeats,
                         const BinaryRepeatParams& strides, FOOTHILL_AT) {
  FOOTHILL_RUN(Div, FOOTHILL_MASKED, FOOTHILL_STRIDED(dst), FOOTHILL_STRIDED(src0),
               FOOTHILL_STRIDED(src1));
}

#undef FOOTHILL_UNARY
#undef FOOTHILL_MASKED
#undef FOOTHILL_RUN
#undef FOOTHILL_CONFIG

}  // namespace AscendC
