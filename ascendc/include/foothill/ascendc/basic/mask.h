// The mask register, and the mask and stride arguments that all vector calls share.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/tensor.h"
#include "foothill/isa/vector.h"

namespace AscendC {

inline constexpr int32_t DEFAULT_BLK_NUM = 8;
inline constexpr int32_t DEFAULT_BLK_STRIDE = 1;
inline constexpr uint8_t DEFAULT_REPEAT_STRIDE = 8;
inline constexpr uint64_t MASK_PLACEHOLDER = 0;
inline constexpr uint64_t MASK_PLACEHOLDER_LIST[2] = {0, 0};

enum class MaskMode : uint8_t { NORMAL, COUNTER };

struct UnaryRepeatParams {
  UnaryRepeatParams() : UnaryRepeatParams(1, 1, 8, 8) {}
  FOOTHILL_INLINE UnaryRepeatParams(uint16_t dstBlock, uint16_t srcBlock, uint8_t dstRepeat,
                                    uint8_t srcRepeat, bool upperHalf = false)
      : dstBlkStride(dstBlock),
        srcBlkStride(srcBlock),
        dstRepStride(dstRepeat),
        srcRepStride(srcRepeat),
        halfBlock(upperHalf) {}

  uint16_t dstBlkStride, srcBlkStride;
  uint8_t dstRepStride, srcRepStride;
  bool halfBlock;
  // Reserved.
  uint32_t blockNumber = DEFAULT_BLK_NUM;
  bool repeatStrideMode = false, strideSizeMode = false;
};

struct BinaryRepeatParams {
  BinaryRepeatParams() : BinaryRepeatParams(1, 1, 1, 8, 8, 8) {}
  FOOTHILL_INLINE BinaryRepeatParams(uint8_t dstBlock, uint8_t src0Block, uint8_t src1Block,
                                     uint8_t dstRepeat, uint8_t src0Repeat, uint8_t src1Repeat)
      : dstBlkStride(dstBlock),
        src0BlkStride(src0Block),
        src1BlkStride(src1Block),
        dstRepStride(dstRepeat),
        src0RepStride(src0Repeat),
        src1RepStride(src1Repeat) {}

  uint8_t dstBlkStride, src0BlkStride, src1BlkStride;
  uint8_t dstRepStride, src0RepStride, src1RepStride;
  // Reserved.
  uint32_t blockNumber = DEFAULT_BLK_NUM;
  bool repeatStrideMode = false, strideSizeMode = false;
};

namespace detail {

/// A mask argument: a number of lanes, or an array with a bit for each lane.
class Mask {
 public:
  template <class Number, std::enable_if_t<std::is_convertible_v<Number, uint64_t>, int> = 0>
  FOOTHILL_INLINE Mask(Number lanes) : bits_(nullptr), lanes_(static_cast<uint64_t>(lanes)) {}
  FOOTHILL_INLINE Mask(const uint64_t* bits) : bits_(bits), lanes_(0) {}

  /// Wide types have at most 64 lanes, and their callers may pass a single word.
  template <bool isSetMask, class T, class Other = T>
  FOOTHILL_INLINE Lanes repeated(int64_t repeats) const {
    if (!isSetMask) return {Lanes::Form::Preset, 0, 0, repeats};
    if (bits_ == nullptr) return {Lanes::Form::Continuous, lanes_, 0, repeats};
    constexpr bool kTwoWords = sizeof(PrimT<T>) < 4 && sizeof(PrimT<Other>) < 4;
    return {Lanes::Form::Bits, bits_[0], kTwoWords ? bits_[1] : 0, repeats};
  }

 private:
  const uint64_t* bits_;
  uint64_t lanes_;
};

template <bool isSetMask = true>
FOOTHILL_INLINE Lanes firstElements(int32_t count) {
  return {isSetMask ? Lanes::Form::Count : Lanes::Form::Preset, static_cast<uint64_t>(count), 0, 1};
}

/// Whatever lanes the mask register chooses.
FOOTHILL_INLINE Lanes presetLanes(int64_t repeats) { return {Lanes::Form::Preset, 0, 0, repeats}; }

template <class T>
FOOTHILL_INLINE constexpr ElementType vectorType() {
  return typeOn<Unit::Vector, T>();
}

template <class T>
FOOTHILL_INLINE T fromScalarBits(uint64_t bits) {
  T value;
  __builtin_memcpy(static_cast<void*>(&value), &bits, sizeof(T));
  return value;
}

template <class T>
FOOTHILL_INLINE VectorOperand operandOf(const LocalTensor<T>& tensor, uint32_t blockStride = 1,
                                        uint32_t repeatStride = 8) {
  return {&tensor.address_, blockStride, repeatStride};
}

}  // namespace detail

FOOTHILL_INLINE void SetMaskCount(FOOTHILL_AT) { detail::setMaskMode(true, at); }
FOOTHILL_INLINE void SetMaskNorm(FOOTHILL_AT) { detail::setMaskMode(false, at); }
inline void ResetMask() { detail::setMaskBits(UINT64_MAX, UINT64_MAX); }

template <class T, MaskMode mode = MaskMode::NORMAL>
FOOTHILL_INLINE void SetVectorMask(uint64_t high, uint64_t low) {
  detail::setMaskBits(high, low);
}

template <class T, MaskMode mode = MaskMode::NORMAL>
FOOTHILL_INLINE void SetVectorMask(int32_t length) {
  const auto ones = [](int32_t count) {
    return count >= 64 ? UINT64_MAX : (uint64_t{1} << (count < 0 ? 0 : count)) - 1;
  };
  if (mode == MaskMode::COUNTER) {
    detail::setMaskBits(0, static_cast<uint64_t>(length));
  } else {
    detail::setMaskBits(ones(length - 64), ones(length));
  }
}

}  // namespace AscendC

/// In a call with a `strides` parameter: the operand `tensor`, with the strides named after it.
#define FOOTHILL_STRIDED(tensor) \
  {&tensor.address_, strides.tensor##BlkStride, strides.tensor##RepStride}
