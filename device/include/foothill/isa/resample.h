// Two instructions for images: weighted sums of gathered blocks, and the padding of borders.
#pragma once

#include <cstdint>

#include "foothill/isa/vector.h"

namespace foothill::isa {

/// Each repeat of `lanes` adds up `terms` weighted groups of eight blocks, which `offsets` name.
struct InterpolationCall {
  ElementType type;
  Lanes lanes;
  const LocalAddress* dst;
  uint32_t dstBlockStride;
  uint32_t dstRepeatElements;
  const LocalAddress* src;
  const LocalAddress* offsets;
  const LocalAddress* weights;
  const LocalAddress* work;
  int64_t terms;
  bool weightPerBlock;  ///< or else one for all eight
};

void runInterpolation(const InterpolationCall& request, Site at);

struct PaddingCall {
  ElementType type;
  Lanes lanes;
  VectorOperand dst;
  VectorOperand src;
  /// 0 repeats the element at the edge, 1 mirrors the block, and 2 mirrors it about that element.
  int64_t mode;
  bool rightSide;
};

void runPadding(const PaddingCall& request, Site at);

}  // namespace foothill::isa
