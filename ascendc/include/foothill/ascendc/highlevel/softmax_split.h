// Softmax tiling, which both the host and a kernel can compute.
#pragma once

#include <cstdint>

#include "kernel_tiling/softmax_tiling.h"

namespace AscendC::detail {

inline constexpr uint32_t kBasicBlockRows = 8;

/// A piece has as many rows as `workBytes` holds as floats, in whole basic blocks if possible.
template <class Tiling>
constexpr Tiling splitSoftmax(uint32_t rows, uint32_t columns, uint32_t statisticsPerRow,
                              uint32_t workBytes, bool isBasicBlock) {
  Tiling tiling;
  if (rows == 0 || columns == 0) return tiling;
  uint32_t piece = workBytes / sizeof(float) / columns;
  const uint32_t fewest = isBasicBlock ? kBasicBlockRows : 1;
  if (piece < fewest) piece = fewest;
  if (piece > rows) piece = rows;
  if (piece > kBasicBlockRows) piece -= piece % kBasicBlockRows;

  tiling.srcM = tiling.outMaxM = rows;
  tiling.srcK = tiling.splitK = columns;
  tiling.outMaxK = tiling.reduceK = statisticsPerRow;
  tiling.splitM = tiling.reduceM = piece;
  tiling.rangeM = rows / piece;
  tiling.tailM = rows % piece;
  tiling.srcSize = rows * columns;
  tiling.outMaxSize = rows * statisticsPerRow;
  tiling.splitSize = piece * columns;
  tiling.reduceSize = piece * statisticsPerRow;
  tiling.tailSplitSize = tiling.tailM * columns;
  tiling.tailReduceSize = tiling.tailM * statisticsPerRow;
  return tiling;
}

constexpr uint32_t statisticsPerRow(uint32_t statisticBytes, bool isCompact = false) {
  return isCompact || statisticBytes == 0 ? 1 : 32 / statisticBytes;
}

}  // namespace AscendC::detail
