// The scratch space of sorts, quantisation, tensor transforms and filters, for the device and for
// the host. The vendor publishes no numbers, so each minimum is what its documented steps cannot do
// without.
#pragma once

#include <cstdint>

#include "foothill/ascendc/library/reshape.h"
#include "foothill/device/align.h"
#include "foothill/device/catalog.h"
#include "library/scratch_size.h"

namespace foothill::library {

/// The side of a fractal in these calls, whatever the element type.
inline constexpr uint64_t kTransformSide = 16;

/// For UnPad, Select, DropOut and AscendQuant, whose source passes through in pieces.
constexpr ScratchSize stagingScratch(uint64_t sourceBytes) {
  return piecewiseScratch(1, sourceBytes);
}

/// Rows that are aligned already do not move.
constexpr ScratchSize padScratch(uint64_t rowBytes, uint64_t rows) {
  return rowBytes % kBlockBytes == 0 ? ScratchSize{} : stagingScratch(rowBytes * rows);
}

/// Only a column needs any: each of its elements first becomes a block.
constexpr ScratchSize broadcastScratch(uint64_t srcCount, uint64_t dstCount, bool isColumn) {
  if (!isColumn || srcCount == 1 || srcCount == dstCount) return {};
  return piecewiseScratch(1, srcCount * kBlockBytes);
}

/// One column of fractals.
constexpr ScratchSize headTransposeScratch(uint32_t transposeType, uint64_t tokens,
                                           uint32_t typeSize) {
  if (transposeType >= isa::kPlainTranspose) return {};
  const uint64_t bytes = tokens * kTransformSide * typeSize;
  return {bytes, bytes};
}

/// Whether TransData converts between the two formats.
constexpr bool transDataJoins(isa::DataFormat first, isa::DataFormat second) {
  using isa::DataFormat;
  const DataFormat other = first == DataFormat::NCDHW ? second : first;
  return (first == DataFormat::NCDHW || second == DataFormat::NCDHW) &&
         (other == DataFormat::NDC1HWC0 || other == DataFormat::FRACTAL_Z_3D);
}

/// One padded sample of 16-bit elements.
constexpr ScratchSize transDataScratch(uint64_t channels, uint64_t depth, uint64_t area) {
  const uint64_t bytes =
      alignUp(channels, kTransformSide) * depth * alignUp(area, kTransformSide) * sizeof(uint16_t);
  return {bytes, bytes};
}

/// The source as floats. A single row can be as short as one block.
constexpr ScratchSize dequantScratch(uint64_t count) {
  return {kBlockBytes, alignUp(count * sizeof(float), kBlockBytes)};
}

/// A result of type half is computed in place, and one of type bfloat16_t in floats.
constexpr ScratchSize antiQuantScratch(uint64_t count, bool toBFloat16) {
  return piecewiseScratch(toBFloat16 ? 1 : 0, count * sizeof(float));
}

/// A record for each score.
constexpr ScratchSize sortScratch(bool inProposals, uint64_t count, uint32_t typeSize) {
  const uint64_t bytes = count * 8 * (inProposals ? typeSize : 1);
  return {bytes, bytes};
}

inline constexpr int32_t kTopKColumnStep = 32;

/// For the 950's sorts of plain elements, and its TopK by radix.
constexpr ScratchSize elementSortScratch(uint64_t count) {
  return {kBlockBytes, sortScratch(false, alignUp(count, kTopKColumnStep), 0).most};
}

/// The vendor's own operators select by radix from rows beyond the documented length.
constexpr int32_t mostTopKColumns(bool isSmall, bool byRadix) {
  if (isSmall) return kTopKColumnStep;
  return byRadix ? INT32_MAX : 4096;
}

/// The small mode sorts all rows at once, and the normal one a row at a time.
constexpr ScratchSize topKScratch(bool inProposals, bool isSmall, uint64_t rows, uint64_t columns,
                                  uint32_t typeSize) {
  return sortScratch(inProposals, isSmall ? rows * columns : columns, typeSize);
}

}  // namespace foothill::library
