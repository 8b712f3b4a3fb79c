#include "vector/footprints.h"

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
  const std::span values(reinterpret_cast<const uint32_t*>(call.packed(offsets)),
                         offsets.footprint.bytes() / sizeof(uint32_t));
  RunList runs(call, values.size());
  for (const uint32_t& value : values) {
    const uint32_t offset = base + value;
    if ((offset & (size - 1)) != 0) {
      call.fault(Kind::Misaligned,
                 "needs byte offsets that are multiples of {}, but entry {} of '{}' gives {}", size,
                 &value - values.data(), offsets.role, offset);
    }
    runs.add(offset, size);
  }
  return runs.footprint();
}

void gatherElements(const Call& call, const Access& target, const Access& source) {
  std::byte* const packed = call.scratch(source.footprint.bytes()).data();
  std::byte* next = packed;
  source.footprint.forEachRun([&](uint64_t offset, uint64_t bytes) {
    // Most runs are one element, which a copy of a fixed size moves much faster.
    if (bytes == 2) {
      std::memcpy(next, source.data + offset, 2);
    } else if (bytes == 4) {
      std::memcpy(next, source.data + offset, 4);
    } else {
      std::memcpy(next, source.data + offset, bytes);
    }
    next += bytes;
  });
  unpack(target, packed);
}

}  // namespace foothill::device
