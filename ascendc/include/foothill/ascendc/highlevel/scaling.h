// Quantize, Dequantize and AntiQuantize, and the forms of their older kin that only the 950 has.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/cast.h"
#include "foothill/ascendc/highlevel/quantize.h"
#include "foothill/ascendc/library/scaling.h"

namespace AscendC {

using QuantizePolicy = detail::ScaleSharing;
using DequantizePolicy = detail::ScaleSharing;
using AntiQuantizePolicy = detail::ScaleSharing;
using AscendQuantPolicy = detail::ScaleSharing;
using AscendDeQuantPolicy = detail::ScaleSharing;
using AscendAntiQuantPolicy = detail::ScaleSharing;

struct QuantizeConfig {
  QuantizePolicy policy;
  bool hasOffset;
  RoundMode roundMode = RoundMode::CAST_RINT;
  int32_t kDim = 1;
};

struct DequantizeConfig {
  DequantizePolicy policy;
  bool hasOffset = false;
  int32_t kDim = 1;
};

struct AntiQuantizeConfig {
  AntiQuantizePolicy policy;
  bool hasOffset;
  int32_t kDim = 1;
};

struct AscendDeQuantConfig {
  bool hasOffset;
  int32_t kDim = 1;
};

struct AscendAntiQuantConfig {
  bool hasOffset;
  bool isTranspose;
  int32_t kDim = 1;
};

struct QuantizeParams {
  uint32_t m;
  uint32_t n;
  uint32_t groupSize = 0;
};
using DequantizeParams = QuantizeParams;
using AntiQuantizeParams = QuantizeParams;

struct AscendQuantParam {
  uint32_t m;
  uint32_t n;
  uint32_t calCount;
  uint32_t groupSize = 0;
};
using AscendDeQuantParam = AscendQuantParam;
using AscendAntiQuantParam = AscendQuantParam;

namespace detail {

template <class Scalar>
inline constexpr ElementType kCoefficientType = ElementType::Float;
template <class T>
inline constexpr ElementType kCoefficientType<LocalTensor<T>> = kElementType<PrimT<T>>;

/// What a call's template arguments say.
struct ScalingMode {
  Scaling kind;
  ScaleSharing sharing;
  bool hasOffset;
  int32_t groupAxis;
  RoundMode rounding = RoundMode::CAST_RINT;
};

template <class Scale, class Offset>
void scaleMatrix(ScalingMode mode, bool byOlderName, ConvertedTensors tensors, const Scale& scale,
                 const Offset& offset, uint32_t groupSize, uint32_t columns, uint64_t count,
                 Site at) {
  runScaling({mode.kind, byOlderName, tensors, kCoefficientType<Scale>, coefficient(scale),
              coefficient(offset), mode.hasOffset, mode.sharing, mode.groupAxis, groupSize, columns,
              count, mode.rounding},
             at);
}

constexpr int32_t groupAxisOf(const AscendAntiQuantConfig& config) {
  return config.isTranspose ? 1 - config.kDim : config.kDim;
}

}  // namespace detail

#define FOOTHILL_TENSORS const LocalTensor<DstT>&dst, const LocalTensor<SrcT>&src
#define FOOTHILL_BY_CONFIG(name, scratch, rounding, ...)                                        \
  template <const name##Config& config, class DstT, class SrcT, class ScaleT, class OffsetT>    \
  void name(FOOTHILL_TENSORS, __VA_ARGS__ const name##Params& params, FOOTHILL_AT) {            \
    static_assert(!config.hasOffset || std::is_convertible_v<OffsetT, float> ||                 \
                      std::is_same_v<OffsetT, ScaleT>,                                          \
                  "the scales and the offsets must have one type");                             \
    detail::scaleMatrix(                                                                        \
        {detail::Scaling::name, config.policy, config.hasOffset, config.kDim, rounding}, false, \
        detail::converted(dst, src, scratch), scale, offset, params.groupSize, params.n,        \
        uint64_t{params.m} * params.n, at);                                                     \
  }
#define FOOTHILL_BY_POLICY(kind, scratch, ...)                                               \
  detail::scaleMatrix({detail::Scaling::kind, policy, config.hasOffset, __VA_ARGS__}, true,  \
                      detail::converted(dst, src, scratch), scale, offset, params.groupSize, \
                      params.n, params.calCount, at)
#define FOOTHILL_QUANT_BY_POLICY(scratch, Offset, ...)                                            \
  template <class DstT, class SrcT, class ScaleT, bool isReuseSource = false,                     \
            const AscendQuantConfig & config, const AscendQuantPolicy & policy>                   \
  void AscendQuant(FOOTHILL_TENSORS, __VA_ARGS__ const LocalTensor<ScaleT>& scale, Offset offset, \
                   const AscendQuantParam& params, FOOTHILL_AT) {                                 \
    FOOTHILL_BY_POLICY(Quantize, scratch, config.kDim, config.roundMode);                         \
  }

#define FOOTHILL_SCALINGS(scratch, ...)                                                       \
  FOOTHILL_BY_CONFIG(Quantize, scratch, config.roundMode, __VA_ARGS__ const ScaleT& scale,    \
                     const OffsetT& offset, )                                                 \
  FOOTHILL_BY_CONFIG(Dequantize, scratch, RoundMode::CAST_RINT, const ScaleT& scale,          \
                     const OffsetT& offset, __VA_ARGS__)                                      \
  FOOTHILL_BY_CONFIG(AntiQuantize, scratch, RoundMode::CAST_RINT, const ScaleT& scale,        \
                     const OffsetT& offset, __VA_ARGS__)                                      \
  FOOTHILL_QUANT_BY_POLICY(scratch, const LocalTensor<ScaleT>&, __VA_ARGS__)                  \
  FOOTHILL_QUANT_BY_POLICY(scratch, PrimT<ScaleT>, __VA_ARGS__)                               \
  template <class DstT, class SrcT, class ScaleT, const AscendDeQuantConfig& config,          \
            const AscendDeQuantPolicy& policy>                                                \
  void AscendDequant(FOOTHILL_TENSORS, const LocalTensor<ScaleT>& scale,                      \
                     const LocalTensor<ScaleT>& offset,                                       \
                     __VA_ARGS__ const AscendDeQuantParam& params, FOOTHILL_AT) {             \
    FOOTHILL_BY_POLICY(Dequantize, scratch, config.kDim);                                     \
  }                                                                                           \
  template <class DstT, class SrcT, class ScaleT, const AscendAntiQuantConfig& config,        \
            const AscendAntiQuantPolicy& policy>                                              \
  void AscendAntiQuant(FOOTHILL_TENSORS, const LocalTensor<ScaleT>& scale,                    \
                       const LocalTensor<ScaleT>& offset,                                     \
                       __VA_ARGS__ const AscendAntiQuantParam& params, FOOTHILL_AT) {         \
    FOOTHILL_BY_POLICY(AntiQuantize, scratch, detail::groupAxisOf(config));                   \
  }                                                                                           \
  /* Of fp4, in groups of 32 along k. */                                                      \
  template <class SrcT, class DstT, bool isTranspose>                                         \
  void AscendAntiQuant(FOOTHILL_TENSORS, const LocalTensor<fp8_e8m0_t>& scale,                \
                       __VA_ARGS__ uint32_t k, const AntiQuantShapeInfo& /*info*/ = {},       \
                       FOOTHILL_AT) {                                                         \
    detail::scaleMatrix(                                                                      \
        {detail::Scaling::AntiQuantize, detail::ScaleSharing::PER_GROUP, false, isTranspose}, \
        true, detail::converted(dst, src, scratch), scale, 0.0F, 32,                          \
        isTranspose || k == 0 ? k : src.GetSize() / k, src.GetSize(), at);                    \
  }
FOOTHILL_SCRATCH_FORMS(FOOTHILL_SCALINGS)

#undef FOOTHILL_SCALINGS
#undef FOOTHILL_QUANT_BY_POLICY
#undef FOOTHILL_BY_POLICY
#undef FOOTHILL_BY_CONFIG
#undef FOOTHILL_TENSORS

}  // namespace AscendC
