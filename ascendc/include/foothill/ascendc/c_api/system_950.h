// The C API's locks, and the other scalar calls that only the 950 has.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/scalar.h"
#include "foothill/ascendc/c_api/sync.h"
#include "foothill/ascendc/simt/atomics.h"
#include "foothill/isa/mutex.h"

enum ascMutexExecuteMode : uint8_t { ASC_LOCK_BLOCK, ASC_LOCK_NON_BLOCK };

// clang-format off
FOOTHILL_ASC((), lock, (pipe_t pipe, uint8_t id, ascMutexExecuteMode mode = ASC_LOCK_BLOCK),
             lockMutex(pipeOf(pipe), id, mode == ASC_LOCK_BLOCK, at))
FOOTHILL_ASC((), unlock, (pipe_t pipe, uint8_t id, ascMutexExecuteMode mode = ASC_LOCK_BLOCK),
             unlockMutex(pipeOf(pipe), id, mode == ASC_LOCK_BLOCK, at))

FOOTHILL_ASC_CROSS_CORE(intra, 4)

/// A device drops the lines that it has not yet written back. Here they reach memory.
FOOTHILL_INLINE void asc_dci(FOOTHILL_AT) { asc_dcci_entire_out(at); }

FOOTHILL_ASC((template <class T>), store_dev, (T* address, AscendC::PrimT<T> value),
             AscendC::WriteGmByPassDCache(address, value, at))
FOOTHILL_ASC((), set_store_atomic_config_v2, (uint16_t type, uint16_t operation),
             setStoreAtomics({type, operation}, at))

#define FOOTHILL_SCALAR_CAST(suffix, mode)                                            \
  inline int32_t asc_float2int32_##suffix(float value, FOOTHILL_AT) {                 \
    return AscendC::Cast<float, int32_t, AscendC::RoundMode::CAST_##mode>(value, at); \
  }
FOOTHILL_SCALAR_CAST(rn, RINT)
FOOTHILL_SCALAR_CAST(rna, ROUND)
FOOTHILL_SCALAR_CAST(rd, FLOOR)
FOOTHILL_SCALAR_CAST(ru, CEIL)
#undef FOOTHILL_SCALAR_CAST
// clang-format on
