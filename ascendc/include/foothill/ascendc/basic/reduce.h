// Sums, maxima and minima of pairs, blocks, repeats and whole tensors.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/mask.h"
#include "foothill/isa/reduce.h"

namespace AscendC {

using ReduceType = detail::ReduceType;
using ReduceOrder = detail::ReduceOrder;

namespace detail {

/// The type of a reduction's result, where it may be a sum of 16-bit integers.
template <ReduceType kind, class T>
using Reduced =
    std::conditional_t<kind == ReduceType::SUM && std::is_integral_v<T> && sizeof(T) == 2,
                       std::conditional_t<std::is_signed_v<T>, int32_t, uint32_t>, T>;

template <class T, class U>
FOOTHILL_INLINE ReduceCall reductionOf(ReduceType kind, const LocalTensor<T>& dst,
                                       const LocalTensor<U>& src, const Lanes& lanes,
                                       int32_t blockStride, int32_t repeatStride,
                                       ReduceOrder order) {
  return {kind, vectorType<U>(), lanes, &dst.address_, operandOf(src, blockStride, repeatStride),
          order};
}

FOOTHILL_INLINE constexpr ReduceOrder orderFor(bool withIndex) {
  return withIndex ? ReduceOrder::ORDER_VALUE_INDEX : ReduceOrder::ORDER_ONLY_VALUE;
}

}  // namespace detail

#define FOOTHILL_STRIDES int32_t dstRepStride, int32_t srcBlkStride, int32_t srcRepStride
#define FOOTHILL_RUN(kind, group, order)                                                           \
  using Source = typename std::decay_t<decltype(src)>::PrimType;                                   \
  static_assert(                                                                                   \
      std::is_same_v<PrimT<T>, Source> || std::is_same_v<PrimT<T>, detail::Reduced<kind, Source>>, \
      "a reduction's result has its source's type, but for a sum of 16-bit integers");             \
  detail::reduceGroups(                                                                            \
      detail::reductionOf(kind, dst, src, mask.repeated<isSetMask, Source>(repeats), srcBlkStride, \
                          srcRepStride, order),                                                    \
      detail::ReduceGroup::group, dstRepStride, at)

template <ReduceType kind, class T, class U, bool isSetMask = true>
FOOTHILL_INLINE void ReduceRepeat(const LocalTensor<T>& dst, const LocalTensor<U>& src,
                                  detail::Mask mask, int64_t repeats, FOOTHILL_STRIDES,
                                  ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX, FOOTHILL_AT) {
  FOOTHILL_RUN(kind, Repeat, order);
}

template <ReduceType kind, class T, class U, bool isSetMask = true>
FOOTHILL_INLINE void ReduceDataBlock(const LocalTensor<T>& dst, const LocalTensor<U>& src,
                                     detail::Mask mask, int64_t repeats, FOOTHILL_STRIDES,
                                     FOOTHILL_AT) {
  FOOTHILL_RUN(kind, Block, {});
}

template <ReduceType kind, class T, class U, bool isSetMask = true>
FOOTHILL_INLINE void ReducePairElem(const LocalTensor<T>& dst, const LocalTensor<U>& src,
                                    detail::Mask mask, int64_t repeats, FOOTHILL_STRIDES,
                                    FOOTHILL_AT) {
  static_assert(kind == ReduceType::SUM, "pairs can only be added");
  FOOTHILL_RUN(kind, Pair, {});
}

// The older names. Those for blocks and pairs take the repeat count before the mask.
#define FOOTHILL_WHOLE(name, kind)                                                             \
  template <class T, bool isSetMask = true>                                                    \
  FOOTHILL_INLINE void name(const LocalTensor<T>& dst, const LocalTensor<T>& src,              \
                            detail::Mask mask, int64_t repeats, FOOTHILL_STRIDES,              \
                            ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX, FOOTHILL_AT) { \
    FOOTHILL_RUN(ReduceType::kind, Repeat, order);                                             \
  }
#define FOOTHILL_PARTS(name, kind, group)                                                          \
  template <class T, bool isSetMask = true>                                                        \
  FOOTHILL_INLINE void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t repeats, \
                            detail::Mask mask, FOOTHILL_STRIDES, FOOTHILL_AT) {                    \
    FOOTHILL_RUN(ReduceType::kind, group, {});                                                     \
  }
