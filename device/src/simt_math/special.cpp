#include "simt_math/special.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>

#include "simt_math/elementary.h"

namespace foothill::device::special {
namespace {

using elementary::kInfinity;
using elementary::kNaN;
using elementary::polynomial;
using std::numbers::egamma;
using std::numbers::inv_sqrtpi;
using std::numbers::pi;

/// Below this, erf comes from its power series. Above it, erfc comes from a continued fraction.
constexpr double kErfSeriesLimit = 2.5;

template <size_t count>
constexpr std::array<double, count> kErfSeries = [] {
  std::array<double, count> terms{};
  double term = 2 * inv_sqrtpi;
  for (size_t n = 0; n < count; ++n) {
    terms[n] = term / (2.0 * n + 1);
    term /= -(n + 1.0);
  }
  return terms;
}();

double erfBySeries(double x) {
  const double square = x * x;
  return x * (square < 1 ? polynomial(square, kErfSeries<16>) : polynomial(square, kErfSeries<38>));
}

double scaledErfcByFraction(double x) {
  if (x == kInfinity) return 0;
  double tail = 0;
  for (int n = 14; n > 0; --n) tail = n * (n - 0.5) / ((x * x) + (2 * n) + 0.5 - tail);
  return inv_sqrtpi * x / ((x * x) + 0.5 - tail);
}

/// Newton's method. `step` gives what to add to a guess.
template <class Step>
double solve(double guess, Step step) {
  for (int round = 0; round < 20; ++round) {
    const double change = step(guess);
    guess += change;
    if (std::abs(change) <= 1e-7 * std::abs(guess)) break;
  }
  return guess;
}

/// Of 1 + t, where t is so small that Stirling's formula would cancel.
double logGammaNearOne(double t) {
  // From the second on, these are the values of Riemann's zeta at n, over n.
  constexpr std::array kTerms = {egamma,
                                 pi * pi / 12,
                                 1.2020569031595943 / 3,
                                 pi * pi * pi * pi / 360,
                                 1.0369277551433699 / 5,
                                 1.0173430619844491 / 6};
  return -t * polynomial(-t, kTerms);
}

double logGammaOfPositive(double x) {
  constexpr double kNear = 0x1p-7;
  if (std::abs(x - 1) < kNear) return logGammaNearOne(x - 1) + 0.0;
  if (std::abs(x - 2) < kNear) return logGammaNearOne(x - 2) + elementary::log1p(x - 2);
  double product = 1;
  while (x < 10) product *= x++;
  constexpr std::array kStirling = {1.0 / 12,    -1.0 / 360, 1.0 / 1260,
                                    -1.0 / 1680, 1.0 / 1188, -691.0 / 360360};
  return ((x - 0.5) * elementary::log(x)) - x + (polynomial(1 / (x * x), kStirling) / x) +
         elementary::log(std::sqrt(2 * pi) / product);
}

/// Above this, Hankel's expansion is accurate.
constexpr float kBesselLimit = 25;

/// Bessel's functions of orders 0 and 1.
struct LowOrders {
  double j[2];
  double y[2];
};

LowOrders byHankel(float x) {
  const auto [sine, cosine] = elementary::sinCos(x);
  // Of x - pi/4, and with the factor that all four share.
  const double scale = inv_sqrtpi / std::sqrt(static_cast<double>(x));
  double c = (cosine + sine) * scale;
  double s = (sine - cosine) * scale;
  LowOrders result{};
  for (int order = 0; order < 2; ++order) {
    double sums[2] = {1, 0};
    double term = 1;
    for (int k = 1; k < 30 && std::abs(term) > 1e-17; ++k) {
      term *= ((4 * order) - ((2 * k - 1) * (2 * k - 1))) / (8.0 * k * x);
      sums[k % 2] += k % 4 < 2 ? term : -term;
    }
    result.j[order] = (sums[0] * c) - (sums[1] * s);
    result.y[order] = (sums[0] * s) + (sums[1] * c);
    c = std::exchange(s, -c);
  }
  return result;
}

/// J of one order, and the sums over all orders that give Y.
struct Descent {
  double wanted = 0;
  double j0 = 1;
  double j1 = 0;
  double forY[2] = {};
};

/// Miller's method: the recurrence is stable downwards, and J0 + 2 J2 + 2 J4 + ... is 1.
Descent descend(int order, double x) {
  Descent at;
  double total = 0;
  const auto divide = [&](double divisor) {
    for (double* value : {&at.wanted, &at.j0, &at.j1, &at.forY[0], &at.forY[1], &total})
      *value /= divisor;
  };
  const double highest = std::max<double>(order, x);
  for (auto k = static_cast<int64_t>(highest + 20 + (5 * std::sqrt(highest))); k > 0; --k) {
    if (k == order) at.wanted = at.j0;
    if (k % 2 == 0) total += 2 * at.j0;
    const int64_t pair = k / 2;
    if (const auto n = static_cast<double>(pair); n > 0) {
      const double weight = k % 2 == 0 ? 2 / n : (2 * n + 1) / (n * (n + 1));
      at.forY[k % 2] += (pair % 2 == 0 ? weight : -weight) * at.j0;
    }
    at.j1 = std::exchange(at.j0, (2 * static_cast<double>(k) / x * at.j0) - at.j1);
    if (std::abs(at.j0) > 1e200) divide(1e200);
  }
  if (order == 0) at.wanted = at.j0;
  divide(total + at.j0);
  return at;
}

/// From orders 0 and 1. This is stable for Y, and for J while the order is below x.
double ascend(int order, double x, double below, double value) {
  if (order == 0) return below;
  for (int k = 1; k < order && std::abs(value) < 1e100; ++k)
    below = std::exchange(value, (2.0 * k / x * value) - below);
  return value;
}

}  // namespace

double erf(double x) {
  return std::abs(x) < kErfSeriesLimit ? erfBySeries(x) : std::copysign(1 - erfc(std::abs(x)), x);
}

double erfc(double x) {
  if (std::abs(x) < kErfSeriesLimit) return 1 - erfBySeries(x);
  const double tail = elementary::exp(-x * x) * scaledErfcByFraction(std::abs(x));
  return x < 0 ? 2 - tail : tail;
}

double scaledErfc(double x) {
  return x >= kErfSeriesLimit ? scaledErfcByFraction(x) : elementary::exp(x * x) * erfc(x);
}

double inverseErf(double y) {
  if (!(std::abs(y) <= 0.5)) return std::copysign(inverseErfc(1 - std::abs(y)), y);
  if (y == 0) return y;
  return solve(y / (2 * inv_sqrtpi), [y](double x) {
    return (y - erfBySeries(x)) * elementary::exp(x * x) / (2 * inv_sqrtpi);
  });
}

double inverseErfc(double y) {
  if (!(y > 0)) return y == 0 ? kInfinity : kNaN;
  if (y > 1.5) return -inverseErfc(2 - y);
  if (y >= 0.5) return inverseErf(1 - y);
  // The logarithm of erfc is concave, so the guesses fall steadily to the answer.
  const double target = elementary::log(y);
  return solve(std::sqrt(-target), [target](double x) {
    const double scaled = scaledErfc(x);
    return (elementary::log(scaled) - (x * x) - target) * scaled / (2 * inv_sqrtpi);
  });
}

double logGamma(float x) {
  if (!std::isfinite(x)) return std::abs(x);
  if (x > 0) return logGammaOfPositive(x);
  return elementary::log(pi / std::abs(elementary::sinCosPi(x).sine)) - logGammaOfPositive(1.0 - x);
}

double gamma(float x) {
  if (x < 0 && std::trunc(x) == x) return kNaN;
  return std::copysign(elementary::exp(logGamma(x)), x > 0 ? 1 : elementary::sinCosPi(x).sine);
}

double besselI(int order, float x) {
  // From about 92 on, no float holds the result.
  const double halfOfX = std::clamp(x, -100.0F, 100.0F) / 2.0;
  double term = order == 0 ? 1 : halfOfX;
  double sum = term;
  for (int k = 1; std::abs(term) > 1e-16 * std::abs(sum); ++k) {
    term *= halfOfX * halfOfX / (k * (k + order));
    sum += term;
  }
  return std::isnan(x) ? kNaN : sum;
}

double besselJ(int order, float x) {
  if (order < 0 || std::isnan(x)) return kNaN;
  if (std::signbit(x)) return (order % 2 == 0 ? 1 : -1) * besselJ(order, -x);
  if (x == 0 || std::isinf(x)) return x == 0 && order == 0 ? 1 : 0;
  if (x <= kBesselLimit || x <= static_cast<double>(order)) return descend(order, x).wanted;
  const LowOrders low = byHankel(x);
  return ascend(order, x, low.j[0], low.j[1]);
}

double besselY(int order, float x) {
  if (order < 0 || !(x >= 0)) return kNaN;
  if (x == 0 || std::isinf(x)) return x == 0 ? -kInfinity : 0;
  if (x > kBesselLimit) {
    const LowOrders low = byHankel(x);
    return ascend(order, x, low.y[0], low.y[1]);
  }
  // Neumann's series.
  const Descent sums = descend(0, x);
  const double logarithm = elementary::log(x / 2.0) + egamma;
  return ascend(order, x, 2 / pi * ((logarithm * sums.j0) - sums.forY[0]),
                2 / pi * (((logarithm - 1) * sums.j1) - (sums.j0 / x) - sums.forY[1]));
}

}  // namespace foothill::device::special
