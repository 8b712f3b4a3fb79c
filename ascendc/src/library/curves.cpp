// Double leaves so many spare bits that the textbook formulas are accurate for every float. They
// use no fused multiply-add, so every target gives the same bits.
#include "library/curves.h"

#include <cmath>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "library/curves.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::device::simd::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<double, kCurveChunk>;
using BitTag = hn::RebindToUnsigned<Tag>;
using NarrowTag = hn::Rebind<float, Tag>;
using Doubles = hn::Vec<Tag>;

/// Adding this rounds to a whole number, and leaves that in the low bits.
constexpr double kRounder = 0x1.8p52;

HWY_INLINE Doubles all(double value) { return hn::Set(Tag(), value); }

HWY_INLINE Doubles series(Doubles /*x*/, double c0) { return all(c0); }

/// c0 + c1 x + c2 x^2 + ..., two terms at a time, which halves the chain of dependent steps.
template <class... Rest>
HWY_INLINE Doubles series(Doubles x, double c0, double c1, Rest... rest) {
  const Doubles pair = (x * all(c1)) + all(c0);
  if constexpr (sizeof...(rest) == 0) {
    return pair;
  } else {
    return (series(x, rest...) * (x * x)) + pair;
  }
}

/// Unlike Highway's Min, this keeps a NaN on every target.
HWY_INLINE Doubles atMost(Doubles x, double limit) {
  return hn::IfThenElse(x > all(limit), all(limit), x);
}

/// e^x - 1
HWY_INLINE Doubles growth(Doubles input) {
  constexpr double kLimit = 700;
  const Doubles x = hn::CopySign(atMost(hn::Abs(input), kLimit), input);
  const Doubles shifted = (x * all(std::numbers::log2e)) + all(kRounder + 1023);
  const Doubles r = x - ((shifted - all(kRounder + 1023)) * all(std::numbers::ln2));
  const Doubles small =
      r * series(r, 1, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320);
  const Doubles power = hn::BitCast(Tag(), hn::ShiftLeft<52>(hn::BitCast(BitTag(), shifted)));
  return hn::IfThenElse(input > all(kLimit), all(INFINITY), (power * small) + (power - all(1)));
}

/// x / (1 + e^-u)
HWY_INLINE Doubles damped(Doubles x, Doubles u) { return x / (growth(hn::Neg(u)) + all(2)); }

HWY_INLINE Doubles gelu(Doubles x) {
  constexpr double kTwiceRootOfTwoOverPi = 1.5957691216057308;
  return damped(x, all(kTwiceRootOfTwoOverPi) * x * series(x * x, 1, 0.044715));
}

HWY_INLINE Doubles hyperbolicTangent(Doubles x) {
  const Doubles grown = growth(atMost(hn::Abs(x), 20) * all(2));
  return hn::CopySign(grown / (grown + all(2)), x);
}

/// erf(x) / x as a Chebyshev interpolant in x^2 from 0 to 16. Beyond that, erf rounds to 1.
HWY_INLINE Doubles errorFunction(Doubles x) {
  const Doubles size = atMost(hn::Abs(x), 4);
  const Doubles ratio =
      series((size * size * all(0.125)) - all(1), 3.535309956434e-01, -1.765761739221e-01,
             1.316750941011e-01, -1.077132843310e-01, 9.021008523245e-02, -7.468836514581e-02,
             5.987173014432e-02, -4.601033117965e-02, 3.315492918108e-02, -2.167231956454e-02,
             1.404101317464e-02, -1.007305773119e-02, 5.419889778697e-03, -1.085529105443e-03,
             7.137558100271e-04, -1.370520441533e-03, 5.720870173630e-04);
  return hn::CopySign(size * ratio, x);
}

/// Up to here, the first part of pi times a number of half turns is exact.
constexpr double kLargestAngle = 0x1p20;

/// sin(x + lead * pi)
HWY_INLINE Doubles sine(Doubles x, double lead) {
  constexpr double kPiHigh = 0x1.921fb544p1;
  constexpr double kPiLow = 0x1.0b4611a626331p-33;
  const Doubles shifted = (x * all(std::numbers::inv_pi)) + all(lead) + all(kRounder);
  const Doubles halfTurns = shifted - all(kRounder) - all(lead);
  const Doubles r = x - (halfTurns * all(kPiHigh)) - (halfTurns * all(kPiLow));
  const Doubles value = r * series(r * r, 1, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880,
                                   -1.0 / 39916800, 1.0 / 6227020800);
  return hn::Xor(value, hn::BitCast(Tag(), hn::ShiftLeft<63>(hn::BitCast(BitTag(), shifted))));
}

