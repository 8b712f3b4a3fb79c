// The matrix product of the cube unit.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/load_data.h"
#include "foothill/isa/cube_tiles.h"

namespace AscendC {

struct MmadParams {
  MmadParams() = default;
  MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, uint8_t flag, bool fromBiasTable,
             bool fromZero)
      : m(rows),
        n(columns),
        k(depth),
        unitFlag(flag),
        cmatrixSource(fromBiasTable),
        cmatrixInitVal(fromZero) {}
  MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, bool accumulate, int32_t offset,
             bool sparse, bool winogradA, bool winogradB)
      : m(rows),
        n(columns),
        k(depth),
        isBias(accumulate),
        fmOffset(offset),
        enSsparse(sparse),
        enWinogradA(winogradA),
        enWinogradB(winogradB) {}

  uint16_t m = 0;
  uint16_t n = 0;
  uint16_t k = 0;
  /// The older way to say `cmatrixInitVal = false`.
  bool isBias = false;
  // Devices ignore these four.
  int32_t fmOffset = 0;
  bool enSsparse = false;
  bool enWinogradA = false;
  bool enWinogradB = false;

  uint8_t unitFlag = 0;
  bool cmatrixSource = false;
  bool cmatrixInitVal = true;
  bool kDirectionAlign = false;
  bool disableGemv = false;  ///< only the 950 has it
};

enum class HF32Mode : uint8_t { DISABLE, ENABLE };
enum class HF32TransMode : uint8_t { NEAREST_EVEN, NEAREST_ZERO };

namespace detail {

inline CubeProduct productOf(const MmadParams& params, const LocalAddress* bias = nullptr) {
  SumStart start = bias != nullptr || params.cmatrixSource ? SumStart::Bias : SumStart::Target;
  if (params.cmatrixInitVal && !params.isBias) start = SumStart::Zero;
  return {params.m, params.n, params.k, start, bias, params.unitFlag, params.kDirectionAlign};
}

/// Whether Mmad, like MmadMx, scales an operand of this type.
template <class T>
inline constexpr bool kIsAlwaysScaled =
    kElementType<T> == ElementType::Fp4E2M1 || kElementType<T> == ElementType::Fp4E1M2;

template <class T, class U, class S>
void multiplyTensors(const LocalTensor<T>& dst, const LocalTensor<U>& fm,
                     const LocalTensor<S>& filter, const LocalAddress* bias,
                     const MmadParams& params, bool isScaled, Site at) {
  multiplyFractals(onCube(dst), onCube(fm), onCube(filter), productOf(params, bias),
                   {isScaled || kIsAlwaysScaled<PrimT<U>>, params.disableGemv}, at);
}

}  // namespace detail

template <class T, class U, class S>
void Mmad(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter,
          const MmadParams& params, FOOTHILL_AT) {
  detail::multiplyTensors(dst, fm, filter, nullptr, params, false, at);
}

template <class T, class U, class S, class V>
void Mmad(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter,
          const LocalTensor<V>& bias, const MmadParams& params, FOOTHILL_AT) {
  detail::multiplyTensors(dst, fm, filter, &bias.address_, params, false, at);
}

template <class T = int32_t, class U = int8_t>
void MmadWithSparse(const LocalTensor<T>& dst, const LocalTensor<U>& fm,
                    const LocalTensor<U>& filter, const MmadParams& params, FOOTHILL_AT) {
  static_assert(std::is_same_v<PrimT<T>, int32_t> && std::is_same_v<PrimT<U>, int8_t>,
                "MmadWithSparse multiplies int8_t into int32_t");
  detail::multiplySparseFractals(detail::onCube(dst).address, fm.address_, filter.address_,
                                 detail::productOf(params), at);
}

inline void SetHF32Mode(bool enabled, FOOTHILL_AT) { detail::setHf32(enabled, at); }
inline void SetHF32Mode(HF32Mode mode, FOOTHILL_AT) { SetHF32Mode(mode == HF32Mode::ENABLE, at); }
inline void SetHF32TransMode(bool toZero, FOOTHILL_AT) { detail::setHf32TiesToZero(toZero, at); }
inline void SetHF32TransMode(HF32TransMode mode, FOOTHILL_AT) {
  SetHF32TransMode(mode == HF32TransMode::NEAREST_ZERO, at);
}

inline void SetMMRowMajor(FOOTHILL_AT) { detail::setProductOrder(at); }
inline void SetMMColumnMajor(FOOTHILL_AT) { detail::setProductOrder(at); }
inline void SetMMLayoutTransform(bool /*rowMajor*/, FOOTHILL_AT) { detail::setProductOrder(at); }

}  // namespace AscendC
