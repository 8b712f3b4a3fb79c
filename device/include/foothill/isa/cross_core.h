// Ordering between cores, and the scalar unit's data cache.
#pragma once

#include <cstdint>

#include "foothill/isa/element_type.h"
#include "foothill/isa/memory.h"
#include "foothill/isa/pipe.h"

namespace foothill::isa {

/// Drains this core's pipes, then waits for every vector core, or for every core.
void syncAll(bool vectorCoresOnly, Site at);
/// Among the vector cores: `waiter` stops until every core's `trigger` has done its work so far.
void syncAllOnPipes(Pipe trigger, Pipe waiter, Site at);

/// Mode 0 joins all cores of one kind, 1 a block's vector cores, and 2 its two kinds of core.
/// Mode 4 joins the cube core and one vector core; the cube core adds 16 to `id` for the second.
void setCrossCoreFlag(uint32_t mode, Pipe pipe, uint32_t id, Site at);
void waitCrossCoreFlag(uint32_t id, Site at);
void waitCrossCoreFlag(Pipe pipe, uint32_t id, Site at);
/// Only the 950 heeds `mode` and `pipe`.
void waitCrossCoreFlag(uint32_t mode, Pipe pipe, uint32_t id, Site at);

/// The memory that a device polls in the calls below.
struct SyncWorkspace {
  const void* global;
  LocalAddress local;
};

/// Waits for the first `cores` vector cores, or for all of them if that is zero.
void syncThroughMemory(const SyncWorkspace& workspace, int32_t cores, Site at);
void setBlockEvent(const SyncWorkspace& workspace, int32_t block, int32_t event, Site at);
void waitBlockEvent(const SyncWorkspace& workspace, int32_t block, int32_t event, Site at);

/// The vector cores take turns, in the order of their indices.
void startChain(const SyncWorkspace& workspace, Site at);
void waitForTurn(const SyncWorkspace& workspace, Site at);
void passTurn(const SyncWorkspace& workspace, Site at);

/// Some vector cores that wait for some others.
struct CoreGroups {
  static constexpr uint32_t kBytesPerCore = 512;

  const void* workspace;
  uint32_t arrivers;
  uint32_t waiters;

  constexpr uint64_t workspaceBytes() const {
    return uint64_t{kBytesPerCore} * (arrivers > waiters ? arrivers : waiters);
  }
};

void arriveInGroup(const CoreGroups& groups, uint32_t index, Site at);
void waitForGroup(const CoreGroups& groups, uint32_t index, Site at);

/// Writes back and drops the line of global memory that holds `address`, or every line.
void flushDataCache(const void* address, bool allLines, Site at);
void preloadDataCache(Site at);
void dataSyncBarrier(Site at);
uint64_t readPastCache(const void* address, ElementType type, Site at);
void writePastCache(void* address, ElementType type, uint64_t value, Site at);

}  // namespace foothill::isa
