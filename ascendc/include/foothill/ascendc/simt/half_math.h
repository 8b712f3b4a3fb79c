// The arithmetic and comparisons of SIMT code on half and bfloat16_t, and on pairs of them.
#pragma once

#include "foothill/ascendc/simt/vectors.h"
#include "foothill/isa/simt_narrow.h"

// The form for bfloat16_t is a template, so that a float argument becomes a half, and is not
// ambiguous.
#define FOOTHILL_FOR_BOTH(FORM, ...) \
  FORM(half, __VA_ARGS__)            \
  template <class = void>            \
  FORM(bfloat16_t, __VA_ARGS__)
#define FOOTHILL_PAIR foothill::isa::Float16Pair<fractionBits>
#define FOOTHILL_COMPUTE(function, ...) \
  foothill::isa::simt_math::compute(foothill::isa::simt_math::Function16::function, __VA_ARGS__)

#define FOOTHILL_SCALAR_1(T, name, function) \
  FOOTHILL_INLINE T name(T x) { return FOOTHILL_COMPUTE(function, x); }
#define FOOTHILL_SCALAR_2(T, name, function) \
  FOOTHILL_INLINE T name(T x, T y) { return FOOTHILL_COMPUTE(function, x, y); }
#define FOOTHILL_SCALAR_3(T, name, function) \
  FOOTHILL_INLINE T name(T x, T y, T z) { return FOOTHILL_COMPUTE(function, x, y, z); }

#define FOOTHILL_PAIR_1(name, function)                                        \
  FOOTHILL_INLINE FOOTHILL_PAIR name(FOOTHILL_PAIR x) {                        \
    return {FOOTHILL_COMPUTE(function, x.x), FOOTHILL_COMPUTE(function, x.y)}; \
  }
#define FOOTHILL_PAIR_2(name, function)                                                  \
  FOOTHILL_INLINE FOOTHILL_PAIR name(FOOTHILL_PAIR x, FOOTHILL_PAIR y) {                 \
    return {FOOTHILL_COMPUTE(function, x.x, y.x), FOOTHILL_COMPUTE(function, x.y, y.y)}; \
  }
#define FOOTHILL_PAIR_3(name, function)                                                            \
  FOOTHILL_INLINE FOOTHILL_PAIR name(FOOTHILL_PAIR x, FOOTHILL_PAIR y, FOOTHILL_PAIR z) {          \
    return {FOOTHILL_COMPUTE(function, x.x, y.x, z.x), FOOTHILL_COMPUTE(function, x.y, y.y, z.y)}; \
  }

