// The copies around the cube unit that DataCopy's plain forms do not cover.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/load_data.h"
#include "foothill/isa/cube_copy.h"

namespace AscendC {

using BlockMode = detail::BlockMode;
using DeqScale = detail::DeqScale;

/// Applies between L0C and UB. Every other path ignores it.
struct DataCopyEnhancedParams {
  DataCopyEnhancedParams() = default;
  DataCopyEnhancedParams(BlockMode mode, DeqScale quantization, uint64_t scale, uint8_t halfOfBlock,
                         bool relu, uint8_t reservedMode, uint64_t reservedValue)
      : blockMode(mode),
        deqScale(quantization),
        deqValue(scale),
        sidStoreMode(halfOfBlock),
        isRelu(relu),
        padMode(reservedMode),
        padValue(reservedValue) {}

  BlockMode blockMode = BlockMode::BLOCK_MODE_NORMAL;
  DeqScale deqScale = DeqScale::DEQ_NONE;
  uint64_t deqValue = 0;
  uint8_t sidStoreMode = 0;
  bool isRelu = false;
  uint8_t padMode = 0;
  uint64_t padValue = 0;
  uint64_t deqTensorAddr = 0;
};

#define FOOTHILL_ENHANCED_COPY(Target, Source)                                          \
  template <class T, class U>                                                           \
  void DataCopy(const Target<T>& dst, const Source<U>& src, const DataCopyParams& rows, \
                const DataCopyEnhancedParams& how, FOOTHILL_AT) {                       \
    detail::exchangeSums(detail::transferOf(dst, src), detail::kElementType<PrimT<U>>,  \
                         detail::rowsOf(rows),                                          \
                         {how.blockMode, how.deqScale, how.deqValue, how.deqTensorAddr, \
                          how.sidStoreMode, how.isRelu},                                \
                         at);                                                           \
  }

FOOTHILL_ENHANCED_COPY(LocalTensor, GlobalTensor)
FOOTHILL_ENHANCED_COPY(GlobalTensor, LocalTensor)
FOOTHILL_ENHANCED_COPY(LocalTensor, LocalTensor)

#undef FOOTHILL_ENHANCED_COPY

/// A bias of 16 bits becomes floats on its way into the bias table.
template <
    class T, class U,
    std::enable_if_t<std::is_same_v<PrimT<T>, float> &&
                         (std::is_same_v<PrimT<U>, half> || std::is_same_v<PrimT<U>, bfloat16_t>),
                     int> = 0>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<U>& src, const DataCopyParams& rows,
              FOOTHILL_AT) {
  detail::widenBias(detail::onCube(dst), detail::onCube(src), detail::rowsOf(rows), at);
}

template <class T, class U>
void BroadCastVecToMM(const LocalTensor<T>& dst, const LocalTensor<U>& src, int32_t blockCount,
                      uint8_t blockLen, uint8_t srcGap, uint8_t dstGap, FOOTHILL_AT) {
  static_assert(std::is_same_v<PrimT<T>, PrimT<U>>, "BroadCastVecToMM does not convert");
  detail::broadcastSums(detail::onCube(dst), src.address_, {blockCount, blockLen, srcGap, dstGap},
                        at);
}

}  // namespace AscendC
