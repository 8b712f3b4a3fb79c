// Register calls that make masks, and those that choose by them.
#pragma once

#include "foothill/ascendc/basic/select.h"
#include "foothill/ascendc/reg/types.h"

namespace AscendC::Reg {

enum class MaskPattern : uint8_t {
  ALL,
  VL1,
  VL2,
  VL3,
  VL4,
  VL8,
  VL16,
  VL32,
  VL64,
  VL128,
  M3,
  M4,
  H,
  Q,
  ALLF = 15,
};

template <class T, MaskPattern mode = MaskPattern::ALL, const RegTrait& regTrait = RegTraitNumOne>
FOOTHILL_INLINE MaskReg CreateMask(FOOTHILL_AT) {
  FOOTHILL_FORM(detail::formOf<RegTensor<T, regTrait>>(detail::reg::Opcode::CreateMask));
  constexpr uint32_t kAll = VECTOR_REG_WIDTH * regTrait.REG_NUM / sizeof(T);
  // By pattern.
  static constexpr uint32_t kCounts[] = {kAll, 1,   2,    3,    4,        8,        16, 32,
                                         64,   128, kAll, kAll, kAll / 2, kAll / 4, 0,  0};
  constexpr uint32_t kStep = mode == MaskPattern::M3 ? 3 : mode == MaskPattern::M4 ? 4 : 1;
  MaskReg mask;
  detail::reg::makeMask(at, form, mask, kCounts[static_cast<int>(mode)], kStep);
  return mask;
}

template <class T, const RegTrait& regTrait = RegTraitNumOne>
FOOTHILL_INLINE MaskReg UpdateMask(uint32_t& scalarValue, FOOTHILL_AT) {
  FOOTHILL_FORM(detail::formOf<RegTensor<T, regTrait>>(detail::reg::Opcode::UpdateMask));
  constexpr uint32_t kAll = VECTOR_REG_WIDTH * regTrait.REG_NUM / sizeof(T);
  MaskReg mask;
  detail::reg::makeMask(at, form, mask, scalarValue, 1);
  scalarValue = scalarValue < kAll ? 0 : scalarValue - kAll;
  return mask;
}

template <class T>
FOOTHILL_INLINE MaskReg MoveMask(FOOTHILL_AT) {
  FOOTHILL_FORM(detail::formOf<RegTensor<T>>(detail::reg::Opcode::MoveMask));
  MaskReg mask;
  detail::reg::expandMask(form, mask, nullptr, at);
  return mask;
}

template <class T = DefaultType, int16_t offset, class U>
FOOTHILL_INLINE void MaskGenWithRegTensor(MaskReg& dst, const U& srcReg, FOOTHILL_AT) {
  static_assert(
      offset >= 0 && offset < 8 * U::kShape.laneBytes,
      "the offset of MaskGenWithRegTensor is below 16 for 16-bit types, and 32 for others");
  FOOTHILL_FORM(detail::formOf<U>(detail::reg::Opcode::MaskGenWithRegTensor, MaskMergeMode::ZEROING,
                                  0, offset));
  detail::reg::expandMask(form, dst, srcReg.reg, at);
}

template <class T = DefaultType, CMPMODE mode = CMPMODE::EQ, class U>
FOOTHILL_INLINE void Compare(MaskReg& dst, const U& srcReg0, const U& srcReg1, const MaskReg& mask,
                             FOOTHILL_AT) {
  FOOTHILL_FORM(detail::formOf<U>(detail::reg::Opcode::Compare, MaskMergeMode::ZEROING, mode));
  detail::reg::compare(at, form, dst, srcReg0.reg, srcReg1.reg, 0, mask);
}

template <class T = DefaultType, class U, detail::IfRegister<U> = 0>
FOOTHILL_INLINE void Select(U& dstReg, const U& srcReg0, const U& srcReg1, const MaskReg& mask,
                            FOOTHILL_AT) {
  FOOTHILL_FORM(detail::formOf<U>(detail::reg::Opcode::Select));
  detail::reg::compute(at, form, dstReg.reg, srcReg0.reg, srcReg1.reg, &mask);
}

// Each macro from here on declares a call under its name, and under its older one.

#define FOOTHILL_COMPARES(name)                                                                    \
  template <class T = DefaultType, CMPMODE mode = CMPMODE::EQ, class U, class S>                   \
  FOOTHILL_INLINE void name(MaskReg& dst, const U& srcReg, S scalarValue, const MaskReg& mask,     \
                            FOOTHILL_AT) {                                                         \
    FOOTHILL_FORM(detail::formOf<U>(detail::reg::Opcode::Compares, MaskMergeMode::ZEROING, mode)); \
    detail::reg::compare(at, form, dst, srcReg.reg, nullptr, detail::laneBits<U>(scalarValue),     \
                         mask);                                                                    \
  }
FOOTHILL_COMPARES(Compares)
FOOTHILL_COMPARES(CompareScalar)
#undef FOOTHILL_COMPARES

#define FOOTHILL_MOVE(name)                                                                 \
  template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::MERGING, class U,    \
            detail::IfRegister<U> = 0>                                                      \
  FOOTHILL_INLINE void name(U& dstReg, const U& srcReg, const MaskReg& mask, FOOTHILL_AT) { \
    FOOTHILL_FORM(detail::formOf<U>(detail::reg::Opcode::Move, mode));                      \
    detail::reg::compute(at, form, dstReg.reg, srcReg.reg, nullptr, &mask);                 \
  }                                                                                         \
  template <class T = DefaultType, class U, detail::IfRegister<U> = 0>                      \
  FOOTHILL_INLINE void name(U& dstReg, const U& srcReg, FOOTHILL_AT) {                      \
    FOOTHILL_FORM(detail::formOf<U>(detail::reg::Opcode::Move));                            \
    detail::reg::compute(at, form, dstReg.reg, srcReg.reg, nullptr, nullptr);               \
  }
FOOTHILL_MOVE(Move)
FOOTHILL_MOVE(Copy)
#undef FOOTHILL_MOVE

#define FOOTHILL_MASK_BINARY(name, opcode)                                             \
  FOOTHILL_INLINE void name(MaskReg& dst, const MaskReg& src0, const MaskReg& src1,    \
                            const MaskReg& mask, FOOTHILL_AT) {                        \
    detail::reg::combineMasks(detail::reg::Opcode::opcode, dst, src0, src1, mask, at); \
  }
FOOTHILL_MASK_BINARY(And, And)
FOOTHILL_MASK_BINARY(MaskAnd, And)
FOOTHILL_MASK_BINARY(Or, Or)
FOOTHILL_MASK_BINARY(MaskOr, Or)
FOOTHILL_MASK_BINARY(Xor, Xor)
FOOTHILL_MASK_BINARY(MaskXor, Xor)
FOOTHILL_MASK_BINARY(Select, Select)
FOOTHILL_MASK_BINARY(MaskSel, Select)
#undef FOOTHILL_MASK_BINARY

#define FOOTHILL_MASK_UNARY(name, opcode)                                                         \
  FOOTHILL_INLINE void name(MaskReg& dst, const MaskReg& src, const MaskReg& mask, FOOTHILL_AT) { \
    detail::reg::combineMasks(detail::reg::Opcode::opcode, dst, src, src, mask, at);              \
  }
FOOTHILL_MASK_UNARY(Not, Not)
FOOTHILL_MASK_UNARY(MaskNot, Not)
FOOTHILL_MASK_UNARY(Move, Move)
FOOTHILL_MASK_UNARY(MaskMov, Move)
#undef FOOTHILL_MASK_UNARY

FOOTHILL_INLINE void Move(MaskReg& dst, const MaskReg& src) { dst = src; }
FOOTHILL_INLINE void MaskMov(MaskReg& dst, const MaskReg& src) { dst = src; }

#define FOOTHILL_MASK_INTERLEAVE(name, opcode)                                 \
  template <class T>                                                           \
  FOOTHILL_INLINE void name(MaskReg& dst0, MaskReg& dst1, const MaskReg& src0, \
                            const MaskReg& src1, FOOTHILL_AT) {                \
    FOOTHILL_FORM(detail::formOf<RegTensor<T>>(detail::reg::Opcode::opcode));  \
    detail::reg::rearrangeMasks(form, dst0, &dst1, src0, &src1, at);           \
  }
FOOTHILL_MASK_INTERLEAVE(Interleave, Interleave)
FOOTHILL_MASK_INTERLEAVE(MaskInterleave, Interleave)
FOOTHILL_MASK_INTERLEAVE(DeInterleave, DeInterleave)
FOOTHILL_MASK_INTERLEAVE(MaskDeInterleave, DeInterleave)
#undef FOOTHILL_MASK_INTERLEAVE

#define FOOTHILL_MASK_RESIZE(name, opcode)                                                \
  template <HighLowPart part = HighLowPart::LOWEST>                                       \
  FOOTHILL_INLINE void name(MaskReg& dst, const MaskReg& src, FOOTHILL_AT) {              \
    FOOTHILL_FORM(detail::formOf<RegTensor<uint8_t>>(                                     \
        detail::reg::Opcode::opcode, MaskMergeMode::ZEROING, 0, static_cast<int>(part))); \
    detail::reg::rearrangeMasks(form, dst, nullptr, src, nullptr, at);                    \
  }
FOOTHILL_MASK_RESIZE(Pack, Pack)
FOOTHILL_MASK_RESIZE(MaskPack, Pack)
FOOTHILL_MASK_RESIZE(UnPack, UnPack)
FOOTHILL_MASK_RESIZE(MaskUnPack, UnPack)
#undef FOOTHILL_MASK_RESIZE

}  // namespace AscendC::Reg
