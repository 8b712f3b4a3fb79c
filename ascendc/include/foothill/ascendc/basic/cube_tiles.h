// The loads, copies and products that the 950 adds to the cube unit.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/load_data_3d.h"
#include "foothill/ascendc/basic/mmad.h"
#include "foothill/isa/cube_tiles.h"

#ifndef __ssbuf__
#define __ssbuf__
#endif

namespace AscendC {

// The same numbers as the fp8 types, as operands in L0A or L0B that Mmad scales.
struct mx_fp8_e4m3_t : detail::fp8_e4m3fn_t {};
struct mx_fp8_e5m2_t : detail::fp8_e5m2_t {};

}  // namespace AscendC

namespace foothill::isa {

template <>
inline constexpr ElementType kElementType<AscendC::mx_fp8_e4m3_t> = ElementType::Fp8E4M3;
template <>
inline constexpr ElementType kElementType<AscendC::mx_fp8_e5m2_t> = ElementType::Fp8E5M2;

}  // namespace foothill::isa

namespace AscendC {

// The constructors take the fields in order.
// clang-format off
/// Counts in fractals of 16 by 2 scales: x along the operand's lines, and y along k.
struct LoadData2DMxParams {
  LoadData2DMxParams() = default;
  LoadData2DMxParams(uint16_t firstX, uint16_t firstY, uint8_t countX, uint8_t countY,
                     uint16_t sourceStride, uint16_t targetStride)
      : xStartPosition(firstX), yStartPosition(firstY), xStep(countX), yStep(countY),
        srcStride(sourceStride), dstStride(targetStride) {}

  uint16_t xStartPosition = 0, yStartPosition = 0;
  uint16_t xStep = 0, yStep = 0;
  uint16_t srcStride = 0, dstStride = 0;
};

/// Counts in fractals.
struct LoadData2dTransposeParamsV2 {
  LoadData2dTransposeParamsV2() = default;
  LoadData2dTransposeParamsV2(uint16_t first, uint8_t repeats, uint16_t sourceStride,
                              uint16_t targetGap, uint16_t targetGapWithin,
                              uint16_t sourceGapWithin, uint8_t backwards = 0)
      : startIndex(first), repeatTimes(repeats), srcStride(sourceStride), dstGap(targetGap),
        dstFracGap(targetGapWithin), srcFracGap(sourceGapWithin), addrMode(backwards) {}

  uint16_t startIndex = 0;
  uint8_t repeatTimes = 0;
  uint16_t srcStride = 0, dstGap = 0;
  uint16_t dstFracGap = 0, srcFracGap = 0;
  uint8_t addrMode = 0;
};

/// The source has `dValue` rows of `nValue` elements, which become the target's columns.
struct Dn2NzParams {
  Dn2NzParams() = default;
  Dn2NzParams(uint16_t matrices, uint16_t rows, uint32_t columns, uint64_t sourceMatrixStride,
              uint64_t sourceStride, uint16_t targetColumnStride, uint16_t targetRowStride,
              uint32_t targetMatrixStride)
      : dnNum(matrices), nValue(rows), dValue(columns), srcDnMatrixStride(sourceMatrixStride),
        srcDValue(sourceStride), dstNzC0Stride(targetColumnStride), dstNzNStride(targetRowStride),
        dstNzMatrixStride(targetMatrixStride) {}

  uint16_t dnNum = 0, nValue = 0;
  uint32_t dValue = 0;
  uint64_t srcDnMatrixStride = 0, srcDValue = 0;
  uint16_t dstNzC0Stride = 0, dstNzNStride = 0;
  uint32_t dstNzMatrixStride = 0;
};
// clang-format on

struct LoadDataRepeatParamWithStride : LoadDataRepeatParam {
  using LoadDataRepeatParam::LoadDataRepeatParam;
};

namespace detail {

template <>
inline constexpr bool kIsAlwaysScaled<mx_fp8_e4m3_t> = true;
template <>
inline constexpr bool kIsAlwaysScaled<mx_fp8_e5m2_t> = true;

FOOTHILL_INLINE TileLoad tileOf(const LoadData2DParamsV2& load) {
  return {load.mStartPosition, load.kStartPosition, load.mStep,
          load.kStep,          load.srcStride,      load.dstStride};
}

}  // namespace detail

template <class T>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LoadData2DParamsV2& load,
              FOOTHILL_AT) {
  detail::loadTile(detail::onCube(dst), detail::endOf(src), detail::tileOf(load), load.ifTranspose,
                   at);
}

