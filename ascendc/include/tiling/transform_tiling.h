// Scratch sizes, in bytes, and tiling for sorts, quantisation, tensor transforms and filters.
// Operator projects compile this as C++11.
#pragma once

#include <cstdint>

#include "foothill/ascendc/highlevel/transform_config.h"
#include "kernel_tiling/transform_tiling.h"
#include "tiling/platform/platform_ascendc.h"
#include "tiling/tensor_shape.h"

namespace AscendC {

/// Defines `Get<name>MaxTmpSize` and `Get<name>MinTmpSize` on `Get<name>MaxMinTmpSize`.
#define FOOTHILL_BOUND(name, bound, result)                           \
  template <class... Arguments>                                       \
  uint32_t Get##name##bound##TmpSize(const Arguments&... arguments) { \
    uint32_t maxValue = 0;                                            \
    uint32_t minValue = 0;                                            \
    Get##name##MaxMinTmpSize(arguments..., maxValue, minValue);       \
    return result;                                                    \
  }
#define FOOTHILL_BOUNDS(name) \
  FOOTHILL_BOUND(name, Max, maxValue) FOOTHILL_BOUND(name, Min, minValue)

void GetBroadCastMaxMinTmpSize(const platform_ascendc::PlatformAscendC& platform,
                               const TensorShape& srcShape, const TensorShape& dstShape,
                               uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                               uint32_t& minValue);

void GetPadMaxMinTmpSize(const TensorShape& shape, uint32_t typeSize, uint32_t& maxValue,
                         uint32_t& minValue);
void PadTilingFunc(const TensorShape& shape, const TensorShape& validShape,
                   uint32_t stackBufferSize, uint32_t typeSize, tiling::PadTiling& result);

void GetUnPadMaxMinTmpSize(const platform_ascendc::PlatformAscendC& platform,
                           const TensorShape& shape, uint32_t typeSize, uint32_t& maxValue,
                           uint32_t& minValue);
void UnPadTilingFunc(const TensorShape& shape, uint32_t stackBufferSize, uint32_t typeSize,
                     tiling::UnPadTiling& result);

/// `shape` is [B, N, S, H / N] for the types 1 to 6, [H, W] for 7 and 16, [N, H, W] for
/// 14 and 15, and either of the last two for 13.
void GetTransposeMaxMinTmpSize(const TensorShape& shape, uint32_t typeSize, uint32_t transposeType,
                               uint32_t& maxValue, uint32_t& minValue);
void GetTransposeTilingInfo(const TensorShape& shape, uint32_t stackBufferSize, uint32_t typeSize,
                            uint32_t transposeType, tiling::ConfusionTransposeTiling& result);
void GetConfusionTransposeOnlyTilingInfo(const TensorShape& shape, uint32_t stackBufferSize,
                                         uint32_t typeSize,
                                         tiling::ConfusionTransposeTiling& result);
constexpr auto GetConfusionTransposeMaxMinTmpSize = GetTransposeMaxMinTmpSize;
constexpr auto GetConfusionTransposeTilingInfo = GetTransposeTilingInfo;

bool GetTransDataMaxMinTmpSize(const platform_ascendc::PlatformAscendC& platform,
                               const TensorShape& srcShape, const TensorShape& dstShape,
                               TensorDataType type, const TransDataConfig& config,
                               uint32_t& maxValue, uint32_t& minValue);

/// The scalar source has the shape {1}.
void GetSelectMaxMinTmpSize(const TensorShape& src0Shape, const TensorShape& src1Shape,
                            uint32_t typeSize, const TensorShape& maskShape, uint32_t maskTypeSize,
                            bool isReuseMask, uint32_t& maxValue, uint32_t& minValue);
constexpr auto GetSelectWithBytesMaskMaxMinTmpSize = GetSelectMaxMinTmpSize;
FOOTHILL_BOUNDS(Select)
FOOTHILL_BOUNDS(SelectWithBytesMask)

void GetDropOutMaxMinTmpSize(const TensorShape& shape, uint32_t typeSize, bool isReuseSource,
                             uint32_t& maxValue, uint32_t& minValue);
