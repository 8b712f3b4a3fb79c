#pragma once

#include <cstdint>

#include "foothill/isa/vector.h"

namespace foothill::isa {

/// A square of 16 by 16 elements of 16 bits.
void transposeSquare(ElementType type, const LocalAddress& dst, const LocalAddress& src, Site at);

/// `images` matrices of `channels` by `pixels` elements, or with `channelsLast` the other way.
struct ImageTranspose {
  ElementType type;
  const LocalAddress* dst;
  const LocalAddress* src;
  const LocalAddress* work;
  uint32_t images;
  uint32_t channels;
  uint32_t pixels;
  bool channelsLast;
};

void transposeImages(const ImageTranspose& request, Site at);

/// Stops the kernel, for a TransposeType that this form of Transpose lacks.
void rejectTransposeType(int64_t type, Site at);

inline constexpr uint32_t kListedBlocks = 16;

struct BlockTranspose {
  ElementType type;
  int64_t repeats;
  uint16_t dstRepeatStride;
  uint16_t srcRepeatStride;
  // For 8-bit elements, which half of each block takes part.
  bool dstHighHalf;
  bool srcHighHalf;
};

/// Each takes two lists of `kListedBlocks` places: as tensors, as integers, or as integers in UB.
void transposeBlocks(const BlockTranspose& request, const LocalAddress* dst,
                     const LocalAddress* src, Site at);
void transposeBlocksAt(const BlockTranspose& request, const uint64_t* dst, const uint64_t* src,
                       Site at);
void transposeBlocksListedIn(const BlockTranspose& request, const LocalAddress& dst,
                             const LocalAddress& src, Site at);

/// The eight addresses of one of the core's eight address registers, which lie side by side.
uint64_t* addressRegister(uint32_t index, Site at);

}  // namespace foothill::isa
