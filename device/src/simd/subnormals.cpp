// Plain loops, which the compiler vectorises for each target.
#include "simd/subnormals.h"

#include <algorithm>
#include <cstring>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/subnormals.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::device::simd::HWY_NAMESPACE {
namespace {

template <class Bits, int fractionBits>
struct Subnormals {
  static constexpr Bits kSign = Bits{1} << ((8 * sizeof(Bits)) - 1);
  static constexpr Bits kCount = (Bits{1} << fractionBits) - 1;  ///< of each sign

  /// Below `kCount` for a subnormal number. That of a zero wraps round.
  static Bits indexOf(Bits bits) { return static_cast<Bits>((bits & ~kSign) - 1); }

  static bool areAmong(const std::byte* elements, size_t count) {
    Bits least = std::numeric_limits<Bits>::max();
    for (size_t at = 0; at < count; ++at) {
      Bits bits;
      std::memcpy(&bits, elements + (at * sizeof(Bits)), sizeof(Bits));
      least = std::min(least, indexOf(bits));
    }
    return least < kCount;
  }
  static void flush(std::byte* target, const std::byte* source, size_t count) {
    for (size_t at = 0; at < count * sizeof(Bits); at += sizeof(Bits)) {
      Bits bits;
      std::memcpy(&bits, source + at, sizeof(Bits));
      if (indexOf(bits) < kCount) bits &= kSign;
      std::memcpy(target + at, &bits, sizeof(Bits));
    }
  }
};
using OfHalf = Subnormals<uint16_t, 10>;
using OfFloat = Subnormals<uint32_t, 23>;

bool findAny(bool isHalf, const std::byte* elements, size_t count) {
  return isHalf ? OfHalf::areAmong(elements, count) : OfFloat::areAmong(elements, count);
}

void flushAll(bool isHalf, std::byte* target, const std::byte* source, size_t count) {
  isHalf ? OfHalf::flush(target, source, count) : OfFloat::flush(target, source, count);
}

}  // namespace
}  // namespace foothill::device::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::device::simd {

HWY_EXPORT(findAny);
HWY_EXPORT(flushAll);

bool hasSubnormals(isa::ElementType type, const std::byte* elements, size_t count) {
  return HWY_DYNAMIC_DISPATCH(findAny)(type == isa::ElementType::Half, elements, count);
}

void flushSubnormals(isa::ElementType type, std::byte* target, const std::byte* source,
                     size_t count) {
  HWY_DYNAMIC_DISPATCH(flushAll)(type == isa::ElementType::Half, target, source, count);
}

}  // namespace foothill::device::simd
#endif