/// `values`, with `exact` of each angle that is too large for `sine`.
HWY_INLINE Doubles mendFarAngles(Doubles values, Doubles x, double (*exact)(double)) {
  if (hn::AllFalse(Tag(), hn::Abs(x) > all(kLargestAngle))) return values;
  double angles[kCurveChunk];
  double mended[kCurveChunk];
  hn::StoreU(x, Tag(), angles);
  hn::StoreU(values, Tag(), mended);
  for (size_t lane = 0; lane < hn::Lanes(Tag()); ++lane) {
    if (std::abs(angles[lane]) > kLargestAngle) mended[lane] = exact(angles[lane]);
  }
  return hn::LoadU(Tag(), mended);
}

/// To nearest even. Highway's own rounding differs between targets in the sign of a zero.
HWY_INLINE Doubles nearest(Doubles x) {
  const Doubles size = hn::Abs(x);
  return hn::CopySign(hn::IfThenElse(size < all(0x1p52), size + all(0x1p52) - all(0x1p52), size),
                      x);
}

HWY_INLINE Doubles oneIf(hn::Mask<Tag> mask) { return hn::IfThenElseZero(mask, all(1)); }

HWY_INLINE Doubles floorOf(Doubles x) { return nearest(x) - oneIf(nearest(x) > x); }

HWY_INLINE Doubles truncated(Doubles x) { return hn::CopySign(floorOf(hn::Abs(x)), x); }

HWY_INLINE Doubles widen(const float* from) {
  return hn::PromoteTo(Tag(), hn::LoadU(NarrowTag(), from));
}

HWY_INLINE void narrow(Doubles values, float* to) {
  auto floats = hn::DemoteTo(NarrowTag(), values);
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
  // These targets stop at the largest float where the others overflow.
  const auto overflows = hn::Abs(values) >= all(0x1.ffffffp127);
  floats = floats * hn::DemoteTo(NarrowTag(), hn::IfThenElse(overflows, all(2), all(1)));
#endif
  hn::StoreU(floats, NarrowTag(), to);
}

HWY_INLINE Doubles valueOf(Curve curve, Doubles x, const float* gates, size_t at, Doubles scalar) {
  switch (curve) {
    case Curve::Ceil: return hn::Neg(floorOf(hn::Neg(x)));
    case Curve::ClampMax: return hn::IfThenElse(x > scalar, scalar, x);
    case Curve::ClampMin: return hn::IfThenElse(x < scalar, scalar, x);
    case Curve::Cos: return mendFarAngles(sine(x, 0.5), x, std::cos);
    case Curve::Erf: return errorFunction(x);
    case Curve::FasterGelu: return damped(x, x * all(1.702));
    case Curve::Floor: return floorOf(x);
    case Curve::Frac: return x - truncated(x);
    case Curve::GatedGelu: return x * gelu(widen(gates + at));
    case Curve::GatedSwish: return x * damped(widen(gates + at), widen(gates + at) * scalar);
    case Curve::Gelu: return gelu(x);
    case Curve::Round: return nearest(x);
    case Curve::Sigmoid: return damped(all(1), x);
    case Curve::Sign: return oneIf(x > all(0)) - oneIf(x < all(0));
    case Curve::Sin: return mendFarAngles(sine(x, 0), x, std::sin);
    case Curve::Swish: return damped(x, x * scalar);
    case Curve::Trunc: return truncated(x);
    default: return hyperbolicTangent(x);
  }
}

void evaluateOnTarget(Curve curve, float* values, const float* gates, double scalar, size_t count) {
  for (size_t at = 0; at < count; at += hn::Lanes(Tag())) {
    narrow(valueOf(curve, widen(values + at), gates, at, all(scalar)), values + at);
  }
}

}  // namespace
}  // namespace foothill::device::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::device::simd {

HWY_EXPORT(evaluateOnTarget);

void evaluate(Curve curve, float* values, const float* gates, double scalar, size_t count) {
  HWY_DYNAMIC_DISPATCH(evaluateOnTarget)(curve, values, gates, scalar, count);
}

}  // namespace foothill::device::simd
#endif
