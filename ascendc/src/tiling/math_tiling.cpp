// No size depends on the chip or on `isReuseSource`: a reused source only makes a device faster.
#include "tiling/math_tiling.h"

#include <algorithm>

#include "library/math_scratch.h"
#include "tiling/shapes.h"

namespace AscendC {
namespace {

using foothill::isa::Math;
using foothill::library::axpyCopies;
using foothill::library::mathCopies;
using foothill::tiling::elementsOf;

void giveSizes(const char* caller, uint32_t copies, const TensorShape& shape, uint32_t typeSize,
               uint32_t& maxValue, uint32_t& minValue) {
  if (const auto elements = elementsOf(caller, shape)) {
    foothill::library::piecewiseScratch(copies, *elements * typeSize).copyTo(maxValue, minValue);
  }
}

/// Callers divide by the factor, so it is at least one.
void giveFactor(uint32_t copies, uint32_t& liveNodes, uint32_t& extraBytes) {
  liveNodes = std::max(copies, 1U);
  extraBytes = 0;
}

}  // namespace

#define DEFINE_SIZES(function, copies)                                               \
  void function(const TensorShape& shape, uint32_t typeSize, bool /*isReuseSource*/, \
                uint32_t& maxValue, uint32_t& minValue) {                            \
    giveSizes(__func__, copies, shape, typeSize, maxValue, minValue);                \
  }
#define DEFINE_FACTOR(name, copies)                                           \
  void Get##name##TmpBufferFactorSize(uint32_t typeSize, uint32_t& liveNodes, \
                                      uint32_t& extraBytes) {                 \
    giveFactor(copies, liveNodes, extraBytes);                                \
  }
#define DEFINE_BOTH(name, copies) \
  DEFINE_SIZES(Get##name##MaxMinTmpSize, copies) DEFINE_FACTOR(name, copies)

#define DEFINE_Own(name)
#define DEFINE_Usual(name) DEFINE_BOTH(name, mathCopies(Math::name, typeSize))
#define MATH(name, form, loop, need, sourceUse, host, ...) DEFINE_##host(name)
#include "foothill/catalog/calls/math.def"

DEFINE_BOTH(Axpy, axpyCopies(typeSize))
DEFINE_BOTH(Clamp, mathCopies(Math::ClampMax, typeSize))
DEFINE_BOTH(Hypot, mathCopies(Math::ClampMax, typeSize))
DEFINE_SIZES(GetSiluTmpSize, mathCopies(Math::Silu, typeSize))
DEFINE_SIZES(GetSwishTmpSize, mathCopies(Math::Swish, typeSize))
DEFINE_FACTOR(SwiGLU, mathCopies(Math::SwiGLU, typeSize))

void GetSwiGLUMaxMinTmpSize(const TensorShape& shape, uint32_t typeSize, uint32_t& maxValue,
                            uint32_t& minValue, bool /*isReuseSource*/) {
  giveSizes(__func__, mathCopies(Math::SwiGLU, typeSize), shape, typeSize, maxValue, minValue);
}

void GetRoundMaxMinTmpSize(const platform_ascendc::PlatformAscendC& /*platform*/,
                           const TensorShape& shape, uint32_t typeSize, bool /*isReuseSource*/,
                           uint32_t& maxValue, uint32_t& minValue) {
  giveSizes(__func__, mathCopies(Math::Round, typeSize), shape, typeSize, maxValue, minValue);
}

void GetRoundTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& /*platform*/,
                                 uint32_t typeSize, uint32_t& liveNodes, uint32_t& extraBytes) {
  giveFactor(mathCopies(Math::Round, typeSize), liveNodes, extraBytes);
}

void GetPowerMaxMinTmpSize(const TensorShape& baseShape, const TensorShape& exponentShape,
                           bool /*typeIsInt*/, uint32_t typeSize, bool /*isReuseSource*/,
                           uint32_t& maxValue, uint32_t& minValue) {
  const TensorShape& shape =
      baseShape.GetShapeSize() < exponentShape.GetShapeSize() ? exponentShape : baseShape;
  giveSizes(__func__, mathCopies(Math::Power, typeSize), shape, typeSize, maxValue, minValue);
}

void GetPowerTmpBufferFactorSize(bool /*baseIsTensor*/, bool /*exponentIsTensor*/,
                                 bool /*typeIsInt*/, uint32_t typeSize, uint32_t& liveNodes,
                                 uint32_t& extraBytes) {
  giveFactor(mathCopies(Math::Power, typeSize), liveNodes, extraBytes);
}

void GetCumSumMaxMinTmpSize(const TensorShape& shape, uint32_t typeSize, bool isLastAxis,
                            bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  if (!elementsOf(__func__, shape)) return;
  const auto columns = static_cast<uint64_t>(shape.GetDim(shape.GetDimNum() - 1));
  foothill::library::cumSumScratch(columns, typeSize, isLastAxis).copyTo(maxValue, minValue);
}

void GetArangeMaxMinTmpSize(uint32_t& maxValue, uint32_t& minValue) { maxValue = minValue = 0; }

void GetArithProgressionMaxMinTmpSize(uint32_t& maxValue, uint32_t& minValue) {
  GetArangeMaxMinTmpSize(maxValue, minValue);
}

void GetGeluMaxMinTmpSize(const TensorShape& shape, uint32_t typeSize, uint32_t& maxValue,
                          uint32_t& minValue) {
  giveSizes(__func__, mathCopies(Math::Gelu, typeSize), shape, typeSize, maxValue, minValue);
}

uint32_t GetGeluMaxTmpSize(const TensorShape& shape, uint32_t typeSize) {
  uint32_t most = 0;
  uint32_t least = 0;
  GetGeluMaxMinTmpSize(shape, typeSize, most, least);
  return most;
}

uint32_t GetGeluMinTmpSize(const TensorShape& shape, uint32_t typeSize) {
  uint32_t most = 0;
  uint32_t least = 0;
  GetGeluMaxMinTmpSize(shape, typeSize, most, least);
  return least;
}

}  // namespace AscendC
