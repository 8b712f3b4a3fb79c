// The 950's mutexes, which order the pipes of one core.
#pragma once

#include <cstdint>

#include "foothill/isa/pipe.h"

namespace foothill::isa {

/// A lock that `blocks` holds its pipe until the id's last unlock has happened. Otherwise only the
/// next unlock waits for that. A lock and its unlock must agree on the pipe and on `blocks`.
void lockMutex(Pipe pipe, uint32_t id, bool blocks, Site at);
/// It happens once the earlier work of `pipe` is complete.
void unlockMutex(Pipe pipe, uint32_t id, bool blocks, Site at);

uint8_t allocateMutexId(Site at);
void releaseMutexId(uint32_t id, Site at);

}  // namespace foothill::isa
