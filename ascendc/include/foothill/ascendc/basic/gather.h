// Calls that choose which element goes where, and the making of their indices.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/mask.h"
#include "foothill/isa/bit_tensor.h"
#include "foothill/isa/gather.h"

namespace AscendC {

struct BrcbRepeatParams {
  BrcbRepeatParams() = default;
  BrcbRepeatParams(uint16_t dstBlock, uint16_t dstRepeat)
      : dstBlkStride(dstBlock), dstRepStride(dstRepeat) {}

  uint16_t dstBlkStride = 1, dstRepStride = 8;
  // Reserved.
  uint32_t blockNumber = DEFAULT_BLK_NUM;
  uint8_t src0BlkStride = 1, src1BlkStride = 1, src0RepStride = 8, src1RepStride = 8;
  bool repeatStrideMode = false, strideSizeMode = false;
};

struct GatherRepeatParams : BrcbRepeatParams {
  using BrcbRepeatParams::BrcbRepeatParams;
};

struct GatherMaskParams {
  GatherMaskParams() = default;
  GatherMaskParams(uint8_t src0Block, uint16_t repeats, uint16_t src0Repeat, uint8_t src1Repeat)
      : src0BlockStride(src0Block),
        repeatTimes(repeats),
        src0RepeatStride(src0Repeat),
        src1RepeatStride(src1Repeat) {}

  uint8_t src0BlockStride = 1;
  uint16_t repeatTimes = 0;
  uint16_t src0RepeatStride = 8;
  uint8_t src1RepeatStride = 8;
};

enum class GatherMaskMode : uint8_t { VERSION_V1, VERSION_V2 };
inline constexpr GatherMaskMode defaultGatherMaskMode = GatherMaskMode::VERSION_V2;

#define FOOTHILL_INDEXED(name, inOrder, indexed)                                                   \
  template <class T>                                                                               \
  FOOTHILL_INLINE void name(const LocalTensor<T>& dst, const LocalTensor<T>& src,                  \
                            const LocalTensor<uint32_t>& offsets, uint32_t base, uint32_t count,   \
                            FOOTHILL_AT) {                                                         \
    detail::run##name({detail::vectorType<T>(), detail::firstElements(count),                      \
                       detail::operandOf(inOrder), &indexed.address_, &offsets.address_, base},    \
                      at);                                                                         \
  }                                                                                                \
  template <class T>                                                                               \
  FOOTHILL_INLINE void name(                                                                       \
      const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& offsets,  \
      uint32_t base, detail::Mask mask, int64_t repeats, uint16_t repeatStride, FOOTHILL_AT) {     \
    detail::run##name(                                                                             \
        {detail::vectorType<T>(), mask.repeated<true, T>(repeats),                                 \
         detail::operandOf(inOrder, 1, repeatStride), &indexed.address_, &offsets.address_, base}, \
        at);                                                                                       \
  }
FOOTHILL_INDEXED(Gather, dst, src)
FOOTHILL_INDEXED(Scatter, src, dst)
#undef FOOTHILL_INDEXED

template <class T>
FOOTHILL_INLINE void Gatherb(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                             const LocalTensor<uint32_t>& offsets, int64_t repeats,
                             const GatherRepeatParams& strides, FOOTHILL_AT) {
  detail::runGatherBlocks({detail::vectorType<T>(), detail::presetLanes(repeats),
                           FOOTHILL_STRIDED(dst), &src.address_, &offsets.address_, 0},
                          at);
}

namespace detail {

template <class T>
FOOTHILL_INLINE uint64_t gatherByMask(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                      const LocalAddress* pattern, uint32_t fixedPattern,
                                      bool counted, uint32_t count, const GatherMaskParams& params,
                                      Site at) {
  const Lanes lanes{counted ? Lanes::Form::Count : Lanes::Form::Continuous, count, 0,
                    params.repeatTimes};
  return runGatherMask({vectorType<T>(),
                        &dst.address_,
                        operandOf(src, params.src0BlockStride, params.src0RepeatStride),
                        {pattern, 1, params.src1RepeatStride},
                        fixedPattern,
                        lanes},
                       at);
}

}  // namespace detail

template <class T, class U, GatherMaskMode mode = defaultGatherMaskMode>
FOOTHILL_INLINE void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                const LocalTensor<U>& pattern, bool reduceMode, uint32_t mask,
                                const GatherMaskParams& params, uint64_t& kept, FOOTHILL_AT) {
  detail::checkBitTensor(detail::BitTensorOf::GatherMask, detail::vectorType<U>(),
                         detail::vectorType<T>(), at);
  kept = detail::gatherByMask(dst, src, &pattern.address_, 0, reduceMode, mask, params, at);
}

template <class T, GatherMaskMode mode = defaultGatherMaskMode>
FOOTHILL_INLINE void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                uint8_t pattern, bool reduceMode, uint32_t mask,
                                const GatherMaskParams& params, uint64_t& kept, FOOTHILL_AT) {
  kept = detail::gatherByMask(dst, src, nullptr, pattern, reduceMode, mask, params, at);
}

inline int64_t GetGatherMaskRemainCount(FOOTHILL_AT) {
  return static_cast<int64_t>(detail::readResult(detail::ResultRegister::Gathered, at));
}

template <class T>
FOOTHILL_INLINE void Brcb(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t repeats,
                          const BrcbRepeatParams& strides, FOOTHILL_AT) {
  detail::runBroadcastBlocks(detail::vectorType<T>(), FOOTHILL_STRIDED(dst), src.address_, repeats,
                             at);
}

template <class T>
FOOTHILL_INLINE void CreateVecIndex(const LocalTensor<T>& dst, PrimT<T> first, uint32_t count,
                                    FOOTHILL_AT) {
  detail::runCreateIndex(detail::vectorType<T>(), detail::firstElements(count),
                         detail::operandOf(dst), detail::scalarBits(first), at);
}

template <class T>
FOOTHILL_INLINE void CreateVecIndex(const LocalTensor<T>& dst, PrimT<T> first, detail::Mask mask,
                                    int64_t repeats, uint16_t blockStride, uint8_t repeatStride,
                                    FOOTHILL_AT) {
  detail::runCreateIndex(detail::vectorType<T>(), mask.repeated<true, T>(repeats),
                         detail::operandOf(dst, blockStride, repeatStride),
                         detail::scalarBits(first), at);
}

}  // namespace AscendC
