// Moving data between global memory, UB and L1.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/copy_params.h"
#include "foothill/ascendc/basic/mask.h"
#include "foothill/ascendc/basic/tensor.h"
#include "foothill/isa/copy.h"

namespace AscendC {

namespace detail {

template <class T>
FOOTHILL_INLINE CopyEnd endOf(const LocalTensor<T>& tensor) {
  return {&tensor.address_, nullptr};
}

template <class T>
FOOTHILL_INLINE CopyEnd endOf(const GlobalTensor<T>& tensor) {
  return {nullptr, tensor.address_};
}

// The ends are spelled out, because -O0 code takes a slow way to copy what `endOf` returns.
template <class T, class U>
FOOTHILL_INLINE Transfer transferOf(const LocalTensor<T>& dst, const GlobalTensor<U>& src) {
  return {{&dst.address_, nullptr},
          {nullptr, src.address_},
          kElementType<PrimT<T>>,
          kElementBits<PrimT<T>>};
}
template <class T, class U>
FOOTHILL_INLINE Transfer transferOf(const GlobalTensor<T>& dst, const LocalTensor<U>& src) {
  return {{nullptr, dst.address_},
          {&src.address_, nullptr},
          kElementType<PrimT<T>>,
          kElementBits<PrimT<T>>};
}
template <class T, class U>
FOOTHILL_INLINE Transfer transferOf(const LocalTensor<T>& dst, const LocalTensor<U>& src) {
  return {{&dst.address_, nullptr},
          {&src.address_, nullptr},
          kElementType<PrimT<T>>,
          kElementBits<PrimT<T>>};
}

/// The same for a call that only vector cores have.
template <class Target, class Source>
FOOTHILL_INLINE Transfer vectorTransferOf(const Target& dst, const Source& src) {
  typeOn<Unit::Vector, typename Target::PrimType>();
  return transferOf(dst, src);
}

template <class Params>
FOOTHILL_INLINE CopyRows rowsOf(const Params& rows) {
  return {rows.blockCount, rows.blockLen, rows.srcStride, rows.dstStride};
}

template <class T>
FOOTHILL_INLINE RowPadding paddingOf(const DataCopyPadExtParams<T>& padding) {
  return {padding.isPad, padding.leftPadding, padding.rightPadding,
          scalarBits(padding.paddingValue)};
}

FOOTHILL_INLINE NdToNz shapeOf(const Nd2NzParams& shape) {
  return {shape.ndNum,     shape.nValue,        shape.dValue,       shape.srcNdMatrixStride,
          shape.srcDValue, shape.dstNzC0Stride, shape.dstNzNStride, shape.dstNzMatrixStride};
}

}  // namespace detail

#define FOOTHILL_BLOCK_COPY(Target, Source)                                                 \
  template <class T>                                                                        \
  FOOTHILL_INLINE void DataCopy(const Target<T>& dst, const Source<T>& src, uint32_t count, \
                                FOOTHILL_AT) {                                              \
    detail::copyElements(detail::transferOf(dst, src), count, at);                          \
  }                                                                                         \
  template <class T>                                                                        \
  FOOTHILL_INLINE void DataCopy(const Target<T>& dst, const Source<T>& src,                 \
                                const DataCopyParams& rows, FOOTHILL_AT) {                  \
    detail::copyBlocks(detail::transferOf(dst, src), detail::rowsOf(rows), at);             \
  }

FOOTHILL_BLOCK_COPY(LocalTensor, GlobalTensor)
FOOTHILL_BLOCK_COPY(GlobalTensor, LocalTensor)
FOOTHILL_BLOCK_COPY(LocalTensor, LocalTensor)

#undef FOOTHILL_BLOCK_COPY

template <class T>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const SliceInfo dstSlices[],
              const SliceInfo srcSlices[], uint32_t dimensions = 1, FOOTHILL_AT) {
  detail::copySlices(detail::vectorTransferOf(dst, src), dstSlices, srcSlices, dimensions, at);
}

