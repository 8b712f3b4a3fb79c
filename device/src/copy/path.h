// What the copy instructions share: the paths between memories, and strided operands.
#pragma once

#include <span>

#include "foothill/device/call.h"
#include "foothill/isa/copy.h"

namespace foothill::device {

using isa::CopyEnd;
using isa::CopyRows;
using isa::Transfer;

inline constexpr int64_t kMostCopyRows = 4095;

struct Path {
  Space from;
  Space to;
  Pipe pipe;
  Unit unit;
  const Support& support;
  /// The unit of a row's length, and of the gaps in the target.
  uint32_t blockBytes = kBlockBytes;
};

/// The row of `paths` that `transfer` takes, which the chip must have for its element type.
/// Null if the transfer is for the other kind of core. `manner` is as in "in slices ".
const Path* choosePath(const Call& call, std::span<const Path> paths, const Transfer& transfer,
                       const char* manner = "");

inline uint16_t bitsForObservers(const Transfer& transfer) {
  return static_cast<uint16_t>(bitsOf(transfer.type));
}

inline Role roleIn(const Transfer& transfer, AccessKind kind) {
  return {.name = kind == AccessKind::Read ? "src" : "dst",
          .kind = kind,
          .elementBits = bitsForObservers(transfer),
          .tensorType = transfer.type};
}

/// The low bits of its address in global memory that a DataCopy to or from UB needs clear.
inline uint32_t alignmentMaskOf(const Transfer& transfer) {
  return std::max(bitsOf(transfer.type) / 8, 1U) - 1;
}

Access bindSource(const Call& call, const Transfer& transfer, const Footprint& footprint);
Access bindTarget(const Call& call, const Transfer& transfer, const Footprint& footprint);

/// Copies one operand's elements to the other's, in order.
void moveElements(const Call& call, const Access& target, const Access& source);

/// Binds, issues and moves. Both footprints have the same number of bytes.
void runTransfer(const Call& call, Pipe pipe, const Transfer& transfer, const Footprint& written,
                 const Footprint& read);

/// `count` rows of `rowBytes`, with `gapBytes` between them.
inline Footprint spacedRows(uint64_t count, uint64_t rowBytes, uint64_t gapBytes) {
  return Footprint::rows(rowBytes, rowBytes + gapBytes, rowBytes * count);
}

struct Axis {
  uint64_t count;
  uint64_t stride;  ///< in bytes, from start to start
};

/// `first`, repeated along each axis, the innermost first. It lasts as long as the call.
Footprint gridOf(const Call& call, Run first, std::span<const Axis> axes);

/// Faults unless `bytes`, a distance within an on-chip operand, is a whole number of blocks.
void requireWholeBlocks(const Call& call, const char* parameter, uint64_t bytes);

/// Copies treat a pair of 4-bit elements as one.
inline uint32_t elementBytesOf(const Transfer& transfer) {
  return divideUp(transfer.elementBits, 8);
}

/// Checks the rows of a DataCopyPad, whose lengths are in bytes.
void requireByteRows(const Call& call, const Transfer& transfer, const CopyRows& rows);

/// The rows that DataCopyPad reads from UB. Each starts on a block boundary.
inline Footprint blockAlignedRows(const CopyRows& rows) {
  const uint64_t stride = alignUp(rows.length, kBlockBytes) + (rows.sourceGap * kBlockBytes);
  return Footprint::rows(rows.length, stride, rows.length * rows.count);
}

}  // namespace foothill::device
