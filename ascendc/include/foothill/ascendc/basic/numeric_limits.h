// The extreme and special values of an element type, as scalars or in every element of a tensor.
#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>

#include "foothill/ascendc/basic/elementwise.h"

namespace AscendC {

template <class T>
struct NumericLimits {
  static constexpr T Max() {
    if constexpr (std::is_integral_v<T>)
      return std::numeric_limits<T>::max();
    else
      return real(kInfinity - 1);
  }
  static constexpr T Lowest() {
    if constexpr (std::is_integral_v<T>)
      return std::numeric_limits<T>::min();
    else
      return real(kSign | (kInfinity - 1));
  }
  /// Of a real type, the least positive normal number.
  static constexpr T Min() {
    if constexpr (std::is_integral_v<T>)
      return Lowest();
    else
      return real(kExponentUnit);
  }
  static constexpr T Infinity() { return real(kInfinity); }
  static constexpr T NegativeInfinity() { return real(kSign | kInfinity); }
  static constexpr T QuietNaN() { return real(kInfinity | (kExponentUnit / 2)); }
  static constexpr T SignalingNaN() { return real(kInfinity | (kExponentUnit / 4)); }
  static constexpr T DeNormMin() { return real(1); }

#define FOOTHILL_FILL(name)                                                  \
  static void name(const LocalTensor<T>& dst, uint32_t count, FOOTHILL_AT) { \
    Duplicate(dst, name(), static_cast<int32_t>(count), at);                 \
  }
  FOOTHILL_FILL(Max)
  FOOTHILL_FILL(Lowest)
  FOOTHILL_FILL(Min)
  FOOTHILL_FILL(Infinity)
  FOOTHILL_FILL(NegativeInfinity)
  FOOTHILL_FILL(QuietNaN)
  FOOTHILL_FILL(SignalingNaN)
  FOOTHILL_FILL(DeNormMin)
#undef FOOTHILL_FILL

 private:
  static constexpr auto kType = foothill::catalog::infoOf(detail::kElementType<T>);
  static constexpr uint64_t kSign = uint64_t{1} << ((8 * sizeof(T)) - 1);
  static constexpr uint64_t kExponentUnit = uint64_t{1} << kType.fractionBits;
  static constexpr uint64_t kInfinity = kSign - kExponentUnit;

  static constexpr T real(uint64_t bits) {
    static_assert(kType.category == foothill::catalog::Category::Real && sizeof(T) <= 4,
                  "only half, bfloat16_t and float have this value");
    using Bits = std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>;
    return detail::bitCast<T>(static_cast<Bits>(bits));
  }
};

}  // namespace AscendC
