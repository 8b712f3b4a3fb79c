#include "vector/lanewise.h"

namespace foothill::device {
namespace {

uint64_t bytesOf(const Access& operand, uint64_t elements) {
  return divideUp(elements * operand.elementBits, 8);
}

}  // namespace

LaneBatches::LaneBatches(const Call& call, const Walk& walk, std::span<const Access> operands,
                         Sharing sharing)
    : operands_(operands), elements_(walk.elements()) {
  const Access& target = operands[0];
  const uint64_t perRepeat = walk.activePerRepeat();
  bool feedsBack = target.kind == AccessKind::Update && rowsMayMeet(target.footprint);
  Overlap overlaps[3] = {};
  for (size_t index = 1; index < operands.size(); ++index) {
    const Access& source = operands[index];
    OverlapRule rule{bytesOf(target, perRepeat), bytesOf(source, perRepeat)};
    if (sharing == Sharing::Nothing) {
      checkApart(call, target, source);
      rule.reportsFeedback = false;
    } else {
      rule.pairing = Pairing::LaneForLane;
      rule.reportsFeedback = sharing != Sharing::Accumulation || index != 2;
    }
    overlaps[index] = checkOverlap(call, target, source, rule);
    feedsBack |= overlaps[index] == Overlap::FeedsBack;
  }
  constexpr uint64_t kFitsInCache = 2048;
  step_ = feedsBack ? perRepeat : std::min(elements_, kFitsInCache);
  for (size_t index = 0; index < operands.size(); ++index) {
    if (operands[index].footprint.isContiguous() && overlaps[index] == Overlap::None) continue;
    copies_[index] = call.scratch(bytesOf(operands[index], step_)).data();
  }
}

LaneBatch LaneBatches::load(uint64_t first) const {
  const uint64_t count = std::min(step_, elements_ - first);
  std::byte* places[3] = {};
  for (size_t index = 0; index < operands_.size(); ++index) {
    const Access& operand = operands_[index];
    const uint64_t skipped = bytesOf(operand, first);
    places[index] = copies_[index] != nullptr ? copies_[index] : operand.data + skipped;
    if (copies_[index] != nullptr && operand.kind != AccessKind::Write) {
      pack(operand, copies_[index], skipped, bytesOf(operand, count));
    }
  }
  return {places[0], {places[1], places[2]}, first, count};
}

void LaneBatches::store(const LaneBatch& batch) const {
  if (copies_[0] == nullptr) return;
  const Access& target = operands_[0];
  unpack(target, batch.target, bytesOf(target, batch.first), bytesOf(target, batch.count));
}

}  // namespace foothill::device
