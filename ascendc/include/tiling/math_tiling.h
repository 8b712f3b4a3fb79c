// The scratch space of the maths library and of the element-wise activations, in bytes.
// A factor function gives it as `liveNodes` times the source's size, plus `extraBytes`.
// Operator projects compile this as C++11.
#pragma once

#include <cstdint>

#include "foothill/ascendc/highlevel/math_config.h"
#include "tiling/platform/platform_ascendc.h"
#include "tiling/tensor_shape.h"

namespace AscendC {

#define FOOTHILL_DECLARE(name)                                                                   \
  void Get##name##MaxMinTmpSize(const TensorShape& shape, uint32_t typeSize, bool isReuseSource, \
                                uint32_t& maxValue, uint32_t& minValue);                         \
  void Get##name##TmpBufferFactorSize(uint32_t typeSize, uint32_t& liveNodes, uint32_t& extraBytes);
#define FOOTHILL_Usual FOOTHILL_DECLARE
#define FOOTHILL_Own(name)
#define MATH(name, form, loop, need, sourceUse, host, ...) FOOTHILL_##host(name)
#include "foothill/catalog/calls/math.def"
#undef MATH
#undef FOOTHILL_Own
#undef FOOTHILL_Usual
FOOTHILL_DECLARE(Axpy)
FOOTHILL_DECLARE(Clamp)
FOOTHILL_DECLARE(Hypot)
#undef FOOTHILL_DECLARE

// The 950's other functions take the platform, and need as little as Hypot.
#define FOOTHILL_OF_PLATFORM(name)                                                     \
  inline void Get##name##MaxMinTmpSize(                                                \
      const platform_ascendc::PlatformAscendC& /*platform*/, const TensorShape& shape, \
      uint32_t typeSize, bool isReuseSource, uint32_t& maxValue, uint32_t& minValue) { \
    GetHypotMaxMinTmpSize(shape, typeSize, isReuseSource, maxValue, minValue);         \
  }                                                                                    \
  inline void Get##name##TmpBufferFactorSize(                                          \
      const platform_ascendc::PlatformAscendC& /*platform*/, uint32_t typeSize,        \
      uint32_t& liveNodes, uint32_t& extraBytes) {                                     \
    GetHypotTmpBufferFactorSize(typeSize, liveNodes, extraBytes);                      \
  }
FOOTHILL_OF_PLATFORM(BitwiseAnd)
FOOTHILL_OF_PLATFORM(BitwiseNot)
FOOTHILL_OF_PLATFORM(BitwiseOr)
FOOTHILL_OF_PLATFORM(BitwiseXor)
FOOTHILL_OF_PLATFORM(Fma)
FOOTHILL_OF_PLATFORM(IsInf)
FOOTHILL_OF_PLATFORM(IsNan)
FOOTHILL_OF_PLATFORM(LogicalAnd)
FOOTHILL_OF_PLATFORM(LogicalAnds)
FOOTHILL_OF_PLATFORM(LogicalNot)
FOOTHILL_OF_PLATFORM(LogicalOr)
FOOTHILL_OF_PLATFORM(LogicalOrs)
FOOTHILL_OF_PLATFORM(LogicalXor)
FOOTHILL_OF_PLATFORM(Rint)
FOOTHILL_OF_PLATFORM(SinCos)
FOOTHILL_OF_PLATFORM(Where)
#undef FOOTHILL_OF_PLATFORM

void GetRoundMaxMinTmpSize(const platform_ascendc::PlatformAscendC& platform,
                           const TensorShape& shape, uint32_t typeSize, bool isReuseSource,
                           uint32_t& maxValue, uint32_t& minValue);
void GetRoundTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& platform,
                                 uint32_t typeSize, uint32_t& liveNodes, uint32_t& extraBytes);

/// A scalar operand has the shape {1}.
void GetPowerMaxMinTmpSize(const TensorShape& baseShape, const TensorShape& exponentShape,
                           bool typeIsInt, uint32_t typeSize, bool isReuseSource,
                           uint32_t& maxValue, uint32_t& minValue);
void GetPowerTmpBufferFactorSize(bool baseIsTensor, bool exponentIsTensor, bool typeIsInt,
                                 uint32_t typeSize, uint32_t& liveNodes, uint32_t& extraBytes);

void GetCumSumMaxMinTmpSize(const TensorShape& shape, uint32_t typeSize, bool isLastAxis,
                            bool isReuseSource, uint32_t& maxValue, uint32_t& minValue);

void GetArangeMaxMinTmpSize(uint32_t& maxValue, uint32_t& minValue);
void GetArithProgressionMaxMinTmpSize(uint32_t& maxValue, uint32_t& minValue);

/// For FasterGelu and FasterGeluV2 too.
void GetGeluMaxMinTmpSize(const TensorShape& shape, uint32_t typeSize, uint32_t& maxValue,
                          uint32_t& minValue);
uint32_t GetGeluMaxTmpSize(const TensorShape& shape, uint32_t typeSize);
uint32_t GetGeluMinTmpSize(const TensorShape& shape, uint32_t typeSize);

void GetSiluTmpSize(const TensorShape& shape, uint32_t typeSize, bool isReuseSource,
                    uint32_t& maxValue, uint32_t& minValue);
void GetSwishTmpSize(const TensorShape& shape, uint32_t typeSize, bool isReuseSource,
                     uint32_t& maxValue, uint32_t& minValue);

void GetSwiGLUMaxMinTmpSize(const TensorShape& shape, uint32_t typeSize, uint32_t& maxValue,
                            uint32_t& minValue, bool isReuseSource);
void GetSwiGLUTmpBufferFactorSize(uint32_t typeSize, uint32_t& liveNodes, uint32_t& extraBytes);

// The size is the same for every algorithm.
#define FOOTHILL_CONFIGURED(name)                                                                 \
  inline void Get##name##MaxMinTmpSize(const name##Config& /*config*/, const TensorShape& shape,  \
                                       uint32_t typeSize, bool isReuseSource, uint32_t& maxValue, \
                                       uint32_t& minValue) {                                      \
    Get##name##MaxMinTmpSize(shape, typeSize, isReuseSource, maxValue, minValue);                 \
  }                                                                                               \
  inline void Get##name##TmpBufferFactorSize(const name##Config& /*config*/, uint32_t typeSize,   \
                                             uint32_t& liveNodes, uint32_t& extraBytes) {         \
    Get##name##TmpBufferFactorSize(typeSize, liveNodes, extraBytes);                              \
  }
FOOTHILL_CONFIGURED(Cos)
FOOTHILL_CONFIGURED(Sin)
#undef FOOTHILL_CONFIGURED

}  // namespace AscendC
