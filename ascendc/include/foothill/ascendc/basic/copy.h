// DataCopy of whole 32-byte blocks.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/tensor.h"
#include "foothill/isa/copy.h"

namespace AscendC {

/// Lengths and gaps are in 32-byte blocks. Each gap has an older name.
struct DataCopyParams {
  DataCopyParams() : DataCopyParams(1, 0, 0, 0) {}
  FOOTHILL_INLINE DataCopyParams(uint16_t count, uint16_t length, uint16_t sourceGap,
                                 uint16_t targetGap)
      : blockCount(count), blockLen(length), srcStride(sourceGap), dstStride(targetGap) {}

  uint16_t blockCount;
  uint16_t blockLen;
  union {
    uint16_t srcStride;
    uint16_t srcGap;
  };
  union {
    uint16_t dstStride;
    uint16_t dstGap;
  };
};

namespace detail {

template <class T>
FOOTHILL_INLINE CopyEnd endOf(const LocalTensor<T>& tensor) {
  return {&tensor.address_, nullptr};
}

template <class T>
FOOTHILL_INLINE CopyEnd endOf(const GlobalTensor<T>& tensor) {
  return {nullptr, tensor.address_};
}

}  // namespace detail

#define FOOTHILL_BLOCK_COPY(Target, Source)                                                      \
  template <class T>                                                                             \
  FOOTHILL_INLINE void DataCopy(const Target<T>& dst, const Source<T>& src, uint32_t count,      \
                                FOOTHILL_AT) {                                                   \
    detail::copyElements(detail::endOf(dst), detail::endOf(src), detail::kElementType<PrimT<T>>, \
                         detail::kElementBits<PrimT<T>>, count, at);                             \
  }                                                                                              \
  template <class T>                                                                             \
  FOOTHILL_INLINE void DataCopy(const Target<T>& dst, const Source<T>& src,                      \
                                const DataCopyParams& rows, FOOTHILL_AT) {                       \
    detail::copyBlocks(detail::endOf(dst), detail::endOf(src), detail::kElementType<PrimT<T>>,   \
                       {rows.blockCount, rows.blockLen, rows.srcStride, rows.dstStride}, at);    \
  }

FOOTHILL_BLOCK_COPY(LocalTensor, GlobalTensor)
FOOTHILL_BLOCK_COPY(GlobalTensor, LocalTensor)
FOOTHILL_BLOCK_COPY(LocalTensor, LocalTensor)

#undef FOOTHILL_BLOCK_COPY

}  // namespace AscendC
