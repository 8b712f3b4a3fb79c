// Copies between global memory and UB that touch no byte beyond their elements. `count` is a whole
// number of blocks, or less than one.
#pragma once

#include "addcdiv_tiling_data.h"
#include "kernel_operator.h"

namespace addcdiv_kernel {

using namespace AscendC;

template <class T>
constexpr uint32_t kBlockElements = kAddcdivBlockBytes / sizeof(T);

#if __CCE_AICORE__ >= 220

template <class T>
__aicore__ inline void loadTail(const LocalTensor<T>& dst, const GlobalTensor<T>& src,
                                uint32_t count) {
  const DataCopyExtParams row{1, static_cast<uint32_t>(count * sizeof(T)), 0, 0, 0};
  DataCopyPad(dst, src, row, DataCopyPadExtParams<T>{});
}

template <class T>
__aicore__ inline void storeTail(const GlobalTensor<T>& dst, const LocalTensor<T>& src,
                                 uint32_t count) {
  DataCopyPad(dst, src, DataCopyExtParams{1, static_cast<uint32_t>(count * sizeof(T)), 0, 0, 0});
}

#else

// These chips copy whole blocks only, so the scalar unit moves the tail while all else waits.
template <class Target, class Source>
__aicore__ inline void moveElements(Target dst, const Source& src, uint32_t count) {
  PipeBarrier<PIPE_ALL>();
  for (uint32_t i = 0; i < count; ++i) dst.SetValue(i, src.GetValue(i));
  PipeBarrier<PIPE_ALL>();
}

template <class T>
__aicore__ inline void loadTail(const LocalTensor<T>& dst, const GlobalTensor<T>& src,
                                uint32_t count) {
  moveElements(dst, src, count);
}

template <class T>
__aicore__ inline void storeTail(const GlobalTensor<T>& dst, const LocalTensor<T>& src,
                                 uint32_t count) {
  moveElements(dst, src, count);
#if __CCE_AICORE__ >= 200
  DataCacheCleanAndInvalid<T, CacheLine::ENTIRE_DATA_CACHE>(dst);
#endif
}

#endif

template <class T>
__aicore__ inline void store(const GlobalTensor<T>& dst, const LocalTensor<T>& src,
                             uint32_t count) {
  if (count < kBlockElements<T>) {
    storeTail(dst, src, count);
  } else {
    DataCopy(dst, src, count);
  }
}

}  // namespace addcdiv_kernel
