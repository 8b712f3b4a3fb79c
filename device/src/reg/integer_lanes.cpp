// Plain loops of a fixed length, which the compiler turns into SIMD.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include "foothill/isa/registers.h"
#include "reg/lanes.h"

namespace foothill::device::reg {
namespace {

using isa::ElementType;
using isa::reg::kBytes;
__extension__ using Signed128 = __int128;

template <class T, auto apply>
void loop(uint8_t* target, const uint8_t* first, const uint8_t* second, const uint8_t* old) {
  constexpr size_t kLanes = kBytes / sizeof(T);
  T lanes[4][kLanes];
  std::memcpy(static_cast<void*>(lanes[1]), first, kBytes);
  std::memcpy(static_cast<void*>(lanes[2]), second, kBytes);
  std::memcpy(static_cast<void*>(lanes[3]), old, kBytes);
  for (size_t at = 0; at < kLanes; ++at) {
    lanes[0][at] = apply(lanes[1][at], lanes[2][at], lanes[3][at]);
  }
  std::memcpy(target, lanes[0], kBytes);
}

/// The lanes that can overflow, in a type `Wide` that wraps round or has room.
template <class Wide, class T>
constexpr Wide unbounded(Lane which, T a, T b, T old) {
  const auto [x, y, z] = std::array{Wide(a), Wide(b), Wide(old)};
  switch (which) {
    case Lane::Magnitude: return std::cmp_less(a, 0) ? -x : x;
    case Lane::Negation: return -x;
    case Lane::Sum: return x + y;
    case Lane::Difference: return x - y;
    case Lane::Product: return x * y;
    case Lane::Distance: return a < b ? y - x : x - y;
    case Lane::ProductPlusOld: return (x * y) + z;
    default: return (z * x) + y;
  }
}

template <Lane which, class T>
T wrapping(T a, T b, T old) {
  using Unsigned = std::make_unsigned_t<decltype(+a)>;
  const bool shiftsAll = std::make_unsigned_t<T>(b) >= 8 * sizeof(T);
  switch (which) {
    case Lane::Relu: return std::max<T>(a, 0);
    case Lane::Quotient:
      if (b == 0) return T(-1);
      return std::cmp_equal(b, -1) ? T(-Unsigned(a)) : T(a / b);
    case Lane::Larger: return std::max(a, b);
    case Lane::Smaller: return std::min(a, b);
    case Lane::Less: return a < b;
    case Lane::LessOrEqual: return a <= b;
    case Lane::Equal: return a == b;
    case Lane::ShiftedLeft: return shiftsAll ? 0 : T(Unsigned(a) << b);
    case Lane::ShiftedRight: return shiftsAll ? T(-int{std::cmp_less(a, 0)}) : T(a >> b);
    case Lane::Complement: return ~a;
    case Lane::BothBits: return a & b;
    case Lane::EitherBit: return a | b;
    case Lane::OneBit: return a ^ b;
    default: return T(unbounded<Unsigned>(which, a, b, old));
  }
}

template <Lane which, class T>
T saturating(T a, T b, T old) {
  using Limits = std::numeric_limits<T>;
  return T(
      std::clamp<Signed128>(unbounded<Signed128>(which, a, b, old), Limits::min(), Limits::max()));
}

constexpr bool isAmong(Lane which, std::initializer_list<Lane> lanes) {
  return std::ranges::find(lanes, which) != lanes.end();
}

template <Lane which, class T, bool saturates>
constexpr Loop loopFor() {
  using enum Lane;
  constexpr bool kOnRing =
      isAmong(which, {Negation, Sum, Difference, Product, ProductPlusOld, OldTimesAndPlus});
  if constexpr ((which >= Exp && which <= Root) || which == LeakyRelu) {
    return nullptr;
  } else if constexpr (saturates && sizeof(T) < 8 && (kOnRing || which == Magnitude)) {
    return loop<T, saturating<which, T>>;
  } else {
    // Where the sign makes no difference, both types of a size share a loop.
    constexpr bool kIgnoresSign =
        kOnRing || which >= Complement || isAmong(which, {Equal, ShiftedLeft});
    using Shared = std::conditional_t<kIgnoresSign, std::make_unsigned_t<T>, T>;
    return loop<Shared, wrapping<which, Shared>>;
  }
}

template <class T>
constexpr std::array<Loops, 2> kLoops = []<size_t... index>(std::index_sequence<index...>) {
  return std::array{Loops{loopFor<static_cast<Lane>(index), T, false>()...},
                    Loops{loopFor<static_cast<Lane>(index), T, true>()...}};
}(std::make_index_sequence<kLaneCount>());

const std::array<Loops, 2>& loopsOf(ElementType type) {
  switch (type) {
    case ElementType::Int8: return kLoops<int8_t>;
    case ElementType::Int16: return kLoops<int16_t>;
    case ElementType::UInt16: return kLoops<uint16_t>;
    case ElementType::Int32: return kLoops<int32_t>;
    case ElementType::UInt32: return kLoops<uint32_t>;
    case ElementType::Int64: return kLoops<int64_t>;
    case ElementType::UInt64: return kLoops<uint64_t>;
    default: return kLoops<uint8_t>;
  }
}

/// In double, which has room for every product, so that each part is rounded once.
template <Lane which, class T>
T onComplex(T first, T second, T /*old*/) {
  const double a = first.real, b = first.imag, c = second.real, d = second.imag;
  const double norm = (c * c) + (d * d);
  switch (which) {
    case Lane::Sum: return {a + c, b + d};
    case Lane::Difference: return {a - c, b - d};
    case Lane::Product: return {(a * c) - (b * d), (a * d) + (b * c)};
    case Lane::Quotient: return {((a * c) + (b * d)) / norm, ((b * c) - (a * d)) / norm};
    default: return {std::sqrt((a * a) + (b * b)), 0};
  }
}

template <class T>
Loop complexLoopOf(Lane lane) {
  switch (lane) {
    case Lane::Sum: return loop<T, onComplex<Lane::Sum, T>>;
    case Lane::Difference: return loop<T, onComplex<Lane::Difference, T>>;
    case Lane::Product: return loop<T, onComplex<Lane::Product, T>>;
    case Lane::Quotient: return loop<T, onComplex<Lane::Quotient, T>>;
    default: return loop<T, onComplex<Lane::Magnitude, T>>;
  }
}

}  // namespace

Loop integerLoop(Lane lane, ElementType type, bool saturates) {
  return loopsOf(type)[saturates ? 1 : 0][static_cast<size_t>(lane)];
}

Loop complexLoop(Lane lane, ElementType type) {
  return type == ElementType::Complex32 ? complexLoopOf<isa::complex32>(lane)
                                        : complexLoopOf<isa::complex64>(lane);
}

}  // namespace foothill::device::reg
