// Register calls in which each lane depends on the same lane of the sources.
#pragma once

#include "foothill/ascendc/basic/precision.h"
#include "foothill/ascendc/reg/types.h"

namespace AscendC {

enum class LogAlgo : uint8_t { INTRINSIC, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE };
enum class Log2Algo : uint8_t { INTRINSIC, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE };
enum class Log10Algo : uint8_t { INTRINSIC, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE };

namespace Reg {

#define FOOTHILL_SPECIFIC_MODE(name)                       \
  using AscendC::name##Algo;                               \
  struct name##SpecificMode {                              \
    MaskMergeMode mrgMode = MaskMergeMode::ZEROING;        \
    name##Algo algo = name##Algo::INTRINSIC;               \
                                                           \
    constexpr bool keepsSubnormals() const {               \
      return algo == name##Algo::PRECISION_1ULP_FTZ_FALSE; \
    }                                                      \
  };
FOOTHILL_SPECIFIC_MODE(Exp)
FOOTHILL_SPECIFIC_MODE(Ln)
FOOTHILL_SPECIFIC_MODE(Log)
FOOTHILL_SPECIFIC_MODE(Log2)
FOOTHILL_SPECIFIC_MODE(Log10)
#undef FOOTHILL_SPECIFIC_MODE

using AscendC::DivAlgo;
using AscendC::SqrtAlgo;

// Division and roots are always correctly rounded here, so `precisionMode` has nothing to add.
struct DivSpecificMode {
  MaskMergeMode mrgMode = MaskMergeMode::ZEROING;
  bool precisionMode = false;
  DivAlgo algo = DivAlgo::INTRINSIC;

  constexpr bool keepsSubnormals() const {
    return algo == DivAlgo::PRECISION_0ULP_FTZ_FALSE || algo == DivAlgo::PRECISION_1ULP_FTZ_FALSE;
  }
};

struct SqrtSpecificMode {
  MaskMergeMode mrgMode = MaskMergeMode::ZEROING;
  bool precisionMode = false;
  SqrtAlgo algo = SqrtAlgo::INTRINSIC;

  constexpr bool keepsSubnormals() const {
    return precisionMode ||
           (algo != SqrtAlgo::INTRINSIC && algo != SqrtAlgo::PRECISION_1ULP_FTZ_TRUE);
  }
};

enum class IndexOrder : uint8_t { INCREASE_ORDER, DECREASE_ORDER };

}  // namespace Reg

namespace detail {

/// `mode` is a MaskMergeMode, or points to one of the structs above.
template <class R, class Mode>
constexpr reg::Form tunedForm(reg::Opcode opcode, Mode mode) {
  if constexpr (std::is_pointer_v<Mode>) {
    reg::Form form = formOf<R>(opcode, mode->mrgMode);
    form.keepsSubnormals = mode->keepsSubnormals();
    return form;
  } else {
    return formOf<R>(opcode, mode);
  }
}

}  // namespace detail

