// Softmax in all its forms, and its gradient.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/highlevel/common.h"
#include "foothill/ascendc/highlevel/softmax_split.h"
#include "foothill/ascendc/library/softmax.h"

namespace AscendC {

struct SoftMaxShapeInfo {
  uint32_t srcM = 0;
  uint32_t srcK = 0;
  uint32_t oriSrcM = 0;
  uint32_t oriSrcK = 0;
};

struct SoftMaxParams {
  uint32_t srcM = 0;
  uint32_t srcK = 0;
  uint32_t oriSrcM = 0;
  uint32_t oriSrcK = 0;
  uint32_t loopCnt = 1;
  uint32_t splitMeanCnt = 8;
  float alpha = 0.9375F;
};

enum class SoftmaxMode { SOFTMAX_NORMAL, SOFTMAX_OUTPUT_WITHOUT_BRC };

struct SoftmaxConfig {
  bool isCheckTiling = true;
  uint32_t oriSrcM = 0;
  uint32_t oriSrcK = 0;
  SoftmaxMode mode = SoftmaxMode::SOFTMAX_NORMAL;
};

inline constexpr SoftmaxConfig SOFTMAX_DEFAULT_CFG;

namespace detail {

/// Without `info`, the shape is the tensor's own, or else the tiling's.
template <class T, class Tiling>
RowShape softmaxShape(const LocalTensor<T>& src, const Tiling& tiling, const SoftMaxShapeInfo& info,
                      bool isBasicBlock, bool isNz,
                      const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG) {
  RowShape shape{info.srcM, info.oriSrcK, info.srcK, isBasicBlock, isNz};
  if (info.srcK == 0) {
    const ShapeInfo own = src.GetShapeInfo();
    shape.stride = own.shapeDim != 0 ? own.shape[own.shapeDim - 1] : tiling.srcK;
    shape.rows = own.shapeDim != 0 ? 1 : tiling.srcM;
    for (int axis = 0; axis + 1 < own.shapeDim; ++axis) shape.rows *= own.shape[axis];
    if (own.originalShapeDim != 0) shape.columns = own.originalShape[own.originalShapeDim - 1];
  }
  if (config.oriSrcM != 0 && config.oriSrcK != 0) {
    constexpr uint32_t kBlock = 32 / sizeof(T);
    shape.isBasicBlock = false;
    shape.columns = config.oriSrcK;
    if (!isNz) shape.rows = config.oriSrcM;
    if (shape.stride == 0) shape.stride = (shape.columns + kBlock - 1) / kBlock * kBlock;
  }
  if (shape.columns == 0) shape.columns = shape.stride;
  return shape;
}

/// Kernels name `T` or leave it out. It has no meaning where halves have float statistics.
template <class T, class Statistic, class Data>
FOOTHILL_INLINE SoftmaxCall softmaxCall(SoftmaxForm form, const LocalTensor<Data>& dst,
                                        const LocalTensor<Data>& src, const LocalAddress* scratch,
                                        const RowShape& shape) {
  static_assert(std::is_same_v<Data, Statistic>
                    ? std::is_void_v<T> || std::is_same_v<T, Data>
                    : std::is_same_v<Data, half> && std::is_same_v<Statistic, float>,
                "all tensors must have type T, or else the data half and the statistics float");
  return {form,   vectorType<Data>(), kElementType<Statistic>, shape, &dst.address_, &src.address_,
          scratch};
}

}  // namespace detail

#define FOOTHILL_SHAPE const SoftMaxShapeInfo &info = {}, FOOTHILL_AT
#define FOOTHILL_OPTIONS                                                              \
  bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNZ = false, \
       const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG
#define FOOTHILL_REQUEST(form, scratch, ...)                                          \
  detail::SoftmaxCall request =                                                       \
      detail::softmaxCall<T, Statistic>(detail::SoftmaxForm::form, dst, src, scratch, \
                                        detail::softmaxShape(src, tiling, __VA_ARGS__))

/// `side` says whether the sum and the maximum are results or inputs.
#define FOOTHILL_WITH_STATISTICS(Name, form, side, scratch, ...)                             \
  template <class T = void, FOOTHILL_OPTIONS, class Data, class Statistic>                   \
  FOOTHILL_INLINE void Name(const LocalTensor<Data>& dst, const LocalTensor<Statistic>& sum, \
                            const LocalTensor<Statistic>& max, const LocalTensor<Data>& src, \
                            __VA_ARGS__ const SoftMaxTiling& tiling, FOOTHILL_SHAPE) {       \
    FOOTHILL_REQUEST(form, scratch, info, isBasicBlock, isDataFormatNZ, config);             \
    request.side = {&sum.address_, &max.address_};                                           \
    detail::softmax(request, at);                                                            \
  }

#define FOOTHILL_SOFTMAX(scratch, ...)                                                    \
  FOOTHILL_WITH_STATISTICS(SoftMax, Plain, out, scratch, __VA_ARGS__)                     \
  FOOTHILL_WITH_STATISTICS(SimpleSoftMax, Simple, in, scratch, __VA_ARGS__)               \
  template <class T, bool isReuseSource = false, bool isBasicBlock = false,               \
            const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG>                            \
  FOOTHILL_INLINE void SoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& src,      \
                               __VA_ARGS__ const SoftMaxTiling& tiling, FOOTHILL_SHAPE) { \
    using Statistic = T;                                                                  \
    FOOTHILL_REQUEST(Plain, scratch, info, isBasicBlock, false, config);                  \
    detail::softmax(request, at);                                                         \
  }
