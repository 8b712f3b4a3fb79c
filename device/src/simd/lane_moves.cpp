#include "simd/lane_moves.h"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/lane_moves.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::device::simd::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
void blendRowsOf(std::byte* target, const std::byte* source, const MaskedRows rows) {
  const hn::ScalableTag<T> tag;
  const size_t lanes = rows.bytes / sizeof(T);
  HWY_ALIGN T chosen[kRepeatBytes / sizeof(T)];
  for (size_t lane = 0; lane < lanes; lane += hn::Lanes(tag)) {
    const auto bits = std::bit_cast<std::array<uint8_t, 16>>(rows.mask >> lane);
    hn::Store(hn::VecFromMask(tag, hn::LoadMaskBits(tag, bits.data())), tag, chosen + lane);
  }
  for (size_t row = 0; row < rows.count; ++row) {
    auto* to = reinterpret_cast<T*>(target + (row * rows.targetStride));
    const auto* from = reinterpret_cast<const T*>(source + (row * rows.sourceStride));
    for (size_t lane = 0; lane < lanes; lane += hn::Lanes(tag)) {
      const auto mask = hn::Load(tag, chosen + lane);
      hn::StoreU(hn::Or(hn::And(mask, hn::LoadU(tag, from + lane)),
                        hn::AndNot(mask, hn::LoadU(tag, to + lane))),
                 tag, to + lane);
    }
  }
}

void blend(std::byte* target, const std::byte* source, const MaskedRows& rows) {
  (rows.elementBytes == 2 ? blendRowsOf<uint16_t> : blendRowsOf<uint32_t>)(target, source, rows);
}

PlaceBounds addToAll(uint32_t* places, const uint32_t* offsets, size_t count, uint32_t base) {
  const hn::ScalableTag<uint32_t> tag;
  auto highest = hn::Zero(tag);
  auto allBits = hn::Zero(tag);
  size_t at = 0;
  for (; at + hn::Lanes(tag) <= count; at += hn::Lanes(tag)) {
    const auto some = hn::Add(hn::LoadU(tag, offsets + at), hn::Set(tag, base));
    hn::StoreU(some, tag, places + at);
    highest = hn::Max(highest, some);
    allBits = hn::Or(allBits, some);
  }
  PlaceBounds bounds{hn::GetLane(hn::MaxOfLanes(tag, highest)), 0};
  uint32_t lanes[hn::MaxLanes(tag)];
  hn::StoreU(allBits, tag, lanes);
  for (const uint32_t bits : lanes) bounds.allBits |= bits;
  for (; at < count; ++at) {
    places[at] = offsets[at] + base;
    bounds = {std::max(bounds.highest, places[at]), bounds.allBits | places[at]};
  }
  return bounds;
}

FewRanks countBefore(const FewRanks& ranks, size_t count) {
  const hn::ScalableTag<int32_t> tag;
  FewRanks places{};
  for (size_t at = 0; at < count; at += hn::Lanes(tag)) {
    const auto own = hn::LoadU(tag, &ranks[at]);
    const auto positions = hn::Iota(tag, static_cast<int32_t>(at));
    auto before = hn::Zero(tag);
    for (size_t other = 0; other < count; ++other) {
      // A mask is -1 as a vector.
      const auto isEarlier = hn::Lt(hn::Set(tag, static_cast<int32_t>(other)), positions);
      const auto toBeat = hn::Add(own, hn::VecFromMask(tag, isEarlier));
      before = hn::Sub(before, hn::VecFromMask(tag, hn::Gt(hn::Set(tag, ranks[other]), toBeat)));
    }
    hn::StoreU(before, tag, &places[at]);
  }
  return places;
}

}  // namespace
}  // namespace foothill::device::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::device::simd {

HWY_EXPORT(blend);
HWY_EXPORT(addToAll);
HWY_EXPORT(countBefore);

void blendRows(std::byte* target, const std::byte* source, const MaskedRows& rows) {
  HWY_DYNAMIC_DISPATCH(blend)(target, source, rows);
}

PlaceBounds addBase(uint32_t* places, const uint32_t* offsets, size_t count, uint32_t base) {
  return HWY_DYNAMIC_DISPATCH(addToAll)(places, offsets, count, base);
}

FewRanks placesInOrder(const FewRanks& ranks, size_t count) {
  return HWY_DYNAMIC_DISPATCH(countBefore)(ranks, count);
}

}  // namespace foothill::device::simd
#endif
