// Ordering between cores, and between kernels.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/sync.h"
#include "foothill/ascendc/basic/tensor.h"
#include "foothill/isa/cross_core.h"

/// `message` holds the mode in bits 4 and 5, and the flag's id in bits 8 to 11.
FOOTHILL_INLINE void ffts_cross_core_sync(pipe_t pipe, uint64_t message, FOOTHILL_AT) {
  foothill::isa::setCrossCoreFlag((message >> 4) & 3, AscendC::detail::pipeOf(pipe),
                                  (message >> 8) & 15, at);
}

FOOTHILL_INLINE void wait_flag_dev(int64_t id, FOOTHILL_AT) {
  foothill::isa::waitCrossCoreFlag(static_cast<uint32_t>(id), at);
}

/// The flags need no memory here.
inline void set_ffts_base_addr(uint64_t /*address*/) {}

namespace AscendC {

// The flags that SyncAll uses on a device.
inline constexpr uint16_t SYNC_AIC_FLAG = 11;
inline constexpr uint16_t SYNC_AIV_FLAG = 12;
inline constexpr uint16_t SYNC_AIC_AIV_FLAG = 13;
inline constexpr uint16_t SYNC_AIV_ONLY_ALL = 14;

template <bool isAIVOnly = true>
FOOTHILL_INLINE void SyncAll(FOOTHILL_AT) {
  detail::syncAll(isAIVOnly, at);
}

template <uint8_t mode, pipe_t pipe>
FOOTHILL_INLINE void CrossCoreSetFlag(uint16_t id, FOOTHILL_AT) {
  detail::setCrossCoreFlag(mode, detail::pipeOf(pipe), id, at);
}

/// On the 910B it holds up every pipe, whatever its template arguments say. On the 950 it holds
/// up `pipe` alone.
template <uint8_t mode = 0, pipe_t pipe = PIPE_S>
FOOTHILL_INLINE void CrossCoreWaitFlag(uint16_t id, FOOTHILL_AT) {
  detail::waitCrossCoreFlag(mode, detail::pipeOf(pipe), id, at);
}

template <pipe_t pipe>
FOOTHILL_INLINE void NotifyEvent(uint16_t id, FOOTHILL_AT) {
  CrossCoreSetFlag<2, pipe>(id, at);
}

FOOTHILL_INLINE void WaitEvent(uint16_t id, FOOTHILL_AT) { detail::waitCrossCoreFlag(id, at); }

// The calls that take workspaces join only vector cores, whatever `isAIVOnly` says.

template <bool isAIVOnly = true>
void SyncAll(const GlobalTensor<int32_t>& gm, const LocalTensor<int32_t>& ub, int32_t usedCores = 0,
             FOOTHILL_AT) {
  detail::syncThroughMemory({gm.address_, ub.address_}, usedCores, at);
}

template <bool isAIVOnly = true>
void IBSet(const GlobalTensor<int32_t>& gm, const LocalTensor<int32_t>& ub, int32_t block,
           int32_t event, FOOTHILL_AT) {
  detail::setBlockEvent({gm.address_, ub.address_}, block, event, at);
}

template <bool isAIVOnly = true>
void IBWait(const GlobalTensor<int32_t>& gm, const LocalTensor<int32_t>& ub, int32_t block,
            int32_t event, FOOTHILL_AT) {
  detail::waitBlockEvent({gm.address_, ub.address_}, block, event, at);
}

inline void InitDetermineComputeWorkspace(const GlobalTensor<int32_t>& gm,
                                          const LocalTensor<int32_t>& ub, FOOTHILL_AT) {
  detail::startChain({gm.address_, ub.address_}, at);
}

inline void WaitPreBlock(const GlobalTensor<int32_t>& gm, const LocalTensor<int32_t>& ub,
                         FOOTHILL_AT) {
  detail::waitForTurn({gm.address_, ub.address_}, at);
}

inline void NotifyNextBlock(const GlobalTensor<int32_t>& gm, const LocalTensor<int32_t>& ub,
                            FOOTHILL_AT) {
  detail::passTurn({gm.address_, ub.address_}, at);
}

enum class PipeMode : uint8_t { SCALAR_MODE, MTE3_MODE, MAX };

template <PipeMode mode>
class GroupBarrier {
  static_assert(mode == PipeMode::MTE3_MODE, "GroupBarrier has no mode but MTE3_MODE");

 public:
  GroupBarrier(uint8_t* workspace, uint32_t arrivers, uint32_t waiters)
      : groups_{workspace, arrivers, waiters} {}

  void Arrive(uint32_t index, FOOTHILL_AT) { detail::arriveInGroup(groups_, index, at); }
  void Wait(uint32_t index, FOOTHILL_AT) { detail::waitForGroup(groups_, index, at); }
  uint64_t GetWorkspaceLen() const { return groups_.workspaceBytes(); }

 private:
  detail::CoreGroups groups_;
};

// These two act only between kernels that were fused into one. Any others never overlap.
template <pipe_t vectorPipe = PIPE_MTE3, pipe_t cubePipe = PIPE_FIX, bool force = false>
void SetNextTaskStart() {}
template <bool force = false>
void WaitPreTaskEnd() {}

}  // namespace AscendC
