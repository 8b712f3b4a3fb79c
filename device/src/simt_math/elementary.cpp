#include "simt_math/elementary.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace foothill::device::elementary {
namespace {

using std::numbers::pi;

/// `count` terms of Taylor's series: 1/first!, then every `step`th factorial, times `sign` each.
template <size_t count>
constexpr std::array<double, count> factorialSeries(int first, int step, double sign) {
  std::array<double, count> terms{};
  double term = 1;
  int factor = 1;
  for (size_t at = 0; at < count; ++at, term *= sign) {
    while (factor < first + (static_cast<int>(at) * step)) term /= ++factor;
    terms[at] = term;
  }
  return terms;
}

/// 1, sign/3, 1/5, sign/7...
template <size_t count>
constexpr std::array<double, count> oddSeries(double sign) {
  std::array<double, count> terms{};
  for (size_t at = 0; at < count; ++at) terms[at] = (at % 2 == 0 ? 1 : sign) / (2.0 * at + 1);
  return terms;
}

constexpr auto kGrowth = factorialSeries<12>(1, 1, 1);
constexpr auto kSine = factorialSeries<8>(1, 2, -1);
constexpr auto kCosine = factorialSeries<8>(0, 2, -1);
constexpr auto kAtanh = oddSeries<10>(1);
constexpr auto kAtan = oddSeries<18>(-1);

/// For a magnitude below 2^51.
double nearestWhole(double x) { return (x + 0x1.8p52) - 0x1.8p52; }

/// e^x is `scale` (1 + `growth`).
struct Exponential {
  double scale;
  double growth;
};

Exponential exponentialOf(double input) {
  if (std::isnan(input)) return {1, input};
  // ln 2 in two parts. The first is short, so its product with any exponent is exact.
  constexpr double kLn2High = 0x1.62e42feep-1;
  constexpr double kLn2Low = 0x1.a39ef35793c76p-33;
  const double x = std::clamp(input, -700.0, 700.0);
  const double n = nearestWhole(x * std::numbers::log2e);
  const double rest = (x - (n * kLn2High)) - (n * kLn2Low);
  return {std::bit_cast<double>((static_cast<int64_t>(n) + 1023) << 52),
          rest * polynomial(rest, kGrowth)};
}

/// `rest` is at most half a right angle either way.
SineAndCosine turned(uint64_t rightAngles, double rest) {
  const double sine = rest * polynomial(rest * rest, kSine);
  const double cosine = polynomial(rest * rest, kCosine);
  const double around[] = {sine, cosine, -sine, -cosine};
  return {around[rightAngles % 4], around[(rightAngles + 1) % 4]};
}

/// Of a number from 0 to 1.
double atanOfFraction(double x) {
  const bool isLarge = x > std::numbers::sqrt2 - 1;
  const double small = isLarge ? (x - 1) / (x + 1) : x;
  return (isLarge ? pi / 4 : 0) + (small * polynomial(small * small, kAtan));
}

}  // namespace

double exp(double x) {
  const auto [scale, growth] = exponentialOf(x);
  return scale * (1 + growth);
}

double expm1(double x) {
  const auto [scale, growth] = exponentialOf(x);
  return scale == 1 ? growth : (scale - 1) + (scale * growth);
}

double log(double x) {
  if (!(x > 0 && x < kInfinity)) return x == 0 ? -kInfinity : (x > 0 ? x : kNaN);
  // x = 2^k m, with m between the square roots of 1/2 and 2.
  const auto bits = std::bit_cast<int64_t>(x);
  const int64_t k = (bits - std::bit_cast<int64_t>(std::numbers::sqrt2 / 2)) >> 52;
  const auto m = std::bit_cast<double>(bits - (k << 52));
  const double s = (m - 1) / (m + 1);
  return (static_cast<double>(k) * std::numbers::ln2) + (2 * s * polynomial(s * s, kAtanh));
}

double log1p(double x) {
  const double sum = 1 + x;
  if (sum == 1 || x == kInfinity) return x;
  // The quotient makes up for the rounding of the sum.
  return log(sum) * (x / (sum - 1));
}

SineAndCosine sinCos(float radians) {
  if (std::abs(radians) <= pi / 4) return turned(0, radians);
  if (!std::isfinite(radians)) return {kNaN, kNaN};
  // The first 256 bits of 2/pi, lowest first. Of these, 128 decide the angle within a whole turn.
  static constexpr uint64_t kTwoOverPi[] = {0xFE5163ABDEBBC561, 0xDB6295993C439041,
                                            0xFC2757D1F534DDC0, 0xA2F9836E4E441529, 0};
  using Wide = __uint128_t;
  const auto bits = std::bit_cast<uint32_t>(radians);
  const uint32_t skipped = 280 - ((bits >> 23) & 0xFF);
  const auto wordAt = [&](uint32_t at) {
    return static_cast<uint64_t>(((Wide{kTwoOverPi[at + 1]} << 64) | kTwoOverPi[at]) >>
                                 (skipped % 64));
  };
  const Wide window = (Wide{wordAt((skipped / 64) + 1)} << 64) | wordAt(skipped / 64);
  const Wide size = window * ((bits & 0x7FFFFF) | 0x800000);
  // Right angles, with two bits before the point.
  const Wide angle = radians < 0 ? -size : size;
  const Wide fraction = angle << 2;
  const double rest = (static_cast<double>(static_cast<int64_t>(fraction >> 64)) * 0x1p-64) +
                      (static_cast<double>(static_cast<uint64_t>(fraction) >> 1) * 0x1p-127);
  return turned(static_cast<uint64_t>((angle + (Wide{1} << 125)) >> 126), rest * (pi / 2));
}

SineAndCosine sinCosPi(float halfTurns) {
  if (!std::isfinite(halfTurns)) return {kNaN, kNaN};
  // A larger float is even.
  const double x = std::abs(halfTurns) < 0x1p24F ? halfTurns : 0;
  const double rightAngles = nearestWhole(2 * x);
  const auto [sine, cosine] =
      turned(static_cast<int64_t>(rightAngles), (x - (rightAngles / 2)) * pi);
  return {sine == 0 ? std::copysign(0.0, halfTurns) : sine, cosine == 0 ? 0.0 : cosine};
}

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return kNaN;
  const double rise = std::abs(y);
  const double run = std::abs(x);
  double angle = rise == 0 ? 0 : pi / 4;
  if (rise < run) angle = atanOfFraction(rise / run);
  if (rise > run) angle = (pi / 2) - atanOfFraction(run / rise);
  return std::copysign(std::signbit(x) ? pi - angle : angle, y);
}

double pow(float x, float y) {
  if (y == 0 || x == 1 || (x == -1 && std::isinf(y))) return 1;
  // A square is often halfway between two floats, where the least error would show.
  if (y == 2) return static_cast<double>(x) * x;
  const double size = exp(y * log(std::abs(x)));
  if (!std::signbit(x)) return size;
  if (std::trunc(y) != y) return x == 0 || std::isinf(x) ? size : kNaN;
  const bool isOdd = std::abs(y) < 0x1p24F && static_cast<int32_t>(y) % 2 != 0;
  return isOdd ? -size : size;
}

}  // namespace foothill::device::elementary
