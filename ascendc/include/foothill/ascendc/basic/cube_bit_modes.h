// The 950's cube calls with their parameters packed into words, as the instructions take them.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/cube_tiles.h"

namespace AscendC {

// A field that is too narrow for a value keeps its low bits, as on a device.
#define FOOTHILL_BIT_FIELD(Name, Type, word, field)                                  \
  void Set##Name(Type value) { word##BitMode.field = static_cast<uint64_t>(value); } \
  Type Get##Name() const { return static_cast<Type>(word##BitMode.field); }
#define FOOTHILL_BIT_WORD(Name, word, Fields) \
  union {                                     \
    uint64_t word = 0;                        \
    Fields word##BitMode;                     \
  };                                          \
  uint64_t Get##Name() const { return word; }

// clang-format off
struct Load2DBitModeConfig0 { uint64_t mStartPosition : 16, kStartPosition : 16, mStep : 8, kStep : 8; };
struct Load2DBitModeConfig1 { uint64_t srcStride : 16, dstStride : 16; };
struct Load3DBitModeConfig0 { uint64_t kStep : 16, mStep : 16, kPos : 16, mPos : 16; };
struct Load3DBitModeConfig1 {
  uint64_t strideW : 6, strideH : 6, Wk : 8, Hk : 8, dilationW : 8, dilationH : 8;
  uint64_t filterW : 1, filterH : 1, transpose : 1, fmatrixCtrl : 1, sizeChannel : 16;
};
struct SetFMatrixBitModeConfig0 {
  uint64_t l1H : 16, l1W : 16, padList0 : 8, padList1 : 8, padList2 : 8, padList3 : 8;
};
struct MmadBitModeConfig0 {
  uint64_t m : 12, k : 12, n : 12, unitFlag : 2, disableGemv : 1, cmatrixSource : 1, cmatrixInitVal : 1;
};
// clang-format on

struct Load2DBitModeParam {
  Load2DBitModeParam() = default;
  explicit Load2DBitModeParam(const LoadData2DParamsV2& load) : ifTranspose(load.ifTranspose) {
    SetMStartPosition(load.mStartPosition);
    SetKStartPosition(load.kStartPosition);
    SetMStep(load.mStep);
    SetKStep(load.kStep);
    SetSrcStride(load.srcStride);
    SetDstStride(load.dstStride);
  }

  FOOTHILL_BIT_WORD(Config0, config0, Load2DBitModeConfig0)
  FOOTHILL_BIT_WORD(Config1, config1, Load2DBitModeConfig1)
  FOOTHILL_BIT_FIELD(MStartPosition, uint32_t, config0, mStartPosition)
  FOOTHILL_BIT_FIELD(KStartPosition, uint32_t, config0, kStartPosition)
  FOOTHILL_BIT_FIELD(MStep, uint16_t, config0, mStep)
  FOOTHILL_BIT_FIELD(KStep, uint16_t, config0, kStep)
  FOOTHILL_BIT_FIELD(SrcStride, int32_t, config1, srcStride)
  FOOTHILL_BIT_FIELD(DstStride, uint16_t, config1, dstStride)
  void SetIfTranspose(bool transpose) { ifTranspose = transpose; }
  bool GetIfTranspose() const { return ifTranspose; }

  bool ifTranspose = false;
};

struct Load3DBitModeParam {
  Load3DBitModeParam() = default;
  template <class T>
  explicit Load3DBitModeParam(const LoadData3DParamsV2<T>& load) {
    SetKExtension(load.kExtension);
    SetMExtension(load.mExtension);
    SetKStartPt(load.kStartPt);
    SetMStartPt(load.mStartPt);
    SetStrideW(load.strideW);
    SetStrideH(load.strideH);
    SetFilterW(load.filterW);
    SetFilterH(load.filterH);
    SetDilationFilterW(load.dilationFilterW);
    SetDilationFilterH(load.dilationFilterH);
    SetFilterSizeW(load.filterSizeW);
    SetFilterSizeH(load.filterSizeH);
    SetTranspose(load.enTranspose);
    SetFmatrixCtrl(load.fMatrixCtrl);
    SetChannelSize(load.channelSize);
  }

  FOOTHILL_BIT_WORD(Config0, config0, Load3DBitModeConfig0)
  FOOTHILL_BIT_WORD(Config1, config1, Load3DBitModeConfig1)
  FOOTHILL_BIT_FIELD(KExtension, uint16_t, config0, kStep)
  FOOTHILL_BIT_FIELD(MExtension, uint16_t, config0, mStep)
  FOOTHILL_BIT_FIELD(KStartPt, uint16_t, config0, kPos)
  FOOTHILL_BIT_FIELD(MStartPt, uint16_t, config0, mPos)
  FOOTHILL_BIT_FIELD(StrideW, uint8_t, config1, strideW)
  FOOTHILL_BIT_FIELD(StrideH, uint8_t, config1, strideH)
  FOOTHILL_BIT_FIELD(FilterW, uint8_t, config1, Wk)
  FOOTHILL_BIT_FIELD(FilterH, uint8_t, config1, Hk)
  FOOTHILL_BIT_FIELD(DilationFilterW, uint8_t, config1, dilationW)
  FOOTHILL_BIT_FIELD(DilationFilterH, uint8_t, config1, dilationH)
  FOOTHILL_BIT_FIELD(FilterSizeW, bool, config1, filterW)
  FOOTHILL_BIT_FIELD(FilterSizeH, bool, config1, filterH)
  FOOTHILL_BIT_FIELD(Transpose, bool, config1, transpose)
  FOOTHILL_BIT_FIELD(FmatrixCtrl, bool, config1, fmatrixCtrl)
  FOOTHILL_BIT_FIELD(ChannelSize, uint16_t, config1, sizeChannel)
};

struct SetFMatrixBitModeParams {
  SetFMatrixBitModeParams() = default;
  template <class T>
  explicit SetFMatrixBitModeParams(const LoadData3DParamsV2<T>& load) {
    SetL1H(load.l1H);
    SetL1W(load.l1W);
    SetPadList(load.padList);
  }

