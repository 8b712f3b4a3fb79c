// The C API's copies between global memory and UB on the 910B, and its few system calls that the
// 950 lacks.
#pragma once

#include <cstdint>

#include "foothill/ascendc/c_api/sync.h"
#include "foothill/ascendc/library/held_settings.h"

// The 950 has other functions with these signatures.
inline namespace foothill_910b {

// clang-format off
FOOTHILL_ASC_BLOCK_COPY(copy_gm2ub, VECCALC, GM)
FOOTHILL_ASC_BLOCK_COPY(copy_ub2gm, GM, VECCALC)

// Rows are in bytes. Gaps are in bytes in global memory, and in blocks in UB.
FOOTHILL_ASC_TWINS((template <class T>), copy_gm2ub_align, (T* dst, const void* src, uint32_t bytes),
    loadPadded(FOOTHILL_ASC_TRANSFER(T, VECCALC, GM), {1, bytes, 0, 0}, {}, at))
FOOTHILL_ASC((template <class T>), copy_gm2ub_align,
    (T* dst, const void* src, uint16_t rows, uint32_t bytes, uint8_t left, uint8_t right,
     uint32_t srcGap, uint32_t dstGap),
    loadPadded(FOOTHILL_ASC_TRANSFER(T, VECCALC, GM), {rows, bytes, srcGap, dstGap},
               {false, left, right, 0}, at))
FOOTHILL_ASC((template <class T>), set_copy_pad_val, (T value), setPadValue(scalarBits(value), at))

// On the way out, the padding means nothing.
FOOTHILL_ASC_TWINS((template <class T>), copy_ub2gm_align, (void* dst, const T* src, uint32_t bytes),
    storeUnaligned(FOOTHILL_ASC_TRANSFER(T, GM, VECCALC), {1, bytes, 0, 0}, at))
FOOTHILL_ASC((template <class T>), copy_ub2gm_align,
    (void* dst, const T* src, uint16_t rows, uint32_t bytes, uint8_t /*left*/, uint8_t /*right*/,
     uint32_t srcGap, uint32_t dstGap),
    storeUnaligned(FOOTHILL_ASC_TRANSFER(T, GM, VECCALC), {rows, bytes, srcGap, dstGap}, at))

FOOTHILL_ASC((), set_store_atomic_config_v1, (uint16_t type, uint16_t operation),
             setStoreAtomics({type, operation}, at))
FOOTHILL_ASC_FLUSH(ub, CACHELINE_UB)
// clang-format on

/// The flags between cores need no memory here, so the address is only kept.
inline void asc_set_ffts_base_addr(uint64_t address) {
  foothill::isa::heldSettings().flagBase = address;
}
inline int64_t asc_get_ffts_base_addr() {
  return static_cast<int64_t>(foothill::isa::heldSettings().flagBase);
}

}  // namespace foothill_910b
