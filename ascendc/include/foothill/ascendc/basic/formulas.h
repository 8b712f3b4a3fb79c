// The 950's vector calls that work only by count.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/cast.h"
#include "foothill/isa/formulas.h"

namespace AscendC {

#define FOOTHILL_RUN(formula, U, ...)                                                             \
  detail::runFormula({detail::Formula::formula, detail::vectorType<T>(), detail::vectorType<U>(), \
                      count, &dst.address_, __VA_ARGS__},                                         \
                     at)

template <class T>
FOOTHILL_INLINE void Neg(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count,
                         FOOTHILL_AT) {
  FOOTHILL_RUN(Neg, T, &src.address_);
}

template <class T, class U, std::enable_if_t<!std::is_same_v<T, U>, int> = 0>
FOOTHILL_INLINE void Abs(const LocalTensor<T>& dst, const LocalTensor<U>& src, int32_t count,
                         FOOTHILL_AT) {
  FOOTHILL_RUN(ComplexAbs, U, &src.address_);
}

template <class T, RoundMode mode>
FOOTHILL_INLINE void Truncate(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count,
                              FOOTHILL_AT) {
  FOOTHILL_RUN(Truncate, T, &src.address_, nullptr, mode);
}

#define FOOTHILL_BINARY(name, U, ...)                                                  \
  template <__VA_ARGS__>                                                               \
  FOOTHILL_INLINE void name(const LocalTensor<T>& dst, const LocalTensor<U>& src0,     \
                            const LocalTensor<U>& src1, uint32_t count, FOOTHILL_AT) { \
    FOOTHILL_RUN(name, U, &src0.address_, &src1.address_);                             \
  }
FOOTHILL_BINARY(Prelu, T, class T)
FOOTHILL_BINARY(AbsSub, T, class T)
FOOTHILL_BINARY(ExpSub, U, class T, class U)
#undef FOOTHILL_BINARY

#define FOOTHILL_SHIFT(name)                                                            \
  template <class T, class U>                                                           \
  FOOTHILL_INLINE void name(const LocalTensor<T>& dst, const LocalTensor<T>& src0,      \
                            const LocalTensor<U>& src1, int32_t count, FOOTHILL_AT) {   \
    static_assert(std::is_integral_v<PrimT<U>> && sizeof(PrimT<U>) == sizeof(PrimT<T>), \
                  "the distances are integers as wide as the elements");                \
    FOOTHILL_RUN(name, T, &src0.address_, &src1.address_);                              \
  }
FOOTHILL_SHIFT(ShiftLeft)
FOOTHILL_SHIFT(ShiftRight)
#undef FOOTHILL_SHIFT
#undef FOOTHILL_RUN

#define FOOTHILL_PAIRS(name, function, Count)                                                    \
  template <class T>                                                                             \
  FOOTHILL_INLINE void name(const LocalTensor<T>& dst0, const LocalTensor<T>& dst1,              \
                            const LocalTensor<T>& src0, const LocalTensor<T>& src1, Count count, \
                            FOOTHILL_AT) {                                                       \
    detail::function({detail::vectorType<T>(),                                                   \
                      count,                                                                     \
                      {&dst0.address_, &dst1.address_},                                          \
                      {&src0.address_, &src1.address_}},                                         \
                     at);                                                                        \
  }
FOOTHILL_PAIRS(Mull, multiplyLong, uint32_t)
FOOTHILL_PAIRS(Interleave, interleave, int32_t)
FOOTHILL_PAIRS(DeInterleave, deinterleave, int32_t)
#undef FOOTHILL_PAIRS

template <class T>
FOOTHILL_INLINE void DeInterleave(const LocalTensor<T>& dst0, const LocalTensor<T>& dst1,
                                  const LocalTensor<T>& src, int32_t srcCount, FOOTHILL_AT) {
  detail::deinterleave({detail::vectorType<T>(),
                        srcCount,
                        {&dst0.address_, &dst1.address_},
                        {&src.address_, nullptr}},
                       at);
}

}  // namespace AscendC
