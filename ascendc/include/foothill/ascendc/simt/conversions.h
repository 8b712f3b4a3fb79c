// The conversions of SIMT code between float and the integers, and what all conversions share.
#pragma once

#include <type_traits>

#include "foothill/isa/simt_narrow.h"

namespace foothill::isa::simt_math {

/// Between two real types, or a real type and an integer of 32 or 64 bits. A real number that keeps
/// its type is rounded to a whole one.
template <class To, class From>
FOOTHILL_INLINE To converted(From x, RoundMode mode,
                             [[maybe_unused]] Saturation saturation = Saturation::Unasked) {
  if constexpr (std::is_integral_v<To>) {
    if constexpr (std::is_signed_v<To>) return static_cast<To>(toSigned(x, mode, 8 * sizeof(To)));
    return static_cast<To>(toUnsigned(x, mode, 8 * sizeof(To)));
  } else if constexpr (std::is_same_v<To, float> && std::is_same_v<From, float>) {
    return toWhole(x, mode);
  } else {
    double value = 0;
    if constexpr (std::is_same_v<To, From>) {
      value = toWhole(x, mode);
    } else if constexpr (std::is_integral_v<From> && sizeof(From) == 8) {
      value = std::is_signed_v<From> ? signedAsDouble(x) : unsignedAsDouble(x);
    } else {
      value = x;
    }
    // With a half for its source, or with one type, a conversion narrows no range.
    if (std::is_same_v<From, Half> || std::is_same_v<To, From>) saturation = Saturation::ByBit48;
    if constexpr (std::is_same_v<To, Half>) {
      return toHalf(value, mode, saturation);
    } else if constexpr (std::is_same_v<To, BFloat16>) {
      return toBFloat16(value, mode, saturation);
    } else {
      return toFloat(value, mode);
    }
  }
}

}  // namespace foothill::isa::simt_math

// These macros serve conversions_narrow.h too. All are templates, so that a project's own win.
#define FOOTHILL_SIMT_CAST(name, mode, saturation, To, From) \
  template <class Result = To>                               \
  FOOTHILL_INLINE Result name(From x) {                      \
    return foothill::isa::simt_math::converted<Result>(      \
        x, foothill::isa::RoundMode::CAST_##mode,            \
        foothill::isa::simt_math::Saturation::saturation);   \
  }

/// Applies `CAST` to `name` with each usual mode's suffix, and `ending` after that.
#define FOOTHILL_SIMT_MODES(CAST, name, ending, ...) \
  CAST(name##_rn##ending, RINT, __VA_ARGS__)         \
  CAST(name##_rd##ending, FLOOR, __VA_ARGS__)        \
  CAST(name##_ru##ending, CEIL, __VA_ARGS__)         \
  CAST(name##_rna##ending, ROUND, __VA_ARGS__)       \
  CAST(name##_rz##ending, TRUNC, __VA_ARGS__)

#define FOOTHILL_SIMT_CASTS(name, To, From) \
  FOOTHILL_SIMT_MODES(FOOTHILL_SIMT_CAST, name, , Unasked, To, From)

/// To and from each integer, and to a whole number of the same type.
#define FOOTHILL_SIMT_WHOLE_CASTS(real, Real)                   \
  FOOTHILL_SIMT_CASTS(__##real##2##real, Real, Real)            \
  FOOTHILL_SIMT_CASTS(__##real##2int, int, Real)                \
  FOOTHILL_SIMT_CASTS(__##real##2uint, unsigned int, Real)      \
  FOOTHILL_SIMT_CASTS(__##real##2ll, long long, Real)           \
  FOOTHILL_SIMT_CASTS(__##real##2ull, unsigned long long, Real) \
  FOOTHILL_SIMT_CASTS(__int2##real, Real, int)                  \
  FOOTHILL_SIMT_CASTS(__uint2##real, Real, unsigned int)        \
  FOOTHILL_SIMT_CASTS(__ll2##real, Real, long long)             \
  FOOTHILL_SIMT_CASTS(__ull2##real, Real, unsigned long long)

#define FOOTHILL_SIMT_BITS(name, To, From)    \
  template <class = void>                     \
  FOOTHILL_INLINE constexpr To name(From x) { \
    return __builtin_bit_cast(To, x);         \
  }

FOOTHILL_SIMT_WHOLE_CASTS(float, float)
FOOTHILL_SIMT_BITS(__float_as_int, int, float)
FOOTHILL_SIMT_BITS(__float_as_uint, unsigned int, float)
FOOTHILL_SIMT_BITS(__int_as_float, float, int)
FOOTHILL_SIMT_BITS(__uint_as_float, float, unsigned int)