FOOTHILL_BOUNDS(DropOut)

void GetAscendQuantMaxMinTmpSize(const TensorShape& shape, uint32_t typeSize, uint32_t& maxValue,
                                 uint32_t& minValue);
void GetAscendQuantTmpBufferFactorSize(uint32_t& liveNodes, uint32_t& extraBytes);

void GetAscendDequantMaxMinTmpSize(const TensorShape& shape, uint32_t typeSize, uint32_t& maxValue,
                                   uint32_t& minValue);
void GetAscendDequantTmpBufferFactorSize(const TensorShape& shape, uint32_t& liveNodes,
                                         uint32_t& extraBytes);

void GetAscendAntiQuantMaxMinTmpSize(const TensorShape& srcShape, const TensorShape& scaleShape,
                                     bool isTranspose, TensorDataType inputType,
                                     TensorDataType outputType, uint32_t& maxValue,
                                     uint32_t& minValue);
void GetAscendAntiQuantTmpBufferFactorSize(const TensorShape& srcShape,
                                           const TensorShape& scaleShape, bool isTranspose,
                                           TensorDataType inputType, TensorDataType outputType,
                                           uint32_t& liveNodes, uint32_t& extraBytes);
FOOTHILL_BOUNDS(AscendAntiQuant)
#undef FOOTHILL_BOUNDS
#undef FOOTHILL_BOUND

void GetQuantizeMaxMinTmpSize(const TensorShape& shape, uint32_t typeSize, uint32_t& maxValue,
                              uint32_t& minValue);
constexpr auto GetDequantizeMaxMinTmpSize = GetQuantizeMaxMinTmpSize;
void GetAntiQuantizeMaxMinTmpSize(const TensorShape& srcShape, const TensorShape& scaleShape,
                                  bool isTranspose, TensorDataType inputType,
                                  TensorDataType outputType, uint32_t& maxValue,
                                  uint32_t& minValue);
constexpr auto GetQuantizeTmpBufferFactorSize = GetAscendQuantTmpBufferFactorSize;
constexpr auto GetDequantizeTmpBufferFactorSize = GetAscendDequantTmpBufferFactorSize;
inline void GetAntiQuantizeTmpBufferFactorSize(const TensorShape& /*srcShape*/,
                                               const TensorShape& /*scaleShape*/,
                                               TensorDataType /*inputType*/,
                                               TensorDataType /*outputType*/, uint32_t& liveNodes,
                                               uint32_t& extraBytes) {
  GetQuantizeTmpBufferFactorSize(liveNodes, extraBytes);
}

uint32_t GetConcatTmpSize(const platform_ascendc::PlatformAscendC& platform, uint32_t count,
                          uint32_t typeSize);
uint32_t GetSortTmpSize(const platform_ascendc::PlatformAscendC& platform, uint32_t count,
                        uint32_t typeSize);
/// The same for every configuration.
void GetSortMaxMinTmpSize(const TensorShape& shape, TensorDataType valueType,
                          TensorDataType indexType, bool isReuseSource, const SortConfig& config,
                          uint32_t& maxValue, uint32_t& minValue);

bool GetTopKMaxMinTmpSize(const platform_ascendc::PlatformAscendC& platform, int32_t inner,
                          int32_t outter, bool isReuseSource, bool isInitIndex, TopKMode mode,
                          bool isLargest, uint32_t typeSize, uint32_t& maxValue,
                          uint32_t& minValue);
bool GetTopKMaxMinTmpSize(int32_t inner, int32_t outter, int32_t k, bool isReuseSource,
                          bool isInitIndex, TopKMode mode, bool isLargest, TensorDataType type,
                          const TopKConfig& config, uint32_t& maxValue, uint32_t& minValue);
bool TopKTilingFunc(const platform_ascendc::PlatformAscendC& platform, int32_t inner,
                    int32_t outter, int32_t k, uint32_t typeSize, bool isInitIndex, TopKMode mode,
                    bool isLargest, tiling::TopkTiling& result);

}  // namespace AscendC
