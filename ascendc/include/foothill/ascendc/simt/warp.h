// Calls between the lanes of a warp, barriers and fences.
#pragma once

#include <type_traits>

#include "foothill/ascendc/basic/mask.h"
#include "foothill/ascendc/simt/vectors.h"
#include "foothill/isa/lanes.h"

namespace foothill::simt {

/// The type in which a warp call takes a `T`: narrow integers are promoted, as for any overload.
template <class T>
using LaneValue =
    std::conditional_t<(std::is_integral_v<T> || std::is_enum_v<T>) && sizeof(T) < 4, int32_t, T>;

template <class T>
FOOTHILL_INLINE T shuffle(isa::Shuffle kind, T value, uint32_t operand, int32_t width,
                          isa::Site at) {
  static_assert(
      sizeof(T) <= sizeof(uint64_t) && !std::is_pointer_v<T> && !std::is_same_v<T, double>,
      "a shuffle takes an integer, a float, a half, a bfloat16_t or a pair of those two");
  return AscendC::detail::fromScalarBits<T>(
      isa::foothill_lane_shuffle(kind, isa::scalarBits(value), operand, width, at));
}

template <class T>
FOOTHILL_INLINE T reduce(isa::WarpReduction kind, T value, isa::Site at) {
  static_assert((std::is_integral_v<T> && sizeof(T) == 4) || std::is_same_v<T, float> ||
                    std::is_same_v<T, half>,
                "a warp's reduction takes int32_t, uint32_t, float or half");
  return AscendC::detail::fromScalarBits<T>(
      isa::foothill_lane_reduce(kind, isa::kElementType<T>, isa::scalarBits(value), at));
}

FOOTHILL_INLINE uint32_t laneBit(isa::Site at) {
  return 1U << (isa::threadRank(at) % isa::kWarpLanes);
}

}  // namespace foothill::simt

// Each call has two names: today's, and an older one in AscendC::Simt.
#define FOOTHILL_TWO_NAMES(Head, name, OlderName, parameters, ...) \
  Head name parameters { return __VA_ARGS__; }                     \
  namespace AscendC::Simt {                                        \
  Head OlderName parameters { return __VA_ARGS__; }                \
  }

// clang-format off
#define FOOTHILL_OF_VALUE template <class T> FOOTHILL_INLINE foothill::simt::LaneValue<T>
#define FOOTHILL_SHUFFLE(name, OlderName, kind, Operand)                                \
  FOOTHILL_TWO_NAMES(FOOTHILL_OF_VALUE, name, OlderName,                                \
      (T value, Operand operand, int32_t width = foothill::isa::kWarpLanes, FOOTHILL_AT), \
      foothill::simt::shuffle<foothill::simt::LaneValue<T>>(                            \
          foothill::isa::Shuffle::kind, value, static_cast<uint32_t>(operand), width, at))
FOOTHILL_SHUFFLE(asc_shfl,      WarpShflSync,     Lane, int32_t)
FOOTHILL_SHUFFLE(asc_shfl_up,   WarpShflUpSync,   Up,   uint32_t)
FOOTHILL_SHUFFLE(asc_shfl_down, WarpShflDownSync, Down, uint32_t)
FOOTHILL_SHUFFLE(asc_shfl_xor,  WarpShflXorSync,  Xor,  int32_t)

#define FOOTHILL_REDUCTION(name, OlderName, kind)                                \
  FOOTHILL_TWO_NAMES(FOOTHILL_OF_VALUE, name, OlderName, (T value, FOOTHILL_AT), \
      foothill::simt::reduce<foothill::simt::LaneValue<T>>(foothill::isa::WarpReduction::kind, value, at))
FOOTHILL_REDUCTION(asc_reduce_add, WarpReduceAddSync, Add)
FOOTHILL_REDUCTION(asc_reduce_max, WarpReduceMaxSync, Max)
FOOTHILL_REDUCTION(asc_reduce_min, WarpReduceMinSync, Min)

FOOTHILL_TWO_NAMES(FOOTHILL_INLINE uint32_t, asc_ballot, WarpBallotSync, (int32_t predicate, FOOTHILL_AT),
                   foothill::isa::foothill_lane_ballot(predicate != 0, at))
FOOTHILL_TWO_NAMES(FOOTHILL_INLINE int32_t, asc_any, WarpAnySync, (int32_t predicate, FOOTHILL_AT),
                   foothill::isa::foothill_lane_ballot(predicate != 0, at) != 0)
FOOTHILL_TWO_NAMES(FOOTHILL_INLINE int32_t, asc_all, WarpAllSync, (int32_t predicate, FOOTHILL_AT),
                   foothill::isa::foothill_lane_ballot(predicate == 0, at) == 0)
FOOTHILL_TWO_NAMES(FOOTHILL_INLINE uint32_t, asc_activemask, WarpActiveMask, (FOOTHILL_AT),
                   foothill::isa::foothill_lane_ballot(true, at))
FOOTHILL_TWO_NAMES(FOOTHILL_INLINE void, asc_syncthreads, ThreadBarrier, (FOOTHILL_AT),
                   foothill::isa::awaitThreads(foothill::isa::kMostBlockThreads, at))
FOOTHILL_TWO_NAMES(FOOTHILL_INLINE void, asc_threadfence, ThreadFence, (FOOTHILL_AT),
                   foothill::isa::foothill_lane_fence(true, at))

#define FOOTHILL_LANE_MASK(name, mask)                       \
  FOOTHILL_INLINE int32_t lanemask_##name(FOOTHILL_AT) {     \
    const uint32_t own = foothill::simt::laneBit(at);        \
    return static_cast<int32_t>(mask);                       \
  }
FOOTHILL_LANE_MASK(eq, own)
FOOTHILL_LANE_MASK(lt, own - 1)
FOOTHILL_LANE_MASK(le, own | (own - 1))
FOOTHILL_LANE_MASK(ge, ~(own - 1))
FOOTHILL_LANE_MASK(gt, ~(own | (own - 1)))
// clang-format on

#undef FOOTHILL_LANE_MASK
#undef FOOTHILL_REDUCTION
#undef FOOTHILL_SHUFFLE
#undef FOOTHILL_OF_VALUE
#undef FOOTHILL_TWO_NAMES

FOOTHILL_INLINE int32_t laneid(FOOTHILL_AT) {
  return static_cast<int32_t>(foothill::isa::threadRank(at) % foothill::isa::kWarpLanes);
}

FOOTHILL_INLINE void asc_threadfence_block(FOOTHILL_AT) {
  foothill::isa::foothill_lane_fence(false, at);
}
