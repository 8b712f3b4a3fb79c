// Comparisons, which give a bit for each element, and the selection by such bits.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/mask.h"
#include "foothill/isa/bit_tensor.h"
#include "foothill/isa/select.h"

namespace AscendC {

using CMPMODE = detail::CMPMODE;
using SELMODE = detail::SELMODE;

namespace detail {

/// Each of these calls takes its bits as uint8_t, which thus needs no look.
template <BitTensorOf user, class T, class U>
FOOTHILL_INLINE void checkBits([[maybe_unused]] Site at) {
  if constexpr (!std::is_same_v<PrimT<U>, uint8_t>) {
    checkBitTensor(user, vectorType<U>(), vectorType<T>(), at);
  }
}

}  // namespace detail

template <class T, class U>
FOOTHILL_INLINE void Compare(const LocalTensor<U>& dst, const LocalTensor<T>& src0,
                             const LocalTensor<T>& src1, CMPMODE mode, uint32_t count,
                             FOOTHILL_AT) {
  detail::checkBits<detail::BitTensorOf::Compare, T, U>(at);
  detail::runCompare({mode, detail::vectorType<T>(), detail::firstElements(count), &dst.address_,
                      detail::operandOf(src0), detail::operandOf(src1), 0},
                     at);
}

template <class T, class U, bool isSetMask = true>
FOOTHILL_INLINE void Compare(const LocalTensor<U>& dst, const LocalTensor<T>& src0,
                             const LocalTensor<T>& src1, CMPMODE mode, detail::Mask mask,
                             int64_t repeats, const BinaryRepeatParams& strides, FOOTHILL_AT) {
  detail::checkBits<detail::BitTensorOf::Compare, T, U>(at);
  detail::runCompare({mode, detail::vectorType<T>(), mask.repeated<isSetMask, T>(repeats),
                      &dst.address_, FOOTHILL_STRIDED(src0), FOOTHILL_STRIDED(src1), 0},
                     at);
}

/// One repeat, into the comparison register.
template <class T, bool isSetMask = true>
FOOTHILL_INLINE void Compare(const LocalTensor<T>& src0, const LocalTensor<T>& src1, CMPMODE mode,
                             detail::Mask mask, const BinaryRepeatParams& strides, FOOTHILL_AT) {
  detail::runCompare({mode, detail::vectorType<T>(), mask.repeated<isSetMask, T>(1), nullptr,
                      FOOTHILL_STRIDED(src0), FOOTHILL_STRIDED(src1), 0},
                     at);
}

#define FOOTHILL_COMPARES(name)                                                                    \
  template <class T, class U>                                                                      \
  FOOTHILL_INLINE void name(const LocalTensor<U>& dst, const LocalTensor<T>& src, PrimT<T> scalar, \
                            CMPMODE mode, uint32_t count, FOOTHILL_AT) {                           \
    detail::checkBits<detail::BitTensorOf::Compares, T, U>(at);                                    \
    detail::runCompare({mode,                                                                      \
                        detail::vectorType<T>(),                                                   \
                        detail::firstElements(count),                                              \
                        &dst.address_,                                                             \
                        detail::operandOf(src),                                                    \
                        {},                                                                        \
                        detail::scalarBits(scalar)},                                               \
                       at);                                                                        \
  }                                                                                                \
  template <class T, class U, bool isSetMask = true>                                               \
  FOOTHILL_INLINE void name(const LocalTensor<U>& dst, const LocalTensor<T>& src, PrimT<T> scalar, \
                            CMPMODE mode, detail::Mask mask, int64_t repeats,                      \
                            const UnaryRepeatParams& strides, FOOTHILL_AT) {                       \
    detail::checkBits<detail::BitTensorOf::Compares, T, U>(at);                                    \
    detail::runCompare({mode,                                                                      \
                        detail::vectorType<T>(),                                                   \
                        mask.repeated<isSetMask, T>(repeats),                                      \
                        &dst.address_,                                                             \
                        FOOTHILL_STRIDED(src),                                                     \
                        {},                                                                        \
                        detail::scalarBits(scalar)},                                               \
                       at);                                                                        \
  }
FOOTHILL_COMPARES(Compares)
FOOTHILL_COMPARES(CompareScalar)
#undef FOOTHILL_COMPARES

template <class T>
FOOTHILL_INLINE void GetCmpMask(const LocalTensor<T>& dst, FOOTHILL_AT) {
  detail::storeComparisonRegister(dst.address_, at);
}

template <class T>
FOOTHILL_INLINE void SetCmpMask(const LocalTensor<T>& src, FOOTHILL_AT) {
  detail::loadComparisonRegister(src.address_, at);
}

#define FOOTHILL_TENSORS \
  const LocalTensor<T>&dst, const LocalTensor<U>&selMask, const LocalTensor<T>&src0
#define FOOTHILL_RUN(mode, lanes, bits, scalar, ...) \
  detail::runSelect({mode, detail::vectorType<T>(), lanes, bits, scalar, {__VA_ARGS__}}, at)

template <class T, class U>
FOOTHILL_INLINE void Select(FOOTHILL_TENSORS, const LocalTensor<T>& src1, SELMODE mode,
                            uint32_t count, FOOTHILL_AT) {
  detail::checkBits<detail::BitTensorOf::Select, T, U>(at);
  FOOTHILL_RUN(mode, detail::firstElements(count), &selMask.address_, nullptr,
               detail::operandOf(dst), detail::operandOf(src0), detail::operandOf(src1));
}

template <class T, class U>
FOOTHILL_INLINE void Select(FOOTHILL_TENSORS, PrimT<T> src1, SELMODE mode, uint32_t count,
                            FOOTHILL_AT) {
  detail::checkBits<detail::BitTensorOf::Select, T, U>(at);
  const uint64_t scalar = detail::scalarBits(src1);
  FOOTHILL_RUN(mode, detail::firstElements(count), &selMask.address_, &scalar,
               detail::operandOf(dst), detail::operandOf(src0), {});
}

template <class T, class U, bool isSetMask = true>
FOOTHILL_INLINE void Select(FOOTHILL_TENSORS, const LocalTensor<T>& src1, SELMODE mode,
                            detail::Mask mask, int64_t repeats, const BinaryRepeatParams& strides,
                            FOOTHILL_AT) {
  detail::checkBits<detail::BitTensorOf::Select, T, U>(at);
  FOOTHILL_RUN(mode, (mask.repeated<isSetMask, T>(repeats)), &selMask.address_, nullptr,
               FOOTHILL_STRIDED(dst), FOOTHILL_STRIDED(src0), FOOTHILL_STRIDED(src1));
}

template <class T, class U, bool isSetMask = true>
FOOTHILL_INLINE void Select(FOOTHILL_TENSORS, PrimT<T> src1, SELMODE mode, detail::Mask mask,
                            int64_t repeats, const BinaryRepeatParams& strides, FOOTHILL_AT) {
  detail::checkBits<detail::BitTensorOf::Select, T, U>(at);
  const uint64_t scalar = detail::scalarBits(src1);
  FOOTHILL_RUN(mode, (mask.repeated<isSetMask, T>(repeats)), &selMask.address_, &scalar,
               FOOTHILL_STRIDED(dst), FOOTHILL_STRIDED(src0), {});
}

/// With the scalar that SetCmpMask gave.
template <class T, class U>
FOOTHILL_INLINE void Select(FOOTHILL_TENSORS, int64_t repeats, const BinaryRepeatParams& strides,
                            FOOTHILL_AT) {
  detail::checkBits<detail::BitTensorOf::Select, T, U>(at);
  FOOTHILL_RUN(SELMODE::VSEL_TENSOR_SCALAR_MODE, detail::presetLanes(repeats), &selMask.address_,
               nullptr, FOOTHILL_STRIDED(dst), FOOTHILL_STRIDED(src0), {});
}

/// With the bits, or the address of the bits, that SetCmpMask gave.
template <class T, SELMODE mode>
FOOTHILL_INLINE void Select(const LocalTensor<T>& dst, const LocalTensor<T>& src0,
                            const LocalTensor<T>& src1, int64_t repeats,
                            const BinaryRepeatParams& strides, FOOTHILL_AT) {
  FOOTHILL_RUN(mode, detail::presetLanes(repeats), nullptr, nullptr, FOOTHILL_STRIDED(dst),
               FOOTHILL_STRIDED(src0), FOOTHILL_STRIDED(src1));
}

#undef FOOTHILL_RUN
#undef FOOTHILL_TENSORS

}  // namespace AscendC
