// Ordering between the pipes of one core, by locks in place of flags.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/sync.h"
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

}  // namespace AscendC
