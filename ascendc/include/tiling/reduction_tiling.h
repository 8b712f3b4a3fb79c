// Scratch sizes for the high-level reductions.
#pragma once

#include <cstdint>

#include "kernel_tiling/reduce_pattern.h"
#include "tiling/tensor_shape.h"

namespace AscendC {

void GetSumMaxMinTmpSize(uint32_t n, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                         uint32_t& minValue);
void GetMeanMaxMinTmpSize(uint32_t n, uint32_t srcTypeSize, uint32_t accTypeSize,
                          bool isReuseSource, uint32_t& maxValue, uint32_t& minValue);
void GetMeanTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                uint32_t& extraBuffer);
void GetReduceXorSumMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSize,
                                  bool isReuseSource, uint32_t& maxValue, uint32_t& minValue);

#define FOOTHILL_PATTERN_REDUCTIONS(EACH) \
  EACH(ReduceSum)                         \
  EACH(ReduceMean)                        \
  EACH(ReduceMax)                         \
  EACH(ReduceMin)                         \
  EACH(ReduceProd)                        \
  EACH(ReduceAny)                         \
  EACH(ReduceAll)

#define FOOTHILL_DECLARE(Name)                                                                 \
  void Get##Name##MaxMinTmpSize(const TensorShape& srcShape, TensorDataType dataType,          \
                                ReducePattern pattern, bool isSrcInnerPad, bool isReuseSource, \
                                uint32_t& maxValue, uint32_t& minValue);
FOOTHILL_PATTERN_REDUCTIONS(FOOTHILL_DECLARE)
#undef FOOTHILL_DECLARE

}  // namespace AscendC
