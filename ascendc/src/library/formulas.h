// The functions of the maths library that the C library lacks, for one element.
#pragma once

#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <numbers>

namespace foothill::library::formula {

inline double atMost(double x, double limit) { return x > limit ? limit : x; }
inline double atLeast(double x, double limit) { return x < limit ? limit : x; }
inline double gatedRelu(double x, double gate) { return x * atLeast(gate, 0); }

/// std::lgamma writes a global, which cores on several threads must not.
inline double logGamma(double x) {
  int signOfGamma = 0;
  return lgamma_r(x, &signOfGamma);
}

inline double digamma(double x) {
  if (x == 0) return -1 / x;
  double sum = 0;
  if (x < 0) {
    const double offset = x - std::rint(x);
    if (offset == 0) return NAN;
    sum = -std::numbers::pi / std::tan(std::numbers::pi * offset);
    x = 1 - x;
  }
  // The asymptotic series has converged from here on.
  while (x < 16) sum -= 1 / x++;
  const double y = 1 / (x * x);
  double tail = 0;
  for (const double c : {-691.0 / 32760, 1.0 / 132, -1.0 / 240, 1.0 / 252, -1.0 / 120, 1.0 / 12}) {
    tail = (tail + c) * y;
  }
  return sum + (std::log(x) - (0.5 / x) - tail);
}

inline double fastGeluV2(double x) {
  const double gap = atMost(std::abs(0.7071 * x), 1.769) - 1.769;
  const double tail = 0.1444 * gap * gap;
  return x * (x < 0 ? tail : 1 - tail);
}

/// e to the whole part of x, times the series of e to the rest, up to the power `level`.
inline double taylorExp(double x, double level) {
  if (std::isinf(x)) return std::exp(x);
  const double whole = std::floor(x);
  double sum = 1;
  for (auto power = static_cast<int>(level); power > 0; --power) {
    sum = 1 + (sum * (x - whole) / power);
  }
  return std::exp(whole) * sum;
}

/// Wraps. A fraction becomes zero, and so does a division by zero.
inline int32_t power(int64_t base, int64_t exponent) {
  if (exponent < 0 && base != 1 && base != -1) return 0;
  uint32_t product = 1;
  auto square = static_cast<uint32_t>(base);
  for (auto bits = static_cast<uint32_t>(exponent); bits != 0; bits >>= 1, square *= square) {
    if ((bits & 1) != 0) product *= square;
  }
  return static_cast<int32_t>(product);
}

}  // namespace foothill::library::formula
