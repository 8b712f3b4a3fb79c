// AscendQuant, AscendDequant and AscendAntiQuant.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/cast.h"
#include "foothill/ascendc/highlevel/common.h"
#include "foothill/ascendc/library/quantize.h"

namespace AscendC {

/// With `calcCount` and `workLocalSize` set, these counts replace those of the call.
struct AscendQuantConfig {
  uint32_t calcCount = 0;
  uint32_t offsetCount = 0;
  uint32_t scaleCount = 0;
  uint32_t workLocalSize = 0;
#ifndef FOOTHILL_NO_NEWER_ELEMENTS
  // The forms per token and per group use the same name for these.
  bool hasOffset = false;
  int32_t kDim = 1;
  RoundMode roundMode = RoundMode::CAST_RINT;

  constexpr AscendQuantConfig(uint32_t elements = 0, uint32_t offsets = 0, uint32_t scales = 0,
                              uint32_t scratchBytes = 0)
      : calcCount(elements),
        offsetCount(offsets),
        scaleCount(scales),
        workLocalSize(scratchBytes) {}
  template <class Bool, std::enable_if_t<std::is_same_v<Bool, bool>, int> = 0>
  constexpr AscendQuantConfig(Bool addsOffset, int32_t groupAxis = 1,
                              RoundMode rounding = RoundMode::CAST_RINT)
      : hasOffset(addsOffset), kDim(groupAxis), roundMode(rounding) {}
#endif
};

inline constexpr AscendQuantConfig ASCEND_QUANT_DEFAULT_CFG{};

enum class DeQuantMode : uint8_t { DEQUANT_WITH_SINGLE_ROW, DEQUANT_WITH_MULTI_ROW };

struct DequantParams {
  uint32_t m;
  uint32_t n;
  uint32_t calCount;
};

struct AntiQuantShapeInfo {
  uint32_t offsetHeight = 0;
  uint32_t offsetWidth = 0;
  uint32_t scaleHeight = 0;
  uint32_t scaleWidth = 0;
};

namespace detail {

template <class T>
Coefficient coefficient(const LocalTensor<T>& tensor) {
  return {&tensor.address_, 0};
}
inline Coefficient coefficient(float value) { return {nullptr, value}; }

template <class To, class From>
ConvertedTensors converted(const LocalTensor<To>& dst, const LocalTensor<From>& src,
                           const LocalAddress* scratch) {
  return {vectorType<To>(), vectorType<From>(), &dst.address_, &src.address_, scratch};
}

inline void quantize(const AscendQuantConfig& config, QuantCall request, Site at) {
  if (config.calcCount != 0 && config.workLocalSize != 0 &&
      (request.scale.tensor == nullptr || config.scaleCount != 0)) {
    request.count = config.calcCount;
    request.scaleCount = config.scaleCount;
    request.offsetCount = config.offsetCount;
  }
  runQuant(request, at);
}

/// The number of groups along k, from the first source that states it, or else zero.
template <class T>
uint32_t groupsAlongK(bool kIsLastAxis, const AntiQuantShapeInfo& info,
                      const LocalTensor<T>& offset, const LocalTensor<T>& scale) {
  const int axis = kIsLastAxis ? 1 : 0;
  const auto stated = [axis](const ShapeInfo& of) { return of.shapeDim == 2 ? of.shape[axis] : 0; };
  const uint32_t candidates[] = {kIsLastAxis ? info.offsetWidth : info.offsetHeight,
                                 kIsLastAxis ? info.scaleWidth : info.scaleHeight,
                                 stated(offset.GetShapeInfo()), stated(scale.GetShapeInfo())};
  for (const uint32_t groups : candidates) {
    if (groups != 0) return groups;
  }
  return 0;
}

}  // namespace detail

// Each macro below defines one overload, whose last parameters are its `...`. Most overloads have a
// twin that also takes scratch space.
#ifdef FOOTHILL_NO_NEWER_ELEMENTS
#define FOOTHILL_QUANT_TO_ANY(...)
#else
#define FOOTHILL_QUANT_TO_ANY(scratch, scales, offsets, count, ...)                      \
  template <class DstT, class T, bool isReuseSource = false>                             \
  void AscendQuant(const LocalTensor<DstT>& dst, const LocalTensor<T>& src, __VA_ARGS__, \
                   FOOTHILL_AT) {                                                        \
    detail::runQuant({detail::converted(dst, src, scratch), detail::coefficient(scale),  \
                      detail::coefficient(offset), scales, offsets, count},              \
                     at);                                                                \
  }
#endif
#define FOOTHILL_QUANT_FORM(scratch, scales, offsets, count, ...)                          \
  FOOTHILL_QUANT_TO_ANY(scratch, scales, offsets, count, __VA_ARGS__)                      \
  template <class T, bool isReuseSource = false,                                           \
            const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>                    \
  void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src, __VA_ARGS__, \
                   FOOTHILL_AT) {                                                          \
    detail::quantize(config,                                                               \
                     {detail::converted(dst, src, scratch), detail::coefficient(scale),    \
                      detail::coefficient(offset), scales, offsets, count},                \
                     at);                                                                  \
  }
