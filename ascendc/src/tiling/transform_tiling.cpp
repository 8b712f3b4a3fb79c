// A parameter without a name changes the size on a device, but not here.
#include "tiling/transform_tiling.h"

#include <optional>

#include "foothill/catalog/calls.h"
#include "library/math_scratch.h"
#include "library/transform_scratch.h"
#include "tiling/shapes.h"

namespace AscendC {
namespace {

using namespace foothill::library;
using namespace foothill::tiling;
using foothill::isa::AxesTranspose;
using foothill::isa::HeadShape;
using foothill::isa::kPlainTranspose;
using platform_ascendc::PlatformAscendC;

void giveStaging(const char* caller, const TensorShape& shape, uint32_t typeSize,
                 uint32_t& maxValue, uint32_t& minValue) {
  if (const auto count = elementsOf(caller, shape)) {
    stagingScratch(*count * typeSize).copyTo(maxValue, minValue);
  }
}

ScratchSize padSize(const TensorShape& shape, uint32_t typeSize) {
  return padScratch(shape.GetDim(1) * typeSize, shape.GetDim(0));
}

std::optional<HeadShape> headShapeOf(const char* caller, const TensorShape& shape,
                                     uint32_t transposeType) {
  if (foothill::isa::isAxesTranspose(transposeType)) {
    const AxesTranspose type{transposeType};
    const bool isFlat = type == AxesTranspose::Pairs;
    if (!hasRank(caller, shape, isFlat || type == AxesTranspose::LastTwo ? 2 : 3, isFlat ? 2 : 3)) {
      return std::nullopt;
    }
    const size_t last = shape.GetDimNum() - 1;
    return HeadShape{1, last == 2 ? extentOf(shape, 0) : 1, extentOf(shape, last - 1),
                     extentOf(shape, last)};
  }
  if (transposeType == 0 || transposeType > kPlainTranspose) {
    refuse(caller, fmt::format("the type must be from 1 to {}, or on the 950 from 13 to 16, not {}",
                               kPlainTranspose, transposeType));
    return std::nullopt;
  }
  const bool isPlain = transposeType == kPlainTranspose;
  if (!hasRank(caller, shape, isPlain ? 2 : 4)) return std::nullopt;
  if (isPlain) return HeadShape{1, 1, extentOf(shape, 0), extentOf(shape, 1)};
  return HeadShape{extentOf(shape, 0), extentOf(shape, 1), extentOf(shape, 2), extentOf(shape, 3)};
}

const foothill::catalog::Family& familyOf(const PlatformAscendC& platform) {
  return foothill::catalog::familyNumbered(static_cast<uint32_t>(platform.GetCurNpuArch()));
}

bool sortsInProposals(const PlatformAscendC& platform) { return familyOf(platform).sortsProposals; }

std::optional<ScratchSize> topKSize(const char* caller, bool inProposals, bool byRadix,
                                    int32_t inner, int32_t outter, TopKMode mode,
                                    uint32_t typeSize) {
  const bool isSmall = mode == TopKMode::TOPK_NSMALL;
  const int32_t most = mostTopKColumns(isSmall, byRadix);
  if (outter > 0 && inner > 0 && inner <= most && inner % kTopKColumnStep == 0) {
    if (byRadix) return elementSortScratch(inner);
    if (typeSize == 2 || typeSize == 4)
      return topKScratch(inProposals, isSmall, outter, inner, typeSize);
  }
  refuse(caller, fmt::format("outter must be positive, inner a multiple of {} up to {}, and the "
                             "type's size 2 or 4; they are {}, {} and {}",
                             kTopKColumnStep, most, outter, inner, typeSize));
  return std::nullopt;
}

}  // namespace

void GetBroadCastMaxMinTmpSize(const PlatformAscendC& /*platform*/, const TensorShape& srcShape,
                               const TensorShape& dstShape, uint32_t /*typeSize*/,
                               bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  const auto from = elementsOf(__func__, srcShape);
  const auto to = elementsOf(__func__, dstShape);
  if (from && to) broadcastScratch(*from, *to, srcShape.GetDim(1) == 1).copyTo(maxValue, minValue);
}

void GetPadMaxMinTmpSize(const TensorShape& shape, uint32_t typeSize, uint32_t& maxValue,
                         uint32_t& minValue) {
  if (hasRank(__func__, shape, 2)) padSize(shape, typeSize).copyTo(maxValue, minValue);
}

void PadTilingFunc(const TensorShape& shape, const TensorShape& validShape,
                   uint32_t stackBufferSize, uint32_t typeSize, tiling::PadTiling& result) {
  if (hasRank(__func__, shape, 2) && hasRank(__func__, validShape, 2) &&
      hasRoom(__func__, stackBufferSize, padSize(shape, typeSize))) {
    result = {extentOf(shape, 0), extentOf(shape, 1), extentOf(validShape, 0),
              extentOf(validShape, 1)};
  }
}

void GetUnPadMaxMinTmpSize(const PlatformAscendC& /*platform*/, const TensorShape& shape,
                           uint32_t typeSize, uint32_t& maxValue, uint32_t& minValue) {
  giveStaging(__func__, shape, typeSize, maxValue, minValue);
}

void UnPadTilingFunc(const TensorShape& shape, uint32_t stackBufferSize, uint32_t typeSize,
                     tiling::UnPadTiling& result) {
  if (hasRank(__func__, shape, 2) &&
      hasRoom(__func__, stackBufferSize, stagingScratch(shape.GetShapeSize() * typeSize))) {
    result = {extentOf(shape, 0), extentOf(shape, 1)};
  }
}

void GetTransposeMaxMinTmpSize(const TensorShape& shape, uint32_t typeSize, uint32_t transposeType,
                               uint32_t& maxValue, uint32_t& minValue) {
  if (const auto heads = headShapeOf(__func__, shape, transposeType)) {
    headTransposeScratch(transposeType, heads->tokens, typeSize).copyTo(maxValue, minValue);
  }
}

void GetTransposeTilingInfo(const TensorShape& shape, uint32_t stackBufferSize, uint32_t typeSize,
                            uint32_t transposeType, tiling::ConfusionTransposeTiling& result) {
  const auto heads = headShapeOf(__func__, shape, transposeType);
  if (heads && hasRoom(__func__, stackBufferSize,
                       headTransposeScratch(transposeType, heads->tokens, typeSize))) {
    result = {heads->batches, heads->heads, heads->tokens, heads->headSize};
  }
}

void GetConfusionTransposeOnlyTilingInfo(const TensorShape& shape, uint32_t stackBufferSize,
                                         uint32_t typeSize,
                                         tiling::ConfusionTransposeTiling& result) {
  GetTransposeTilingInfo(shape, stackBufferSize, typeSize, kPlainTranspose, result);
}

bool GetTransDataMaxMinTmpSize(const PlatformAscendC& /*platform*/, const TensorShape& srcShape,
                               const TensorShape& dstShape, TensorDataType /*type*/,
                               const TransDataConfig& config, uint32_t& maxValue,
                               uint32_t& minValue) {
  const bool toPlain = config.dstFormat == DataFormat::NCDHW;
  if (!transDataJoins(config.srcFormat, config.dstFormat)) {
    refuse(__func__, "one format must be NCDHW, and the other NDC1HWC0 or FRACTAL_Z_3D");
    return false;
  }
  const TensorShape& plain = toPlain ? dstShape : srcShape;
  if (!hasRank(__func__, plain, 5)) return false;
  transDataScratch(plain.GetDim(1), plain.GetDim(2), plain.GetDim(3) * plain.GetDim(4))
      .copyTo(maxValue, minValue);
  return true;
}

void GetSelectMaxMinTmpSize(const TensorShape& src0Shape, const TensorShape& src1Shape,
                            uint32_t typeSize, const TensorShape& /*maskShape*/,
                            uint32_t /*maskTypeSize*/, bool /*isReuseMask*/, uint32_t& maxValue,
                            uint32_t& minValue) {
  giveStaging(__func__, src0Shape.GetShapeSize() == 1 ? src1Shape : src0Shape, typeSize, maxValue,
              minValue);
}

void GetDropOutMaxMinTmpSize(const TensorShape& shape, uint32_t typeSize, bool /*isReuseSource*/,
                             uint32_t& maxValue, uint32_t& minValue) {
  giveStaging(__func__, shape, typeSize, maxValue, minValue);
}

void GetAscendQuantMaxMinTmpSize(const TensorShape& shape, uint32_t /*typeSize*/,
                                 uint32_t& maxValue, uint32_t& minValue) {
  giveStaging(__func__, shape, sizeof(foothill::isa::Half), maxValue, minValue);
}

void GetAscendQuantTmpBufferFactorSize(uint32_t& liveNodes, uint32_t& extraBytes) {
  liveNodes = 1;
  extraBytes = 0;
}

void GetAscendDequantMaxMinTmpSize(const TensorShape& shape, uint32_t /*typeSize*/,
                                   uint32_t& maxValue, uint32_t& minValue) {
  if (const auto count = elementsOf(__func__, shape))
    dequantScratch(*count).copyTo(maxValue, minValue);
}

void GetAscendDequantTmpBufferFactorSize(const TensorShape& /*shape*/, uint32_t& liveNodes,
                                         uint32_t& extraBytes) {
  GetAscendQuantTmpBufferFactorSize(liveNodes, extraBytes);
}

void GetAscendAntiQuantMaxMinTmpSize(const TensorShape& srcShape, const TensorShape& /*scaleShape*/,
                                     bool /*isTranspose*/, TensorDataType /*inputType*/,
                                     TensorDataType outputType, uint32_t& maxValue,
                                     uint32_t& minValue) {
  if (const auto count = elementsOf(__func__, srcShape)) {
    antiQuantScratch(*count, outputType == ge::DT_BF16).copyTo(maxValue, minValue);
  }
}

void GetAscendAntiQuantTmpBufferFactorSize(const TensorShape& /*srcShape*/,
                                           const TensorShape& /*scaleShape*/, bool /*isTranspose*/,
                                           TensorDataType /*inputType*/, TensorDataType outputType,
                                           uint32_t& liveNodes, uint32_t& extraBytes) {
  liveNodes = outputType == ge::DT_BF16 ? sizeof(float) : 1;
  extraBytes = 0;
}

void GetQuantizeMaxMinTmpSize(const TensorShape& shape, uint32_t /*typeSize*/, uint32_t& maxValue,
                              uint32_t& minValue) {
  if (elementsOf(__func__, shape)) kNoScratch.copyTo(maxValue, minValue);
}

void GetAntiQuantizeMaxMinTmpSize(const TensorShape& srcShape, const TensorShape& /*scaleShape*/,
                                  bool /*isTranspose*/, TensorDataType /*inputType*/,
                                  TensorDataType /*outputType*/, uint32_t& maxValue,
                                  uint32_t& minValue) {
  if (elementsOf(__func__, srcShape)) kNoScratch.copyTo(maxValue, minValue);
}

uint32_t GetConcatTmpSize(const PlatformAscendC& platform, uint32_t count, uint32_t typeSize) {
  return sortsInProposals(platform) ? GetSortTmpSize(platform, count, typeSize) : 0;
}

uint32_t GetSortTmpSize(const PlatformAscendC& platform, uint32_t count, uint32_t typeSize) {
  return static_cast<uint32_t>(sortScratch(sortsInProposals(platform), count, typeSize).least);
}

void GetSortMaxMinTmpSize(const TensorShape& shape, TensorDataType /*valueType*/,
                          TensorDataType /*indexType*/, bool /*isReuseSource*/,
                          const SortConfig& /*config*/, uint32_t& maxValue, uint32_t& minValue) {
  if (const auto count = elementsOf(__func__, shape)) {
    // Public kernels size the Sort without a SortConfig by this too, and that needs it all.
    const uint64_t bytes = elementSortScratch(*count).most;
    ScratchSize{bytes, bytes}.copyTo(maxValue, minValue);
  }
}

bool GetTopKMaxMinTmpSize(const PlatformAscendC& platform, int32_t inner, int32_t outter,
                          bool /*isReuseSource*/, bool /*isInitIndex*/, TopKMode mode,
                          bool /*isLargest*/, uint32_t typeSize, uint32_t& maxValue,
                          uint32_t& minValue) {
  const auto size =
      topKSize(__func__, sortsInProposals(platform), false, inner, outter, mode, typeSize);
  if (size) size->copyTo(maxValue, minValue);
  return size.has_value();
}

bool GetTopKMaxMinTmpSize(int32_t inner, int32_t outter, int32_t /*k*/, bool /*isReuseSource*/,
                          bool /*isInitIndex*/, TopKMode mode, bool /*isLargest*/,
                          TensorDataType type, const TopKConfig& config, uint32_t& maxValue,
                          uint32_t& minValue) {
  const foothill::catalog::TypeInfo* info = foothill::catalog::findType(type);
  const auto size = topKSize(__func__, false, config.algo == TopKAlgo::RADIX_SELECT, inner, outter,
                             mode, info != nullptr ? info->bits / 8 : 0);
  if (size) size->copyTo(maxValue, minValue);
  return size.has_value();
}

bool TopKTilingFunc(const PlatformAscendC& platform, int32_t inner, int32_t outter, int32_t k,
                    uint32_t typeSize, bool /*isInitIndex*/, TopKMode mode, bool /*isLargest*/,
                    tiling::TopkTiling& result) {
  // Only selection by radix takes elements of these sizes.
  const bool byRadix =
      (typeSize == 1 || typeSize == 8) &&
      !foothill::catalog::calls::kTopKByRadix.support.on(familyOf(platform)).empty();
  const auto size =
      topKSize(__func__, sortsInProposals(platform), byRadix, inner, outter, mode, typeSize);
  if (!size) return false;
  if (k < 1 || k > inner) {
    refuse(__func__, fmt::format("k must be from 1 to inner = {}, not {}", inner, k));
    return false;
  }
  result = {};
  result.tmpLocalSize = static_cast<int32_t>(size->least / typeSize);
  result.allDataSize = static_cast<int32_t>(int64_t{inner} * outter);
  result.kAlignFourBytes = static_cast<int32_t>(alignUp(k, kBlockBytes / 4));
  result.kAlignTwoBytes = static_cast<int32_t>(alignUp(k, kBlockBytes / 2));
  return true;
}

}  // namespace AscendC