FOOTHILL_WHOLE(WholeReduceSum, SUM)
FOOTHILL_WHOLE(WholeReduceMax, MAX)
FOOTHILL_WHOLE(WholeReduceMin, MIN)
FOOTHILL_PARTS(BlockReduceSum, SUM, Block)
FOOTHILL_PARTS(BlockReduceMax, MAX, Block)
FOOTHILL_PARTS(BlockReduceMin, MIN, Block)
FOOTHILL_PARTS(PairReduceSum, SUM, Pair)

template <class T, bool isSetMask = true>
FOOTHILL_INLINE void RepeatReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                     int64_t repeats, detail::Mask mask, int32_t /*dstBlkStride*/,
                                     int32_t srcBlkStride, int32_t dstRepStride,
                                     int32_t srcRepStride, FOOTHILL_AT) {
  FOOTHILL_RUN(ReduceType::SUM, Repeat, {});
}

#undef FOOTHILL_PARTS
#undef FOOTHILL_WHOLE
#undef FOOTHILL_RUN
#undef FOOTHILL_STRIDES

#define FOOTHILL_TENSORS \
  const LocalTensor<T>&dst, const LocalTensor<T>&src, const LocalTensor<T>&work
#define FOOTHILL_RUN(kind, lanes, stride, withIndex)                                  \
  detail::reduceAll(detail::reductionOf(ReduceType::kind, dst, src, lanes, 1, stride, \
                                        detail::orderFor(withIndex)),                 \
                    &work.address_, at)

template <class T, bool isSetMask = true>
FOOTHILL_INLINE void ReduceSum(FOOTHILL_TENSORS, int32_t count, FOOTHILL_AT) {
  FOOTHILL_RUN(SUM, detail::firstElements<isSetMask>(count), 8, false);
}

template <class T>
FOOTHILL_INLINE void ReduceSum(FOOTHILL_TENSORS, detail::Mask mask, int64_t repeats,
                               int32_t srcRepStride, FOOTHILL_AT) {
  FOOTHILL_RUN(SUM, (mask.repeated<true, T>(repeats)), srcRepStride, false);
}

#define FOOTHILL_EXTREME(name, kind)                                                               \
  template <class T>                                                                               \
  FOOTHILL_INLINE void name(FOOTHILL_TENSORS, int32_t count, bool calIndex = false, FOOTHILL_AT) { \
    FOOTHILL_RUN(kind, detail::firstElements(count), 8, calIndex);                                 \
  }                                                                                                \
  template <class T>                                                                               \
  FOOTHILL_INLINE void name(FOOTHILL_TENSORS, detail::Mask mask, int64_t repeats,                  \
                            int32_t srcRepStride, bool calIndex = false, FOOTHILL_AT) {            \
    FOOTHILL_RUN(kind, (mask.repeated<true, T>(repeats)), srcRepStride, calIndex);                 \
  }
FOOTHILL_EXTREME(ReduceMax, MAX)
FOOTHILL_EXTREME(ReduceMin, MIN)

#undef FOOTHILL_EXTREME
#undef FOOTHILL_RUN
#undef FOOTHILL_TENSORS

// The index is an integer in the bits of a T.
#define FOOTHILL_RESULT_GETTERS(sumName, extremeName)                                           \
  template <class T>                                                                            \
  T sumName(FOOTHILL_AT) {                                                                      \
    return detail::fromScalarBits<T>(detail::readResult(detail::ResultRegister::Sum, at));      \
  }                                                                                             \
  template <class T>                                                                            \
  void extremeName(T& value, T& index, FOOTHILL_AT) {                                           \
    const uint64_t both = detail::readResult(detail::ResultRegister::Extreme, at);              \
    value = detail::fromScalarBits<T>(both);                                                    \
    index = detail::fromScalarBits<T>(both >> 32);                                              \
  }                                                                                             \
  template <class T>                                                                            \
  void extremeName(T& value, FOOTHILL_AT) {                                                     \
    value = detail::fromScalarBits<T>(detail::readResult(detail::ResultRegister::Extreme, at)); \
  }
FOOTHILL_RESULT_GETTERS(GetReduceRepeatSumSpr, GetReduceRepeatMaxMinSpr)
FOOTHILL_RESULT_GETTERS(GetAccVal, GetReduceMaxMinCount)
#undef FOOTHILL_RESULT_GETTERS

// With no type, the register's bits.
inline int64_t GetAccVal(FOOTHILL_AT) { return GetAccVal<int64_t>(at); }
inline int64_t GetReduceMaxMinCount(FOOTHILL_AT) {
  return static_cast<int64_t>(detail::readResult(detail::ResultRegister::Extreme, at));
}

}  // namespace AscendC
