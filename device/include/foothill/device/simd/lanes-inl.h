// The arithmetic of each element-wise instruction. Highway includes this once per target.
#if defined(FOOTHILL_SIMD_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_SIMD_LANES_INL_H
#undef FOOTHILL_SIMD_LANES_INL_H
#else
#define FOOTHILL_SIMD_LANES_INL_H
#endif

#include "foothill/device/simd/exp_log-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::device::simd::HWY_NAMESPACE::lane {

template <class V>
inline constexpr bool kIsFloat = std::is_same_v<V, Floats>;

// A NaN wins, and +0 is larger than -0.
template <class V>
HWY_INLINE V larger(V a, V b) {
  if constexpr (kIsFloat<V>) {
    const V unordered = hn::IfThenElse(hn::Eq(a, b), hn::And(a, b), nan());
    return hn::IfThenElse(hn::Gt(a, b), a, hn::IfThenElse(hn::Gt(b, a), b, unordered));
  } else {
    return hn::Max(a, b);
  }
}

template <class V>
HWY_INLINE V smaller(V a, V b) {
  if constexpr (kIsFloat<V>) {
    return hn::Neg(larger(hn::Neg(a), hn::Neg(b)));
  } else {
    return hn::Min(a, b);
  }
}

// A shift may be as long as the element, so it takes two steps that CPUs define alike.
template <class V>
HWY_INLINE V shiftedLeft(V a, V distance) {
  const int bits = static_cast<int>(hn::GetLane(distance));
  return hn::ShiftLeftSame(hn::ShiftLeftSame(a, bits / 2), bits - (bits / 2));
}

template <class V>
HWY_INLINE V shiftedRight(V a, V distance) {
  const int bits = static_cast<int>(hn::GetLane(distance));
  return hn::ShiftRightSame(hn::ShiftRightSame(a, bits / 2), bits - (bits / 2));
}

HWY_INLINE Floats leakyRelu(Floats a, Floats slope) {
  const auto hasSign = hn::Lt(hn::BitCast(IntTag(), a), hn::Zero(IntTag()));
  return hn::IfThenElse(hn::RebindMask(FloatTag(), hasSign), hn::Mul(a, slope), a);
}

/// 1 / x or 1 / sqrt(x), as a table gives it that is indexed by the first 8 or 7 bits of the
/// fraction: the value at the middle of that interval, rounded to 8 bits of fraction.
template <bool ofRoot>
HWY_INLINE Floats estimate(Floats x) {
  constexpr uint32_t kHalfInterval = ofRoot ? 1U << 15 : 1U << 14;
  constexpr uint32_t kHalfStep = 1U << 14;
  // A power of two keeps both the input and the result normal.
  const Floats size = hn::Abs(x);
  const Floats root =
      hn::IfThenElse(hn::Lt(size, splat(0x1p-64F)), splat(0x1p16F),
                     hn::IfThenElse(hn::Gt(size, splat(0x1p64F)), splat(0x1p-16F), splat(1)));
  const Floats scale = hn::Mul(root, root);
  const Words interval = hn::AndNot(word(kHalfInterval - 1), bitsOf(hn::Mul(x, scale)));
  const auto isTabled = hn::And(hn::Gt(ofRoot ? x : size, splat(0)), hn::Lt(size, infinity()));
  const Floats input = hn::IfThenElse(isTabled, fromBits(hn::Or(interval, word(kHalfInterval))), x);
  const Floats exact = hn::Div(splat(1), ofRoot ? hn::Sqrt(input) : input);
  const Words entry =
      hn::AndNot(word((2 * kHalfStep) - 1), hn::Add(bitsOf(exact), word(kHalfStep)));
  return hn::IfThenElse(isTabled, hn::Mul(fromBits(entry), ofRoot ? root : scale), exact);
}

// `onBits` lanes see elements as unsigned integers of the same size. Unary ones ignore `b`.
#define FOOTHILL_LANE(Name, onBits, result)                \
  struct Name {                                            \
    static constexpr bool kOnBits = onBits;                \
    template <class V>                                     \
    static HWY_INLINE V apply(V a, [[maybe_unused]] V b) { \
      return result;                                       \
    }                                                      \
  };

FOOTHILL_LANE(Magnitude, false, hn::Abs(a))
FOOTHILL_LANE(Exp, false, exponential(a))
FOOTHILL_LANE(Ln, false, logarithm(a))
FOOTHILL_LANE(Reciprocal, false, hn::Div(splat(1), a))
FOOTHILL_LANE(Root, false, hn::Sqrt(a))
FOOTHILL_LANE(InverseRoot, false, hn::Div(splat(1), hn::Sqrt(a)))
FOOTHILL_LANE(ReciprocalEstimate, false, estimate<false>(a))
FOOTHILL_LANE(InverseRootEstimate, false, estimate<true>(a))
FOOTHILL_LANE(Relu, false, larger(a, hn::Zero(hn::DFromV<V>())))
FOOTHILL_LANE(Sum, false, hn::Add(a, b))
FOOTHILL_LANE(Difference, false, hn::Sub(a, b))
FOOTHILL_LANE(Product, false, hn::Mul(a, b))
FOOTHILL_LANE(Quotient, false, hn::Div(a, b))
FOOTHILL_LANE(Larger, false, larger(a, b))
FOOTHILL_LANE(Smaller, false, smaller(a, b))
FOOTHILL_LANE(LeakyRelu, false, leakyRelu(a, b))
FOOTHILL_LANE(ShiftedRight, false, shiftedRight(a, b))
FOOTHILL_LANE(ShiftedLeft, true, shiftedLeft(a, b))
FOOTHILL_LANE(Same, true, a)
FOOTHILL_LANE(Complement, true, hn::Not(a))
FOOTHILL_LANE(BothBits, true, hn::And(a, b))
FOOTHILL_LANE(EitherBit, true, hn::Or(a, b))

#undef FOOTHILL_LANE

}  // namespace foothill::device::simd::HWY_NAMESPACE::lane
HWY_AFTER_NAMESPACE();

#endif
