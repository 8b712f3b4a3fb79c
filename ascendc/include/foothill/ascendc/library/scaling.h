// The 950's scaled conversions of a matrix.
#pragma once

#include <cstdint>

#include "foothill/ascendc/library/quantize.h"
#include "foothill/isa/cast.h"

namespace foothill::isa {

enum class Scaling : uint8_t {
  Quantize,      ///< src * scale + offset
  Dequantize,    ///< src * scale
  AntiQuantize,  ///< (src + offset) * scale
};

/// Which elements share a scale and an offset. Kernels know it by several names.
enum class ScaleSharing : int32_t {
  PER_TENSOR,
  PER_CHANNEL,  ///< those of a column
  PER_TOKEN,    ///< those of a row
  PER_GROUP,
  PER_CHANNEL_PER_GROUP,  ///< reserved, as is the next
  PER_TOKEN_PER_GROUP,
};

struct ScalingCall {
  Scaling kind;
  bool byOlderName;  ///< AscendQuant and its kin
  ConvertedTensors tensors;
  ElementType coefficientType;  ///< of those that are tensors
  Coefficient scale;
  Coefficient offset;
  bool hasOffset;
  ScaleSharing sharing;
  int32_t groupAxis;  ///< 0 if a group is part of a column, and 1 if of a row
  uint32_t groupSize;
  uint32_t columns;
  uint64_t count;
  RoundMode rounding = RoundMode::CAST_RINT;
};

void runScaling(const ScalingCall& request, Site at);

}  // namespace foothill::isa