  FOOTHILL_BIT_WORD(Config0, config0, SetFMatrixBitModeConfig0)
  FOOTHILL_BIT_FIELD(L1H, uint16_t, config0, l1H)
  FOOTHILL_BIT_FIELD(L1W, uint16_t, config0, l1W)
  void SetPadList(const uint8_t* padList) {
    config0BitMode.padList0 = padList[0];
    config0BitMode.padList1 = padList[1];
    config0BitMode.padList2 = padList[2];
    config0BitMode.padList3 = padList[3];
  }
};

struct MmadBitModeParams {
  MmadBitModeParams() { SetCmatrixInitVal(true); }
  explicit MmadBitModeParams(const MmadParams& params) {
    SetM(params.m);
    SetK(params.k);
    SetN(params.n);
    SetUnitFlag(params.unitFlag);
    SetDisableGemv(params.disableGemv);
    SetCmatrixSource(params.cmatrixSource);
    SetCmatrixInitVal(params.cmatrixInitVal && !params.isBias);
  }

  FOOTHILL_BIT_WORD(Config0, config0, MmadBitModeConfig0)
  FOOTHILL_BIT_FIELD(M, uint16_t, config0, m)
  FOOTHILL_BIT_FIELD(K, uint16_t, config0, k)
  FOOTHILL_BIT_FIELD(N, uint16_t, config0, n)
  FOOTHILL_BIT_FIELD(UnitFlag, uint8_t, config0, unitFlag)
  FOOTHILL_BIT_FIELD(DisableGemv, bool, config0, disableGemv)
  FOOTHILL_BIT_FIELD(CmatrixSource, bool, config0, cmatrixSource)
  FOOTHILL_BIT_FIELD(CmatrixInitVal, bool, config0, cmatrixInitVal)

  /// So that Mmad and MmadMx take it.
  operator MmadParams() const {
    MmadParams params(GetM(), GetN(), GetK(), GetUnitFlag(), GetCmatrixSource(),
                      GetCmatrixInitVal());
    params.disableGemv = GetDisableGemv();
    return params;
  }
};

#undef FOOTHILL_BIT_FIELD
#undef FOOTHILL_BIT_WORD

namespace detail {

template <TPosition Dst, TPosition Src>
inline constexpr bool kLoadsOperand = (Dst == TPosition::A2 || Dst == TPosition::B2) &&
                                      (Src == TPosition::A1 || Src == TPosition::B1);

}  // namespace detail

template <TPosition Dst, TPosition Src, class T>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Load2DBitModeParam& load,
              FOOTHILL_AT) {
  static_assert(detail::kLoadsOperand<Dst, Src>, "LoadData goes from A1 or B1 to A2 or B2");
  LoadData(dst, src,
           LoadData2DParamsV2(load.GetMStartPosition(), load.GetKStartPosition(), load.GetMStep(),
                              load.GetKStep(), load.GetSrcStride(), load.GetDstStride(),
                              load.ifTranspose),
           at);
}

/// It takes the feature map and the padding value from their registers.
template <TPosition Dst, TPosition Src, class T>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Load3DBitModeParam& load,
              FOOTHILL_AT) {
  static_assert(detail::kLoadsOperand<Dst, Src>, "LoadData goes from A1 or B1 to A2 or B2");
  detail::loadWindows(
      detail::onCube(dst), src.address_,
      {detail::slideOf(load.GetStrideH(), load.GetFilterH(), load.GetDilationFilterH(),
                       load.GetFilterSizeH()),
       detail::slideOf(load.GetStrideW(), load.GetFilterW(), load.GetDilationFilterW(),
                       load.GetFilterSizeW()),
       load.GetChannelSize(), load.GetMStartPt(), load.GetKStartPt(), load.GetMExtension(),
       load.GetKExtension(), load.GetTranspose(), load.GetFmatrixCtrl()},
      at);
}

inline void SetFmatrix(const SetFMatrixBitModeParams& map, const FmatrixMode& mode, FOOTHILL_AT) {
  const SetFMatrixBitModeConfig0& bits = map.config0BitMode;
  const uint8_t padList[PAD_SIZE] = {
      static_cast<uint8_t>(bits.padList0), static_cast<uint8_t>(bits.padList1),
      static_cast<uint8_t>(bits.padList2), static_cast<uint8_t>(bits.padList3)};
  SetFmatrix(map.GetL1H(), map.GetL1W(), padList, mode, at);
}

}  // namespace AscendC