FOOTHILL_SCRATCH_FORMS(FOOTHILL_SOFTMAX)

template <class T, bool isReuseSource = false, bool isDataFormatNZ = false>
FOOTHILL_INLINE void LogSoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& sum,
                                const LocalTensor<T>& max, const LocalTensor<T>& src,
                                detail::Scratch sharedTmpBuffer, const LogSoftMaxTiling& tiling,
                                FOOTHILL_SHAPE) {
  using Statistic = T;
  FOOTHILL_REQUEST(Log, &sharedTmpBuffer.address_, info, false, isDataFormatNZ);
  request.out = {&sum.address_, &max.address_};
  detail::softmax(request, at);
}

#define FOOTHILL_FLASH_TENSORS                                                                     \
  const LocalTensor<Statistic>&sum, const LocalTensor<Statistic>&max, const LocalTensor<Data>&src, \
      const LocalTensor<Data>&expMax
#define FOOTHILL_EARLIER_TENSORS \
  const LocalTensor<Statistic>&inSum, const LocalTensor<Statistic>&inMax
#define FOOTHILL_FLASH_REQUEST(...)                \
  FOOTHILL_REQUEST(__VA_ARGS__);                   \
  request.out = {&sum.address_, &max.address_};    \
  request.in = {&inSum.address_, &inMax.address_}; \
  request.expMax = &expMax.address_;               \
  request.isUpdate = isUpdate

#define FOOTHILL_FLASH(scratch, ...)                                                               \
  template <class T = void, bool isReuseSource = false, bool isBasicBlock = false, class Data,     \
            class Statistic>                                                                       \
  FOOTHILL_INLINE void SoftmaxFlash(                                                               \
      const LocalTensor<Data>& dst, FOOTHILL_FLASH_TENSORS, FOOTHILL_EARLIER_TENSORS,              \
      __VA_ARGS__ const SoftMaxTiling& tiling, bool isUpdate = false, FOOTHILL_SHAPE) {            \
    FOOTHILL_FLASH_REQUEST(Flash, scratch, info, isBasicBlock, false);                             \
    detail::softmax(request, at);                                                                  \
  }                                                                                                \
  template <class T = void, bool isUpdate = false, FOOTHILL_OPTIONS, class Data, class Statistic>  \
  FOOTHILL_INLINE void SoftmaxFlashV2(const LocalTensor<Data>& dst, FOOTHILL_FLASH_TENSORS,        \
                                      FOOTHILL_EARLIER_TENSORS,                                    \
                                      __VA_ARGS__ const SoftMaxTiling& tiling, FOOTHILL_SHAPE) {   \
    FOOTHILL_FLASH_REQUEST(FlashV2, scratch, info, isBasicBlock, isDataFormatNZ, config);          \
    request.isCompact = config.mode == SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC;                    \
    detail::softmax(request, at);                                                                  \
  }                                                                                                \
  template <class T, bool isUpdate = false, FOOTHILL_OPTIONS, class Data = T, class Statistic = T> \
  FOOTHILL_INLINE void SoftmaxFlashV2(                                                             \
      const LocalTensor<T>& dst, const LocalTensor<T>& outReduceMax, FOOTHILL_FLASH_TENSORS,       \
      FOOTHILL_EARLIER_TENSORS, __VA_ARGS__ const SoftMaxTiling& tiling, FOOTHILL_SHAPE) {         \
    FOOTHILL_FLASH_REQUEST(FlashV2, scratch, info, isBasicBlock, false, config);                   \
    request.isCompact = config.mode == SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC;                    \
    request.ownMax = &outReduceMax.address_;                                                       \
    detail::softmax(request, at);                                                                  \
  }                                                                                                \
  template <class Data, class Statistic, bool isUpdate = false, FOOTHILL_OPTIONS>                  \
  FOOTHILL_INLINE void SoftmaxFlashV3(                                                             \
      const LocalTensor<Data>& dst, const LocalTensor<Statistic>& mean, FOOTHILL_FLASH_TENSORS,    \
      const LocalTensor<Statistic>& inMean, FOOTHILL_EARLIER_TENSORS,                              \
      __VA_ARGS__ const SoftMaxTiling& tiling, const SoftMaxParams& params, FOOTHILL_AT) {         \
    static_assert(std::is_same_v<Statistic, float>, "the statistics must be floats");              \
    using T = Data;                                                                                \
    const SoftMaxShapeInfo info{params.srcM, params.srcK, params.oriSrcM, params.oriSrcK};         \
    FOOTHILL_FLASH_REQUEST(FlashV3, scratch, info, false, false);                                  \
    request.out.mean = &mean.address_;                                                             \
    request.in.mean = &inMean.address_;                                                            \
    detail::shiftedSoftmax(request, {params.loopCnt, params.splitMeanCnt, params.alpha}, at);      \
  }