template <class T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const SliceInfo dstSlices[],
              const SliceInfo srcSlices[], uint32_t dimensions = 1, FOOTHILL_AT) {
  detail::copySlices(detail::vectorTransferOf(dst, src), dstSlices, srcSlices, dimensions, at);
}

template <class T>
FOOTHILL_INLINE void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src,
                              const Nd2NzParams& shape, FOOTHILL_AT) {
  detail::copyNdToNz(detail::transferOf(dst, src), detail::shapeOf(shape), at);
}

template <class T>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Nd2NzParams& shape,
              FOOTHILL_AT) {
  detail::copyNdToNz(detail::vectorTransferOf(dst, src), detail::shapeOf(shape), at);
}

template <class T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const Nz2NdParamsFull& shape,
              FOOTHILL_AT) {
  detail::copyNzToNd(detail::vectorTransferOf(dst, src),
                     {shape.ndNum, shape.nValue, shape.dValue, shape.srcNdMatrixStride,
                      shape.srcNStride, shape.dstDStride, shape.dstNdMatrixStride},
                     at);
}

#define FOOTHILL_PADDED_COPY(Rows, Padding)                                                 \
  template <class T>                                                                        \
  FOOTHILL_INLINE void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src,   \
                                   const Rows& rows, const Padding& padding, FOOTHILL_AT) { \
    detail::loadPadded(detail::vectorTransferOf(dst, src), detail::rowsOf(rows),            \
                       detail::paddingOf(padding), at);                                     \
  }                                                                                         \
  template <class T>                                                                        \
  FOOTHILL_INLINE void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src,   \
                                   const Rows& rows, FOOTHILL_AT) {                         \
    detail::storeUnaligned(detail::vectorTransferOf(dst, src), detail::rowsOf(rows), at);   \
  }                                                                                         \
  template <class T>                                                                        \
  void DataCopyPad(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rows& rows,  \
                   const Nd2NzParams& shape, FOOTHILL_AT) {                                 \
    detail::copyUnalignedToNz(detail::vectorTransferOf(dst, src), detail::rowsOf(rows),     \
                              detail::shapeOf(shape), at);                                  \
  }

FOOTHILL_PADDED_COPY(DataCopyParams, DataCopyPadParams)
FOOTHILL_PADDED_COPY(DataCopyExtParams, DataCopyPadExtParams<PrimT<T>>)

#undef FOOTHILL_PADDED_COPY

template <class T, TPosition position = TPosition::MAX>
void SetPadValue(T value, FOOTHILL_AT) {
  static_assert(
      position == TPosition::MAX || position == TPosition::VECIN || position == TPosition::VECOUT,
      "only copies into UB are padded");
  detail::setPadValue(detail::scalarBits(value), at);
}

template <class T, bool isSetMask = true>
FOOTHILL_INLINE void Copy(const LocalTensor<T>& dst, const LocalTensor<T>& src, detail::Mask mask,
                          int64_t repeats, const CopyRepeatParams& strides, FOOTHILL_AT) {
  detail::copyLanes(detail::operandOf(dst, strides.dstStride, strides.dstRepeatSize),
                    detail::operandOf(src, strides.srcStride, strides.srcRepeatSize),
                    detail::typeOn<detail::Unit::Vector, T>(), mask.repeated<isSetMask, T>(repeats),
                    at);
}

/// Works through the part of UB that no buffer has yet.
template <class T>
void Fill(const GlobalTensor<T>& dst, uint64_t count, PrimT<T> value, FOOTHILL_AT) {
  detail::fillGlobal(dst.address_, detail::typeOn<detail::Unit::Vector, T>(), count,
                     detail::scalarBits(value), at);
}

template <class T>
void InitGlobalMemory(const GlobalTensor<T>& dst, uint64_t count, PrimT<T> value, FOOTHILL_AT) {
  Fill(dst, count, value, at);
}

template <class T>
void InitOutput(const GlobalTensor<T>& dst, uint32_t count, PrimT<T> value = 0, FOOTHILL_AT) {
  Fill(dst, count, value, at);
}

}  // namespace AscendC