#define FOOTHILL_QUANT(scales, offsets, count, ...)                 \
  FOOTHILL_QUANT_FORM(nullptr, scales, offsets, count, __VA_ARGS__) \
  FOOTHILL_QUANT_FORM(&tmp.address_, scales, offsets, count, detail::Scratch tmp, __VA_ARGS__)
FOOTHILL_QUANT(0, 0, calCount, float scale, float offset, uint32_t calCount)
FOOTHILL_QUANT(0, 0, src.GetSize(), float scale, float offset)
FOOTHILL_QUANT(scaleCount, 0, calCount, const LocalTensor<T>& scale, PrimT<T> offset,
               uint32_t scaleCount, uint32_t calCount)
FOOTHILL_QUANT(scale.GetSize(), 0, src.GetSize(), const LocalTensor<T>& scale, PrimT<T> offset)
FOOTHILL_QUANT(scaleCount, offsetCount, calCount, const LocalTensor<T>& scale,
               const LocalTensor<T>& offset, uint32_t scaleCount, uint32_t offsetCount,
               uint32_t calCount)
FOOTHILL_QUANT(scale.GetSize(), offset.GetSize(), src.GetSize(), const LocalTensor<T>& scale,
               const LocalTensor<T>& offset)
#undef FOOTHILL_QUANT
#undef FOOTHILL_QUANT_FORM
#undef FOOTHILL_QUANT_TO_ANY

#define FOOTHILL_DEQUANT(scratch, rows, columns, used, ...)                                        \
  template <class DstT, class ScaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>     \
  void AscendDequant(const LocalTensor<DstT>& dst, const LocalTensor<int32_t>& src, __VA_ARGS__,   \
                     FOOTHILL_AT) {                                                                \
    detail::runDequant({detail::converted(dst, src, scratch), detail::kElementType<PrimT<ScaleT>>, \
                        detail::coefficient(scale), rows, columns, used,                           \
                        mode == DeQuantMode::DEQUANT_WITH_SINGLE_ROW},                             \
                       at);                                                                        \
  }
FOOTHILL_DEQUANT(nullptr, params.m, params.n, params.calCount, ScaleT scale, DequantParams params)
FOOTHILL_DEQUANT(&tmp.address_, params.m, params.n, params.calCount, ScaleT scale,
                 detail::Scratch tmp, DequantParams params)
FOOTHILL_DEQUANT(nullptr, params.m, params.n, params.calCount, const LocalTensor<ScaleT>& scale,
                 DequantParams params)
FOOTHILL_DEQUANT(&tmp.address_, params.m, params.n, params.calCount,
                 const LocalTensor<ScaleT>& scale, detail::Scratch tmp, DequantParams params)
FOOTHILL_DEQUANT(nullptr, 1, src.GetSize(), calCount, const LocalTensor<ScaleT>& scale,
                 uint32_t calCount)
FOOTHILL_DEQUANT(&tmp.address_, 1, src.GetSize(), calCount, const LocalTensor<ScaleT>& scale,
                 detail::Scratch tmp, uint32_t calCount)
FOOTHILL_DEQUANT(nullptr, 1, src.GetSize(), scale.GetSize(), const LocalTensor<ScaleT>& scale)
FOOTHILL_DEQUANT(&tmp.address_, 1, src.GetSize(), scale.GetSize(), const LocalTensor<ScaleT>& scale,
                 detail::Scratch tmp)
#undef FOOTHILL_DEQUANT

#define FOOTHILL_ANTI_QUANT(scratch, added, groups, ...)                                     \
  template <class In, class Out, bool isTranspose>                                           \
  void AscendAntiQuant(const LocalTensor<Out>& dst, const LocalTensor<In>& src, __VA_ARGS__, \
                       uint32_t k, [[maybe_unused]] const AntiQuantShapeInfo& info = {},     \
                       FOOTHILL_AT) {                                                        \
    detail::runAntiQuant({detail::converted(dst, src, scratch), detail::coefficient(added),  \
                          detail::coefficient(scale), isTranspose, k, groups},               \
                         at);                                                                \
  }
FOOTHILL_ANTI_QUANT(nullptr, offset, detail::groupsAlongK(isTranspose, info, offset, scale),
                    const LocalTensor<Out>& offset, const LocalTensor<Out>& scale)
FOOTHILL_ANTI_QUANT(&tmp.address_, offset, detail::groupsAlongK(isTranspose, info, offset, scale),
                    const LocalTensor<Out>& offset, const LocalTensor<Out>& scale,
                    detail::Scratch tmp)
FOOTHILL_ANTI_QUANT(&tmp.address_, 0, detail::groupsAlongK(isTranspose, info, scale, scale),
                    const LocalTensor<Out>& scale, detail::Scratch tmp)
FOOTHILL_ANTI_QUANT(nullptr, offset, 1, PrimT<Out> offset, PrimT<Out> scale)
FOOTHILL_ANTI_QUANT(&tmp.address_, offset, 1, PrimT<Out> offset, PrimT<Out> scale,
                    detail::Scratch tmp)
FOOTHILL_ANTI_QUANT(&tmp.address_, 0, 1, PrimT<Out> scale, detail::Scratch tmp)
#undef FOOTHILL_ANTI_QUANT

}  // namespace AscendC
