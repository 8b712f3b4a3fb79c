// The older spellings of SIMT's functions, which the reference omits. Public kernels show
// `UintDiv`, `Sin`, `Cos` and `Log`; the other names follow their pattern.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/simt/conversions.h"
#include "foothill/ascendc/simt/half_math.h"
#include "foothill/ascendc/simt/integer_math.h"
#include "foothill/ascendc/simt/math_functions.h"

namespace AscendC {

/// Prepares `Simt::UintDiv` to divide by `divisor`, in the width of `magic`.
template <class Word, class Shift, class Divisor>
constexpr void GetUintDivMagicAndShift(Word& magic, Shift& shift, Divisor divisor) {
  static_assert(sizeof(Word) >= 4, "GetUintDivMagicAndShift takes integers of 32 or 64 bits");
  constexpr int kBits = 8 * sizeof(Word);
  const auto by = static_cast<std::make_unsigned_t<Word>>(divisor);
  const int bits = by <= 1 ? 0 : kBits - ::__clz(by - 1);
  const __uint128_t excess = (__uint128_t{1} << bits) - by;
  magic = static_cast<Word>(by == 0 ? 0 : ((excess << kBits) / by) + 1);
  shift = static_cast<Shift>(bits);
}

namespace Simt {

template <class Word>
FOOTHILL_INLINE constexpr Word UintDiv(Word dividend, std::common_type_t<Word> magic,
                                       std::common_type_t<Word> shift) {
  static_assert(sizeof(Word) >= 4, "Simt::UintDiv takes integers of 32 or 64 bits");
  using Unsigned = std::make_unsigned_t<Word>;
  using Wide = std::conditional_t<sizeof(Word) == 4, uint64_t, __uint128_t>;
  const Wide high = (Wide{Unsigned(dividend)} * Unsigned(magic)) >> (8 * sizeof(Word));
  return static_cast<Word>((high + Unsigned(dividend)) >> (shift % (8 * sizeof(Wide))));
}

/// Between a real type and another, or an integer of 32 or 64 bits.
template <class To, class From, foothill::isa::RoundMode mode>
FOOTHILL_INLINE To Cast(From x) {
  static_assert(!std::is_integral_v<To> || !std::is_integral_v<From>,
                "Simt::Cast does not convert between integers; use static_cast");
  if constexpr (std::is_same_v<To, From> && mode == foothill::isa::RoundMode::CAST_NONE) return x;
  return foothill::isa::simt_math::converted<To>(x, mode);
}

template <class T>
FOOTHILL_INLINE T Abs(T x) {
  if constexpr (std::is_integral_v<T>) {
    return x > 0 ? x : static_cast<T>(0 - static_cast<uint64_t>(x));
  } else {
    return __builtin_fabsf(x);
  }
}

#define FOOTHILL_EXTREME(Name, name)                     \
  template <class T>                                     \
  FOOTHILL_INLINE T Name(T x, T y) {                     \
    if constexpr (std::is_integral_v<T>) {               \
      return ::name(x, y);                               \
    } else {                                             \
      return foothill::isa::simt_math::f##name##f(x, y); \
    }                                                    \
  }
FOOTHILL_EXTREME(Max, max)
FOOTHILL_EXTREME(Min, min)
#undef FOOTHILL_EXTREME

template <class T>
FOOTHILL_INLINE T Fma(T x, T y, T z) {
  if constexpr (std::is_class_v<T>) {
    return ::__hfma(x, y, z);
  } else {
    return __builtin_fmaf(x, y, z);
  }
}

template <class T>
FOOTHILL_INLINE constexpr T MulHi(T x, T y) {
  using Wide = std::conditional_t<std::is_signed_v<T>, __int128_t, __uint128_t>;
  return static_cast<T>((Wide{x} * y) >> (8 * sizeof(T)));
}

// A real result has the type of the first argument, if that is a half or a bfloat16_t.
#define FOOTHILL_OLDER(Name, function)                                                           \
  template <class T, class... Rest>                                                              \
  FOOTHILL_INLINE constexpr auto Name(T x, Rest... rest) {                                       \
    if constexpr (std::is_class_v<T> && std::is_same_v<decltype(function(x, rest...)), float>) { \
      return T(function(x, rest...));                                                            \
    } else {                                                                                     \
      return function(x, rest...);                                                               \
    }                                                                                            \
  }
#define FOOTHILL_REAL(Name, name) FOOTHILL_OLDER(Name, foothill::isa::simt_math::name)
#include "foothill/ascendc/simt/math_older.def"
#undef FOOTHILL_REAL
#undef FOOTHILL_OLDER

}  // namespace Simt
}  // namespace AscendC
