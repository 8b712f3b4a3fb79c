// The scalar unit's bit counts and conversions, under their current and older names.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/cast.h"
#include "foothill/isa/scalar.h"

namespace AscendC {

namespace detail {

/// A one wherever `value` has `bit`.
template <int bit>
constexpr uint64_t placesOf(uint64_t value) {
  static_assert(bit == 0 || bit == 1, "a bit is 0 or 1");
  return bit == 1 ? value : ~value;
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

template <class From, class To, RoundMode mode>
To Cast(From value, FOOTHILL_AT) {
  static_assert(std::is_same_v<From, float>, "the scalar Cast with a rounding mode takes a float");
  static_assert(std::is_same_v<To, half>
                    ? mode == RoundMode::CAST_ODD
                    : mode >= RoundMode::CAST_RINT && mode <= RoundMode::CAST_ROUND,
                "a scalar becomes a half by CAST_ODD, or an int32_t by RINT, FLOOR, CEIL or ROUND");
  To result;
  detail::castScalar(&result, detail::kElementType<To>, value, mode, at);
  return result;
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

template <class From, class To, RoundMode mode>
To ScalarCast(From value, FOOTHILL_AT) {
  return Cast<From, To, mode>(value, at);
}

constexpr bfloat16_t ToBfloat16(float value) { return value; }

template <class T>
constexpr float ToFloat(const T& value) {
  static_assert(std::is_same_v<T, bfloat16_t> || std::is_same_v<T, half>,
                "ToFloat takes a 16-bit float");
  return value;
}

}  // namespace AscendC
