// What the 950's compiler has built in for SIMT threads.
//
// threadIdx and its kin cannot be globals, since host code has its own variables of those names.
// The rewriter declares them at the start of each device function that uses them.
#pragma once

#include <cstdint>

#include "foothill/isa/dim3.h"
#include "foothill/isa/site.h"
#include "foothill/isa/thread_entry.h"
#include "foothill/isa/threads.h"

namespace foothill::simt {

inline constexpr int32_t kWarpSize = isa::kWarpLanes;
inline constexpr uint32_t kMostThreads = isa::kMostBlockThreads;
inline constexpr uint32_t kDefaultMostThreads = 1024;
inline constexpr isa::ThreadPlace kNowhere{{0, 0, 0}, {0, 0, 0}, {1, 1, 1}, {1, 1, 1}};

/// For `__launch_bounds__(threads)`.
constexpr uint32_t threadsForBound(int64_t threads) {
  return threads < kMostThreads && threads > 0 ? static_cast<uint32_t>(threads) : kMostThreads;
}

/// For `__maxnreg__(registers)`. A thread gets 16, 32, 64 or 128 of the core's registers.
constexpr uint32_t threadsForRegisters(int64_t registers) {
  return registers <= 16 ? 2048 : registers <= 32 ? 1024 : registers <= 64 ? 512 : 256;
}

FOOTHILL_INLINE const isa::ThreadPlace* place(isa::Site at = isa::Site::here()) {
  const isa::ThreadPlace* running = isa::foothill_thread_place();
  if (running == nullptr) isa::refuseOutsideThread(at);
  return running;
}

/// For a helper, which scalar code may also call, with no use of what this returns.
FOOTHILL_INLINE const isa::ThreadPlace* placeOrNowhere() {
  const isa::ThreadPlace* running = isa::foothill_thread_place();
  return running != nullptr ? running : &kNowhere;
}

/// The first step of a `__simt_vf__` function. Only its body knows its bound.
template <uint32_t mostThreads>
FOOTHILL_INLINE const isa::ThreadPlace* enter(isa::Site at = isa::Site::here()) {
  const isa::ThreadPlace* running = place(at);
  if (running->threads.x * running->threads.y * running->threads.z > mostThreads)
    isa::refuseBlockSize(mostThreads, at);
  return running;
}

using PlaceField = isa::Extent isa::ThreadPlace::*;

/// Reads the running thread's value each time that it is used.
template <PlaceField field>
struct BuiltIn {
  template <uint32_t isa::Extent::* axis>
  struct Axis {
    FOOTHILL_INLINE operator uint32_t() const { return place({})->*field.*axis; }
  };

  Axis<&isa::Extent::x> x;
  Axis<&isa::Extent::y> y;
  Axis<&isa::Extent::z> z;

  FOOTHILL_INLINE operator dim3() const { return {x, y, z}; }
};

// These do the loads, which in the user's own function would get the hooks of raw accesses.
#define FOOTHILL_READER(name, field)                         \
  FOOTHILL_INLINE dim3 name(const isa::ThreadPlace* place) { \
    return __builtin_bit_cast(dim3, place->field);           \
  }
FOOTHILL_READER(threadIdxOf, thread)
FOOTHILL_READER(blockIdxOf, block)
FOOTHILL_READER(blockDimOf, threads)
FOOTHILL_READER(gridDimOf, blocks)
#undef FOOTHILL_READER

}  // namespace foothill::simt

/// For the uses that the rewriter leaves, such as in the initialiser of a member. Our compiler
/// looks here only for a name that it finds nowhere else.
namespace foothill::fallback {

inline constexpr simt::BuiltIn<&isa::ThreadPlace::thread> threadIdx{};
inline constexpr simt::BuiltIn<&isa::ThreadPlace::block> blockIdx{};
inline constexpr simt::BuiltIn<&isa::ThreadPlace::threads> blockDim{};
inline constexpr simt::BuiltIn<&isa::ThreadPlace::blocks> gridDim{};
inline constexpr int32_t warpSize = simt::kWarpSize;

}  // namespace foothill::fallback
