// Each function works in double, and rounds once.

#include <bit>
#include <climits>
#include <cmath>
#include <numbers>
#include <type_traits>

#include "foothill/device/core.h"
#include "foothill/isa/simt_math.h"
#include "foothill/isa/simt_narrow.h"
#include "simt_math/elementary.h"
#include "simt_math/float_rules.h"
#include "simt_math/special.h"

namespace foothill::device::on_device {
namespace {

using elementary::atan2;
using elementary::exp;
using elementary::expm1;
using elementary::kInfinity;
using elementary::kNaN;
using elementary::log;
using elementary::log1p;
using elementary::sinCos;
using elementary::sinCosPi;
using isa::simt_math::Squares;
using std::numbers::sqrt2;

/// Hosts differ in the NaN that they make, so each becomes the one that our instructions give.
template <class Result, class Value>
Result resultOf(Value value) {
  if constexpr (std::is_floating_point_v<Result>) {
    if (std::isnan(value)) return std::bit_cast<float>(0x7FFFFFFF);
  }
  return static_cast<Result>(value);
}

double flushedResult(double value) { return flushed(static_cast<float>(value)); }

double expf(float x) { return flushedResult(exp(x)); }
double exp2f(float x) { return flushedResult(exp(x * std::numbers::ln2)); }
double exp10f(float x) { return flushedResult(exp(x * std::numbers::ln10)); }
double expm1f(float x) { return std::copysign(expm1(flushed(x)), x); }
double powf(float x, float y) { return flushedResult(elementary::pow(flushed(x), flushed(y))); }
double logf(float x) { return log(x); }
double log2f(float x) { return log(x) * std::numbers::log2e; }
double log10f(float x) { return log(x) * std::numbers::log10e; }
double log1pf(float x) { return log1p(x); }

double fdividef(float x, float y) { return flushed(flushed(x) / flushed(y)); }
double sqrtf(float x) { return std::sqrt(flushed(x)); }
double rsqrtf(float x) { return flushed(x) == 0 ? kInfinity : 1 / std::sqrt(double{x}); }
double cbrtf(float x) { return std::copysign(exp(log(std::abs(x)) / 3), x); }
double rcbrtf(float x) { return 1 / cbrtf(x); }

double sinf(float x) { return sinCos(x).sine; }
double cosf(float x) { return sinCos(x).cosine; }
double tangentOf(elementary::SineAndCosine angle) { return angle.sine / angle.cosine; }
double tanf(float x) { return tangentOf(sinCos(x)); }

/// The device gives NaN where pi x overflows.
elementary::SineAndCosine ofHalfTurns(float x) {
  return sinCosPi(std::isinf(x * std::numbers::pi_v<float>) ? NAN : x);
}
double sinpif(float x) { return ofHalfTurns(x).sine; }
double cospif(float x) { return ofHalfTurns(x).cosine; }
double tanpif(float x) { return tangentOf(ofHalfTurns(x)); }

double otherSide(double side) { return std::sqrt((1 - side) * (1 + side)); }
double asinf(float x) { return atan2(x, otherSide(x)); }
double acosf(float x) { return atan2(otherSide(x), x); }
double atanf(float x) { return atan2(x, 1); }
double atan2f(float y, float x) {
  if (isSubnormal(y) && isSubnormal(x)) return kNaN;
  return atan2(x == 0 ? y : flushed(y), x);
}

double sinhf(float x) {
  const double growth = expm1(std::abs(x));
  return std::copysign((growth + (growth / (growth + 1))) / 2, x);
}
double coshf(float x) {
  const double power = exp(x);
  return (power + (1 / power)) / 2;
}
double tanhf(float x) {
  const double growth = expm1(2.0 * std::abs(x));
  return std::copysign(growth / (growth + 2), x);
}
double asinhf(float x) {
  if (std::isinf(x)) return x;
  const double square = double{x} * x;
  return std::copysign(log1p(std::abs(x) + (square / (1 + std::sqrt(1 + square)))), x);
}
double acoshf(float x) { return x < 1 ? kNaN : log(x + std::sqrt((x - 1.0) * (x + 1.0))); }
double atanhf(float x) {
  const double size = std::abs(x);
  return std::copysign(log1p(2 * size / (1 - size)) / 2, x);
}

double erff(float x) { return special::erf(x); }
double erfcf(float x) { return flushedResult(special::erfc(x)); }
double erfcxf(float x) { return flushedResult(special::scaledErfc(x)); }
double erfinvf(float x) { return special::inverseErf(x); }
double erfcinvf(float x) { return special::inverseErfc(x); }
double normcdff(float x) { return special::erfc(-x / sqrt2) / 2; }
double normcdfinvf(float x) { return 0 - (sqrt2 * special::inverseErfc(2.0 * x)); }
double lgammaf(float x) { return special::logGamma(x); }
double tgammaf(float x) { return special::gamma(x); }
double cyl_bessel_i0f(float x) { return special::besselI(0, x); }
double cyl_bessel_i1f(float x) { return special::besselI(1, x); }
double j0f(float x) { return special::besselJ(0, x); }
double j1f(float x) { return special::besselJ(1, x); }
double jnf(int n, float x) { return special::besselJ(n, x); }
double y0f(float x) { return special::besselY(0, x); }
double y1f(float x) { return special::besselY(1, x); }
double ynf(int n, float x) { return special::besselY(n, x); }

/// The device divides by the largest component, so that is NaN if it is subnormal.
double lengthOf(Squares squares) {
  if (std::isinf(squares.largest)) return kInfinity;
  return isSubnormal(squares.largest) ? kNaN : std::sqrt(squares.sum);
}
double norm4df(float x, float y, float z, float w) {
  Squares squares;
  for (const float component : {x, y, z, w}) squares.add(component);
  return lengthOf(squares);
}
double norm3df(float x, float y, float z) { return norm4df(x, y, z, 0); }
double hypotf(float x, float y) { return norm4df(x, y, 0, 0); }
double rnorm4df(float x, float y, float z, float w) { return 1 / norm4df(x, y, z, w); }
double rnorm3df(float x, float y, float z) { return 1 / norm3df(x, y, z); }
double rhypotf(float x, float y) { return 1 / hypotf(x, y); }

float fmaxf(float x, float y) { return larger(x, y); }
float fminf(float x, float y) { return smaller(x, y); }
/// The device compares, and does not look at the sign bit.
float copysignf(float x, float y) { return y >= 0 ? std::abs(x) : -std::abs(x); }
float scalblnf(float x, long n) { return n < 0 ? flushed(std::scalbln(x, n)) : std::scalbln(x, n); }
float scalbnf(float x, int n) { return scalblnf(x, n); }

int ilogbf(float x) { return x == 0 || std::isnan(x) ? INT_MIN : std::ilogb(x); }
long lrintf(float x) { return isa::simt_math::toSigned(x, isa::RoundMode::CAST_RINT, 64); }
long lroundf(float x) { return isa::simt_math::toSigned(x, isa::RoundMode::CAST_ROUND, 64); }
long llrintf(float x) { return lrintf(x); }
long llroundf(float x) { return lroundf(x); }

}  // namespace
}  // namespace foothill::device::on_device

namespace foothill::isa::simt_math {

using device::on_device::resultOf;

#define FOOTHILL_EXACT(Result, name, shape)
#define FOOTHILL_REPLACED(Result, name, shape)                                              \
  Result name FOOTHILL_PARAMETERS_##shape {                                                 \
    if (device::Core::currentOrNull() == nullptr) return ::name FOOTHILL_ARGUMENTS_##shape; \
    return resultOf<Result>(device::on_device::name FOOTHILL_ARGUMENTS_##shape);            \
  }
#define FOOTHILL_ADDED(Result, name, shape)                                      \
  Result name FOOTHILL_PARAMETERS_##shape {                                      \
    return resultOf<Result>(device::on_device::name FOOTHILL_ARGUMENTS_##shape); \
  }
#include "foothill/isa/simt_math.def"

float length(Squares squares) { return resultOf<float>(device::on_device::lengthOf(squares)); }

float reciprocalLength(Squares squares) {
  return resultOf<float>(1 / device::on_device::lengthOf(squares));
}

}  // namespace foothill::isa::simt_math
