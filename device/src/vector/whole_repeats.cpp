#include "vector/whole_repeats.h"

#include <bit>

#include "foothill/device/settings.h"
#include "foothill/device/simd/elementwise.h"
#include "simd/lane_moves.h"

namespace foothill::device {
namespace {

uint64_t strideOf(const VectorOperand& operand) {
  return uint64_t{operand.repeatStride} * kBlockBytes;
}

/// Up to the last active lane, in whole vectors. A repeat that is mostly in use counts in full.
uint64_t rowBytesOf(LaneBits mask, uint32_t elementBytes) {
  const auto high = static_cast<uint64_t>(mask >> 64);
  const uint64_t lanes =
      high != 0 ? 64 + std::bit_width(high) : std::bit_width(static_cast<uint64_t>(mask));
  const uint64_t bytes = alignUp(lanes * elementBytes, simd::ElementwiseKernel::kChunkBytes);
  return bytes > kRepeatBytes / 2 ? kRepeatBytes : bytes;
}

}  // namespace

bool WholeRepeats::check(const Call& call, const Walk& walk, std::span<const Access> operands,
                         const VectorOperand* strides) {
  const Access& target = operands[0];
  if (!settings().fastPaths || (target.elementBits != 16 && target.elementBits != 32) ||
      rowsMayMeet(target.footprint)) {
    return false;
  }
  const uint64_t rowBytes = rowBytesOf(walk.mask(), target.elementBits / 8);
  const uint64_t lastRepeat = walk.repeats() - 1;
  int gapped = 0;
  for (size_t index = 0; index < operands.size(); ++index) {
    const Access& operand = operands[index];
    const uint64_t stride = strideOf(strides[index]);
    const bool inPlace = operand.address == target.address && stride == strideOf(strides[0]);
    const uint64_t end = operand.address + (lastRepeat * stride) + rowBytes;
    if (strides[index].blockStride != 1 || (!inPlace && spansMeet(target, operand)) ||
        end > call.core().chip().capacity(Space::Ub)) {
      return false;
    }
    gapped += operand.footprint.isContiguous() ? 0 : 1;
  }
  // To pack the whole repeats of one operand is quicker.
  return gapped > (walk.isDense() ? 1 : 0);
}

WholeRepeats::WholeRepeats(const Call& call, const Walk& walk, std::span<const Access> operands,
                           const VectorOperand* strides)
    : results_(call.scratch(kRepeatsOfRound * kRepeatBytes).data()),
      mask_(walk.mask()),
      repeats_(walk.repeats()),
      elementBytes_(operands[0].elementBits / 8),
      rowBytes_(rowBytesOf(mask_, elementBytes_)),
      areAdjacent_(true) {
  for (size_t index = 0; index < operands.size(); ++index) {
    data_[index] = operands[index].data;
    strides_[index] = strideOf(strides[index]);
    areAdjacent_ &= index == 0 || strides_[index] == rowBytes_;
  }
}

LaneBatch WholeRepeats::batchAt(uint64_t first, uint64_t done, uint64_t count) const {
  const uint64_t repeat = first + done;
  const uint64_t lanes = rowBytes_ >> std::countr_zero(elementBytes_);
  // A source that the call lacks is null, with a stride of zero.
  return {results_ + (done * rowBytes_),
          {data_[1] + (repeat * strides_[1]), data_[2] + (repeat * strides_[2])},
          repeat * lanes,
          count * lanes};
}

void WholeRepeats::store(uint64_t first, uint64_t count) const {
  simd::blendRows(data_[0] + (first * strides_[0]), results_,
                  {count, rowBytes_, strides_[0], rowBytes_, elementBytes_, mask_});
}

}  // namespace foothill::device