FOOTHILL_SCRATCH_FORMS(FOOTHILL_FLASH)

#define FOOTHILL_GRADIENT_TENSORS \
  const LocalTensor<T>&dst, const LocalTensor<T>&grad, const LocalTensor<T>&src
#define FOOTHILL_RUN_GRADIENT(form, isBasicBlock, scratch)                                        \
  detail::softmaxGradient({form, detail::vectorType<T>(),                                         \
                           detail::softmaxShape(src, tiling, info, isBasicBlock, isDataFormatNZ), \
                           &dst.address_, &grad.address_, &src.address_, scratch},                \
                          at)

#define FOOTHILL_GRADIENT(scratch, ...)                                                            \
  template <class T, bool isReuseSource = false, bool isDataFormatNZ = false>                      \
  FOOTHILL_INLINE void SoftmaxGrad(FOOTHILL_GRADIENT_TENSORS,                                      \
                                   __VA_ARGS__ const SoftMaxTiling& tiling, bool isFront = false,  \
                                   FOOTHILL_SHAPE) {                                               \
    using Form = detail::SoftmaxGradientForm;                                                      \
    FOOTHILL_RUN_GRADIENT(isFront ? Form::FrontByFlag : Form::Whole, false, scratch);              \
  }                                                                                                \
  template <class T, bool isBasicBlock = false, bool isDataFormatNZ = false>                       \
  FOOTHILL_INLINE void SoftmaxGradFront(FOOTHILL_GRADIENT_TENSORS,                                 \
                                        __VA_ARGS__ const SoftMaxTiling& tiling, FOOTHILL_SHAPE) { \
    FOOTHILL_RUN_GRADIENT(detail::SoftmaxGradientForm::Front, isBasicBlock, scratch);              \
  }
FOOTHILL_SCRATCH_FORMS(FOOTHILL_GRADIENT)

template <class T1, class T2, bool isDataFormatNZ = false, uint8_t stepSizeMode = 0>
FOOTHILL_INLINE bool AdjustSoftMaxRes(const LocalTensor<T1>& softMaxRes, const LocalTensor<T2>& max,
                                      uint32_t from, PrimT<T1> to, const SoftMaxShapeInfo& info,
                                      FOOTHILL_AT) {
  return detail::adjustSoftmax(
      {detail::vectorType<T1>(), detail::kElementType<T2>,
       detail::softmaxShape(softMaxRes, SoftMaxTiling{}, info, false, isDataFormatNZ),
       &softMaxRes.address_, &max.address_, stepSizeMode != 0, from, to},
      at);
}

/// The kernel's version of the host function.
constexpr SoftMaxTiling SoftMaxFlashV2TilingFunc(
    const SoftMaxShapeInfo& info, uint32_t /*dataTypeSize1*/, uint32_t dataTypeSize2,
    uint32_t localWorkSpaceSize, bool /*isUpdate*/ = false, bool isBasicBlock = false,
    bool /*isDataFormatNZ*/ = false, bool isFlashOutputBrc = false) {
  return detail::splitSoftmax<SoftMaxTiling>(
      info.srcM, info.srcK, detail::statisticsPerRow(dataTypeSize2, isFlashOutputBrc),
      localWorkSpaceSize, isBasicBlock);
}

/// Undocumented. Public kernels count this space in floats.
constexpr SoftMaxTiling SoftMaxFlashV2TilingFuncImpl(uint32_t srcM, uint32_t srcK,
                                                     uint32_t dataTypeSize1, uint32_t dataTypeSize2,
                                                     uint32_t workSpaceFloats,
                                                     bool isUpdate = false,
                                                     bool isBasicBlock = false) {
  return SoftMaxFlashV2TilingFunc({srcM, srcK, srcM, srcK}, dataTypeSize1, dataTypeSize2,
                                  workSpaceFloats * uint32_t{sizeof(float)}, isUpdate,
                                  isBasicBlock);
}

#undef FOOTHILL_SHAPE
#undef FOOTHILL_OPTIONS
#undef FOOTHILL_REQUEST
#undef FOOTHILL_WITH_STATISTICS
#undef FOOTHILL_SOFTMAX
#undef FOOTHILL_FLASH_TENSORS
#undef FOOTHILL_EARLIER_TENSORS
#undef FOOTHILL_FLASH_REQUEST
#undef FOOTHILL_FLASH
#undef FOOTHILL_GRADIENT_TENSORS
#undef FOOTHILL_RUN_GRADIENT
#undef FOOTHILL_GRADIENT

}  // namespace AscendC
