// DataCopy of whole 32-byte blocks: contiguous, in rows, or as slices of a tensor.
#include <array>

#include "copy/path.h"

namespace foothill::isa {
namespace {

using namespace device;

const Operation kDataCopy{"DataCopy"};

constexpr Path kPaths[] = {
    {Space::Global, Space::Ub, Pipe::Mte2, Unit::Vector, everywhere()},
    {Space::Ub, Space::Global, Pipe::Mte3, Unit::Vector, everywhere()},
    {Space::Ub, Space::Ub, Pipe::V, Unit::Vector, everywhere()},
    {Space::Global, Space::L1, Pipe::Mte2, Unit::Cube, everywhere()},
    {Space::L1, Space::Global, Pipe::Mte3, Unit::Cube, only910B()},
    {Space::Ub, Space::L1, Pipe::Mte3, Unit::Vector, on310PAnd910B()},
    {Space::L1, Space::BiasTable, Pipe::Mte1, Unit::Cube, on310BAnd910B(), 64},
    {Space::L1, Space::FixpipeBuffer, Pipe::Fix, Unit::Cube, on310BAnd910B(), 128},
};

constexpr Support kSliceSupport{kNoType, kInteger8 | kInteger16 | kInteger32 | kReal, kNoType,
                                kInteger8 | kAny16Or32};
constexpr Path kSlicePaths[] = {
    {Space::Global, Space::Ub, Pipe::Mte2, Unit::Vector, kSliceSupport},
    {Space::Ub, Space::Global, Pipe::Mte3, Unit::Vector, kSliceSupport},
};

constexpr uint32_t kMostDimensions = 8;

[[gnu::cold]] void reportTruncation(const Call& call, uint64_t count, uint64_t asked,
                                    uint64_t moved) {
  Finding finding = call.finding(Kind::TruncatedCopy,
                                 "is asked for {} elements ({} bytes), but moves only {} bytes",
                                 count, asked, moved);
  finding.notes.emplace_back().message =
      "a device rounds the length down to 32 bytes; round the count up, or use DataCopyPad";
  call.core().report(std::move(finding));
}

/// How many pieces of `pieceLength` elements one dimension holds.
uint64_t countPieces(const Call& call, const Slice& slice, uint64_t pieceLength) {
  call.requireRange("endIndex", slice.endIndex, slice.startIndex,
                    slice.shapeValue == 0 ? UINT32_MAX : slice.shapeValue);
  const uint64_t span = uint64_t{slice.endIndex} - slice.startIndex + 1;
  return (span + slice.stride) / (pieceLength + slice.stride);
}

Footprint footprintOf(const Call& call, std::span<const Slice> slices, uint64_t elementBytes,
                      bool onChip) {
  // Far beyond any memory, and small enough that no sum of offsets overflows.
  constexpr uint64_t kMostBytes = uint64_t{1} << 48;
  call.requireRange("burstLen", slices[0].burstLen, 1, UINT16_MAX);
  Run first{0, uint64_t{slices[0].burstLen} * kBlockBytes};
  std::array<Axis, kMostDimensions> axes{};
  uint64_t step = elementBytes;
  for (size_t dimension = 0; dimension < slices.size(); ++dimension) {
    const Slice& slice = slices[dimension];
    if (dimension > 0) {
      call.requireRange("burstLen", slice.burstLen, 1, 1);
      call.requireRange("shapeValue", slices[dimension - 1].shapeValue, 1, kMostBytes / step);
      step *= slices[dimension - 1].shapeValue;
    }
    call.requireRange("endIndex", slice.endIndex, 0, kMostBytes / step);
    const uint64_t pieceLength = dimension == 0 ? first.bytes / elementBytes : 1;
    Axis& axis = axes[dimension];
    axis = {countPieces(call, slice, pieceLength), (pieceLength + slice.stride) * step};
    if (onChip && axis.count > 1) requireWholeBlocks(call, "the step between pieces", axis.stride);
    first.offset += slice.startIndex * step;
  }
  if (onChip) requireWholeBlocks(call, "the offset of the first piece", first.offset);
  return gridOf(call, first, std::span(axes).first(slices.size()));
}

}  // namespace

void copyElements(const Transfer& transfer, uint64_t count, Site at) {
  const Call call(kDataCopy, at);
  const Path* path = choosePath(call, kPaths, transfer);
  if (path == nullptr) return;
  call.requireRange("count", static_cast<int64_t>(count), 0, UINT32_MAX);
  const uint64_t asked = divideUp(count * transfer.elementBits, 8);
  const Footprint moved = Footprint::contiguous(alignDown(asked, kBlockBytes));
  if (moved.bytes() != asked) reportTruncation(call, count, asked, moved.bytes());
  runTransfer(call, path->pipe, transfer, moved, moved);
}

void copyBlocks(const Transfer& transfer, const CopyRows& rows, Site at) {
  const Call call(kDataCopy, at);
  const Path* path = choosePath(call, kPaths, transfer);
  if (path == nullptr) return;
  call.requireRange("blockCount", rows.count, 0, kMostCopyRows);
  const auto withGap = [&](uint64_t gapBytes) {
    return spacedRows(rows.count, rows.length * path->blockBytes, gapBytes);
  };
  runTransfer(call, path->pipe, transfer, withGap(rows.targetGap * path->blockBytes),
              withGap(rows.sourceGap * kBlockBytes));
}

void copySlices(const Transfer& transfer, const Slice* target, const Slice* source,
                uint32_t dimensions, Site at) {
  const Call call(kDataCopy, at);
  const Path* path = choosePath(call, kSlicePaths, transfer);
  if (path == nullptr) return;
  call.requireRange("dimValue", dimensions, 1, kMostDimensions);
  const uint32_t size = elementBytesOf(transfer);
  const Footprint written = footprintOf(call, {target, dimensions}, size, path->to == Space::Ub);
  const Footprint read = footprintOf(call, {source, dimensions}, size, path->from == Space::Ub);
  if (written.bytes() != read.bytes() || target->burstLen != source->burstLen) {
    call.fault(
        Kind::BadParameter,
        "slices {} bytes with burstLen = {} from 'src', but {} with burstLen = {} from 'dst'",
        read.bytes(), source->burstLen, written.bytes(), target->burstLen);
  }
  runTransfer(call, path->pipe, transfer, written, read);
}

}  // namespace foothill::isa