namespace Reg {

#define FOOTHILL_Unary(name) FOOTHILL_UNARY(name, MaskMergeMode)
#define FOOTHILL_TunedUnary(name) FOOTHILL_UNARY(name, auto)
#define FOOTHILL_Binary(name) FOOTHILL_BINARY(name, MaskMergeMode)
#define FOOTHILL_TunedBinary(name) FOOTHILL_BINARY(name, auto)

#define FOOTHILL_UNARY(name, Mode)                                                          \
  template <class T = DefaultType, Mode mode = MaskMergeMode::ZEROING, class U,             \
            detail::IfRegister<U> = 0>                                                      \
  FOOTHILL_INLINE void name(U& dstReg, const U& srcReg, const MaskReg& mask, FOOTHILL_AT) { \
    FOOTHILL_FORM(detail::tunedForm<U>(detail::reg::Opcode::name, mode));                   \
    detail::reg::compute(at, form, dstReg.reg, srcReg.reg, nullptr, &mask);                 \
  }

#define FOOTHILL_BINARY(name, Mode)                                                             \
  template <class T = DefaultType, Mode mode = MaskMergeMode::ZEROING, class U,                 \
            detail::IfRegister<U> = 0>                                                          \
  FOOTHILL_INLINE void name(U& dstReg, const U& srcReg0, const U& srcReg1, const MaskReg& mask, \
                            FOOTHILL_AT) {                                                      \
    FOOTHILL_FORM(detail::tunedForm<U>(detail::reg::Opcode::name, mode));                       \
    detail::reg::compute(at, form, dstReg.reg, srcReg0.reg, srcReg1.reg, &mask);                \
  }

#define FOOTHILL_Shift(name)                                                                    \
  template <class T = DefaultType, class U = DefaultType,                                       \
            MaskMergeMode mode = MaskMergeMode::ZEROING, class S, class V,                      \
            detail::IfRegister<S> = 0, detail::IfRegister<V> = 0>                               \
  FOOTHILL_INLINE void name(S& dstReg, const S& srcReg0, const V& srcReg1, const MaskReg& mask, \
                            FOOTHILL_AT) {                                                      \
    static_assert(S::kShape.laneBytes == V::kShape.laneBytes && S::REG_NUM == V::REG_NUM,       \
                  "the distances must be as wide as the elements");                             \
    FOOTHILL_FORM(detail::formOf<S>(detail::reg::Opcode::name, mode));                          \
    detail::reg::compute(at, form, dstReg.reg, srcReg0.reg, srcReg1.reg, &mask);                \
  }

#define FOOTHILL_Scalar(name)                                                                     \
  template <class T = DefaultType, class U, MaskMergeMode mode = MaskMergeMode::ZEROING, class S, \
            detail::IfRegister<S> = 0>                                                            \
  FOOTHILL_INLINE void name(S& dstReg, const S& srcReg, U scalarValue, const MaskReg& mask,       \
                            FOOTHILL_AT) {                                                        \
    FOOTHILL_FORM(detail::formOf<S>(detail::reg::Opcode::name, mode));                            \
    detail::reg::computeWithScalar(at, form, dstReg.reg, srcReg.reg,                              \
                                   detail::laneBits<S>(scalarValue), &mask);                      \
  }

#define LANEWISE(name, form, ...) FOOTHILL_##form(name)
#include "foothill/catalog/calls/registers.def"

#undef FOOTHILL_Unary
#undef FOOTHILL_TunedUnary
#undef FOOTHILL_Binary
#undef FOOTHILL_TunedBinary
#undef FOOTHILL_UNARY
#undef FOOTHILL_BINARY
#undef FOOTHILL_Shift
#undef FOOTHILL_Scalar

/// The modulus of complex numbers.
template <
    class T = DefaultType, class U = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING,
    class S, class V,
    std::enable_if_t<std::is_same_v<typename V::ActualT, Complex<typename S::ActualT>>, int> = 0>
FOOTHILL_INLINE void Abs(S& dstReg, const V& srcReg, const MaskReg& mask, FOOTHILL_AT) {
  FOOTHILL_FORM(detail::formOf<S, V>(detail::reg::Opcode::Abs, mode));
  detail::reg::compute(at, form, dstReg.reg, srcReg.reg, nullptr, &mask);
}

#define FOOTHILL_WITH_CARRY(name)                                                                  \
  template <class T = DefaultType, class U>                                                        \
  FOOTHILL_INLINE void name(MaskReg& carry, U& dstReg, const U& srcReg0, const U& srcReg1,         \
                            const MaskReg& mask, FOOTHILL_AT) {                                    \
    FOOTHILL_FORM(detail::formOf<U>(detail::reg::Opcode::name));                                   \
    detail::reg::addWithCarry(form, carry, *dstReg.reg, *srcReg0.reg, *srcReg1.reg, nullptr, mask, \
                              at);                                                                 \
  }                                                                                                \
  template <class T = DefaultType, class U>                                                        \
  FOOTHILL_INLINE void name##C(MaskReg& carry, U& dstReg, const U& srcReg0, const U& srcReg1,      \
                               const MaskReg& carrySrc, const MaskReg& mask, FOOTHILL_AT) {        \
    FOOTHILL_FORM(detail::formOf<U>(detail::reg::Opcode::name##C));                                \
    detail::reg::addWithCarry(form, carry, *dstReg.reg, *srcReg0.reg, *srcReg1.reg, &carrySrc,     \
                              mask, at);                                                           \
  }
FOOTHILL_WITH_CARRY(Add)
FOOTHILL_WITH_CARRY(Sub)
#undef FOOTHILL_WITH_CARRY

template <class T = DefaultType, class U>
FOOTHILL_INLINE void Mull(U& dstReg0, U& dstReg1, const U& srcReg0, const U& srcReg1,
                          const MaskReg& mask, FOOTHILL_AT) {
  FOOTHILL_FORM(detail::formOf<U>(detail::reg::Opcode::Mull));
  detail::reg::multiplyLong(form, *dstReg0.reg, *dstReg1.reg, *srcReg0.reg, *srcReg1.reg, mask, at);
}

template <class T = DefaultType, class U, class S, detail::IfRegister<S> = 0>
FOOTHILL_INLINE void Duplicate(S& dstReg, U scalarValue, FOOTHILL_AT) {
  FOOTHILL_FORM(detail::formOf<S>(detail::reg::Opcode::Duplicate));
  detail::reg::computeWithScalar(at, form, dstReg.reg, nullptr, detail::laneBits<S>(scalarValue),
                                 nullptr);
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U, class S,
          std::enable_if_t<!std::is_same_v<U, S>, detail::IfRegister<S>> = 0>
FOOTHILL_INLINE void Duplicate(S& dstReg, U scalarValue, const MaskReg& mask, FOOTHILL_AT) {
  FOOTHILL_FORM(detail::formOf<S>(detail::reg::Opcode::Duplicate, mode));
  detail::reg::computeWithScalar(at, form, dstReg.reg, nullptr, detail::laneBits<S>(scalarValue),
                                 &mask);
}

template <class T = DefaultType, IndexOrder order = IndexOrder::INCREASE_ORDER, class U, class S,
          detail::IfRegister<S> = 0>
FOOTHILL_INLINE void Arange(S& dstReg, U scalarValue, FOOTHILL_AT) {
  FOOTHILL_FORM(detail::formOf<S>(detail::reg::Opcode::Arange, MaskMergeMode::ZEROING, order));
  detail::reg::computeWithScalar(at, form, dstReg.reg, nullptr, detail::laneBits<S>(scalarValue),
                                 nullptr);
}

}  // namespace Reg
}  // namespace AscendC
