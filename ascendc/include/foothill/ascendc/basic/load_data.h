// Loads and fills of whole fractals, for the cube unit.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/copy.h"
#include "foothill/isa/cube.h"

namespace AscendC {

/// Counts in fractals of 512 bytes.
struct LoadData2DParams {
  FOOTHILL_INLINE LoadData2DParams() {}  // NOLINT(modernize-use-equals-default): must be inlined
  FOOTHILL_INLINE LoadData2DParams(uint16_t first, uint8_t repeats, uint16_t sourceStride,
                                   uint8_t stream, uint16_t targetGap, bool transpose,
                                   uint8_t backwards)
      : startIndex(first),
        repeatTimes(repeats),
        srcStride(sourceStride),
        sid(stream),
        dstGap(targetGap),
        ifTranspose(transpose),
        addrMode(backwards) {}

  uint16_t startIndex = 0;
  uint8_t repeatTimes = 0;
  uint16_t srcStride = 0;
  uint8_t sid = 0;
  uint16_t dstGap = 0;
  bool ifTranspose = false;
  uint8_t addrMode = 0;
};

using LoadData2dParams = LoadData2DParams;

/// Only the 950 has the load that takes these, but kernels for several chips declare them.
struct LoadData2DParamsV2 {
  FOOTHILL_INLINE LoadData2DParamsV2() {}  // NOLINT(modernize-use-equals-default): must be inlined
  LoadData2DParamsV2(uint32_t firstRow, uint32_t firstColumn, uint16_t rows, uint16_t columns,
                     int32_t sourceStride, uint16_t targetStride, bool transpose = false,
                     uint8_t stream = 0)
      : mStartPosition(firstRow),
        kStartPosition(firstColumn),
        mStep(rows),
        kStep(columns),
        srcStride(sourceStride),
        dstStride(targetStride),
        ifTranspose(transpose),
        sid(stream) {}

  uint32_t mStartPosition = 0;
  uint32_t kStartPosition = 0;
  uint16_t mStep = 0;
  uint16_t kStep = 0;
  int32_t srcStride = 0;
  uint16_t dstStride = 0;
  bool ifTranspose = false;
  uint8_t sid = 0;
};

/// Counts the source in squares, and the target in fractals.
struct LoadData2dTransposeParams {
  LoadData2dTransposeParams() = default;
  LoadData2dTransposeParams(uint16_t first, uint8_t repeats, uint16_t sourceStride,
                            uint16_t targetGap, uint16_t gapWithinSquare, uint8_t backwards = 0)
      : startIndex(first),
        repeatTimes(repeats),
        srcStride(sourceStride),
        dstGap(targetGap),
        dstFracGap(gapWithinSquare),
        addrMode(backwards) {}

  uint16_t startIndex = 0;
  uint8_t repeatTimes = 0;
  uint16_t srcStride = 0;
  uint16_t dstGap = 0;
  uint16_t dstFracGap = 0;
  uint8_t addrMode = 0;
};

template <class T>
struct InitConstValueParams {
  InitConstValueParams() = default;
  InitConstValueParams(uint16_t repeats, T value) : repeatTimes(repeats), initValue(value) {}
  InitConstValueParams(uint16_t repeats, uint16_t blocks, uint16_t gap, T value)
      : repeatTimes(repeats), blockNum(blocks), dstGap(gap), initValue(value) {}

  uint16_t repeatTimes = 0;
  uint16_t blockNum = 0;
  uint16_t dstGap = 0;
  T initValue = 0;
};

namespace detail {

template <class T>
FOOTHILL_INLINE TypedAddress onCube(const LocalTensor<T>& tensor) {
  return {tensor.address_, typeOn<Unit::Cube, T>()};
}

template <class Params>
FOOTHILL_INLINE FractalLoad fractalLoadOf(const Params& load) {
  return {load.startIndex, load.repeatTimes, load.srcStride, load.dstGap, load.addrMode != 0};
}

}  // namespace detail

template <class T>
FOOTHILL_INLINE void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                              const LoadData2DParams& load, FOOTHILL_AT) {
  detail::loadFractals(detail::onCube(dst), detail::endOf(src), detail::fractalLoadOf(load),
                       load.ifTranspose, at);
}

template <class T>
FOOTHILL_INLINE void LoadData(const LocalTensor<T>& dst, const GlobalTensor<T>& src,
                              const LoadData2DParams& load, FOOTHILL_AT) {
  detail::loadFractals(detail::onCube(dst), detail::endOf(src), detail::fractalLoadOf(load),
                       load.ifTranspose, at);
}

template <class T>
FOOTHILL_INLINE void LoadDataWithTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                           const LoadData2dTransposeParams& load, FOOTHILL_AT) {
  detail::loadTransposedSquares(detail::onCube(dst), src.address_, detail::fractalLoadOf(load),
                                load.dstFracGap, at);
}

template <class T = int8_t, class U = uint8_t>
void LoadDataWithSparse(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                        const LocalTensor<U>& idx, const LoadData2DParams& load, FOOTHILL_AT) {
  static_assert(std::is_same_v<PrimT<T>, int8_t> && std::is_same_v<PrimT<U>, uint8_t>,
                "LoadDataWithSparse takes weights of int8_t and indices of uint8_t");
  detail::loadSparseFractals(detail::onCube(dst).address, src.address_, idx.address_,
                             load.startIndex, load.repeatTimes, at);
}

template <class T, class U = PrimT<T>>
void Fill(const LocalTensor<T>& dst, const InitConstValueParams<U>& fill, FOOTHILL_AT) {
  static_assert(std::is_same_v<PrimT<T>, U>, "the value must have the tensor's element type");
  detail::fillBlocks(detail::onCube(dst), fill.repeatTimes, fill.blockNum, fill.dstGap,
                     detail::scalarBits(fill.initValue), at);
}

template <class T, class U = PrimT<T>>
void InitConstValue(const LocalTensor<T>& dst, const InitConstValueParams<U>& fill, FOOTHILL_AT) {
  Fill<T, U>(dst, fill, at);
}

}  // namespace AscendC
