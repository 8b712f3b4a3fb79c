#include "simd/short_square.h"

#include "foothill/device/simd/transpose.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/short_square.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::device::simd::HWY_NAMESPACE {
namespace {

void turnShorts(const std::byte* from, std::byte* to) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  // The square fills eight vectors. Each round rotates the bits of every element's index by one.
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::ScalableTag<uint16_t> tag;
  hn::Vec<decltype(tag)> parts[2][8];
#pragma GCC unroll 8
  for (size_t at = 0; at < 8; ++at) {
    parts[0][at] = hn::LoadU(tag, reinterpret_cast<const uint16_t*>(from) + (at * hn::Lanes(tag)));
  }
#pragma GCC unroll 4
  for (size_t round = 0; round < 4; ++round) {
#pragma GCC unroll 4
    for (size_t at = 0; at < 4; ++at) {
      const auto low = parts[round % 2][2 * at];
      const auto high = parts[round % 2][(2 * at) + 1];
      parts[1 - (round % 2)][at] = hn::ConcatEven(tag, high, low);
      parts[1 - (round % 2)][at + 4] = hn::ConcatOdd(tag, high, low);
    }
  }
#pragma GCC unroll 8
  for (size_t at = 0; at < 8; ++at) {
    hn::StoreU(parts[0][at], tag, reinterpret_cast<uint16_t*>(to) + (at * hn::Lanes(tag)));
  }
#else
  constexpr size_t kRowBytes = kShortSquareSide * sizeof(uint16_t);
  transpose<uint16_t>(from, kRowBytes, to, kRowBytes, kShortSquareSide, kShortSquareSide);
#endif
}

}  // namespace
}  // namespace foothill::device::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::device::simd {

HWY_EXPORT(turnShorts);

void transposeShortSquare(const std::byte* from, std::byte* to) {
  HWY_DYNAMIC_DISPATCH(turnShorts)(from, to);
}

}  // namespace foothill::device::simd
#endif
