// Register calls that move or combine the lanes of a register.
#pragma once

#include "foothill/ascendc/reg/types.h"
#include "foothill/isa/reduce.h"

namespace AscendC::Reg {

using foothill::isa::ReduceType;
enum class PairReduce : uint8_t { SUM };
enum class GatherMaskMode : uint8_t { NO_STORE_REG, STORE_REG };
enum class HistogramsBinType : uint8_t { BIN0, BIN1 };
enum class HistogramsType : uint8_t { FREQUENCY, ACCUMULATE };

#define FOOTHILL_REDUCTION(name, opcode, kind, ...)                                         \
  template <__VA_ARGS__, MaskMergeMode mode = MaskMergeMode::ZEROING, class S, class V,     \
            detail::IfRegister<S> = 0>                                                      \
  FOOTHILL_INLINE void name(S& dstReg, const V& srcReg, const MaskReg& mask, FOOTHILL_AT) { \
    FOOTHILL_FORM(detail::formOf<S, V>(detail::reg::Opcode::opcode, mode, kind));           \
    detail::reg::reduce(form, dstReg.reg, srcReg.reg, mask, at);                            \
  }
FOOTHILL_REDUCTION(Reduce, Reduce, type, ReduceType type = ReduceType::SUM, class T = DefaultType,
                   class U = DefaultType)
FOOTHILL_REDUCTION(ReduceDataBlock, ReduceDataBlock, type, ReduceType type = ReduceType::SUM,
                   class T = DefaultType)
FOOTHILL_REDUCTION(PairReduceElem, PairReduceElem, type, PairReduce type = PairReduce::SUM,
                   class T = DefaultType)
// The older names.
FOOTHILL_REDUCTION(ReduceSum, Reduce, ReduceType::SUM, class T = DefaultType, class U = DefaultType)
FOOTHILL_REDUCTION(ReduceMax, Reduce, ReduceType::MAX, class T = DefaultType)
FOOTHILL_REDUCTION(ReduceMin, Reduce, ReduceType::MIN, class T = DefaultType)
FOOTHILL_REDUCTION(ReduceSumWithDataBlock, ReduceDataBlock, ReduceType::SUM, class T = DefaultType)
FOOTHILL_REDUCTION(ReduceMaxWithDataBlock, ReduceDataBlock, ReduceType::MAX, class T = DefaultType)
FOOTHILL_REDUCTION(ReduceMinWithDataBlock, ReduceDataBlock, ReduceType::MIN, class T = DefaultType)
#undef FOOTHILL_REDUCTION

template <class T = DefaultType, class U = DefaultType, HistogramsBinType mode, HistogramsType type,
          class S, class V>
FOOTHILL_INLINE void Histograms(V& dstReg, const S& srcReg, const MaskReg& mask, FOOTHILL_AT) {
  static_assert(sizeof(typename V::ActualT) == 2, "Histograms counts in uint16_t");
  FOOTHILL_FORM(detail::formOf<V, S>(detail::reg::Opcode::Histograms, MaskMergeMode::ZEROING, type,
                                     static_cast<int>(mode)));
  detail::reg::countValues(form, *dstReg.reg, *srcReg.reg, mask, at);
}

#define FOOTHILL_INTERLEAVE(name)                                                          \
  template <class T = DefaultType, class U, detail::IfRegister<U> = 0>                     \
  FOOTHILL_INLINE void name(U& dstReg0, U& dstReg1, const U& srcReg0, const U& srcReg1,    \
                            FOOTHILL_AT) {                                                 \
    FOOTHILL_FORM(detail::formOf<U>(detail::reg::Opcode::name));                           \
    detail::reg::interleave(form, dstReg0.reg, dstReg1.reg, srcReg0.reg, srcReg1.reg, at); \
  }
FOOTHILL_INTERLEAVE(Interleave)
FOOTHILL_INTERLEAVE(DeInterleave)
#undef FOOTHILL_INTERLEAVE

#define FOOTHILL_RESIZE(name, Wide, Narrow)                                                        \
  template <class T = DefaultType, class U = DefaultType, HighLowPart part = HighLowPart::LOWEST,  \
            class S, class V, detail::IfRegister<S> = 0>                                           \
  FOOTHILL_INLINE void name(S& dstReg, const V& srcReg, FOOTHILL_AT) {                             \
    static_assert(Wide::kShape.laneBytes == 2 * Narrow::kShape.laneBytes &&                        \
                      Narrow::REG_NUM == 1 && (Wide::REG_NUM == 1 || part == HighLowPart::LOWEST), \
                  "one type must be twice as wide as the other, and a pair of registers has no "   \
                  "HIGHEST part");                                                                 \
    FOOTHILL_FORM(detail::formOf<S, V>(detail::reg::Opcode::name, MaskMergeMode::ZEROING, 0,       \
                                       static_cast<int>(part)));                                   \
    detail::reg::resize(form, dstReg.reg, srcReg.reg, at);                                         \
  }
FOOTHILL_RESIZE(Pack, V, S)
FOOTHILL_RESIZE(UnPack, S, V)
#undef FOOTHILL_RESIZE

template <class T = DefaultType, HighLowPart pos = HighLowPart::LOWEST,
          MaskMergeMode mode = MaskMergeMode::ZEROING, class S, detail::IfRegister<S> = 0>
FOOTHILL_INLINE void Duplicate(S& dstReg, const S& srcReg, const MaskReg& mask, FOOTHILL_AT) {
  FOOTHILL_FORM(detail::formOf<S>(detail::reg::Opcode::Duplicate, mode, 0, static_cast<int>(pos)));
  detail::reg::spread(form, dstReg.reg, srcReg.reg, mask, at);
}

#define FOOTHILL_SQUEEZE(name)                                                                     \
  template <class T = DefaultType, GatherMaskMode store = GatherMaskMode::NO_STORE_REG, class U,   \
            detail::IfRegister<U> = 0>                                                             \
  FOOTHILL_INLINE void name(U& dstReg, const U& srcReg, const MaskReg& mask, FOOTHILL_AT) {        \
    FOOTHILL_FORM(detail::formOf<U>(detail::reg::Opcode::Squeeze, MaskMergeMode::ZEROING, store)); \
    detail::reg::spread(form, dstReg.reg, srcReg.reg, mask, at);                                   \
  }
FOOTHILL_SQUEEZE(Squeeze)
FOOTHILL_SQUEEZE(GatherMask)
#undef FOOTHILL_SQUEEZE

template <class T = DefaultType, class U>
FOOTHILL_INLINE void Unsqueeze(U& dstReg, const MaskReg& mask, FOOTHILL_AT) {
  FOOTHILL_FORM(detail::formOf<U>(detail::reg::Opcode::Unsqueeze));
  detail::reg::spread(form, dstReg.reg, nullptr, mask, at);
}

template <class T = DefaultType, class U = DefaultType, class S, class V, detail::IfRegister<S> = 0>
FOOTHILL_INLINE void Gather(S& dstReg, const S& srcReg, const V& indexReg, FOOTHILL_AT) {
  static_assert(S::kShape.laneBytes == V::kShape.laneBytes && S::kShape.laneBytes <= 4,
                "the indices must be as wide as the elements, which have at most 32 bits");
  FOOTHILL_FORM(detail::formOf<S, V>(detail::reg::Opcode::Gather));
  detail::reg::permute(form, *dstReg.reg, *srcReg.reg, *indexReg.reg, at);
}

}  // namespace AscendC::Reg
