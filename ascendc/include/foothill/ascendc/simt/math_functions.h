// The functions on floats of SIMT code.
//
// Many have the name and the parameters of one of C's, which host code in the same file still
// needs. Clang lets us add an overload that wins over C's, and that is C's outside a kernel. With
// another compiler, kernels get C's.
#pragma once

#include <cmath>
#include <cstdlib>

#include "foothill/ascendc/basic/arithmetic.h"
#include "foothill/isa/simt_math.h"

namespace foothill::isa::simt_math {

// Those that take a pointer are constexpr, so that their accesses are checked as their caller's.

template <class = void>
FOOTHILL_INLINE constexpr float frexpf(float x, int* exponent) {
  int found = 0;
  const float fraction = __builtin_frexpf(x, &found);
  *exponent = found;
  return fraction;
}

template <class = void>
FOOTHILL_INLINE constexpr float modff(float x, float* whole) {
  float found = 0;
  const float fraction = __builtin_modff(x, &found);
  *whole = found;
  return fraction;
}

/// The quotient has its sign and its lowest three bits.
template <class = void>
FOOTHILL_INLINE constexpr float remquof(float x, float y, int* quotient) {
  int found = 0;
  const float remainder = __builtin_remquof(x, y, &found);
  *quotient = found % 8;
  return remainder;
}

template <class = void>
FOOTHILL_INLINE constexpr void sincosf(float x, float* sine, float* cosine) {
  *sine = sinf(x);
  *cosine = cosf(x);
}

template <class = void>
FOOTHILL_INLINE constexpr void sincospif(float x, float* sine, float* cosine) {
  *sine = sinpif(x);
  *cosine = cospif(x);
}

constexpr Squares squaresOf(int count, const float* components) {
  Squares squares;
  for (int at = 0; at < count; ++at) squares.add(components[at]);
  return squares;
}

template <class = void>
constexpr float normf(int count, const float* components) {
  return count < 1 ? __builtin_fabsf(*components) : length(squaresOf(count, components));
}

template <class = void>
constexpr float rnormf(int count, const float* components) {
  return count < 1 ? 1 / __builtin_fabsf(*components)
                   : reciprocalLength(squaresOf(count, components));
}

}  // namespace foothill::isa::simt_math

using foothill::isa::simt_math::normf;
using foothill::isa::simt_math::rnormf;
using foothill::isa::simt_math::sincospif;
using std::isfinite;
using std::isinf;
using std::isnan;
using std::signbit;

#ifdef __clang__

// The condition holds in a call, but not where the name stands alone, as an argument of
// std::transform for example. There it still means one function, which is C's.
#define FOOTHILL_PREFERRED \
  __attribute__((enable_if(__builtin_is_constant_evaluated(), ""))) FOOTHILL_INLINE
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wgcc-compat"
#pragma clang diagnostic ignored "-Winvalid-constexpr"

#define FOOTHILL_EXACT(Result, name, shape)                           \
  FOOTHILL_PREFERRED Result name FOOTHILL_PARAMETERS_##shape {        \
    return foothill::isa::simt_math::name FOOTHILL_ARGUMENTS_##shape; \
  }
#include "foothill/isa/simt_math.def"

FOOTHILL_PREFERRED constexpr float frexpf(float x, int* exponent) {
  return foothill::isa::simt_math::frexpf(x, exponent);
}
FOOTHILL_PREFERRED constexpr float modff(float x, float* whole) {
  return foothill::isa::simt_math::modff(x, whole);
}
FOOTHILL_PREFERRED constexpr float remquof(float x, float y, int* quotient) {
  return foothill::isa::simt_math::remquof(x, y, quotient);
}
FOOTHILL_PREFERRED constexpr void sincosf(float x, float* sine, float* cosine) {
  foothill::isa::simt_math::sincosf(x, sine, cosine);
}

FOOTHILL_PREFERRED constexpr bool isfinite(float x) { return __builtin_isfinite(x); }
FOOTHILL_PREFERRED constexpr bool isinf(float x) { return __builtin_isinf(x); }
FOOTHILL_PREFERRED constexpr bool isnan(float x) { return __builtin_isnan(x); }
FOOTHILL_PREFERRED constexpr int signbit(float x) { return __builtin_bit_cast(int, x) < 0 ? 1 : 0; }
FOOTHILL_PREFERRED long labs(long x) { return __builtin_labs(x); }
FOOTHILL_PREFERRED long long llabs(long long x) { return __builtin_llabs(x); }

#pragma clang diagnostic pop
#undef FOOTHILL_PREFERRED

#else

// Templates, which give way where the C library has the name after all.
#define FOOTHILL_EXACT(Result, name, shape)
#define FOOTHILL_ADDED(Result, name, shape)                           \
  template <class = void>                                             \
  FOOTHILL_INLINE Result name FOOTHILL_PARAMETERS_##shape {           \
    return foothill::isa::simt_math::name FOOTHILL_ARGUMENTS_##shape; \
  }
#include "foothill/isa/simt_math.def"

#endif

template <class = void>
FOOTHILL_INLINE float __fdividef(float x, float y) {
  return foothill::isa::simt_math::fdividef(x, y);
}

/// Clamps to the range from 0 to 1. NaN gives 0.
template <class = void>
FOOTHILL_INLINE constexpr float __saturatef(float x) {
  return x >= 1 ? 1 : (x > 0 ? x : 0);
}
