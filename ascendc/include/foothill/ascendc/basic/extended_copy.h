// The 950's copies: with outer loops, without padding between rows, and along several axes.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/copy.h"
#include "foothill/isa/extended_copy.h"

namespace AscendC {

enum class DataCopyMVType : uint8_t { UB_TO_OUT, OUT_TO_UB };

/// The first loop is the inner one. Strides are in bytes, from start to start.
struct LoopModeParams {
  LoopModeParams() = default;
  LoopModeParams(uint32_t innerCount, uint32_t outerCount, uint64_t innerSource,
                 uint64_t innerTarget, uint64_t outerSource, uint64_t outerTarget)
      : loop1Size(innerCount),
        loop2Size(outerCount),
        loop1SrcStride(innerSource),
        loop1DstStride(innerTarget),
        loop2SrcStride(outerSource),
        loop2DstStride(outerTarget) {}

  uint32_t loop1Size = 0, loop2Size = 0;
  uint64_t loop1SrcStride = 0, loop1DstStride = 0;
  uint64_t loop2SrcStride = 0, loop2DstStride = 0;
};

inline void SetLoopModePara(const LoopModeParams& loops, DataCopyMVType path, FOOTHILL_AT) {
  detail::setLoopMode(static_cast<detail::LoopPath>(path),
                      {loops.loop1Size, loops.loop1SrcStride, loops.loop1DstStride},
                      {loops.loop2Size, loops.loop2SrcStride, loops.loop2DstStride}, at);
}

inline void ResetLoopModePara(DataCopyMVType path, FOOTHILL_AT) {
  detail::resetLoopMode(static_cast<detail::LoopPath>(path), at);
}

enum class PaddingMode : uint8_t { Normal, Compact };

#define FOOTHILL_PADDED_COPY(Rows, Padding)                                                        \
  template <class T, PaddingMode mode>                                                             \
  FOOTHILL_INLINE void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src,          \
                                   const Rows& rows, const Padding& padding, FOOTHILL_AT) {        \
    (mode == PaddingMode::Compact ? detail::loadCompactly : detail::loadPadded)(                   \
        detail::vectorTransferOf(dst, src), detail::rowsOf(rows), detail::paddingOf(padding), at); \
  }                                                                                                \
  template <class T, PaddingMode mode>                                                             \
  FOOTHILL_INLINE void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src,          \
                                   const Rows& rows, FOOTHILL_AT) {                                \
    (mode == PaddingMode::Compact ? detail::storeCompactly : detail::storeUnaligned)(              \
        detail::vectorTransferOf(dst, src), detail::rowsOf(rows), at);                             \
  }
FOOTHILL_PADDED_COPY(DataCopyParams, DataCopyPadParams)
FOOTHILL_PADDED_COPY(DataCopyExtParams, DataCopyPadExtParams<PrimT<T>>)
#undef FOOTHILL_PADDED_COPY

/// A padding that is set here holds for every axis.
struct NdDmaConfig {
  static constexpr uint16_t unsetPad = 0xFFFF;

  bool isNearestValueMode = false;
  uint16_t loopLpSize = unsetPad;
  uint16_t loopRpSize = unsetPad;
  bool ascOptimize = false;  ///< reserved
};

inline constexpr NdDmaConfig kDefaultNdDmaConfig{};

/// In elements, for each axis from the innermost.
template <uint8_t dim>
struct NdDmaLoopInfo {
  uint64_t loopSrcStride[dim] = {};
  uint32_t loopDstStride[dim] = {};
  uint32_t loopSize[dim] = {};
  uint8_t loopLpSize[dim] = {};
  uint8_t loopRpSize[dim] = {};
};

template <class T, uint8_t dim>
struct NdDmaParams {
  NdDmaLoopInfo<dim> loopInfo;
  T constantValue;
};

// The older names.
using MultiCopyConfig = NdDmaConfig;
template <uint8_t dim>
using MultiCopyLoopInfo = NdDmaLoopInfo<dim>;
template <class T, uint8_t dim>
using MultiCopyParams = NdDmaParams<T, dim>;

template <class T, uint8_t dim, const NdDmaConfig& config = kDefaultNdDmaConfig>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src,
              const NdDmaParams<T, dim>& params, FOOTHILL_AT) {
  static_assert(dim >= 1 && dim <= detail::kMostCopyAxes, "this copy has one to five axes");
  constexpr uint32_t kLeft = config.loopLpSize;
  constexpr uint32_t kRight = config.loopRpSize;
  constexpr bool kNearest = config.isNearestValueMode;
  const NdDmaLoopInfo<dim>& info = params.loopInfo;
  detail::AxisCopy shape{{}, dim, kNearest, detail::scalarBits(params.constantValue)};
  for (uint8_t axis = 0; axis < dim; ++axis) {
    shape.axes[axis] = {info.loopSrcStride[axis], info.loopDstStride[axis], info.loopSize[axis],
                        kLeft == NdDmaConfig::unsetPad ? info.loopLpSize[axis] : kLeft,
                        kRight == NdDmaConfig::unsetPad ? info.loopRpSize[axis] : kRight};
  }
  detail::copyAlongAxes(detail::vectorTransferOf(dst, src), shape, at);
}

inline void NdDmaDci(FOOTHILL_AT) { detail::invalidateAxisCopyCache(at); }

template <class T, bool isSetMask = true>
FOOTHILL_INLINE void Copy(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count,
                          FOOTHILL_AT) {
  detail::copyLanes(detail::operandOf(dst), detail::operandOf(src), detail::vectorType<T>(),
                    detail::firstElements(count), at);
}

}  // namespace AscendC
