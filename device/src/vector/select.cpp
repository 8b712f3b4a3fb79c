#include "foothill/isa/select.h"

#include <algorithm>
#include <bit>

#include "vector/bit_row.h"
#include "vector/lanewise.h"
#include "vector/library_scratch.h"
#include "vector/scalar_operand.h"

namespace foothill::isa {
namespace {

using namespace device;
using enum SELMODE;

/// The bytes that hold the bits of the active lanes. `stride` is the distance between repeats.
Footprint bitsFootprint(const Walk& walk, uint64_t stride) {
  if (walk.isDense()) {
    return Footprint::rows(walk.lanesPerRepeat() / 8, stride, divideUp(walk.elements(), 8));
  }
  uint64_t bytes = 0;
  while (bytes < kRegisterBytes && (walk.mask() >> (8 * bytes)) != 0) ++bytes;
  return Footprint::rows(bytes, stride, bytes * walk.repeats());
}

/// A bit for each active lane, from `rows` of `stride` bytes for each repeat.
BitRow activeBits(const Call& call, const Walk& walk, const std::byte* rows, uint64_t stride) {
  const BitRow bits(call, walk.elements());
  const uint32_t lanes = walk.lanesPerRepeat();
  if (walk.isDense()) {
    std::byte* next = bits.bytes();
    bitsFootprint(walk, stride).forEachRun([&](uint64_t offset, uint64_t bytes) {
      next = std::copy_n(rows + offset, bytes, next);
    });
    return bits;
  }
  const int laneBits = std::countr_zero(lanes);
  walk.forEachLane([&](uint64_t at, uint64_t position) {
    const uint64_t lane = position & (lanes - 1);
    const auto byte = static_cast<uint8_t>(rows[((position >> laneBits) * stride) + (lane / 8)]);
    bits.add(at, ((byte >> (lane % 8)) & 1) != 0);
  });
  return bits;
}

void select(const Call& call, ElementType type, const BitRow& bits, uint64_t scalar,
            const LaneBatch& batch) {
  const uint32_t size = bitsOf(type) / 8;
  if (size != 2 && size != 4) {
    for (uint64_t at = 0; at < batch.count; ++at) {
      const std::byte* source = batch.sources[bits.get(batch.first + at) ? 0 : 1];
      const void* chosen = &scalar;
      if (source != nullptr) chosen = source + (at * size);
      std::memmove(batch.target + (at * size), chosen, size);
    }
    return;
  }
  const uint64_t* words = bits.words() + (batch.first / kWordLanes);
  if (batch.first % kWordLanes != 0) {
    const BitRow shifted(call, batch.count);
    for (uint64_t at = 0; at < batch.count; ++at) shifted.add(at, bits.get(batch.first + at));
    words = shifted.words();
  }
  const auto loop = simd::pairwiseLoops(size == 2 ? ElementType::Half : ElementType::Float).select;
  const uint64_t whole = batch.count / kWordLanes;
  loop(batch.target, words, batch.sources[0], batch.sources[1], scalar, whole);

  const uint64_t rest = batch.count % kWordLanes;
  if (rest == 0) return;
  const uint64_t done = whole * kWordLanes * size;
  const auto tailOf = [&](const std::byte* source) {
    return inWholeWords(call, source == nullptr ? nullptr : source + done, rest, size);
  };
  std::byte tail[kWordLanes * sizeof(float)];
  loop(tail, words + whole, tailOf(batch.sources[0]), tailOf(batch.sources[1]), scalar, 1);
  std::memcpy(batch.target + done, tail, rest * size);
}

void requireSelectMode(const Call& call, const SelectCall& request) {
  call.requireRange("selMode", static_cast<int64_t>(request.mode), 0, 2);
  if (request.mode != VSEL_CMPMASK_SPR && !call.family().selectReadsMaskTensor) {
    call.report(Kind::UnsupportedOnSoc, "has only VSEL_CMPMASK_SPR on {}", call.core().chip().name);
  }
  if ((request.mode == VSEL_TENSOR_SCALAR_MODE) != (request.operands[2].tensor == nullptr)) {
    call.fault(Kind::BadParameter,
               "takes a scalar 'src1' in VSEL_TENSOR_SCALAR_MODE, and a tensor in the other modes");
  }
}

/// Issues a move between the comparison register and UB, and returns the place in UB.
std::byte* issueRegisterMove(const Call& call, const LocalAddress& tensor, Role role) {
  call.requireSupport();
  const Access access = inUb(call, tensor, role, Footprint::contiguous(kRegisterBytes));
  call.issue(Pipe::V, Flow::Mixed, {&access, 1});
  return access.data;
}

/// If there is no scalar, the mode has none or the comparison register holds it.
void selectLanes(const SelectCall& request, const ScalarOperand* given, Site at) {
  const Call call(calls::kSelect, at);
  if (!runsOnVector(call, request.type)) return;
  requireSelectMode(call, request);
  checkTypeByMask(call, request.lanes, request.type);
  const Walk walk(call, request.lanes, bitsOf(request.type));
  if (walk.elements() == 0) return;
  const LaneBits& comparison = walk.registers().comparison;
  const bool withScalar = request.mode == VSEL_TENSOR_SCALAR_MODE;

  Access operands[4] = {walk.bind(request.operands[0], writing("dst", request.type)),
                        walk.bind(request.operands[1], reading("src0", request.type))};
  size_t count = 2;
  if (!withScalar)
    operands[count++] = walk.bind(request.operands[2], reading("src1", request.type));
  const std::span<const Access> laneOperands(operands, count);

  const BoundScalar scalar(
      call, given != nullptr ? *given : ScalarOperand{static_cast<uint64_t>(comparison)},
      request.type);
  if (withScalar && scalar.access) operands[count++] = *scalar.access;

  const uint64_t stride = request.mode == VSEL_CMPMASK_SPR ? 0 : walk.lanesPerRepeat() / 8;
  const auto* rows = reinterpret_cast<const std::byte*>(&comparison);
  if (request.bits != nullptr || stride != 0) {
    const LocalAddress tensor = request.bits != nullptr
                                    ? *request.bits
                                    : addressInWord(static_cast<uint64_t>(comparison), at);
    operands[count] =
        inUb(call, tensor, {"selMask", AccessKind::Read, 1}, bitsFootprint(walk, stride));
    rows = operands[count++].data;
  }
  // The call passes its scalar, or the address of its bits, to the unit through memory.
  if (withScalar ? given != nullptr : stride != 0 && request.bits != nullptr) {
    useLibraryScratch(call);
  }
  operands[0].type = ElementType::Other;  // only chosen, and perhaps from an infinite scalar
  // A lane that is not chosen may be undefined, as the padding that kernels select away is.
  call.issue(Pipe::V, Flow::Mixed, {operands, count});

  const BitRow bits = activeBits(call, walk, rows, stride);
  if (given != nullptr && given->isFirst) bits.invert();
  mapLanes(call, walk, laneOperands,
           [&](const LaneBatch& batch) { select(call, request.type, bits, scalar.bits, batch); });
}

}  // namespace

void runSelect(const SelectCall& request, Site at) {
  const ScalarOperand scalar{request.scalar != nullptr ? *request.scalar : 0, nullptr, false};
  selectLanes(request, request.scalar != nullptr ? &scalar : nullptr, at);
}

void selectWithScalar(const SelectCall& request, const ScalarOperand& scalar, Site at) {
  selectLanes(request, &scalar, at);
}

void loadComparisonRegister(const LocalAddress& source, Site at) {
  const Call call(calls::kSetCmpMask, at);
  if (!call.runsOn(Unit::Vector)) return;
  const std::byte* bits =
      issueRegisterMove(call, source, {"src", AccessKind::Read, 0, kRegisterBytes});
  std::memcpy(&call.core().state<VectorRegisters>().comparison, bits, kRegisterBytes);
}

void storeComparisonRegister(const LocalAddress& target, Site at) {
  const Call call(calls::kGetCmpMask, at);
  if (!call.runsOn(Unit::Vector)) return;
  std::byte* bits = issueRegisterMove(call, target, {"dst", AccessKind::Write, 0, kRegisterBytes});
  std::memcpy(bits, &call.core().state<VectorRegisters>().comparison, kRegisterBytes);
}

}  // namespace foothill::isa
