// Register calls whose result may have another type than their sources.
#pragma once

#include "foothill/ascendc/basic/cast.h"
#include "foothill/ascendc/reg/types.h"

namespace AscendC::Reg {

enum class SatMode : int8_t { UNKNOWN = -1, NO_SAT, SAT };

struct CastTrait {
  RegLayout layoutMode = RegLayout::UNKNOWN;
  SatMode satMode = SatMode::UNKNOWN;
  MaskMergeMode mrgMode = MaskMergeMode::UNKNOWN;
  RoundMode roundMode = RoundMode::UNKNOWN;

  template <class Target, class Source>
  constexpr detail::reg::Form form() const {
    auto made = detail::formOf<Target, Source>(detail::reg::Opcode::Cast, mrgMode, roundMode,
                                               static_cast<int>(layoutMode));
    made.saturates = satMode == SatMode::SAT;
    return made;
  }
};

inline constexpr CastTrait kDefaultCastTrait{RegLayout::ZERO, SatMode::SAT, MaskMergeMode::ZEROING,
                                             RoundMode::CAST_RINT};

template <class T = DefaultType, class U = DefaultType, const CastTrait& trait = kDefaultCastTrait,
          class S, class V, detail::IfRegister<S> = 0>
FOOTHILL_INLINE void Cast(S& dstReg, const V& srcReg, const MaskReg& mask, FOOTHILL_AT) {
  FOOTHILL_FORM(trait.form<S, V>());
  detail::reg::convert(form, dstReg.reg, srcReg.reg, mask, at);
}

template <class T = DefaultType, RoundMode roundMode = RoundMode::CAST_NONE,
          MaskMergeMode mode = MaskMergeMode::ZEROING, class S, detail::IfRegister<S> = 0>
FOOTHILL_INLINE void Truncate(S& dstReg, const S& srcReg, const MaskReg& mask, FOOTHILL_AT) {
  FOOTHILL_FORM(detail::formOf<S>(detail::reg::Opcode::Truncate, mode, roundMode));
  detail::reg::convert(form, dstReg.reg, srcReg.reg, mask, at);
}

// Each macro declares a call under its name, and under its older one.

#define FOOTHILL_EXP_SUB(name)                                                                    \
  template <class T = DefaultType, class U = DefaultType, RegLayout layout = RegLayout::ZERO,     \
            MaskMergeMode mode = MaskMergeMode::ZEROING, class S, class V,                        \
            detail::IfRegister<S> = 0>                                                            \
  FOOTHILL_INLINE void name(S& dstReg, const V& srcReg0, const V& srcReg1, const MaskReg& mask,   \
                            FOOTHILL_AT) {                                                        \
    static_assert(std::is_same_v<typename S::ActualT, float>, "the result of ExpSub is float");   \
    FOOTHILL_FORM(                                                                                \
        detail::formOf<S, V>(detail::reg::Opcode::ExpSub, mode, 0, static_cast<int>(layout)));    \
    detail::reg::exponentiateDifference(at, form, *dstReg.reg, *srcReg0.reg, *srcReg1.reg, mask); \
  }
FOOTHILL_EXP_SUB(ExpSub)
FOOTHILL_EXP_SUB(FusedExpSub)
#undef FOOTHILL_EXP_SUB

#define FOOTHILL_MULS_CAST(name)                                                                  \
  template <class T0 = DefaultType, class T1 = DefaultType, class T2,                             \
            RegLayout layout = RegLayout::ZERO, class T3, class T4, detail::IfRegister<T3> = 0>   \
  FOOTHILL_INLINE void name(T3& dstReg, const T4& srcReg, T2 scalarValue, const MaskReg& mask,    \
                            FOOTHILL_AT) {                                                        \
    static_assert(std::is_same_v<typename T3::ActualT, half>, "the result of MulsCast is half");  \
    FOOTHILL_FORM(detail::formOf<T3, T4>(detail::reg::Opcode::MulsCast, MaskMergeMode::ZEROING,   \
                                         RoundMode::CAST_ROUND, static_cast<int>(layout)));       \
    detail::reg::scaleAndConvert(form, *dstReg.reg, *srcReg.reg, static_cast<float>(scalarValue), \
                                 mask, at);                                                       \
  }
FOOTHILL_MULS_CAST(MulsCast)
FOOTHILL_MULS_CAST(FusedMulsCast)
#undef FOOTHILL_MULS_CAST

}  // namespace AscendC::Reg
