// The real formats of at most 8 bits: what each code means, and the code of a number.
#pragma once

#include <cstdint>

#include "foothill/catalog/types.h"

namespace foothill::catalog {

/// Codes of positive numbers. A format that lacks infinity or NaN has what stands in for it.
struct NarrowFormat {
  uint8_t largest;
  uint8_t infinity;
  uint8_t nan;
  uint8_t sign;
  int leastExponent;  ///< below it, numbers are evenly spaced
};

constexpr NarrowFormat narrowFormat(isa::ElementType type) {
  switch (type) {
    case isa::ElementType::Fp8E4M3: return {0x7E, 0x7F, 0x7F, 0x80, -6};
    case isa::ElementType::Fp8E5M2: return {0x7B, 0x7C, 0x7F, 0x80, -14};
    case isa::ElementType::Fp8E8M0: return {0xFE, 0xFE, 0xFF, 0, -127};
    case isa::ElementType::HiFloat8: return {0x6E, 0x6F, 0x80, 0x80, -22};
    default: return {7, 7, 0, 8, 0};
  }
}

namespace narrow {

constexpr double powerOfTwo(int exponent) {
  return __builtin_bit_cast(double, static_cast<uint64_t>(exponent + 1023) << 52);
}

/// hifloat8 gives more bits to the fraction the nearer its exponent is to zero. Each range of
/// exponents has a prefix; then come the exponent's sign, its distance from `first`, and the
/// fraction.
struct ExponentRange {
  int first;
  int prefix;
  int signBit;
  int fractionBits;
};

inline constexpr ExponentRange kRanges[] = {
    {8, 0x60, 0x10, 1}, {4, 0x40, 0x10, 2}, {2, 0x20, 0x10, 3}, {1, 0x10, 8, 3}, {0, 8, 0, 3}};
inline constexpr int kLeastWithFraction = -15;

constexpr const ExponentRange& rangeOf(int exponent) {
  const ExponentRange* range = kRanges;
  while (range->first > (exponent < 0 ? -exponent : exponent)) ++range;
  return *range;
}

constexpr double hiFloatSize(int code) {
  for (const ExponentRange& range : kRanges) {
    if (code < range.prefix) continue;
    const int fields = (code - range.prefix) & ~range.signBit;
    const int distance = range.first + (fields >> range.fractionBits);
    const int steps = 1 << range.fractionBits;
    const bool isSmall = ((code - range.prefix) & range.signBit) != 0;
    return (steps + (fields % steps)) *
           powerOfTwo((isSmall ? -distance : distance) - range.fractionBits);
  }
  return code == 0 ? 0 : powerOfTwo(code - 23);
}

constexpr int fractionBitsAt(isa::ElementType type, int exponent) {
  if (type != isa::ElementType::HiFloat8) return static_cast<int>(infoOf(type).fractionBits);
  return exponent < kLeastWithFraction ? 0 : rangeOf(exponent).fractionBits;
}

/// Of `steps` units in the last place at `exponent`. Above `largest` if the number is too large.
constexpr int codeOf(isa::ElementType type, int exponent, int steps) {
  const int fractionBits = fractionBitsAt(type, exponent);
  if (type != isa::ElementType::HiFloat8) {
    return ((exponent - narrowFormat(type).leastExponent) << fractionBits) + steps;
  }
  if (steps == 0) return 0;
  exponent += steps >> (fractionBits + 1);
  if (exponent < kLeastWithFraction) return exponent + 23;
  if (exponent > 15) return 0xFF;
  const ExponentRange& range = rangeOf(exponent);
  const int distance = (exponent < 0 ? -exponent : exponent) - range.first;
  const int code = range.prefix + (exponent < 0 ? range.signBit : 0) +
                   (distance << range.fractionBits) + (steps % (1 << fractionBits));
  return code == narrowFormat(type).infinity ? 0xFF : code;
}

}  // namespace narrow

constexpr float narrowValue(isa::ElementType type, uint8_t code) {
  using isa::ElementType;
  const NarrowFormat format = narrowFormat(type);
  const int size = code & (format.sign - 1);
  const bool hasInfinity = format.infinity != format.largest && format.infinity != format.nan;
  double value = 0;
  if (hasInfinity && size == format.infinity) {
    value = __builtin_inf();
  } else if (type == ElementType::HiFloat8 ? code == format.nan : size > format.largest) {
    return __builtin_nanf("");
  } else if (type == ElementType::HiFloat8) {
    value = narrow::hiFloatSize(size);
  } else if (type == ElementType::Fp8E8M0) {
    value = narrow::powerOfTwo(code + format.leastExponent);
  } else {
    const auto fractionBits = static_cast<int>(infoOf(type).fractionBits);
    const int field = size >> fractionBits;
    const int above = field == 0 ? 0 : field - 1;
    value = (size - (above << fractionBits)) *
            narrow::powerOfTwo(above + format.leastExponent - fractionBits);
  }
  return static_cast<float>((code & format.sign) != 0 ? -value : value);
}

/// A number that lies between two of a format's.
struct Between {
  bool isNegative;
  int exponent;
  uint64_t below;  ///< the one nearer to zero, in units of its last place
  uint64_t rest;   ///< how far beyond that, out of 2^64
};

/// `goesAway(Between)` says whether to round away from zero. A scale, fp8_e8m0_t, never does.
/// Saturation gives the largest number in place of infinity, and leaves NaN alone.
template <class GoesAway>
constexpr uint8_t narrowCode(isa::ElementType type, double value, bool saturates,
                             GoesAway goesAway) {
  const NarrowFormat format = narrowFormat(type);
  const auto bits = __builtin_bit_cast(uint64_t, value);
  const bool isNegative = (bits >> 63) != 0;
  const int exponent = static_cast<int>((bits >> 52) & 0x7FF) - 1023;
  if (exponent == 1024 && (bits << 12) != 0) return format.nan;

  const int place = exponent < format.leastExponent ? format.leastExponent : exponent;
  int code = place - format.leastExponent;
  if (type != isa::ElementType::Fp8E8M0) {
    const uint64_t significand = (bits << 1) == 0 ? 0 : (bits << 11) | (uint64_t{1} << 63);
    const int kept = 1 + narrow::fractionBitsAt(type, place) - (place - exponent);
    Between between{isNegative, exponent, 0, significand == 0 ? 0U : 1U};
    if (kept > 0) between.below = significand >> (64 - kept);
    if (kept > -11) between.rest = kept >= 0 ? significand << kept : significand >> -kept;
    code =
        narrow::codeOf(type, place, static_cast<int>(between.below) + (goesAway(between) ? 1 : 0));
  }
  if (code == 0 && format.nan == format.sign) return 0;  // NaN has the code of minus zero
  const bool overflows = type == isa::ElementType::HiFloat8 ? code == 0xFF : code > format.largest;
  if (overflows) code = saturates ? format.largest : format.infinity;
  return static_cast<uint8_t>(code | (isNegative ? format.sign : 0));
}

/// Ties go to even, but in hifloat8, which has no such mode, away from zero.
constexpr uint8_t nearestNarrowCode(isa::ElementType type, double value, bool saturates = false) {
  return narrowCode(type, value, saturates, [type](const Between& between) {
    constexpr uint64_t kHalfway = uint64_t{1} << 63;
    if (between.rest != kHalfway) return between.rest > kHalfway;
    return type == isa::ElementType::HiFloat8 || between.below % 2 != 0;
  });
}

}  // namespace foothill::catalog
