// Starts a block of SIMT threads on the running core.
#pragma once

#include <cstddef>
#include <cstdint>

#include "foothill/isa/site.h"

namespace foothill::isa {

inline constexpr uint32_t kWarpLanes = 32;
inline constexpr uint32_t kMostBlockThreads = 2048;

struct Extent {
  uint32_t x;
  uint32_t y;
  uint32_t z;
};

/// threadIdx, blockIdx, blockDim and gridDim.
struct ThreadPlace {
  Extent thread;
  Extent block;
  Extent threads;
  Extent blocks;
};

/// Of the running thread, or null outside a thread.
extern "C" [[gnu::pure]] const ThreadPlace* foothill_thread_place();

struct ThreadLaunch {
  void (*body)(const void* arguments);  ///< called once for each thread
  const void* arguments;                ///< trivially copyable, and aligned to at most 64 bytes
  size_t argumentBytes;
  Extent threads;
  uint32_t mostThreads = 1024;  ///< from __launch_bounds__ or __maxnreg__
  Extent blocks = {};           ///< zeros for the launch's own count, along x
  bool isWholeKernel = false;   ///< there is no scalar code around it
};

/// Returns when all threads have ended, or sooner if they wait for the core's scalar code.
void runThreads(const ThreadLaunch& launch, Site at);

}  // namespace foothill::isa
