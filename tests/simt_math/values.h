// Inputs and comparisons that the tests of SIMT's maths share.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <random>
#include <vector>

#include "support/kernels.h"

namespace foothill::test {

using Exact = long double;

inline void onThe950(const std::function<void()>& kernel) {
  runKernel(kernel, {.chip = "Ascend950PR_9599"});
}

/// Tells -0 from +0, and takes all NaNs for one.
inline bool same(Exact a, Exact b) {
  return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

/// The special values, then `count` of any bits and as many of an everyday size.
inline std::vector<float> someFloats(int count, uint32_t seed = 1) {
  std::vector<float> values;
  for (const float size : {0.0F,     0x1p-149F,   0x1p-127F, 0x1p-126F,  0.25F,
                           0.5F,     0.99999994F, 1.0F,      1.0000001F, 1.5F,
                           2.0F,     2.5F,        3.0F,      25.0F,      88.7F,
                           65504.0F, 65505.0F,    65520.0F,  65536.0F,   0x1p23F,
                           0x1p31F,  0x1p32F,     0x1p63F,   0x1p64F,    0x1.FFFFFEp127F,
                           INFINITY, NAN}) {
    values.insert(values.end(), {size, -size});
  }
  std::mt19937 random(seed);
  for (int at = 0; at < count; ++at) {
    values.push_back(std::bit_cast<float>(static_cast<uint32_t>(random())));
    values.push_back(
        std::ldexp(static_cast<float>(static_cast<int32_t>(random())), -24 - (at % 9)));
  }
  return values;
}

/// A real format, as the oracles see it.
struct Format {
  int fractionBits;
  int leastExponent;
  Exact largest;
};

inline constexpr Format kFloatFormat{23, -126, 0x1.FFFFFEp127L};
inline constexpr Format kHalfFormat{10, -14, 65504};
inline constexpr Format kBFloat16Format{7, -126, 0x1.FEp127L};

inline Exact lastPlace(Exact value, const Format& format) {
  return std::ldexp(1.0L, std::max(std::ilogb(value), format.leastExponent) - format.fractionBits);
}

/// `toWhole` is the rounding mode.
inline Exact roundedTo(const Format& format, Exact value, Exact (*toWhole)(Exact) = ::rintl) {
  if (!std::isfinite(value)) return value;
  const Exact unit = lastPlace(value, format);
  const Exact rounded = toWhole(value / unit) * unit;
  return std::abs(rounded) > format.largest ? value * INFINITY : rounded;
}

/// Whether `got` is the nearest number to `exact`, or within `ulps` of it.
inline bool isClose(const Format& format, Exact got, Exact exact, Exact ulps) {
  return same(got, roundedTo(format, exact)) ||
         (got != 0 && std::isfinite(exact) &&
          std::abs(got - exact) <= ulps * lastPlace(exact, format));
}

/// What the device makes of a subnormal float, in some functions.
inline Exact flush(Exact value) {
  return std::abs(static_cast<float>(value)) < 0x1p-126F ? std::copysign(0.0L, value) : value;
}

}  // namespace foothill::test
