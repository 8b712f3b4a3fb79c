// The functions of foothill/catalog/calls/elementwise.def, each by count and by mask with strides.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/mask.h"
#include "foothill/isa/elementwise.h"

// The operands come last, because their braces hold commas.
#define FOOTHILL_RUN(name, lanes, scalar, ...) \
  detail::runElementwise(                      \
      {detail::Elementwise::name, detail::vectorType<T>(), lanes, scalar, {__VA_ARGS__}}, at)
#define FOOTHILL_DENSE(tensor) {&tensor.address_, 1, 8}
#define FOOTHILL_MASKED (mask.template repeated<isSetMask, T>(repeats))

#define FOOTHILL_Unary(name)                                                                      \
  template <class T>                                                                              \
  FOOTHILL_INLINE void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t count,  \
                            FOOTHILL_AT) {                                                        \
    FOOTHILL_RUN(name, detail::firstElements(count), 0, FOOTHILL_DENSE(dst), FOOTHILL_DENSE(src), \
                 {});                                                                             \
  }                                                                                               \
  template <class T, bool isSetMask = true>                                                       \
  FOOTHILL_INLINE void name(const LocalTensor<T>& dst, const LocalTensor<T>& src,                 \
                            detail::Mask mask, int64_t repeats, const UnaryRepeatParams& strides, \
                            FOOTHILL_AT) {                                                        \
    FOOTHILL_RUN(name, FOOTHILL_MASKED, 0, FOOTHILL_STRIDED(dst), FOOTHILL_STRIDED(src), {});     \
  }

#define FOOTHILL_Binary(name)                                                                      \
  template <class T>                                                                               \
  FOOTHILL_INLINE void name(const LocalTensor<T>& dst, const LocalTensor<T>& src0,                 \
                            const LocalTensor<T>& src1, int32_t count, FOOTHILL_AT) {              \
    FOOTHILL_RUN(name, detail::firstElements(count), 0, FOOTHILL_DENSE(dst), FOOTHILL_DENSE(src0), \
                 FOOTHILL_DENSE(src1));                                                            \
  }                                                                                                \
  template <class T, bool isSetMask = true>                                                        \
  FOOTHILL_INLINE void name(const LocalTensor<T>& dst, const LocalTensor<T>& src0,                 \
                            const LocalTensor<T>& src1, detail::Mask mask, int64_t repeats,        \
                            const BinaryRepeatParams& strides, FOOTHILL_AT) {                      \
    FOOTHILL_RUN(name, FOOTHILL_MASKED, 0, FOOTHILL_STRIDED(dst), FOOTHILL_STRIDED(src0),          \
                 FOOTHILL_STRIDED(src1));                                                          \
  }

#define FOOTHILL_SCALAR_FORMS(name, Scalar, ...)                                                 \
  template <__VA_ARGS__, bool isSetMask = true>                                                  \
  FOOTHILL_INLINE void name(const LocalTensor<T>& dst, const LocalTensor<T>& src,                \
                            PrimT<Scalar> scalar, int32_t count, FOOTHILL_AT) {                  \
    FOOTHILL_RUN(name, detail::firstElements<isSetMask>(count),                                  \
                 detail::scalarBits<PrimT<T>>(scalar), FOOTHILL_DENSE(dst), FOOTHILL_DENSE(src), \
                 {});                                                                            \
  }                                                                                              \
  template <__VA_ARGS__, bool isSetMask = true>                                                  \
  FOOTHILL_INLINE void name(const LocalTensor<T>& dst, const LocalTensor<T>& src,                \
                            PrimT<Scalar> scalar, detail::Mask mask, int64_t repeats,            \
                            const UnaryRepeatParams& strides, FOOTHILL_AT) {                     \
    FOOTHILL_RUN(name, FOOTHILL_MASKED, detail::scalarBits<PrimT<T>>(scalar),                    \
                 FOOTHILL_STRIDED(dst), FOOTHILL_STRIDED(src), {});                              \
  }

// A caller may also spell out the scalar's type, as in Muls<T, U, isSetMask>.
#define FOOTHILL_Scalar(name)             \
  FOOTHILL_SCALAR_FORMS(name, T, class T) \
  FOOTHILL_SCALAR_FORMS(name, U, class T, class U)

#define FOOTHILL_Fill(name)                                                                \
  template <class T>                                                                       \
  FOOTHILL_INLINE void name(const LocalTensor<T>& dst, PrimT<T> scalar, int32_t count,     \
                            FOOTHILL_AT) {                                                 \
    FOOTHILL_RUN(name, detail::firstElements(count), detail::scalarBits(scalar),           \
                 FOOTHILL_DENSE(dst), {}, {});                                             \
  }                                                                                        \
  template <class T, bool isSetMask = true>                                                \
  FOOTHILL_INLINE void name(const LocalTensor<T>& dst, PrimT<T> scalar, detail::Mask mask, \
                            int64_t repeats, uint16_t blockStride, uint8_t repeatStride,   \
                            FOOTHILL_AT) {                                                 \
    FOOTHILL_RUN(name, FOOTHILL_MASKED, detail::scalarBits(scalar),                        \
                 {&dst.address_, blockStride, repeatStride}, {}, {});                      \
  }

namespace AscendC {

#define ELEMENTWISE(name, form, ...) FOOTHILL_##form(name)
#include "foothill/catalog/calls/elementwise.def"
#undef ELEMENTWISE

template <class T, bool isSetMask = true>
FOOTHILL_INLINE void ShiftRight(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                PrimT<T> scalar, detail::Mask mask, int64_t repeats,
                                const UnaryRepeatParams& strides, bool roundEn, FOOTHILL_AT) {
  (roundEn ? detail::runRoundingShift : detail::runElementwise)(
      {detail::Elementwise::ShiftRight,
       detail::vectorType<T>(),
       FOOTHILL_MASKED,
       detail::scalarBits(scalar),
       {FOOTHILL_STRIDED(dst), FOOTHILL_STRIDED(src), {}}},
      at);
}

template <class T, class U, bool isSetMask = true>
FOOTHILL_INLINE void ShiftRight(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                PrimT<U> scalar, detail::Mask mask, int64_t repeats,
                                const UnaryRepeatParams& strides, bool roundEn, FOOTHILL_AT) {
  ShiftRight<T, isSetMask>(dst, src, scalar, mask, repeats, strides, roundEn, at);
}

}  // namespace AscendC

#undef FOOTHILL_Fill
#undef FOOTHILL_Scalar
#undef FOOTHILL_SCALAR_FORMS
#undef FOOTHILL_Binary
#undef FOOTHILL_Unary
#undef FOOTHILL_MASKED
#undef FOOTHILL_DENSE
#undef FOOTHILL_RUN
