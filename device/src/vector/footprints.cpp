#include "vector/footprints.h"

#include "foothill/device/vector/overlap.h"
#include "simd/lane_moves.h"
#include "vector/walk.h"

namespace foothill::device {

Footprint blocksOf(const Call& call, const VectorOperand& operand, uint64_t count) {
  RunList blocks(call, kBlocksPerRepeat);
  for (uint64_t block = 0; block < kBlocksPerRepeat; ++block) {
    blocks.add(block * operand.blockStride * kBlockBytes, kBlockBytes);
  }
  return blocks.repeated(uint64_t{operand.repeatStride} * kBlockBytes, count * kBlockBytes);
}

Footprint footprintAt(const Call& call, const Access& offsets, uint32_t base, uint32_t size) {
  const auto* values = reinterpret_cast<const uint32_t*>(call.packed(offsets));
  // A copy, since the instruction may overwrite its own offsets.
  const std::span places = call.scratch<uint32_t>(offsets.footprint.bytes() / sizeof(uint32_t));
  if (places.empty()) return {};
  const simd::PlaceBounds bounds = simd::addBase(places.data(), values, places.size(), base);
  if ((bounds.allBits & (size - 1)) != 0) {
    const auto wrong = std::ranges::find_if(places, [&](uint32_t at) { return at % size != 0; });
    call.fault(Kind::Misaligned,
               "needs byte offsets that are multiples of {}, but entry {} of '{}' gives {}", size,
               wrong - places.begin(), offsets.role, *wrong);
  }
  return Footprint::scattered(places, size, bounds.highest);
}

void gatherElements(const Call& call, const Access& target, const Access& source) {
  const bool isDirect = target.footprint.isContiguous() && !spansMeet(target, source);
  std::byte* const packed = isDirect ? target.data : call.scratch(source.footprint.bytes()).data();
  pack(source, packed, 0, source.footprint.bytes());
  if (!isDirect) unpack(target, packed);
}

}  // namespace foothill::device
