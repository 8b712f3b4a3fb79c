// The C API's ordering of pipes and cores, and its cache control, on both families.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/cross_core.h"
#include "foothill/ascendc/basic/data_cache.h"
#include "foothill/ascendc/basic/intrinsics.h"
#include "foothill/ascendc/c_api/common.h"

FOOTHILL_INLINE void asc_sync(FOOTHILL_AT) { pipe_barrier(PIPE_ALL, at); }
FOOTHILL_INLINE void asc_sync_vec(FOOTHILL_AT) { pipe_barrier(PIPE_ALL, at); }

// clang-format off
FOOTHILL_ASC((), sync_pipe, (pipe_t pipe), pipe_barrier(pipe, at))
FOOTHILL_ASC((), sync_notify, (pipe_t from, pipe_t to, int32_t id), set_flag(from, to, id, at))
FOOTHILL_ASC((), sync_wait, (pipe_t from, pipe_t to, int32_t id), wait_flag(from, to, id, at))
FOOTHILL_ASC((), sync_data_barrier, (mem_dsb_t memory), dsb(memory, at))

// The scalar unit waits for the pipe, and so does all that it issues later.
FOOTHILL_ASC((), sync_mte2, (int id),
             set_flag(PIPE_MTE2, PIPE_S, id, at); wait_flag(PIPE_MTE2, PIPE_S, id, at))
FOOTHILL_ASC((), sync_mte3, (int id),
             set_flag(PIPE_MTE3, PIPE_S, id, at); wait_flag(PIPE_MTE3, PIPE_S, id, at))

/// `mode` is that of CrossCoreSetFlag.
#define FOOTHILL_ASC_CROSS_CORE(scope, mode)                           \
  FOOTHILL_ASC((), sync_##scope##_arrive, (pipe_t pipe, uint32_t id),  \
               setCrossCoreFlag(mode, pipeOf(pipe), id, at))           \
  FOOTHILL_ASC((), sync_##scope##_wait, (pipe_t pipe, uint32_t id),    \
               waitCrossCoreFlag(mode, pipeOf(pipe), id, at))
FOOTHILL_ASC_CROSS_CORE(inter, 0)
FOOTHILL_ASC_CROSS_CORE(subblock, 1)
FOOTHILL_ASC_CROSS_CORE(block, 2)

FOOTHILL_ASC((), dcci_single, (const void* address), dcci(address, SINGLE_CACHE_LINE, CACHELINE_OUT, at))
FOOTHILL_ASC((), ub_dcci_single, (const void* address), dcci(address, SINGLE_CACHE_LINE, CACHELINE_UB, at))
FOOTHILL_ASC((), datacache_preload, (const uint64_t* /*address*/, int64_t /*bytes*/), preloadDataCache(at))
FOOTHILL_ASC((), icache_preload, (const void* /*address*/, int64_t length), preloadInstructions(length, at))
// clang-format on

#define FOOTHILL_ASC_FLUSH(name, memory)                     \
  FOOTHILL_INLINE void asc_dcci_entire_##name(FOOTHILL_AT) { \
    dcci(nullptr, ENTIRE_DATA_CACHE, memory, at);            \
  }
FOOTHILL_ASC_FLUSH(all, CACHELINE_ALL)
FOOTHILL_ASC_FLUSH(atomic, CACHELINE_ATOMIC)
FOOTHILL_ASC_FLUSH(out, CACHELINE_OUT)

FOOTHILL_INLINE int64_t asc_get_icache_preload_status(FOOTHILL_AT) {
  return foothill::isa::pendingInstructionPreloads(at);
}
