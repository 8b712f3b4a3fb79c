// The two 16-bit floating-point formats. They are structs because compilers disagree on the
// arithmetic of their built-in types, and every conversion here rounds to nearest, ties to even.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/isa/site.h"

namespace foothill::isa {

template <class To, class From>
FOOTHILL_INLINE constexpr To bitCast(const From& value) {
  return __builtin_bit_cast(To, value);
}

/// IEEE-style format with a sign bit, `fractionBits` of fraction, and the rest for the exponent.
template <int fractionBits>
struct Format16 {
  static constexpr int kBias = (1 << (14 - fractionBits)) - 1;
  static constexpr uint16_t kSign = 0x8000;
  static constexpr uint16_t kInfinity = (2 * kBias + 1) << fractionBits;
  static constexpr uint16_t kNaN = 0x7FFF;

  /// Rounds once, so floats and doubles both convert exactly. Every NaN becomes `kNaN`.
  static constexpr uint16_t narrow(double value) {
    const auto bits = bitCast<uint64_t>(value);
    const auto sign = static_cast<uint16_t>((bits >> 48) & kSign);
    const uint64_t fraction = bits & ((uint64_t{1} << 52) - 1);
    const int exponent = static_cast<int>((bits >> 52) & 0x7FF) - 1023;
    if (exponent == 1024 && fraction != 0) return kNaN;
    if (exponent > kBias) return sign | kInfinity;
    const int belowNormal = exponent < 1 - kBias ? 1 - kBias - exponent : 0;
    const int dropped = 52 - fractionBits + belowNormal;
    if (dropped > 53) return sign;
    const uint64_t significand = fraction | (uint64_t{1} << 52);
    const uint64_t tieBreak = (uint64_t{1} << (dropped - 1)) - 1 + ((significand >> dropped) & 1);
    // The leading bit adds one to the exponent field, and a carry out of the fraction another.
    const auto field = static_cast<uint64_t>(exponent + belowNormal + kBias - 1) << fractionBits;
    return sign | static_cast<uint16_t>(field + ((significand + tieBreak) >> dropped));
  }

  FOOTHILL_INLINE static constexpr float widen(uint16_t bits) {
    const uint32_t sign = static_cast<uint32_t>(bits & kSign) << 16;
    const uint32_t shifted = static_cast<uint32_t>(bits & ~kSign) << (23 - fractionBits);
    if ((bits & kInfinity) == kInfinity) return bitCast<float>(sign | 0x7F800000U | shifted);
    // Scaling by a power of two corrects the bias, for subnormal values too.
    return bitCast<float>(sign | shifted) * bitCast<float>(uint32_t{254 - kBias} << 23);
  }
};

/// A 16-bit float. Two of them give another; mixed with any other type, one acts as a float.
template <int fractionBits>
struct Float16 {
  using Format = Format16<fractionBits>;

  uint16_t val;

  Float16() = default;
  template <class T, std::enable_if_t<std::is_arithmetic_v<T> || std::is_enum_v<T>, int> = 0>
  FOOTHILL_INLINE constexpr Float16(T value) : val(Format::narrow(static_cast<double>(value))) {}
  template <int otherBits>
  constexpr explicit Float16(Float16<otherBits> other) : Float16(static_cast<float>(other)) {}

  FOOTHILL_INLINE constexpr operator float() const { return Format::widen(val); }
  FOOTHILL_INLINE constexpr float ToFloat() const { return Format::widen(val); }

  FOOTHILL_INLINE static constexpr Float16 fromBits(uint16_t bits) {
    return bitCast<Float16>(bits);
  }
  constexpr Float16 operator-() const { return fromBits(val ^ Format::kSign); }
  constexpr Float16& operator++() { return *this += 1; }
  constexpr Float16& operator--() { return *this -= 1; }

// Templates, so that a mixed expression never converts its other operand to 16 bits.
#define FOOTHILL_FLOAT16_OPERATOR(op)                                       \
  template <class T, std::enable_if_t<std::is_same_v<T, Float16>, int> = 0> \
  FOOTHILL_INLINE constexpr Float16 operator op(T other) const {            \
    return ToFloat() op other.ToFloat();                                    \
  }                                                                         \
  template <class T>                                                        \
  FOOTHILL_INLINE constexpr Float16& operator op##=(T other) {              \
    return *this = *this op other;                                          \
  }
  FOOTHILL_FLOAT16_OPERATOR(+)
  FOOTHILL_FLOAT16_OPERATOR(-)
  FOOTHILL_FLOAT16_OPERATOR(*)
  FOOTHILL_FLOAT16_OPERATOR(/)
#undef FOOTHILL_FLOAT16_OPERATOR
};

using Half = Float16<10>;
using BFloat16 = Float16<7>;

}  // namespace foothill::isa
