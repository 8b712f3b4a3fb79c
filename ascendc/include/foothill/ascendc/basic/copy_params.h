// The parameter structures of the copy calls.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/constants.h"
#include "foothill/ascendc/basic/types.h"
#include "foothill/isa/copy.h"

namespace AscendC {

/// For DataCopy, lengths and gaps are in 32-byte blocks. Each gap has an older name.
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

/// The length is in bytes. A gap is in bytes in global memory, and in blocks in UB.
struct DataCopyExtParams {
  using Gap = std::conditional_t<detail::kFamily.hasWideCopyGaps, int64_t, uint32_t>;

  // Always inlined, since the files of one program may be built for different chips.
  FOOTHILL_INLINE DataCopyExtParams() = default;
  FOOTHILL_INLINE DataCopyExtParams(uint16_t count, uint32_t length, Gap sourceGap, Gap targetGap,
                                    uint32_t reserved)
      : blockCount(count),
        blockLen(length),
        srcStride(sourceGap),
        dstStride(targetGap),
        rsv(reserved) {}

  uint16_t blockCount = 1;
  uint32_t blockLen = 0;
  Gap srcStride = 0;
  Gap dstStride = 0;
  uint32_t rsv = 0;
};

/// The paddings count elements.
template <class T>
struct DataCopyPadExtParams {
  DataCopyPadExtParams() = default;
  FOOTHILL_INLINE DataCopyPadExtParams(bool hasValue, uint8_t left, uint8_t right, T value)
      : isPad(hasValue), leftPadding(left), rightPadding(right), paddingValue(value) {}

  bool isPad = false;
  uint8_t leftPadding = 0;
  uint8_t rightPadding = 0;
  T paddingValue{};
};

/// The older form, whose value is an element's bits.
struct DataCopyPadParams : DataCopyPadExtParams<uint64_t> {
  using DataCopyPadExtParams::DataCopyPadExtParams;
};

struct Nd2NzParams {
  Nd2NzParams() = default;
  FOOTHILL_INLINE Nd2NzParams(uint16_t matrices, uint16_t rows, uint16_t columns,
                              uint16_t sourceMatrixStride, uint16_t sourceRowStride,
                              uint16_t targetColumnStride, uint16_t targetRowStride,
                              uint16_t targetMatrixStride)
      : ndNum(matrices),
        nValue(rows),
        dValue(columns),
        srcNdMatrixStride(sourceMatrixStride),
        srcDValue(sourceRowStride),
        dstNzC0Stride(targetColumnStride),
        dstNzNStride(targetRowStride),
        dstNzMatrixStride(targetMatrixStride) {}

  uint16_t ndNum = 0, nValue = 0, dValue = 0;
  uint16_t srcNdMatrixStride = 0, srcDValue = 0;
  uint16_t dstNzC0Stride = 0, dstNzNStride = 0, dstNzMatrixStride = 0;
};

struct Nz2NdParamsFull {
  Nz2NdParamsFull() = default;
  Nz2NdParamsFull(uint16_t matrices, uint16_t rows, uint16_t columns, uint16_t sourceMatrixStride,
                  uint16_t sourceColumnStride, uint16_t targetRowStride,
                  uint16_t targetMatrixStride)
      : ndNum(matrices),
        nValue(rows),
        dValue(columns),
        srcNdMatrixStride(sourceMatrixStride),
        srcNStride(sourceColumnStride),
        dstDStride(targetRowStride),
        dstNdMatrixStride(targetMatrixStride) {}

  uint16_t ndNum = 1, nValue = 0, dValue = 0;
  uint16_t srcNdMatrixStride = 1, srcNStride = 0;
  uint16_t dstDStride = 0, dstNdMatrixStride = 1;
};

using SliceInfo = detail::Slice;

/// In blocks: the strides are between the blocks of one repeat, and the sizes between repeats.
struct CopyRepeatParams {
  CopyRepeatParams() = default;
  FOOTHILL_INLINE CopyRepeatParams(uint16_t dstBlock, uint16_t srcBlock, uint16_t dstRepeat,
                                   uint16_t srcRepeat)
      : dstStride(dstBlock),
        srcStride(srcBlock),
        dstRepeatSize(dstRepeat),
        srcRepeatSize(srcRepeat) {}

  uint16_t dstStride = 0, srcStride = 0;
  uint16_t dstRepeatSize = 8, srcRepeatSize = 8;
};

}  // namespace AscendC
