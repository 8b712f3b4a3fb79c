#include "vector/walk.h"

#include <bit>

namespace foothill::device {
namespace {

constexpr uint32_t kMostLanes = 128;

LaneBits firstLanes(uint64_t count) {
  return count >= kMostLanes ? ~LaneBits{0} : (LaneBits{1} << count) - 1;
}

uint64_t lowWord(LaneBits bits) { return static_cast<uint64_t>(bits); }
uint64_t highWord(LaneBits bits) { return static_cast<uint64_t>(bits >> 64); }

[[gnu::cold]] void warnOfInheritedMask(const Call& call) {
  // A device function may count on its caller.
  if (call.core().info().entry == Entry::Direct) return;
  call.warnWithCure(
      Kind::ModeNotRestored,
      "a device has the mask that an earlier kernel left; call SetVectorMask or ResetMask "
      "first, or begin with InitSocState or a TPipe",
      "uses the mask as it is, but the kernel has never set it");
}

/// A call by count that leaves the mask to its caller still passes its count.
bool goesByCount(const Call& call, const Lanes& lanes) {
  return lanes.form == Lanes::Form::Count ||
         (lanes.form == Lanes::Form::Preset && lanes.low != 0 && call.family().countOverridesMask);
}

}  // namespace

Walk::Walk(const Call& call, const Lanes& lanes, uint32_t widestBits, Stepping stepping)
    : call_(call),
      registers_(call.core().state<VectorRegisters>()),
      control_(call.core().state<ControlRegister>()),
      byCount_(goesByCount(call, lanes)),
      lanesPerRepeat_((8 * kRepeatBytes) >> std::countr_zero(widestBits)) {
  MaskRegister& mask = registers_.mask;
  if (byCount_) {
    if (lanes.form == Lanes::Form::Count) mask = {};
    selectFirst(lanes.low);
    return;
  }
  lanesPerRepeat_ = std::min(lanesPerRepeat_, kMostLanes);
  if (lanes.form == Lanes::Form::Continuous && !mask.counter) {
    // A mask that is too long means every lane.
    call.requireRange("mask", static_cast<int64_t>(lanes.low), 0, INT64_MAX);
    mask = {.bits = firstLanes(lanes.low)};
  } else if (lanes.form != Lanes::Form::Preset) {
    mask = {.counter = mask.counter, .bits = (LaneBits{lanes.high} << 64) | lanes.low};
  } else if (mask.isInherited && stepping != Stepping::IgnoresMask) {
    warnOfInheritedMask(call);
  }
  if (mask.counter) {
    selectFirst(lowWord(mask.bits));
    return;
  }
  int64_t repeats = lanes.repeats;
  if (stepping == Stepping::AnyRepeats) {
    call.requireRange("repeatTime", repeats, 0, INT32_MAX);
  } else {
    repeats = repeatsOnDevice(call, repeats);
  }
  mask_ = firstLanes(lanesPerRepeat_);
  if (stepping != Stepping::IgnoresMask) mask_ &= mask.bits;
  // The reference promises that a call does nothing after SetVectorMask(0).
  if (mask_ == 0 && repeats != 0 && lanes.form != Lanes::Form::Preset) {
    call.warn(Kind::BadParameter,
              "got a mask of 0, which not every chip and release takes; skip the call instead");
  }
  activePerRepeat_ = std::popcount(lowWord(mask_)) + std::popcount(highWord(mask_));
  elements_ = uint64_t{activePerRepeat_} * repeats;
}

void Walk::selectFirst(uint64_t count) {
  call_.requireRange("count", static_cast<int64_t>(count), 0, INT32_MAX);
  counted_ = true;
  elements_ = count;
  activePerRepeat_ = lanesPerRepeat_;
  mask_ = firstLanes(lanesPerRepeat_);
}

void checkTypeByMask(const Call& call, const Lanes& lanes, ElementType type, TypeSet byCountOnly) {
  if (!byCountOnly.has(type) || !call.family().limitsTypesByMask || goesByCount(call, lanes))
    return;
  call.report(Kind::UnsupportedOnSoc, "takes {} only by count on {}, and not with a mask",
              nameOf(type), call.core().chip().name);
}

void requireWholeBytes(const Call& call, const Walk& walk, ElementType type) {
  if (bitsOf(type) != 4) return;
  constexpr LaneBits kEvenLanes = ~LaneBits{0} / 3;
  if (walk.elements() % 2 != 0 || ((walk.mask() ^ (walk.mask() >> 1)) & kEvenLanes) != 0) {
    call.fault(Kind::BadParameter, "must take both {} elements of a byte or neither", nameOf(type));
  }
}

void checkTargetStride(const Call& call, const VectorOperand& target, const char* role) {
  if (target.blockStride != 0) return;
  call.report(Kind::BadParameter,
              "got a block stride of 0 for '{}', whose result is then undefined; blocks that "
              "follow each other have a stride of 1",
              role);
}

Access Walk::bindSpread(const VectorOperand& operand, Role role, uint32_t lanesPerBlock) const {
  const uint32_t elementBits = role.elementBits;
  if (writes(role.kind) && (counted_ ? elements_ > lanesPerBlock : (mask_ >> lanesPerBlock) != 0)) {
    checkTargetStride(call_, operand, role.name);
  }
  const Spread spread{operand.blockStride, elementBits, lanesPerBlock};
  if (std::exchange(lastSpread_, spread) != spread) lastRuns_ = runsOfRepeat(spread);
  return inUb(call_, *operand.tensor, role,
              Footprint::patterned(lastRuns_, uint64_t{operand.repeatStride} * kBlockBytes,
                                   divideUp(elements_ * elementBits, 8)));
}

std::span<const Run> Walk::runsOfRepeat(Spread spread) const {
  const auto [blockStride, elementBits, lanesPerBlock] = spread;
  const bool blocksTouch = blockStride == 1 && lanesPerBlock * elementBits == 8 * kBlockBytes;
  const std::span<Run> runs = call_.scratch<Run>(kMostLanes);
  size_t count = 0;
  for (uint32_t lane = 0; lane < lanesPerRepeat_ && (mask_ >> lane) != 0;) {
    lane += trailingOnes(~(mask_ >> lane));
    uint32_t length = trailingOnes(mask_ >> lane);
    uint64_t offset = lane * elementBits / 8;
    if (!blocksTouch) {
      length = std::min(length, lanesPerBlock - (lane % lanesPerBlock));
      offset = (uint64_t{lane / lanesPerBlock} * blockStride * kBlockBytes) +
               (lane % lanesPerBlock * elementBits / 8);
    }
    runs[count++] = {offset, divideUp(uint64_t{length} * elementBits, 8)};
    lane += length;
  }
  return runs.first(count);
}

}  // namespace foothill::device
