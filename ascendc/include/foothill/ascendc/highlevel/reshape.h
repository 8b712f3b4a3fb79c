// Broadcast, Pad, UnPad, Transpose by a tiling, and TransData.
#pragma once

#include <cstdint>
#include <tuple>

#include "foothill/ascendc/basic/transpose.h"
#include "foothill/ascendc/highlevel/common.h"
#include "foothill/ascendc/highlevel/transform_config.h"
#include "foothill/isa/reshape.h"
#include "kernel_tiling/transform_tiling.h"

namespace AscendC {

struct PadParams {
  PadParams() = default;
  PadParams(uint16_t left, uint16_t right, int32_t value)
      : leftPad(left), rightPad(right), padValue(value) {}

  uint16_t leftPad = 0;
  uint16_t rightPad = 0;
  int32_t padValue = 0;
};

struct UnPadParams {
  UnPadParams() = default;
  UnPadParams(uint16_t left, uint16_t right) : leftPad(left), rightPad(right) {}

  uint16_t leftPad = 0;  ///< reserved
  uint16_t rightPad = 0;
};

template <class SrcLayout, class DstLayout>
struct TransDataParams {
  SrcLayout srcLayout;
  DstLayout dstLayout;
};

namespace detail {

template <class... Extents>
FormattedShape formatted(DataFormat format, const std::tuple<Extents...>& shape) {
  static_assert(sizeof...(Extents) <= kMostFormatAxes, "TransData has no format of so many axes");
  return std::apply(
      [format](const Extents&... extents) {
        return FormattedShape{format, sizeof...(Extents), {static_cast<int64_t>(extents)...}};
      },
      shape);
}

}  // namespace detail

// Each call has a form with scratch space and one without. In these macros, `...` stands for the
// parameter that comes before the scratch space, followed by that in one of the two forms.
#define FOOTHILL_MOVED(scratch) {detail::vectorType<T>(), &dst.address_, &src.address_, scratch}

#define FOOTHILL_BROADCAST(name, scratch, ...)                                              \
  template <class T, int32_t dim, int32_t axis, bool isReuseSource = false>                 \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t* dstShape, \
            __VA_ARGS__, FOOTHILL_AT) {                                                     \
    detail::runBroadcast({FOOTHILL_MOVED(scratch), dim, axis, dstShape, srcShape}, at);     \
  }
FOOTHILL_BROADCAST(Broadcast, nullptr, const uint32_t* srcShape)
FOOTHILL_BROADCAST(Broadcast, &tmp.address_, const uint32_t* srcShape, detail::Scratch tmp)
FOOTHILL_BROADCAST(BroadCast, nullptr, const uint32_t* srcShape)
FOOTHILL_BROADCAST(BroadCast, &tmp.address_, const uint32_t* srcShape, detail::Scratch tmp)
#undef FOOTHILL_BROADCAST

#define FOOTHILL_PAD(scratch, ...)                                               \
  template <class T>                                                             \
  void Pad(const LocalTensor<T>& dst, const LocalTensor<T>& src, __VA_ARGS__,    \
           const tiling::PadTiling& tiling, FOOTHILL_AT) {                       \
    detail::runPad({FOOTHILL_MOVED(scratch), tiling.srcHeight, tiling.srcWidth,  \
                    tiling.srcOriWidth, params.leftPad, params.rightPad,         \
                    detail::scalarBits(static_cast<PrimT<T>>(params.padValue))}, \
                   at);                                                          \
  }
FOOTHILL_PAD(nullptr, const PadParams& params)
FOOTHILL_PAD(&tmp.address_, const PadParams& params, detail::Scratch tmp)
#undef FOOTHILL_PAD

#define FOOTHILL_UNPAD(scratch, ...)                                                              \
  template <class T>                                                                              \
  void UnPad(const LocalTensor<T>& dst, const LocalTensor<T>& src, __VA_ARGS__,                   \
             const tiling::UnPadTiling& tiling, FOOTHILL_AT) {                                    \
    detail::runUnPad(FOOTHILL_MOVED(scratch), tiling.srcHeight, tiling.srcWidth, params.rightPad, \
                     at);                                                                         \
  }
FOOTHILL_UNPAD(nullptr, const UnPadParams& params)
FOOTHILL_UNPAD(&tmp.address_, const UnPadParams& params, detail::Scratch tmp)
#undef FOOTHILL_UNPAD

#define FOOTHILL_TRANSPOSE(name, scratch, ...)                                                    \
  template <class T>                                                                              \
  void name(const LocalTensor<T>& dst, __VA_ARGS__, TransposeType type,                           \
            const tiling::ConfusionTransposeTiling& tiling, FOOTHILL_AT) {                        \
    detail::runHeadTranspose(FOOTHILL_MOVED(scratch), static_cast<uint32_t>(type),                \
                             {tiling.batches, tiling.heads, tiling.tokens, tiling.headSize}, at); \
  }
FOOTHILL_TRANSPOSE(Transpose, nullptr, const LocalTensor<T>& src)
FOOTHILL_TRANSPOSE(Transpose, &tmp.address_, const LocalTensor<T>& src, detail::Scratch tmp)
FOOTHILL_TRANSPOSE(ConfusionTranspose, nullptr, const LocalTensor<T>& src)
FOOTHILL_TRANSPOSE(ConfusionTranspose, &tmp.address_, const LocalTensor<T>& src,
                   detail::Scratch tmp)
#undef FOOTHILL_TRANSPOSE

#define FOOTHILL_TRANS_DATA(scratch, ...)                                                       \
  template <const TransDataConfig& config, class T, class SrcLayout, class DstLayout>           \
  void TransData(const LocalTensor<T>& dst, __VA_ARGS__,                                        \
                 const TransDataParams<SrcLayout, DstLayout>& params, FOOTHILL_AT) {            \
    detail::runTransData(FOOTHILL_MOVED(scratch),                                               \
                         detail::formatted(config.dstFormat, params.dstLayout.GetShape()),      \
                         detail::formatted(config.srcFormat, params.srcLayout.GetShape()), at); \
  }
FOOTHILL_TRANS_DATA(nullptr, const LocalTensor<T>& src)
FOOTHILL_TRANS_DATA(&tmp.address_, const LocalTensor<T>& src, detail::Scratch tmp)
#undef FOOTHILL_TRANS_DATA
#undef FOOTHILL_MOVED

}  // namespace AscendC
