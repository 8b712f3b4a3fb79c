// Copy: the vector unit's move within UB, under a mask.
#include <array>

#include "copy/path.h"
#include "foothill/device/vector/overlap.h"
#include "vector/walk.h"

namespace foothill::isa {
namespace {

using namespace device;

constexpr int64_t kMostRepeatStride = 4095;

/// Unlike any other vector call, Copy in counter mode moves the count's bytes in every repeat.
Access bindCounted(const Call& call, const VectorOperand& operand, Role role, uint64_t bytes,
                   uint64_t repeats) {
  call.requireSpace(*operand.tensor, role.name, Space::Ub);
  if (writes(role.kind) && bytes > kBlockBytes) checkTargetStride(call, operand, role.name);
  // With a block stride of zero, any count stays in bounds, and the checker could take minutes.
  if (operand.blockStride == 0) {
    call.requireRange("the bytes of a repeat", bytes, 0, call.core().chip().capacity(Space::Ub));
  }
  const std::span<Run> blocks = call.scratch<Run>(divideUp(bytes, kBlockBytes));
  for (size_t block = 0; block < blocks.size(); ++block) {
    blocks[block] = {block * operand.blockStride * kBlockBytes,
                     std::min<uint64_t>(kBlockBytes, bytes - (block * kBlockBytes))};
  }
  const uint64_t stride = uint64_t{operand.repeatStride} * kBlockBytes;
  return call.local(*operand.tensor, role,
                    operand.blockStride == 1
                        ? Footprint::rows(bytes, stride, bytes * repeats)
                        : Footprint::patterned(blocks, stride, bytes * repeats));
}

}  // namespace

void copyLanes(const VectorOperand& target, const VectorOperand& source, ElementType type,
               const Lanes& given, Site at) {
  const Call call(calls::kCopy, at);
  if (!runsOnVector(call, type)) return;
  Lanes lanes = given;
  lanes.repeats = repeatsOnDevice(call, lanes.repeats);
  call.checkField("dstRepeatSize", target.repeatStride, 0, kMostRepeatStride);
  call.checkField("srcRepeatSize", source.repeatStride, 0, kMostRepeatStride);
  const auto bits = static_cast<uint16_t>(bitsOf(type));
  const Walk walk(call, lanes, bits);
  if (walk.elements() == 0 || lanes.repeats == 0) return;
  requireWholeBytes(call, walk, type);

  const auto bind = [&](const VectorOperand& operand, Role role) {
    return walk.registers().mask.counter
               ? bindCounted(call, operand, role, walk.elements() * bits / 8, lanes.repeats)
               : walk.bind(operand, role);
  };
  const std::array accesses = {bind(target, {"dst", AccessKind::Write, bits}),
                               bind(source, {"src", AccessKind::Read, bits})};
  call.issue(Pipe::V, Flow::InOrder, accesses);
  const uint64_t repeatBytes = accesses[0].footprint.bytes() / lanes.repeats;
  checkOverlap(call, accesses[0], accesses[1], {repeatBytes, repeatBytes, Pairing::LaneForLane});
  moveElements(call, accesses[0], accesses[1]);
}

}  // namespace foothill::isa
