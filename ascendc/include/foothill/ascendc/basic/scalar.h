// The scalar unit's bit counts and conversions, under their current and older names.
#pragma once

#include <cmath>
#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/types.h"

namespace AscendC {

namespace detail {

/// A one wherever `value` has `bit`.
template <int bit>
constexpr uint64_t placesOf(uint64_t value) {
  static_assert(bit == 0 || bit == 1, "a bit is 0 or 1");
  return bit == 1 ? value : ~value;
}

inline half roundToOdd(float value) {
  const half nearest = value;
  if (std::isnan(value) || nearest.ToFloat() == value) return nearest;
  const bool roundedAway = std::fabs(nearest.ToFloat()) > std::fabs(value);
  return half::fromBits(static_cast<uint16_t>((nearest.val - (roundedAway ? 1 : 0)) | 1));
}

inline int32_t saturateToInt32(float whole) {
  constexpr float kLimit = 0x1p31F;
  if (std::isnan(whole)) return 0;
  if (whole >= kLimit) return INT32_MAX;
  return whole < -kLimit ? INT32_MIN : static_cast<int32_t>(whole);
}

}  // namespace detail

template <int bit>
constexpr int64_t GetBitCount(uint64_t value) {
  return __builtin_popcountll(detail::placesOf<bit>(value));
}

/// The lowest place that holds `bit`, or -1.
template <int bit>
constexpr int64_t GetSFFValue(uint64_t value) {
  return __builtin_ffsll(static_cast<int64_t>(detail::placesOf<bit>(value))) - 1;
}

constexpr int64_t CountLeadingZero(uint64_t value) {
  return value == 0 ? 64 : __builtin_clzll(value);
}

constexpr int64_t CountBitsCntSameAsSignBit(int64_t value) {
  return value == 0 || value == -1 ? -1 : __builtin_clrsbll(value);
}

template <class From, class To, auto mode>
To Cast(From value) {
  using Mode = decltype(mode);
  static_assert(std::is_same_v<From, float>, "the scalar Cast with a rounding mode takes a float");
  if constexpr (std::is_same_v<To, half>) {
    static_assert(mode == Mode::CAST_ODD, "a scalar becomes a half only by CAST_ODD");
    return detail::roundToOdd(value);
  } else {
    static_assert(std::is_same_v<To, int32_t>, "the scalar Cast gives a half or an int32_t");
    static_assert(mode == Mode::CAST_RINT || mode == Mode::CAST_ROUND || mode == Mode::CAST_FLOOR ||
                      mode == Mode::CAST_CEIL,
                  "a scalar becomes an int32_t by CAST_RINT, CAST_ROUND, CAST_FLOOR or CAST_CEIL");
    if (mode == Mode::CAST_RINT) return detail::saturateToInt32(std::nearbyint(value));
    if (mode == Mode::CAST_ROUND) return detail::saturateToInt32(std::round(value));
    return detail::saturateToInt32(mode == Mode::CAST_FLOOR ? std::floor(value) : std::ceil(value));
  }
}

constexpr bfloat16_t Cast(float value) { return value; }
constexpr float Cast(bfloat16_t value) { return value; }

template <int bit>
constexpr int64_t ScalarGetCountOfValue(uint64_t value) {
  return GetBitCount<bit>(value);
}

template <int bit>
constexpr int64_t ScalarGetSFFValue(uint64_t value) {
  return GetSFFValue<bit>(value);
}

constexpr int64_t ScalarCountLeadingZero(uint64_t value) { return CountLeadingZero(value); }

template <class From, class To, auto mode>
To ScalarCast(From value) {
  return Cast<From, To, mode>(value);
}

constexpr bfloat16_t ToBfloat16(float value) { return value; }

template <class T>
constexpr float ToFloat(const T& value) {
  static_assert(std::is_same_v<T, bfloat16_t> || std::is_same_v<T, half>,
                "ToFloat takes a 16-bit float");
  return value;
}

}  // namespace AscendC