#define FOOTHILL_FUNCTION(operands, name, function, pairName, pairFunction) \
  FOOTHILL_FOR_BOTH(FOOTHILL_SCALAR_##operands, name, function)             \
  template <int fractionBits>                                               \
  FOOTHILL_PAIR_##operands(pairName, pairFunction)
#define FOOTHILL_MATH(name, function) FOOTHILL_FUNCTION(1, h##name, function, h2##name, function)

// clang-format off
FOOTHILL_FUNCTION(1, __habs,      Abs,             __habsx2,      AbsOfPair)
FOOTHILL_FUNCTION(1, __hneg,      Negate,          __hnegx2,      Negate)
FOOTHILL_FUNCTION(2, __hadd,      Add,             __haddx2,      Add)
FOOTHILL_FUNCTION(2, __hsub,      Subtract,        __hsubx2,      Subtract)
FOOTHILL_FUNCTION(2, __hmul,      Multiply,        __hmulx2,      Multiply)
FOOTHILL_FUNCTION(2, __hdiv,      Divide,          __hdivx2,      Divide)
FOOTHILL_FUNCTION(2, __hmax,      Max,             __hmaxx2,      MaxOfPair)
FOOTHILL_FUNCTION(2, __hmin,      Min,             __hminx2,      MinOfPair)
FOOTHILL_FUNCTION(2, __hmax_nan,  MaxOrNaN,        __hmaxx2_nan,  MaxOrNaN)
FOOTHILL_FUNCTION(2, __hmin_nan,  MinOrNaN,        __hminx2_nan,  MinOrNaN)
FOOTHILL_FUNCTION(3, __hfma,      MultiplyAdd,     __hfmax2,      MultiplyAdd)
FOOTHILL_FUNCTION(3, __hfma_relu, MultiplyAddRelu, __hfmax2_relu, MultiplyAddRelu)
// clang-format on
FOOTHILL_MATH(ceil, Ceil)
FOOTHILL_MATH(floor, Floor)
FOOTHILL_MATH(rint, Rint)
FOOTHILL_MATH(trunc, Trunc)
FOOTHILL_MATH(cos, Cos)
FOOTHILL_MATH(sin, Sin)
FOOTHILL_MATH(tanh, Tanh)
FOOTHILL_MATH(exp, Exp)
FOOTHILL_MATH(exp2, Exp2)
FOOTHILL_MATH(exp10, Exp10)
FOOTHILL_MATH(log, Log)
FOOTHILL_MATH(log2, Log2)
FOOTHILL_MATH(log10, Log10)
FOOTHILL_MATH(rcp, Reciprocal)
FOOTHILL_MATH(sqrt, Sqrt)
FOOTHILL_MATH(rsqrt, Rsqrt)

/// x y + z, where each pair is a complex number.
template <int fractionBits>
FOOTHILL_INLINE FOOTHILL_PAIR __hcmadd(FOOTHILL_PAIR x, FOOTHILL_PAIR y, FOOTHILL_PAIR z) {
  return {::__hfma(-x.y, y.y, ::__hfma(x.x, y.x, z.x)),
          ::__hfma(x.y, y.x, ::__hfma(x.x, y.y, z.y))};
}

#define FOOTHILL_TEST(T, name, test) \
  FOOTHILL_INLINE constexpr bool name(T x) { return test(x.ToFloat()); }
FOOTHILL_FOR_BOTH(FOOTHILL_TEST, __hisnan, __builtin_isnan)
FOOTHILL_FOR_BOTH(FOOTHILL_TEST, __hisinf, __builtin_isinf)

template <int fractionBits>
FOOTHILL_INLINE constexpr FOOTHILL_PAIR __isnanx2(FOOTHILL_PAIR x) {
  return {::__hisnan(x.x), ::__hisnan(x.y)};
}

namespace foothill::isa::simt_math {

/// How two numbers can compare. A comparison is the set of those for which it is true.
enum Order : unsigned { kLess = 1, kEqual = 2, kGreater = 4, kUnordered = 8 };

FOOTHILL_INLINE constexpr bool compares(unsigned orders, float x, float y) {
  return (orders & (x < y ? kLess : (x > y ? kGreater : (x == y ? kEqual : kUnordered)))) != 0;
}

}  // namespace foothill::isa::simt_math

#define FOOTHILL_COMPARES(orders, x, y) foothill::isa::simt_math::compares(orders, x, y)
#define FOOTHILL_ORDER(name) foothill::isa::simt_math::k##name
#define FOOTHILL_SCALAR_COMPARISON(T, name, orders) \
  FOOTHILL_INLINE constexpr bool name(T x, T y) { return FOOTHILL_COMPARES(orders, x, y); }

// A pair's results come as two numbers, as two masks of 16 bits, or as whether both are true.
#define FOOTHILL_PAIR_COMPARISONS(name, orders)                                                 \
  template <int fractionBits>                                                                   \
  FOOTHILL_INLINE constexpr FOOTHILL_PAIR __h##name##x2(FOOTHILL_PAIR x, FOOTHILL_PAIR y) {     \
    return {FOOTHILL_COMPARES(orders, x.x, y.x), FOOTHILL_COMPARES(orders, x.y, y.y)};          \
  }                                                                                             \
  template <int fractionBits>                                                                   \
  FOOTHILL_INLINE constexpr unsigned int __h##name##x2_mask(FOOTHILL_PAIR x, FOOTHILL_PAIR y) { \
    return (FOOTHILL_COMPARES(orders, x.x, y.x) ? 0xFFFFU : 0) |                                \
           (FOOTHILL_COMPARES(orders, x.y, y.y) ? 0xFFFF0000U : 0);                             \
  }                                                                                             \
  template <int fractionBits>                                                                   \
  FOOTHILL_INLINE constexpr bool __hb##name##x2(FOOTHILL_PAIR x, FOOTHILL_PAIR y) {             \
    return FOOTHILL_COMPARES(orders, x.x, y.x) && FOOTHILL_COMPARES(orders, x.y, y.y);          \
  }

// With a `u` after its name, a comparison is true of a NaN.
#define FOOTHILL_COMPARISON(name, orders, ofHalfAlone)                                            \
  FOOTHILL_SCALAR_COMPARISON(half, __h##name, (orders) | (ofHalfAlone))                           \
  template <class = void>                                                                         \
  FOOTHILL_SCALAR_COMPARISON(bfloat16_t, __h##name, orders)                                       \
  FOOTHILL_FOR_BOTH(FOOTHILL_SCALAR_COMPARISON, __h##name##u,                                     \
                    (orders) | FOOTHILL_ORDER(Unordered)) FOOTHILL_PAIR_COMPARISONS(name, orders) \
      FOOTHILL_PAIR_COMPARISONS(name##u, (orders) | FOOTHILL_ORDER(Unordered))

FOOTHILL_COMPARISON(eq, FOOTHILL_ORDER(Equal), 0)
FOOTHILL_COMPARISON(ne, FOOTHILL_ORDER(Less) | FOOTHILL_ORDER(Greater), FOOTHILL_ORDER(Unordered))
FOOTHILL_COMPARISON(lt, FOOTHILL_ORDER(Less), 0)
FOOTHILL_COMPARISON(le, FOOTHILL_ORDER(Less) | FOOTHILL_ORDER(Equal), 0)
FOOTHILL_COMPARISON(gt, FOOTHILL_ORDER(Greater), 0)
FOOTHILL_COMPARISON(ge, FOOTHILL_ORDER(Greater) | FOOTHILL_ORDER(Equal), 0)

#undef FOOTHILL_COMPARISON
#undef FOOTHILL_PAIR_COMPARISONS
#undef FOOTHILL_SCALAR_COMPARISON
#undef FOOTHILL_ORDER
#undef FOOTHILL_COMPARES
#undef FOOTHILL_TEST
#undef FOOTHILL_MATH
#undef FOOTHILL_FUNCTION
#undef FOOTHILL_PAIR_3
#undef FOOTHILL_PAIR_2
#undef FOOTHILL_PAIR_1
#undef FOOTHILL_SCALAR_3
#undef FOOTHILL_SCALAR_2
#undef FOOTHILL_SCALAR_1
#undef FOOTHILL_COMPUTE
#undef FOOTHILL_PAIR
#undef FOOTHILL_FOR_BOTH
