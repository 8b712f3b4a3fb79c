// The 950's forms of ordering: locks between the pipes of a core, and a barrier on single pipes.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/sync.h"
#include "foothill/isa/cross_core.h"
#include "foothill/isa/mutex.h"

namespace AscendC {

using MutexID = uint8_t;

class Mutex {
 public:
  template <pipe_t pipe>
  FOOTHILL_INLINE static void Lock(MutexID id, FOOTHILL_AT) {
    detail::lockMutex(detail::pipeOf(pipe), id, true, at);
  }
  template <pipe_t pipe>
  FOOTHILL_INLINE static void Unlock(MutexID id, FOOTHILL_AT) {
    detail::unlockMutex(detail::pipeOf(pipe), id, true, at);
  }
};

inline MutexID AllocMutexID(FOOTHILL_AT) { return detail::allocateMutexId(at); }
inline void ReleaseMutexID(MutexID id, FOOTHILL_AT) { detail::releaseMutexId(id, at); }

struct SyncAllConfig {
  pipe_t triggerPipe;
  pipe_t waitPipe;
};

inline constexpr SyncAllConfig DEFAULT_SYNC_ALL_CONFIG{PIPE_ALL, PIPE_ALL};

/// The config counts only among vector cores.
template <bool isAIVOnly, const SyncAllConfig& config>
FOOTHILL_INLINE void SyncAll(FOOTHILL_AT) {
  constexpr detail::Event kPipes{detail::pipeOf(config.triggerPipe),
                                 detail::pipeOf(config.waitPipe)};
  if (!isAIVOnly) return detail::syncAll(false, at);
  detail::syncAllOnPipes(kPipes.from, kPipes.to, at);
}

}  // namespace AscendC
