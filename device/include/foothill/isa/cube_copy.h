// The copies around the cube unit that DataCopy's plain forms do not cover.
#pragma once

#include <cstdint>

#include "foothill/isa/cube.h"

namespace foothill::isa {

/// From L1 into the bias table. Lengths are in 64 bytes of the source, or 32 on the 950.
void widenBias(TypedAddress target, TypedAddress source, const CopyRows& rows, Site at);

enum class BlockMode : uint8_t {
  BLOCK_MODE_NORMAL,
  BLOCK_MODE_MATRIX,
  BLOCK_MODE_VECTOR,
  BLOCK_MODE_SMALL_CHANNEL,
  BLOCK_MODE_DEPTHWISE,
};

/// The modes with a V take a scale for each of a fractal's columns.
enum class DeqScale : uint8_t { DEQ_NONE, DEQ, VDEQ, DEQ8, VDEQ8, DEQ16, VDEQ16 };

/// How the chips without a fixpipe move sums between L0C and UB.
struct SumExchange {
  BlockMode blockMode;
  DeqScale quantization;
  uint64_t scale;
  uint64_t scalesAddress;  ///< in UB
  uint32_t halfOfBlock;    ///< for 8-bit results: the first, the second, or 2 for whole blocks
  bool relu;
};

/// Between any other memories, this is the plain `copyBlocks`.
void exchangeSums(const Transfer& transfer, ElementType sourceType, const CopyRows& rows,
                  const SumExchange& exchange, Site at);

/// Each 16 elements in UB become all rows of a fractal in L0C.
void broadcastSums(TypedAddress target, const LocalAddress& source, const CopyRows& rows, Site at);

}  // namespace foothill::isa
