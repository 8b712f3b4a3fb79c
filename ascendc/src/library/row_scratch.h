// The scratch space of softmax, the normalisations and the high-level reductions. The reference
// gives no figures, so each minimum is one that no implementation on a device could do without.
#pragma once

#include <algorithm>
#include <cstdint>

#include "foothill/device/align.h"
#include "library/scratch_size.h"

namespace foothill::library {

/// At least one row as floats, and at most all rows.
constexpr ScratchSize rowScratch(uint64_t rows, uint64_t columns) {
  const uint64_t row = alignUp(columns * sizeof(float), kBlockBytes);
  return {row, rows * row};
}

/// Halves are widened a row at a time. Floats need only a repeat of partial results for each row.
constexpr ScratchSize softmaxScratch(uint64_t rows, uint64_t columns, uint32_t statisticBytes) {
  if (statisticBytes < sizeof(float)) return rowScratch(rows, columns);
  return {kScratchGrain, rows * kScratchGrain};
}

/// BatchNorm works down the columns, one block of them at least.
constexpr ScratchSize batchNormScratch(uint64_t rows, uint64_t columns) {
  return {rows * kBlockBytes, rowScratch(rows, columns).most};
}

constexpr ScratchSize welfordScratch(uint64_t columns) {
  return piecewiseScratch(1, columns * sizeof(float));
}

/// Sum and Mean keep one partial sum for each repeat of a row.
constexpr ScratchSize rowSumScratch(uint64_t columns, uint32_t elementBytes) {
  const uint64_t repeats = divideUp(columns * elementBytes, kScratchGrain);
  const uint64_t bytes = alignUp(repeats * elementBytes, kBlockBytes);
  return {bytes, bytes};
}

/// The other reductions fold their source in place if they may, and a copy of it otherwise.
constexpr ScratchSize foldingScratch(uint64_t sourceBytes, bool reusesSource) {
  if (reusesSource) return {};
  return {kBlockBytes, alignUp(sourceBytes, kBlockBytes)};
}

/// Rows longer than a repeat leave partial results: a block for each row, or a repeat at a time.
constexpr ScratchSize rowFoldingScratch(uint64_t rows, uint64_t rowBytes, bool reusesSource) {
  ScratchSize size = foldingScratch(rows * rowBytes, reusesSource);
  if (!reusesSource && rowBytes > kScratchGrain) {
    size.least = std::min(rows * kBlockBytes, kScratchGrain);
  }
  return size;
}

}  // namespace foothill::library
