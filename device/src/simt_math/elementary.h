// Elementary functions in double, good to about 45 bits, for results that are then rounded to
// float. They use only operations that IEEE 754 defines exactly, so unlike C's they give the same
// bits on every host.
#pragma once

#include <array>
#include <cstddef>
#include <limits>

namespace foothill::device::elementary {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

/// c[0] + c[1] x + ..., as two sums of every other term, which the processor works on side by side.
template <size_t count>
double polynomial(double x, const std::array<double, count>& c) {
  static_assert(count % 2 == 0);
  const double square = x * x;
  double even = c[count - 2];
  double odd = c[count - 1];
#pragma GCC unroll 16
  for (size_t at = count - 2; at > 0; at -= 2) {
    even = (even * square) + c[at - 2];
    odd = (odd * square) + c[at - 1];
  }
  return even + (odd * x);
}

/// These take an exponent beyond 700 either way for that, which no float can tell.
double exp(double x);
double expm1(double x);

/// `x` is not a subnormal double.
double log(double x);
double log1p(double x);

struct SineAndCosine {
  double sine;
  double cosine;
};

SineAndCosine sinCos(float radians);
/// Of pi times `halfTurns`, exactly where that is a multiple of a right angle.
SineAndCosine sinCosPi(float halfTurns);

double atan2(double y, double x);
double pow(float x, float y);

}  // namespace foothill::device::elementary