template <class T>
void LoadData(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const LoadData2DParamsV2& load,
              FOOTHILL_AT) {
  detail::loadTile(detail::onCube(dst), detail::endOf(src), detail::tileOf(load), load.ifTranspose,
                   at);
}

/// An operand of an MX product, and its scales.
template <class T, class U>
void LoadData(const LocalTensor<U>& dst, const LocalTensor<T>& src,
              const LocalTensor<detail::fp8_e8m0_t>& srcMx, const LoadData2DParamsV2& load,
              const LoadData2DMxParams& scales, FOOTHILL_AT) {
  constexpr detail::ElementType type = detail::kElementType<PrimT<T>>;
  static_assert(type == detail::kElementType<PrimT<U>>, "LoadData does not convert");
  static_assert(detail::kIsAlwaysScaled<PrimT<T>> || type == detail::ElementType::Fp8E4M3 ||
                    type == detail::ElementType::Fp8E5M2,
                "only operands of fp8 and fp4 have scales");
  detail::loadTile(detail::onCube(dst), detail::endOf(src), detail::tileOf(load), load.ifTranspose,
                   at);
  detail::loadTileScales(dst.address_, srcMx.address_,
                         {scales.xStartPosition, scales.yStartPosition, scales.xStep, scales.yStep,
                          scales.srcStride, scales.dstStride},
                         at);
}

template <class T>
void LoadDataWithTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                           const LoadData2dTransposeParamsV2& load, FOOTHILL_AT) {
  detail::loadTransposedFractals(detail::onCube(dst), src.address_, detail::fractalLoadOf(load),
                                 load.srcFracGap, load.dstFracGap, at);
}

inline void SetLoadDataRepeatWithStride(const LoadDataRepeatParamWithStride& repeat, FOOTHILL_AT) {
  SetLoadDataRepeat(repeat, at);
}

template <class T, const IsResetLoad3dConfig& config = IS_RESER_LOAD3D_DEFAULT_CONFIG,
          class U = PrimT<T>>
void LoadDataWithStride(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                        const LoadData3DParamsV2<U>& load, FOOTHILL_AT) {
  detail::setWindowRegisters<T>(config, load, at);
  detail::loadWindowsWithStride(detail::onCube(dst), src.address_, detail::windowsOf(load), at);
}

template <class T, class U, class S>
void MmadMx(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter,
            const MmadParams& params, FOOTHILL_AT) {
  detail::multiplyTensors(dst, fm, filter, nullptr, params, true, at);
}

template <class T, class U, class S, class V>
void MmadMx(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter,
            const LocalTensor<V>& bias, const MmadParams& params, FOOTHILL_AT) {
  detail::multiplyTensors(dst, fm, filter, &bias.address_, params, true, at);
}

/// With no default for `enableSmallC0`, since the call without it is another overload.
template <class T, bool enableSmallC0>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const Nd2NzParams& shape,
              FOOTHILL_AT) {
  detail::copyToNz(detail::transferOf(dst, src), detail::shapeOf(shape), false, enableSmallC0, at);
}

/// `Shape` is deduced, so that a list in braces still means an `Nd2NzParams`.
template <class T, bool enableSmallC0 = false, class Shape,
          std::enable_if_t<std::is_same_v<Shape, Dn2NzParams>, int> = 0>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const Shape& shape,
              FOOTHILL_AT) {
  detail::copyToNz(
      detail::transferOf(dst, src),
      {shape.dnNum, shape.nValue, shape.dValue, static_cast<int64_t>(shape.srcDnMatrixStride),
       static_cast<int64_t>(shape.srcDValue), shape.dstNzC0Stride, shape.dstNzNStride,
       shape.dstNzMatrixStride},
      true, enableSmallC0, at);
}

template <class T, uint8_t subBlockId = 0>
void DataCopyL1ToUB(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count,
                    FOOTHILL_AT) {
  detail::copyToVectorCore(detail::transferOf(dst, src), count, subBlockId, at);
}

template <class T, uint8_t subBlockId = 0>
void DataCopyL1ToUB(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                    const DataCopyParams& rows, FOOTHILL_AT) {
  detail::copyToVectorCore(detail::transferOf(dst, src), detail::rowsOf(rows), subBlockId, at);
}

inline void* GetSsbufBaseAddr(FOOTHILL_AT) { return detail::scalarBuffer(at); }

}  // namespace AscendC
