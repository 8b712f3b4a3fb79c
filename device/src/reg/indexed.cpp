// Loads and stores whose places in UB come from a register of indices.
#include "reg/transfer.h"

namespace foothill::isa::reg {
namespace {

using namespace device;
using namespace device::reg;
using device::reg::Lanes;

/// Where each lane of an instruction goes in UB.
class Places {
 public:
  Places(Step& step, const Form& form, const Register* indices, const Mask& mask)
      : elementBytes(form.mode),
        // Elements of one byte have indices of two, and lanes to match.
        laneBytes(std::max<uint32_t>({form.target.laneBytes, elementBytes, 2})),
        count(sizeOf(form.target) / laneBytes),
        step_(step),
        indexBytes_(form.source.laneBytes),
        inBlocks_(form.opcode == Opcode::GatherB) {
    const bool fitsLanes = indexBytes_ >= std::min(laneBytes, 4U);
    if (!fitsLanes || lanesOf(form.source) < count) {
      step.fault(Kind::BadParameter, "cannot use indices of {} for lanes of {}",
                 nameOf(form.source.type), nameOf(form.target.type));
    }
    step.obey(&mask, inBlocks_ ? 4 : laneBytes / form.target.parts);
    indices_ =
        step.read(indices, form.source, lanesOf(form.source) == count ? Use::Enabled : Use::All);
  }

  /// From the base.
  int64_t offsetOf(uint32_t lane) const {
    uint32_t index = 0;
    std::memcpy(&index, indices_.bytes + (size_t{lane} * indexBytes_), std::min(indexBytes_, 4U));
    // A device's addresses have 32 bits, so a large index reaches back.
    return static_cast<int32_t>(inBlocks_ ? index : index * elementBytes);
  }
  uint8_t doubtOf(uint32_t lane) const {
    return step_.doubtOfMask(lane) | indices_.doubtOf(lane * indexBytes_, indexBytes_);
  }

  /// The base must be a whole element, and the documents ask for a whole block.
  Transfer transfer(uint8_t kind, const void* base, const void* holder) const {
    Transfer made(step_, kind, holder, base, 1, elementBytes);
    if (made.offset() % kBlockBytes != 0) {
      step_.warn(Kind::Misaligned,
                 "has 'baseAddr' at UB byte {:#x}, but the documents ask for a "
                 "multiple of 32",
                 made.offset());
    }
    return made;
  }

  const uint32_t elementBytes;
  const uint32_t laneBytes;
  const uint32_t count;

 private:
  Step& step_;
  const uint32_t indexBytes_;
  const bool inBlocks_;
  View indices_;
};

}  // namespace

void gather(const Form& form, Register* target, const void* base, const Register* indices,
            const Mask& mask, Site at) {
  Step step(form.opcode, at);
  if (!step.begin(form.target.type)) return;
  const Places places(step, form, indices, mask);
  Transfer transfer = places.transfer(kVectorLoads, base, target);
  Lanes result;
  std::memset(result.bytes, 0, sizeOf(form.target));
  for (uint32_t lane = 0; lane < places.count; ++lane) {
    if (!step.isEnabled(lane)) continue;
    const uint32_t start = lane * places.laneBytes;
    const int64_t offset = places.offsetOf(lane);
    if (const uint8_t doubt = places.doubtOf(lane); doubt != 0) {
      // Such a lane may point anywhere, and matters only if the kernel keeps it.
      const int64_t place = transfer.offset() + offset;
      if (place >= 0 && place + places.elementBytes <= step.family().ubBytes) {
        std::memcpy(result.bytes + start, step.core().memory().base(Space::Ub) + place,
                    places.elementBytes);
      }
      std::memset(result.doubtsToAddTo() + start, doubt, places.laneBytes);
      continue;
    }
    if (offset % places.elementBytes != 0) {
      step.fault(Kind::Misaligned, "has the index {} in lane {}, which is no multiple of 32",
                 offset, lane);
    }
    transfer.readAndUse(transfer.offset() + offset, places.elementBytes, result, start);
  }
  step.dropMask();
  step.write(target, form.target, result);
}

void scatter(const Form& form, const void* base, const Register* source, const Register* indices,
             const Mask& mask, Site at) {
  Step step(form.opcode, at);
  if (!step.begin(form.target.type)) return;
  const Places places(step, form, indices, mask);
  const View lanes = step.read(source, form.target, Use::Enabled);
  Transfer transfer = places.transfer(kVectorStores, base, source);
  std::array<std::pair<int64_t, uint32_t>, kBytes / 2> used;
  size_t usedCount = 0;
  for (uint32_t lane = 0; lane < places.count; ++lane) {
    if (!step.isEnabled(lane)) continue;
    const uint8_t doubt = places.doubtOf(lane);
    if ((doubt & kFaulty) != 0) reportFaultyLanes(step);
    if (doubt == kUndefined)
      step.warn(Kind::UninitializedRead, "stores lane {} by an undefined index", lane);
    used[usedCount++] = {places.offsetOf(lane), lane};
    transfer.write(transfer.offset() + places.offsetOf(lane), places.elementBytes,
                   lanes.from(lane * places.laneBytes));
  }
  if (!step.function.isChecked) return;
  const std::span sorted(used.data(), usedCount);
  std::ranges::sort(sorted);
  // Either of two equal values gives the same result.
  const auto clash = std::ranges::adjacent_find(sorted, [&](const auto& one, const auto& other) {
    return one.first == other.first &&
           std::memcmp(lanes.from(one.second * places.laneBytes).bytes,
                       lanes.from(other.second * places.laneBytes).bytes, places.elementBytes) != 0;
  });
  if (clash == sorted.end()) return;
  step.report(Kind::BadParameter,
              "has the index {} in lanes {} and {}, and a device keeps either value",
              clash->first / places.elementBytes, clash->second, std::next(clash)->second);
}

}  // namespace foothill::isa::reg
