#include "foothill/isa/gather.h"

#include <algorithm>
#include <array>
#include <bit>

#include "foothill/device/vector/overlap.h"
#include "vector/footprints.h"
#include "vector/integers.h"
#include "vector/library_scratch.h"
#include "vector/walk.h"

namespace foothill::isa {
namespace {

using namespace device;

Access bindIndexed(const Call& call, const IndexedCall& request, Role role, const Access& offsets,
                   uint32_t size) {
  return inUb(call, *request.indexed, role, footprintAt(call, offsets, request.base, size));
}

/// A destination without a mask, for which a block stride of zero means one.
Footprint wholeRepeats(const Call& call, VectorOperand dst, uint64_t repeats) {
  dst.blockStride = std::max(dst.blockStride, 1U);
  return blocksOf(call, dst, repeats * kBlocksPerRepeat);
}

void checkShortIndices(const Call& call, const Access& offsets, uint32_t size) {
  if (size > 2 || !call.family().gathersByShortIndices) return;
  const std::span values(reinterpret_cast<const uint32_t*>(call.packed(offsets)),
                         offsets.footprint.bytes() / sizeof(uint32_t));
  const uint32_t largest = std::ranges::max(values);
  const uint32_t limit = (size << 16) - 1;
  if (largest > limit) call.reportRange(offsets.role, largest, 0, limit);
}

void moveIndexed(const Operation& operation, const IndexedCall& request, bool gathers, Site at) {
  const Call call(operation, at);
  if (!runsOnVector(call, request.type)) return;
  checkTypeByMask(call, request.lanes, request.type, kInteger8);
  const Walk walk(call, request.lanes, bitsOf(request.type));
  if (walk.elements() == 0) return;

  Role target = writing("dst", request.type);
  target.type = ElementType::Other;  // only moved, and perhaps several to one place
  const Role source = reading("src", request.type);
  const uint32_t offsetBlocks = walk.lanesPerRepeat() * sizeof(uint32_t) / kBlockBytes;
  const Access offsets =
      walk.bind({request.offsets, 1, offsetBlocks},
                reading(gathers ? "srcOffset" : "dstOffset", ElementType::UInt32));
  checkShortIndices(call, offsets, target.elementBits / 8);
  const Access inOrder = walk.bind(request.inOrder, gathers ? target : source);
  const Access indexed =
      bindIndexed(call, request, gathers ? source : target, offsets, target.elementBits / 8);
  const Access operands[] = {gathers ? inOrder : indexed, gathers ? indexed : inOrder, offsets};
  call.issue(Pipe::V, Flow::InOrder, operands);
  checkApart(call, operands[0], operands[1]);
  gatherElements(call, operands[0], operands[1]);
}

/// The part of its source and pattern that a GatherMask looks at.
struct Sweep {
  uint64_t perRepeat;
  uint64_t total;
};

Sweep sweepOf(const Call& call, const GatherMaskCall& request) {
  MaskRegister& mask = call.core().state<VectorRegisters>().mask;
  const bool preset = request.lanes.form == Lanes::Form::Preset;
  const bool counted = preset ? mask.counter : request.lanes.form == Lanes::Form::Count;
  const uint64_t count = preset ? static_cast<uint32_t>(mask.bits) : request.lanes.low;
  if (!preset) mask = {};
  call.requireRange("repeatTimes", request.lanes.repeats, 0, UINT16_MAX);
  const uint64_t whole = 8 * kRepeatBytes / bitsOf(request.type);
  if (counted && call.family().gatherMaskCountsAllRepeats) return {whole, count};
  const uint64_t perRepeat = counted ? count : whole;
  return {perRepeat, perRepeat * request.lanes.repeats};
}

template <class Visit>
void forEachSetBit(const uint8_t* bits, uint64_t count, Visit visit) {
  for (uint64_t first = 0; first < count; first += 64) {
    const uint64_t width = std::min<uint64_t>(count - first, 64);
    uint64_t word = 0;
    std::memcpy(&word, bits + (first / 8), divideUp(width, 8));
    for (word &= UINT64_MAX >> (64 - width); word != 0; word &= word - 1) {
      visit(first + std::countr_zero(word));
    }
  }
}

/// The source elements whose bits are set. `bits` has a row for each repeat, unless all use one.
Footprint chosenElements(const Call& call, const GatherMaskCall& request, Sweep sweep,
                         const uint8_t* bits, uint64_t bitsStride) {
  const uint32_t size = bitsOf(request.type) / 8;
  const uint64_t blockStride = uint64_t{request.src.blockStride} * kBlockBytes;
  const uint64_t repeatStride = uint64_t{request.src.repeatStride} * kBlockBytes;
  const bool rowsAlike = bitsStride == 0 && sweep.total % sweep.perRepeat == 0;
  const uint64_t listed = rowsAlike ? sweep.perRepeat : sweep.total;
  const auto forEachChosen = [&](auto visit) {
    for (uint64_t repeat = 0; repeat * sweep.perRepeat < listed; ++repeat) {
      const uint64_t lanes = std::min(sweep.perRepeat, listed - (repeat * sweep.perRepeat));
      forEachSetBit(bits + (repeat * bitsStride), lanes, [&](uint64_t lane) {
        const uint64_t byte = lane * size;
        visit((repeat * repeatStride) + (byte / kBlockBytes * blockStride) + (byte % kBlockBytes));
      });
    }
  };
  if (rowsAlike && listed < sweep.total) {
    RunList runs(call, listed);
    forEachChosen([&](uint64_t offset) { runs.add(offset, size); });
    return runs.repeated(repeatStride, runs.bytes() * (sweep.total / listed));
  }
  const std::span places = call.scratch<uint32_t>(listed);
  size_t count = 0;
  uint64_t highest = 0;
  forEachChosen([&](uint64_t offset) {
    places[count++] = static_cast<uint32_t>(offset);
    highest = std::max(highest, offset);
  });
  // A place that does not fit 32 bits is out of bounds all the same.
  return count == 0 ? Footprint()
                    : Footprint::scattered(places.first(count), size,
                                           std::min<uint64_t>(highest, UINT32_MAX));
}

const uint8_t* fixedPattern(const Call& call, uint32_t number, uint64_t bytes) {
  constexpr uint8_t kPatterns[] = {0x55, 0xAA, 0x11, 0x22, 0x44, 0x88, 0xFF};
  call.requireRange("src1Pattern", number, 1, std::ssize(kPatterns));
  if (number > call.family().gatherMaskPatterns) {
    call.report(Kind::UnsupportedOnSoc, "has no src1Pattern = {} on {}", number,
                call.core().chip().name);
  }
  const std::span<uint8_t> row = call.scratch<uint8_t>(bytes);
  std::ranges::fill(row, kPatterns[number - 1]);
  return row.data();
}

template <class T>
void broadcast(std::byte* blocks, const std::byte* elements, uint64_t count) {
  constexpr size_t kCopies = kBlockBytes / sizeof(T);
  for (uint64_t at = 0; at < count; ++at) {
    std::fill_n(reinterpret_cast<T*>(blocks) + (at * kCopies), kCopies,
                reinterpret_cast<const T*>(elements)[at]);
  }
}

}  // namespace

void runGather(const IndexedCall& request, Site at) {
  moveIndexed(calls::kGather, request, true, at);
}

void runScatter(const IndexedCall& request, Site at) {
  moveIndexed(calls::kScatter, request, false, at);
}

void runGatherBlocks(const IndexedCall& request, Site at) {
  const Call call(calls::kGatherb, at);
  const int64_t repeats = repeatsToRun(call, request.type, request.lanes.repeats);
  if (repeats == 0) return;
  const VectorOperand& dst = request.inOrder;
  const Access offsets = inUb(call, *request.offsets, reading("offset", ElementType::UInt32),
                              Footprint::contiguous(repeats * kBlocksPerRepeat * sizeof(uint32_t)));
  const Access operands[] = {
      inUb(call, *dst.tensor, writing("dst", request.type), wholeRepeats(call, dst, repeats)),
      bindIndexed(call, request, reading("src", request.type), offsets, kBlockBytes), offsets};
  call.issue(Pipe::V, Flow::InOrder, operands);
  checkApart(call, operands[0], operands[1]);
  gatherElements(call, operands[0], operands[1]);
}

uint64_t runGatherMask(const GatherMaskCall& request, Site at) {
  const Call call(calls::kGatherMask, at);
  if (!runsOnVector(call, request.type)) return 0;
  const Sweep sweep = sweepOf(call, request);
  uint64_t& kept = call.core().state<VectorRegisters>().result(ResultRegister::Gathered);
  kept = 0;
  if (sweep.total == 0) return 0;

  const bool fixed = request.pattern.tensor == nullptr;
  const uint64_t rowBytes = divideUp(sweep.perRepeat, 8);
  const uint64_t stride = fixed ? 0 : uint64_t{request.pattern.repeatStride} * kBlockBytes;
  Access operands[3] = {};
  if (!fixed) {
    const uint64_t bytes =
        (sweep.total / sweep.perRepeat * rowBytes) + divideUp(sweep.total % sweep.perRepeat, 8);
    operands[2] = inUb(call, *request.pattern.tensor, {"src1Pattern", AccessKind::Read, 1},
                       Footprint::rows(rowBytes, stride, bytes));
  }
  const uint8_t* bits = fixed ? fixedPattern(call, request.fixedPattern, rowBytes)
                              : reinterpret_cast<const uint8_t*>(operands[2].data);
  const Footprint chosen = chosenElements(call, request, sweep, bits, stride);
  operands[0] =
      inUb(call, *request.dst, writing("dst", request.type), Footprint::contiguous(chosen.bytes()));
  operands[1] = inUb(call, *request.src.tensor, reading("src0", request.type), chosen);
  call.issue(Pipe::V, Flow::InOrder, std::span(operands, fixed ? 2 : 3));
  const uint64_t perRepeat = std::min<uint64_t>(chosen.rowBytes(), kRepeatBytes);
  checkOverlap(call, operands[0], operands[1], {perRepeat, perRepeat});
  gatherElements(call, operands[0], operands[1]);
  kept = chosen.bytes() * 8 / bitsOf(request.type);
  return kept;
}

void runBroadcastBlocks(ElementType type, const VectorOperand& dst, const LocalAddress& src,
                        int64_t repeats, Site at) {
  const Call call(calls::kBrcb, at);
  repeats = repeatsToRun(call, type, repeats);
  if (repeats == 0) return;
  const uint64_t size = bitsOf(type) / 8;
  const uint64_t count = repeats * kBlocksPerRepeat;
  const Access operands[] = {
      inUb(call, *dst.tensor, writing("dst", type), wholeRepeats(call, dst, repeats)),
      inUb(call, src, reading("src", type), Footprint::contiguous(count * size))};
  if (call.family().brcbUsesLibraryScratch) useLibraryScratch(call);
  call.issue(Pipe::V, Flow::InOrder, operands);
  checkOverlap(call, operands[0], operands[1], {kRepeatBytes, kBlocksPerRepeat * size});
  std::byte* blocks = call.scratch(count * kBlockBytes).data();
  constexpr std::array kBySize = {broadcast<uint8_t>, broadcast<uint16_t>, broadcast<uint32_t>,
                                  broadcast<uint64_t>};
  kBySize[std::countr_zero(size)](blocks, operands[1].data, count);
  unpack(operands[0], blocks);
}

void runCreateIndex(ElementType type, const Lanes& lanes, const VectorOperand& dst, uint64_t first,
                    Site at) {
  const Call call(calls::kCreateVecIndex, at);
  if (!runsOnVector(call, type)) return;
  checkTypeByMask(call, lanes, type);
  const Walk walk(call, lanes, bitsOf(type));
  const uint64_t count = walk.elements();
  if (count == 0) return;
  const Access target = walk.bind(dst, writing("dst", type));
  call.issue(Pipe::V, Flow::InOrder, {&target, 1});

  std::byte* packed = call.scratch(target.footprint.bytes()).data();
  if (kReal.has(type)) {
    float start = 0;
    toFloats(type, &first, &start, 1);
    const std::span<float> values = call.scratch<float>(count);
    walk.forEachLane([&](uint64_t index, uint64_t position) {
      values[index] = start + static_cast<float>(static_cast<int32_t>(position));
    });
    fromFloats(type, values.data(), packed, count);
    walk.saturate(type, packed, count);
  } else {
    const std::span<int64_t> values = call.scratch<int64_t>(count);
    walk.forEachLane([&](uint64_t index, uint64_t position) {
      values[index] = static_cast<int64_t>(first + position);
    });
    storeIntegers(type, values.data(), packed, count, true);
  }
  unpack(target, packed);
}

}  // namespace foothill::isa
