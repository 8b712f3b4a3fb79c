// The forms of LoadData that unfold a feature map for a convolution.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/load_data.h"
#include "foothill/isa/cube_tiles.h"

namespace AscendC {

inline constexpr int32_t PAD_SIZE = 4;

enum class FmatrixMode : uint8_t { FMATRIX_LEFT, FMATRIX_RIGHT };

/// Whether a load first sets the registers from its own parameters.
struct IsResetLoad3dConfig {
  bool isSetFMatrix = true;
  bool isSetPadding = true;
};

inline constexpr IsResetLoad3dConfig IS_RESER_LOAD3D_DEFAULT_CONFIG{};

struct LoadDataRepeatParam {
  LoadDataRepeatParam() = default;
  LoadDataRepeatParam(uint16_t stride, uint8_t repeats, uint8_t mode, uint16_t targetStride = 0)
      : repeatStride(stride), repeatTime(repeats), repeatMode(mode), dstStride(targetStride) {}

  uint16_t repeatStride = 0;
  uint8_t repeatTime = 1;
  uint8_t repeatMode = 0;
  uint16_t dstStride = 0;  ///< only the 950 has it
};

// The constructors take the fields in order.
// clang-format off
template <class T>
struct LoadData3DParamsV1 {
  LoadData3DParamsV1() = default;
  LoadData3DParamsV1(const uint8_t* pads, uint16_t h, uint16_t w, uint16_t group, uint8_t tapW,
                     uint8_t tapH, int16_t left, int16_t top, uint8_t stepW, uint8_t stepH,
                     uint8_t tapsW, uint8_t tapsH, uint8_t spreadW, uint8_t spreadH, uint8_t jump,
                     uint8_t mode, uint8_t repeats, uint8_t fewChannels, T pad)
      : padList{pads[0], pads[1], pads[2], pads[3]}, l1H(h), l1W(w), c1Index(group),
        fetchFilterW(tapW), fetchFilterH(tapH), leftTopW(left), leftTopH(top), strideW(stepW),
        strideH(stepH), filterW(tapsW), filterH(tapsH), dilationFilterW(spreadW),
        dilationFilterH(spreadH), jumpStride(jump), repeatMode(mode), repeatTime(repeats),
        cSize(fewChannels), padValue(pad) {}

  uint8_t padList[PAD_SIZE] = {};
  uint16_t l1H = 0, l1W = 0;
  uint16_t c1Index = 0;
  uint8_t fetchFilterW = 0, fetchFilterH = 0;
  int16_t leftTopW = 0, leftTopH = 0;
  uint8_t strideW = 0, strideH = 0;
  uint8_t filterW = 0, filterH = 0;
  uint8_t dilationFilterW = 0, dilationFilterH = 0;
  uint8_t jumpStride = 0;
  uint8_t repeatMode = 0, repeatTime = 0;
  uint8_t cSize = 0;
  T padValue = 0;
};

template <class T>
struct LoadData3DParamsV2 {
  LoadData3DParamsV2() = default;
  LoadData3DParamsV2(const uint8_t* pads, uint16_t h, uint16_t w, uint16_t channels,
                     uint16_t columns, uint16_t rows, uint16_t firstColumn, uint16_t firstRow,
                     uint8_t stepW, uint8_t stepH, uint8_t tapsW, uint8_t tapsH, uint8_t spreadW,
                     uint8_t spreadH, bool transpose, bool smallK, T pad, bool moreTapsW = false,
                     bool moreTapsH = false, bool rightMap = false)
      : padList{pads[0], pads[1], pads[2], pads[3]}, l1H(h), l1W(w), channelSize(channels),
        kExtension(columns), mExtension(rows), kStartPt(firstColumn), mStartPt(firstRow),
        strideW(stepW), strideH(stepH), filterW(tapsW), filterH(tapsH), dilationFilterW(spreadW),
        dilationFilterH(spreadH), enTranspose(transpose), enSmallK(smallK), padValue(pad),
        filterSizeW(moreTapsW), filterSizeH(moreTapsH), fMatrixCtrl(rightMap) {}

  uint8_t padList[PAD_SIZE] = {};
  uint16_t l1H = 0, l1W = 0;
  uint16_t channelSize = 0;
  uint16_t kExtension = 0, mExtension = 0;
  uint16_t kStartPt = 0, mStartPt = 0;
  uint8_t strideW = 1, strideH = 1;
  uint8_t filterW = 1, filterH = 1;
  uint8_t dilationFilterW = 1, dilationFilterH = 1;
  bool enTranspose = false;
  bool enSmallK = false;
  T padValue = 0;
  bool filterSizeW = false, filterSizeH = false;
  bool fMatrixCtrl = false;
};

struct LoadData3DParamsV2Pro {
  LoadData3DParamsV2Pro() = default;
  LoadData3DParamsV2Pro(uint16_t channels, bool transpose, bool smallK, bool moreTapsW,
                        bool moreTapsH, bool rightMap, uint64_t extents, uint64_t filter)
      : channelSize(channels), enTranspose(transpose), enSmallK(smallK), filterSizeW(moreTapsW),
        filterSizeH(moreTapsH), fMatrixCtrl(rightMap), extConfig(extents), filterConfig(filter) {}

