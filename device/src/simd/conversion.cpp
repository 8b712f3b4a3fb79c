#include "simd/conversion.h"

#include <limits>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/conversion.cpp"
#include <hwy/foreach_target.h>

#include "foothill/device/simd/elements-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::device::simd::HWY_NAMESPACE {
namespace {

using enum isa::RoundMode;

template <class T>
constexpr bool kIsReal =
    catalog::infoOf(isa::kElementType<T>).category == catalog::Category::Real &&
    sizeof(T) <= sizeof(float);

template <class T>
constexpr bool kHasLoops = kIsReal<T> || std::is_same_v<T, int32_t> ||
                           (std::is_integral_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= 2);

template <class T>
HWY_INLINE Floats loadAsFloats(const T* from) {
  if constexpr (kIsReal<T>) {
    return Elements<T>::load(from);
  } else if constexpr (sizeof(T) == 4) {
    return hn::ConvertTo(FloatTag(), hn::LoadU(IntTag(), from));
  } else {
    const hn::Rebind<T, FloatTag> tag;
    return hn::ConvertTo(FloatTag(), hn::PromoteTo(IntTag(), hn::LoadU(tag, from)));
  }
}

template <class T>
HWY_INLINE void storeFloatsAs(Floats values, T* to) {
  if constexpr (kIsReal<T>) {
    Elements<T>::store(values, to);
  } else {
    const Floats numbers = hn::IfThenElseZero(hn::Eq(values, values), values);
    if constexpr (sizeof(T) == 4) {
      const auto tooLarge = hn::Ge(numbers, splat(0x1p31F));
      const Floats inRange = hn::Max(hn::IfThenZeroElse(tooLarge, numbers), splat(-0x1p31F));
      hn::StoreU(hn::IfThenElse(hn::RebindMask(IntTag(), tooLarge), hn::Set(IntTag(), INT32_MAX),
                                hn::ConvertTo(IntTag(), inRange)),
                 IntTag(), to);
    } else {
      const hn::Rebind<T, FloatTag> tag;
      const Floats inRange = hn::Min(hn::Max(numbers, splat(std::numeric_limits<T>::min())),
                                     splat(std::numeric_limits<T>::max()));
      hn::StoreU(hn::DemoteTo(tag, hn::ConvertTo(IntTag(), inRange)), tag, to);
    }
  }
}

template <class To, class From>
void move(void* target, const void* source, size_t count) {
  for (size_t at = 0; at < count; at += hn::Lanes(FloatTag())) {
    storeFloatsAs(loadAsFloats(static_cast<const From*>(source) + at),
                  static_cast<To*>(target) + at);
  }
}

template <isa::RoundMode mode>
HWY_INLINE Floats wholeNumber(Floats x) {
  if constexpr (mode == CAST_FLOOR) return hn::Floor(x);
  if constexpr (mode == CAST_CEIL) return hn::Ceil(x);
  // Highway's portable Round is inexact just below a half.
  const Floats size = hn::Abs(x);
  const Floats below = hn::Floor(size);
  if constexpr (mode == CAST_RINT) {
    const Floats rounder = splat(0x1p23F);
    return hn::IfThenElse(hn::Lt(size, rounder), hn::Sub(hn::Add(size, rounder), rounder), size);
  }
  if constexpr (mode == CAST_ROUND) {
    return hn::Add(below, hn::IfThenElseZero(hn::Ge(hn::Sub(size, below), splat(0.5F)), splat(1)));
  }
  if constexpr (mode == CAST_ODD) {
    const Floats pairs = hn::Floor(hn::Mul(size, splat(0.5F)));
    return hn::IfThenElse(hn::Eq(size, below), size, hn::Add(hn::Add(pairs, pairs), splat(1)));
  }
  return below;
}

template <isa::RoundMode mode>
void round(void* target, const void* source, size_t count, Grid grid) {
  const Floats step = splat(1 / grid.steps);
  const bool scales = grid.smallestPower != 1 || grid.largestPower != 1;
  for (size_t at = 0; at < count; at += hn::Lanes(FloatTag())) {
    const Floats x = Elements<float>::load(static_cast<const float*>(source) + at);
    const Floats power = hn::Min(hn::Max(hn::And(x, infinity()), splat(grid.smallestPower)),
                                 splat(grid.largestPower));
    const Floats whole =
        wholeNumber<mode>(hn::Mul(scales ? hn::Div(x, power) : x, splat(grid.steps)));
    const Floats result = hn::CopySign(hn::Mul(hn::Mul(whole, step), power), x);
    Elements<float>::store(hn::Add(result, splat(grid.zero)), static_cast<float*>(target) + at);
  }
}

template <class To, class From>
constexpr ConversionLoops::Move moveIfPossible() {
  if constexpr (kHasLoops<To> && kHasLoops<From>) return move<To, From>;
  return nullptr;
}

template <size_t... index>
constexpr ConversionLoops makeLoops(std::index_sequence<index...> /*all*/) {
  return {{moveIfPossible<float, isa::ElementAt<index>>()...},
          {moveIfPossible<isa::ElementAt<index>, float>()...},
          {round<CAST_RINT>, round<CAST_RINT>, round<CAST_FLOOR>, round<CAST_CEIL>,
           round<CAST_ROUND>, round<CAST_TRUNC>, round<CAST_ODD>}};
}

constexpr ConversionLoops kLoops = makeLoops(std::make_index_sequence<catalog::kElementCount>());

const ConversionLoops* findConversionLoops() { return &kLoops; }

}  // namespace
}  // namespace foothill::device::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::device::simd {

HWY_EXPORT(findConversionLoops);

const ConversionLoops& conversionLoops() { return *HWY_DYNAMIC_DISPATCH(findConversionLoops)(); }

}  // namespace foothill::device::simd
#endif
