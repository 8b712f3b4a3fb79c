// The cache between the scalar unit and global memory.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/tensor.h"
#include "foothill/isa/cross_core.h"

enum cache_line_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum dcci_dst_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };
enum mem_dsb_t { DSB_ALL, DSB_DDR, DSB_UB, DSB_SEQ };

FOOTHILL_INLINE void dcci(const volatile void* address, uint64_t lines,
                          uint64_t memory = CACHELINE_OUT, FOOTHILL_AT) {
  // The Unified Buffer is coherent.
  if (memory == CACHELINE_UB) return;
  foothill::isa::flushDataCache(const_cast<const void*>(address), lines == ENTIRE_DATA_CACHE, at);
}

FOOTHILL_INLINE void dsb(mem_dsb_t /*memory*/, FOOTHILL_AT) { foothill::isa::dataSyncBarrier(at); }

namespace AscendC {

enum class CacheLine : uint8_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum class DcciDst : uint8_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };
enum class MemDsbT : uint8_t { ALL, DDR, UB, SEQ };

template <class T, CacheLine lines, DcciDst memory = DcciDst::CACHELINE_OUT>
FOOTHILL_INLINE void DataCacheCleanAndInvalid(const GlobalTensor<T>& tensor, FOOTHILL_AT) {
  dcci(tensor.address_, static_cast<uint64_t>(lines), static_cast<uint64_t>(memory), at);
}

/// No line of global memory holds a local tensor, so only a flush of all lines has an effect.
template <class T, CacheLine lines, DcciDst memory>
FOOTHILL_INLINE void DataCacheCleanAndInvalid(const LocalTensor<T>& /*tensor*/, FOOTHILL_AT) {
  dcci(nullptr, static_cast<uint64_t>(lines), static_cast<uint64_t>(memory), at);
}

/// A hint, which a device may drop too.
template <class Offset>
void DataCachePreload(const GlobalTensor<uint64_t>& /*tensor*/, Offset /*bytes*/, FOOTHILL_AT) {
  detail::preloadDataCache(at);
}

template <MemDsbT memory>
FOOTHILL_INLINE void DataSyncBarrier(FOOTHILL_AT) {
  detail::dataSyncBarrier(at);
}

template <class T>
FOOTHILL_INLINE T ReadGmByPassDCache(const T* address, FOOTHILL_AT) {
  return static_cast<T>(detail::readPastCache(address, detail::kElementType<T>, at));
}

template <class T>
FOOTHILL_INLINE void WriteGmByPassDCache(T* address, PrimT<T> value, FOOTHILL_AT) {
  detail::writePastCache(address, detail::kElementType<T>, detail::scalarBits(value), at);
}

}  // namespace AscendC
