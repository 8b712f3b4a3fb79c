#include <cmath>

#include "foothill/isa/registers.h"
#include "reg/lanes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "reg/real_lanes.cpp"
#include <hwy/foreach_target.h>

#include "foothill/device/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::device::simd::HWY_NAMESPACE {
namespace {

using isa::reg::kBytes;
using reg::Lane;

template <class T>
constexpr bool kIsHalf = std::is_same_v<T, isa::Half>;

/// The number whose bits are the integer 1.
template <class T>
constexpr float kLeast = kIsHalf<T>       ? 0x1p-24F
                         : sizeof(T) == 2 ? 0x1p-133F
                                          : 0x1p-149F;

/// Zero for what would be stored as a subnormal number.
template <class T>
HWY_INLINE Floats flushed(Floats x) {
  const Floats leastNormal = splat(kIsHalf<T> ? 0x1p-14F - 0x1p-25F : 0x1p-126F);
  return hn::IfThenElse(hn::Lt(hn::Abs(x), leastNormal), hn::And(x, splat(-0.0F)), x);
}

template <class Function>
HWY_INLINE Floats laneByLane(Floats a, Floats b, Floats c, Function function) {
  HWY_ALIGN float lanes[3][hn::MaxLanes(FloatTag())];
  hn::Store(a, FloatTag(), lanes[0]);
  hn::Store(b, FloatTag(), lanes[1]);
  hn::Store(c, FloatTag(), lanes[2]);
  for (size_t at = 0; at < hn::MaxLanes(FloatTag()); ++at) {
    lanes[0][at] = function(lanes[0][at], lanes[1][at], lanes[2][at]);
  }
  return hn::Load(FloatTag(), lanes[0]);
}

/// Highway's MulAdd is fused only on some targets.
template <class T>
HWY_INLINE Floats fused(Floats a, Floats b, Floats c) {
  return laneByLane(a, b, c, [](float x, float y, float z) -> float {
    if constexpr (kIsHalf<T>) return isa::Half((double{x} * y) + z);
    return __builtin_fmaf(x, y, z);
  });
}

template <Lane which, class T>
HWY_INLINE Floats apply(Floats a, Floats b, Floats old) {
  const Floats yes = splat(kLeast<T>);
  switch (which) {
    case Lane::Magnitude: return hn::Abs(a);
    case Lane::Negation: return hn::Neg(a);
    case Lane::Relu: return lane::larger(a, splat(0));
    case Lane::Exp: return exponential(a);
    case Lane::Ln: return logarithm(a);
    case Lane::Log2: return laneByLane(a, a, a, [](double x, auto...) { return std::log2(x); });
    case Lane::Log10: return laneByLane(a, a, a, [](double x, auto...) { return std::log10(x); });
    case Lane::Root: return hn::Sqrt(a);
    case Lane::Sum: return hn::Add(a, b);
    case Lane::Difference: return hn::Sub(a, b);
    case Lane::Product: return hn::Mul(a, b);
    case Lane::Quotient: return hn::Div(a, b);
    case Lane::Larger: return lane::larger(a, b);
    case Lane::Smaller: return lane::smaller(a, b);
    case Lane::LeakyRelu: return hn::IfThenElse(hn::Gt(a, splat(0)), a, hn::Mul(a, b));
    case Lane::Distance: return hn::Abs(hn::Sub(a, b));
    case Lane::ProductPlusOld: return fused<T>(a, b, old);
    case Lane::OldTimesAndPlus: return fused<T>(old, a, b);
    case Lane::Less: return hn::IfThenElseZero(hn::Lt(a, b), yes);
    case Lane::LessOrEqual: return hn::IfThenElseZero(hn::Le(a, b), yes);
    default: return hn::IfThenElseZero(hn::Eq(a, b), yes);
  }
}

template <Lane which, class T, bool flushes>
void loop(uint8_t* target, const uint8_t* first, const uint8_t* second, const uint8_t* old) {
  using Io = Elements<T>;
  const auto kept = [](Floats x) HWY_ATTR { return flushes ? flushed<T>(x) : x; };
  for (size_t at = 0; at < kBytes; at += hn::Lanes(FloatTag()) * sizeof(T)) {
    const Floats result = apply<which, T>(kept(Io::load(first + at)), kept(Io::load(second + at)),
                                          Io::load(old + at));
    Io::store(kept(result), target + at);
  }
}

template <Lane which, class T, bool keepsSubnormals>
constexpr reg::Loop loopFor() {
  constexpr bool kMayFlush = (which >= Lane::Exp && which <= Lane::Root) || which == Lane::Quotient;
  if constexpr (which > Lane::Equal || (kMayFlush && std::is_same_v<T, isa::BFloat16>)) {
    return nullptr;
  } else {
    return loop<which, T, (kMayFlush && !keepsSubnormals)>;
  }
}

template <class T, size_t... index>
constexpr std::array<reg::Loops, 2> loopsOf(std::index_sequence<index...> /*all*/) {
  return {reg::Loops{loopFor<static_cast<Lane>(index), T, false>()...},
          reg::Loops{loopFor<static_cast<Lane>(index), T, true>()...}};
}

constexpr auto kEveryLane = std::make_index_sequence<reg::kLaneCount>();
constexpr reg::RealLoops kLoops = {loopsOf<isa::Half>(kEveryLane),
                                   loopsOf<isa::BFloat16>(kEveryLane), loopsOf<float>(kEveryLane)};

const reg::RealLoops* findRealLoops() { return &kLoops; }

}  // namespace
}  // namespace foothill::device::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::device {
namespace simd {

HWY_EXPORT(findRealLoops);

const reg::RealLoops& bestRealLoops() { return *HWY_DYNAMIC_DISPATCH(findRealLoops)(); }

}  // namespace simd

const reg::RealLoops& reg::realLoops() { return simd::bestRealLoops(); }

}  // namespace foothill::device
#endif