  uint16_t channelSize = 0;
  bool enTranspose = false;
  bool enSmallK = false;
  bool filterSizeW = false, filterSizeH = false;
  bool fMatrixCtrl = false;
  /// From the lowest bits up, in the order of LoadData3DParamsV2: four of its fields, then six.
  uint64_t extConfig = 0;
  uint64_t filterConfig = 0x010101010101;
};
// clang-format on

inline void SetFmatrix(uint16_t l1H, uint16_t l1W, const uint8_t* padList, const FmatrixMode& mode,
                       FOOTHILL_AT) {
  detail::setFeatureMap(l1H, l1W, padList, mode == FmatrixMode::FMATRIX_RIGHT, at);
}

template <class T>
void SetLoadDataPaddingValue(const T padValue, FOOTHILL_AT) {
  detail::setWindowPadding(detail::scalarBits(padValue), at);
}

inline void SetLoadDataBoundary(uint32_t boundary, FOOTHILL_AT) {
  detail::setWindowBoundary(boundary, at);
}

inline void SetLoadDataRepeat(const LoadDataRepeatParam& repeat, FOOTHILL_AT) {
  detail::setWindowRepeat(repeat.repeatStride, repeat.repeatTime, repeat.repeatMode,
                          repeat.dstStride, at);
}

namespace detail {

template <class T, class Params>
void setWindowRegisters(const IsResetLoad3dConfig& config, const Params& load, Site at) {
  static_assert(std::is_same_v<PrimT<T>, decltype(load.padValue)>,
                "padValue must have the tensors' element type");
  if (config.isSetFMatrix) setFeatureMap(load.l1H, load.l1W, load.padList, false, at);
  if (config.isSetPadding) setWindowPadding(scalarBits(load.padValue), at);
}

inline Slide slideOf(uint8_t stride, uint8_t taps, uint8_t dilation, bool moreTaps = false) {
  return {stride, taps + (moreTaps ? 256U : 0U), dilation};
}

template <class T>
WindowLoad windowsOf(const LoadData3DParamsV2<T>& load) {
  return {slideOf(load.strideH, load.filterH, load.dilationFilterH, load.filterSizeH),
          slideOf(load.strideW, load.filterW, load.dilationFilterW, load.filterSizeW),
          load.channelSize,
          load.mStartPt,
          load.kStartPt,
          load.mExtension,
          load.kExtension,
          load.enTranspose,
          load.fMatrixCtrl};
}

}  // namespace detail

template <class T, const IsResetLoad3dConfig& config = IS_RESER_LOAD3D_DEFAULT_CONFIG,
          class U = PrimT<T>>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
              const LoadData3DParamsV1<U>& load, FOOTHILL_AT) {
  detail::setWindowRegisters<T>(config, load, at);
  detail::loadWindowFractals(
      detail::onCube(dst), src.address_,
      {detail::slideOf(load.strideH, load.filterH, load.dilationFilterH),
       detail::slideOf(load.strideW, load.filterW, load.dilationFilterW), load.leftTopH,
       load.leftTopW, load.c1Index, load.fetchFilterH, load.fetchFilterW, load.repeatTime,
       load.jumpStride, load.repeatMode != 0, load.cSize != 0},
      at);
}

template <class T, const IsResetLoad3dConfig& config = IS_RESER_LOAD3D_DEFAULT_CONFIG,
          class U = PrimT<T>>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
              const LoadData3DParamsV2<U>& load, FOOTHILL_AT) {
  detail::setWindowRegisters<T>(config, load, at);
  detail::loadWindows(detail::onCube(dst), src.address_, detail::windowsOf(load), at);
}

template <class T>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
              const LoadData3DParamsV2Pro& load, FOOTHILL_AT) {
  const auto extent = [&](int index) {
    return static_cast<uint16_t>(load.extConfig >> (16 * index));
  };
  const auto filter = [&](int index) {
    return static_cast<uint8_t>(load.filterConfig >> (8 * index));
  };
  detail::loadWindows(
      detail::onCube(dst), src.address_,
      {detail::slideOf(filter(1), filter(3), filter(5), load.filterSizeH),
       detail::slideOf(filter(0), filter(2), filter(4), load.filterSizeW), load.channelSize,
       extent(3), extent(2), extent(1), extent(0), load.enTranspose, load.fMatrixCtrl},
      at);
}

}  // namespace AscendC
