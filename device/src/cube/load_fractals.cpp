// Loads and fills of whole fractals.
#include "cube/fractal.h"
#include "cube/sparse_indices.h"
#include "foothill/isa/cube.h"

namespace foothill::isa {
namespace {

using namespace device;

constexpr int64_t kMostRepeats = 255;

/// Reads `load.repeats` units of `unitBytes`.
Access readUnits(const Call& call, CopyEnd source, ElementType type, const FractalLoad& load,
                 uint64_t unitBytes) {
  const uint64_t stride = load.sourceStride * unitBytes;
  uint64_t lowest = load.first * unitBytes;
  Footprint footprint = Footprint::rows(unitBytes, stride, load.repeats * unitBytes);
  if (load.backwards) {
    const uint64_t descent = (load.repeats - 1) * stride;
    if (descent > lowest) call.fault(Kind::BadParameter, "steps back past the start of 'src'");
    lowest -= descent;
    RunList runs(call, load.repeats);
    for (uint64_t left = load.repeats; left > 0; --left) runs.add((left - 1) * stride, unitBytes);
    footprint = runs.footprint();
  }
  return readFrom(call, source, roleOf("src", AccessKind::Read, type), lowest, footprint);
}

void moveTransposed(const Access& target, const Access& source, ElementType type,
                    uint64_t squareBytes) {
  alignas(64) std::byte square[4 * kFractalBytes];
  const bool hasGaps = !target.footprint.isContiguous();
  uint64_t done = 0;
  source.footprint.forEachRun([&](uint64_t offset, uint64_t bytes) {
    for (uint64_t at = 0; at < bytes; at += squareBytes, done += squareBytes) {
      transposeFractals(type, source.data + offset + at, hasGaps ? square : target.data + done);
      if (hasGaps) unpack(target, square, done, squareBytes);
    }
  });
}

}  // namespace

void loadFractals(TypedAddress target, CopyEnd source, const FractalLoad& load, bool transposeEach,
                  Site at) {
  const Call call(calls::kLoadData, at);
  if (!call.runsOn(Unit::Cube)) return;
  call.requireSupport(target.type);
  call.requireRange("repeatTimes", load.repeats, 0, kMostRepeats);
  if (load.repeats == 0) return;
  const bool fromGlobal = source.local == nullptr;
  if (!fromGlobal || call.spaceOf(target.address, "dst") != Space::L1) {
    requireOperandSpace(call, target.address);
    if (fromGlobal) call.requireForm(forms::kLoadGmToL0, "from GM to L0A or L0B");
  }
  const uint64_t targetGap = load.targetGap;
  if (!fromGlobal && targetGap != 0 && load.repeats > 1 && !call.family().loadsLeaveGapsInL0) {
    call.warnWithCure(
        Kind::BadParameter, "use LoadData2DParamsV2, which has dstStride",
        "got dstGap = {}, which the reference says has no effect on {}; the gaps are left here",
        targetGap, call.core().chip().name);
  }
  if (transposeEach && (fromGlobal || bitsOf(target.type) != 16)) {
    call.fault(Kind::BadParameter, "transposes only 16-bit elements that come from L1");
  }
  const Footprint written =
      Footprint::rows(kFractalBytes, (targetGap + 1) * kFractalBytes, load.repeats * kFractalBytes);
  const Access accesses[] = {
      call.local(target.address, roleOf("dst", AccessKind::Write, target.type), written),
      readUnits(call, source, target.type, load, kFractalBytes)};
  call.issue(fromGlobal ? Pipe::Mte2 : Pipe::Mte1, transposeEach ? Flow::Mixed : Flow::InOrder,
             accesses);
  if (transposeEach) {
    moveTransposed(accesses[0], accesses[1], target.type, kFractalBytes);
  } else if (written.isContiguous()) {
    pack(accesses[1], accesses[0].data, 0, written.bytes());
  } else {
    unpack(accesses[0], call.packed(accesses[1]));
  }
}

void loadTransposedSquares(TypedAddress target, const LocalAddress& source, const FractalLoad& load,
                           uint32_t gapWithinSquare, Site at) {
  const Call call(calls::kLoadDataWithTranspose, at);
  if (!call.runsOn(Unit::Cube)) return;
  call.requireSupport(target.type);
  call.requireRange("repeatTimes", load.repeats, 0, kMostRepeats);
  if (load.repeats == 0) return;
  if (target.type == ElementType::Int4) call.requireSpace(target.address, "dst", Space::L0B);
  if (requireOperandSpace(call, target.address) == Space::L0A) {
    call.requireForm(forms::kTransposeIntoL0A, "into L0A");
  }

  const uint64_t columns = fractalColumns(target.type);
  const uint64_t fractals = std::max(columns / kFractalRows, kFractalRows / columns);
  RunList written(call, load.repeats * fractals);
  for (uint64_t repeat = 0; repeat < load.repeats; ++repeat) {
    for (uint64_t part = 0; part < fractals; ++part) {
      const uint64_t place = (repeat * (load.targetGap + 1)) + (part * (gapWithinSquare + 1));
      written.add(place * kFractalBytes, kFractalBytes);
    }
  }
  const Access accesses[] = {
      call.local(target.address, roleOf("dst", AccessKind::Write, target.type),
                 written.footprint()),
      readUnits(call, {&source, nullptr}, target.type, load, fractals * kFractalBytes)};
  call.issue(Pipe::Mte1, Flow::Mixed, accesses);
  moveTransposed(accesses[0], accesses[1], target.type, fractals * kFractalBytes);
}

void loadSparseFractals(const LocalAddress& target, const LocalAddress& source,
                        const LocalAddress& indices, uint32_t first, uint32_t count, Site at) {
  const Call call(calls::kLoadDataWithSparse, at);
  if (!call.runsOn(Unit::Cube)) return;
  call.requireSupport();
  call.requireRange("repeatTimes", count, 0, kMostRepeats);
  if (count == 0) return;
  call.requireSpace(target, "dst", Space::L0B);
  call.requireSpace(indices, "idx", Space::L1);
  constexpr uint64_t kIndexBytes = kFractalBytes / SparseIndices::kPerByte;
  const Footprint written = Footprint::contiguous(count * kFractalBytes);
  const Access accesses[] = {
      call.local(target, {"dst", AccessKind::Write, 8}, written),
      readUnits(call, {&source, nullptr}, ElementType::Int8, {first, count, 1}, kFractalBytes),
      call.local(advanced(indices, first * kIndexBytes), {"idx", AccessKind::Read, 8},
                 Footprint::contiguous(count * kIndexBytes))};
  call.issue(Pipe::Mte1, Flow::InOrder, accesses);
  unpack(accesses[0], accesses[1].data);
  call.core().state<SparseIndices>().store(target.bufferAddr,
                                           {accesses[2].data, count * kIndexBytes});
}

void fillBlocks(TypedAddress target, uint32_t repeats, uint32_t length, uint32_t gap,
                uint64_t value, Site at) {
  const Call call(calls::kFillCubeMemory, at);
  if (!call.runsOn(Unit::Cube)) return;
  call.requireSupport(target.type);
  call.requireRange("repeatTimes", repeats, 0, INT16_MAX);
  call.requireRange("blockNum", length, 0, INT16_MAX);
  call.requireRange("dstGap", gap, 0, INT16_MAX);
  const bool inL1 = call.spaceOf(target.address, "dst") == Space::L1;
  if (!inL1) {
    call.requireForm(forms::kFillL0, "into L0A or L0B");
    requireOperandSpace(call, target.address);
  }
  const uint64_t unit = inL1 ? kBlockBytes : kFractalBytes;
  // The older chips fill one fractal in each repeat, whatever the length and the gap.
  const Footprint written =
      !call.family().hasFixpipe
          ? Footprint::contiguous(repeats * kFractalBytes)
          : Footprint::rows(length * unit, (length + gap) * unit, unit * repeats * length);
  if (written.bytes() == 0) return;
  const Access access =
      call.local(target.address, roleOf("dst", AccessKind::Write, target.type), written);
  call.issue(inL1 ? Pipe::Mte2 : Pipe::Mte1, Flow::InOrder, {&access, 1});
  written.forEachRun([&](uint64_t offset, uint64_t bytes) {
    fillWith(target.type, value, {access.data + offset, bytes});
  });
}

}  // namespace foothill::isa
