#include "tiling/reduction_tiling.h"

#include "tiling/matrix_shape.h"

namespace AscendC {
namespace {

using foothill::library::foldingScratch;
using foothill::library::rowFoldingScratch;
using foothill::library::rowSumScratch;

void sizePattern(const char* function, const TensorShape& shape, TensorDataType type,
                 ReducePattern pattern, bool reusesSource, uint32_t& maxValue, uint32_t& minValue) {
  // The reference leaves R out, but operators size the scratch space of a flat reduction with it.
  const bool isFlat = pattern == ReducePattern::R;
  if (!isFlat && pattern != ReducePattern::AR && pattern != ReducePattern::RA) {
    foothill::tiling::refuse(function, "the pattern must be AR, RA or R");
    return;
  }
  if (!foothill::tiling::hasRank(function, shape, isFlat ? 1 : 2)) return;
  const uint64_t size = type == ge::DT_UINT8 ? 1 : type == ge::DT_FLOAT16 ? 2 : 4;
  const foothill::library::ScratchSize scratch =
      pattern == ReducePattern::AR
          ? rowFoldingScratch(shape.GetDim(0), shape.GetDim(1) * size, reusesSource)
          : foldingScratch(shape.GetShapeSize() * size, reusesSource);
  scratch.copyTo(maxValue, minValue);
  // The low estimate suits the pattern forms alone, and not the basic calls that reduce a flat row.
  if (isFlat) minValue = maxValue;
}

}  // namespace

void GetSumMaxMinTmpSize(uint32_t n, uint32_t typeSize, bool /*isReuseSource*/, uint32_t& maxValue,
                         uint32_t& minValue) {
  rowSumScratch(n, typeSize).copyTo(maxValue, minValue);
}

void GetMeanMaxMinTmpSize(uint32_t n, uint32_t srcTypeSize, uint32_t /*accTypeSize*/,
                          bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  rowSumScratch(n, srcTypeSize).copyTo(maxValue, minValue);
}

void GetMeanTmpBufferFactorSize(uint32_t /*typeSize*/, uint32_t& maxLiveNodeCount,
                                uint32_t& extraBuffer) {
  // The partial sums never outgrow the source.
  maxLiveNodeCount = 1;
  extraBuffer = 0;
}

void GetReduceXorSumMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSize,
                                  bool isReuseSource, uint32_t& maxValue, uint32_t& minValue) {
  if (const auto elements = foothill::tiling::elementsOf(__func__, srcShape)) {
    foldingScratch(*elements * typeSize, isReuseSource).copyTo(maxValue, minValue);
  }
}

#define FOOTHILL_DEFINE(Name)                                                                      \
  void Get##Name##MaxMinTmpSize(const TensorShape& srcShape, TensorDataType dataType,              \
                                ReducePattern pattern, bool /*isSrcInnerPad*/, bool isReuseSource, \
                                uint32_t& maxValue, uint32_t& minValue) {                          \
    sizePattern(__func__, srcShape, dataType, pattern, isReuseSource, maxValue, minValue);         \
  }
FOOTHILL_PATTERN_REDUCTIONS(FOOTHILL_DEFINE)

}  // namespace AscendC
