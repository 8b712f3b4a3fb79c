// Conversions between element types, and the registers that steer them.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/mask.h"
#include "foothill/isa/cast.h"

namespace AscendC {

using RoundMode = detail::RoundMode;

namespace detail {

template <class T, class U>
FOOTHILL_INLINE CastCall castOf(const LocalTensor<T>& dst, const LocalTensor<U>& src,
                                int32_t count) {
  return {vectorType<T>(), vectorType<U>(), firstElements(count), operandOf(dst), operandOf(src)};
}

template <bool isSetMask, class T, class U>
FOOTHILL_INLINE CastCall castOf(const LocalTensor<T>& dst, const LocalTensor<U>& src, Mask mask,
                                int64_t repeats, const UnaryRepeatParams& strides) {
  return {vectorType<T>(), vectorType<U>(), mask.repeated<isSetMask, T, U>(repeats),
          FOOTHILL_STRIDED(dst), FOOTHILL_STRIDED(src)};
}

}  // namespace detail

template <class T, class U>
FOOTHILL_INLINE void Cast(const LocalTensor<T>& dst, const LocalTensor<U>& src, RoundMode mode,
                          uint32_t count, FOOTHILL_AT) {
  detail::runCast(detail::castOf(dst, src, count), mode, at);
}

template <class T, class U, bool isSetMask = true>
FOOTHILL_INLINE void Cast(const LocalTensor<T>& dst, const LocalTensor<U>& src, RoundMode mode,
                          detail::Mask mask, int64_t repeats, const UnaryRepeatParams& strides,
                          FOOTHILL_AT) {
  detail::runCast(detail::castOf<isSetMask>(dst, src, mask, repeats, strides), mode, at);
}

#define FOOTHILL_CAST_DEQUANT(name)                                                               \
  template <class T, class U, bool isVecDeq = true, bool halfBlock = true>                        \
  FOOTHILL_INLINE void name(const LocalTensor<T>& dst, const LocalTensor<U>& src, uint32_t count, \
                            FOOTHILL_AT) {                                                        \
    detail::runCastDequant(detail::castOf(dst, src, count), isVecDeq, halfBlock, at);             \
  }                                                                                               \
  template <class T, class U, bool isSetMask = true, bool isVecDeq = true, bool halfBlock = true> \
  FOOTHILL_INLINE void name(const LocalTensor<T>& dst, const LocalTensor<U>& src,                 \
                            detail::Mask mask, int64_t repeats, const UnaryRepeatParams& strides, \
                            FOOTHILL_AT) {                                                        \
    detail::runCastDequant(detail::castOf<isSetMask>(dst, src, mask, repeats, strides), isVecDeq, \
                           halfBlock, at);                                                        \
  }
FOOTHILL_CAST_DEQUANT(CastDequant)
FOOTHILL_CAST_DEQUANT(CastDeq)
#undef FOOTHILL_CAST_DEQUANT

/// One factor for each 16-bit lane of a block.
struct VdeqInfo {
  VdeqInfo() = default;
  VdeqInfo(const float* scales, const int16_t* offsets, const bool* signModes) {
    for (uint32_t lane = 0; lane < detail::kDequantTableSize; ++lane) {
      vdeqScale[lane] = scales[lane];
      vdeqOffset[lane] = offsets[lane];
      vdeqSignMode[lane] = signModes[lane];
    }
  }

  float vdeqScale[detail::kDequantTableSize] = {};
  int16_t vdeqOffset[detail::kDequantTableSize] = {};
  bool vdeqSignMode[detail::kDequantTableSize] = {};
};

inline void SetDeqScale(half scale, FOOTHILL_AT) { detail::setDequantRegister(scale.val, at); }

inline void SetDeqScale(float scale, int16_t offset, bool signMode, FOOTHILL_AT) {
  detail::setDequantRegister(detail::dequantFactor(scale, offset, signMode), at);
}

template <class T>
void SetDeqScale(const LocalTensor<T>& vdeq, const VdeqInfo& info, FOOTHILL_AT) {
  uint64_t factors[detail::kDequantTableSize];
  for (uint32_t lane = 0; lane < detail::kDequantTableSize; ++lane) {
    factors[lane] =
        detail::dequantFactor(info.vdeqScale[lane], info.vdeqOffset[lane], info.vdeqSignMode[lane]);
  }
  detail::setDequantTable(vdeq.address_, factors, at);
}

enum class SaturationMode : uint8_t { FLOAT, CAST };

namespace detail {

/// The control bit that turns a kind of saturation off.
constexpr ControlField unsaturatedBit(SaturationMode mode) {
  return mode == SaturationMode::FLOAT ? kKeepsInfinity : kWrapsCasts;
}

}  // namespace detail

template <SaturationMode mode>
void SetSaturationFlag(bool enableSat, FOOTHILL_AT) {
  detail::setSaturation(detail::unsaturatedBit(mode), enableSat, at);
}

template <SaturationMode mode>
bool GetSaturationFlag() {
  return detail::readControl(detail::unsaturatedBit(mode)) == 0;
}

}  // namespace AscendC
