#include "vector/walk.h"

#include <bit>

namespace foothill::device {
namespace {

constexpr uint32_t kMostLanes = 128;
constexpr uint32_t kBlockBits = 8 * kBlockBytes;

LaneBits firstLanes(uint64_t count) {
  return count >= kMostLanes ? ~LaneBits{0} : (LaneBits{1} << count) - 1;
}

uint64_t lowWord(LaneBits bits) { return static_cast<uint64_t>(bits); }
uint64_t highWord(LaneBits bits) { return static_cast<uint64_t>(bits >> 64); }

uint32_t trailingOnes(LaneBits bits) {
  const int low = std::countr_one(lowWord(bits));
  return low < 64 ? low : 64 + std::countr_one(highWord(bits));
}

}  // namespace

Walk::Walk(const Call& call, const Lanes& lanes, uint32_t widestBits, int64_t mostRepeats)
    : call_(call),
      byCount_(lanes.form == Lanes::Form::Count),
      lanesPerRepeat_(std::min(kMostLanes, (8 * kRepeatBytes) >> std::countr_zero(widestBits))) {
  auto& mask = call.core().state<MaskRegister>();
  if (byCount_) {
    mask.MaskRegister::resetModes();
    selectFirst(lanes.low);
    return;
  }
  if (lanes.form == Lanes::Form::Continuous && !mask.counter) {
    call.requireRange("mask", static_cast<int64_t>(lanes.low), 0, lanesPerRepeat_);
    mask.bits = firstLanes(lanes.low);
  } else if (lanes.form != Lanes::Form::Preset) {
    mask.bits = (LaneBits{lanes.high} << 64) | lanes.low;
  }
  if (mask.counter) {
    selectFirst(lowWord(mask.bits));
    return;
  }
  call.requireRange("repeatTime", lanes.repeats, 0, mostRepeats);
  mask_ = mask.bits & firstLanes(lanesPerRepeat_);
  activePerRepeat_ = std::popcount(lowWord(mask_)) + std::popcount(highWord(mask_));
  elements_ = uint64_t{activePerRepeat_} * lanes.repeats;
}

void Walk::selectFirst(uint64_t count) {
  call_.requireRange("count", static_cast<int64_t>(count), 0, INT32_MAX);
  elements_ = count;
  activePerRepeat_ = lanesPerRepeat_;
  mask_ = firstLanes(lanesPerRepeat_);
}

Footprint Walk::stridedFootprint(const VectorOperand& operand, uint32_t elementBits) const {
  const uint32_t lanesPerBlock = kBlockBits / elementBits;
  const std::span<Run> runs = call_.scratch<Run>(kMostLanes);
  size_t count = 0;
  for (uint32_t lane = 0; lane < lanesPerRepeat_ && (mask_ >> lane) != 0;) {
    lane += trailingOnes(~(mask_ >> lane));
    uint32_t length = trailingOnes(mask_ >> lane);
    if (operand.blockStride != 1) length = std::min(length, lanesPerBlock - (lane % lanesPerBlock));
    const Run run{(uint64_t{lane / lanesPerBlock} * operand.blockStride * kBlockBytes) +
                      (lane % lanesPerBlock * elementBits / 8),
                  divideUp(uint64_t{length} * elementBits, 8)};
    runs[count++] = run;
    lane += length;
  }
  return Footprint::patterned(runs.first(count), uint64_t{operand.repeatStride} * kBlockBytes,
                              divideUp(elements_ * elementBits, 8));
}

}  // namespace foothill::device

namespace foothill::isa {

void setMaskMode(bool counter) {
  device::Core::current().state<device::MaskRegister>().counter = counter;
}

void setMaskBits(uint64_t high, uint64_t low) {
  device::Core::current().state<device::MaskRegister>().bits = (device::LaneBits{high} << 64) | low;
}

}  // namespace foothill::isa
