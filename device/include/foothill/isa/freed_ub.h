// The part of UB that the 950's compiler keeps for itself, unless an option frees it.
#pragma once

#include <cstdint>

// The driver defines it.
#ifndef FOOTHILL_FREED_UB_BYTES
#define FOOTHILL_FREED_UB_BYTES 0
#endif

namespace foothill::isa {

/// Launches of the kernel with this entry have `bytes` more of UB. Returns true.
bool noteFreedUb(void (*entry)(const void*), uint32_t bytes);

}  // namespace foothill::isa
