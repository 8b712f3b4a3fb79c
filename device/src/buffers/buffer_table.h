// A core's TPipe: the buffers that it has reserved, and the queues that own some of them.
#pragma once

#include <utility>
#include <vector>

#include "buffers/handle_table.h"
#include "foothill/device/call.h"
#include "foothill/isa/buffers.h"
#include "memory/reservations.h"
#include "sync/event_ids.h"

namespace foothill::device {

using isa::BufferPool;
using isa::Handle;
using isa::Placement;

struct Buffer {
  enum class State : uint8_t {
    Plain,  ///< a TBuf's, always usable
    Held,
    Free,
    Queued,
  };

  State state;
  LocalAddress address;
  Handle queue;            ///< zero for a TBuf's
  const BufferPool* pool;  ///< only to compare with: the kernel's object may be gone
  Site reservedAt;
  Site allocatedAt;
  Site lastChange;
  Flag flag = kNoFlag;  ///< from EnQue while queued, from FreeTensor while free
  Buffer* nextQueued = nullptr;
  Buffer* nextInTurn = nullptr;  ///< a ring of its queue's buffers
};

struct Queue {
  uint32_t forward;   ///< the index of the event from the pipe that fills a buffer to its user
  uint32_t backward;  ///< and of the opposite one
  isa::Position position;
  uint32_t depth;
  uint32_t idCount;
  EventIds& ids;
  std::vector<Buffer*> buffers;
  Buffer* nextInTurn = nullptr;   ///< buffers are handed out in turn
  Buffer* firstQueued = nullptr;  ///< a list, the oldest first
};

struct BufferTable : CoreState {
  HandleTable<Buffer> buffers;
  HandleTable<Queue> queues;
  uint32_t bufferCount = 0;
  void* pipe = nullptr;
  Site pipeOpenedAt;
  std::vector<void*> outerPipes;  ///< still open when a later one was wrongly created

  /// Marks memory as reserved, and returns its offset.
  uint32_t take(const Call& call, isa::Position position, const Placement& place);
  Buffer& reserve(const Call& call, isa::Position position, const Placement& place);
  LocalAddress unreserved(const Call& call, isa::Position position, uint64_t leastBytes);
  /// Waits for the pool's pending free events. Its next buffer retires those that it has now.
  void rewind(Core& core, BufferPool& pool, Site at);
  /// Waits for pending free events and retires every buffer and queue.
  void releaseAll(Core& core, Site at);

  void onKernelEnd(Core& core) override;
  /// Reports a new buffer of `bytes` at offset `from`, if it does not fit.
  void checkFit(const Call& call, Space space, uint64_t bytes, uint32_t from);

 private:
  Finding describeFull(const Call& call, Space space, uint64_t bytes, uint32_t from);
  void retirePool(Core& core, const BufferPool* pool, Site at);

  std::vector<const BufferPool*> rewoundPools_;
};

/// The call hands out `space` from `offset` on, of which `other` may have handed out some too.
void warnIfShared(const Call& call, Reservations::User other, Space space, uint32_t offset);

/// Waits for the buffer's flag, if it has one, and gives the id back.
inline void awaitFlag(const Core& core, EventIds& ids, Buffer& buffer, Site at) {
  if (buffer.flag == kNoFlag) return;
  const Flag flag = std::exchange(buffer.flag, kNoFlag);
  ids.release(flag);
  core.emitWait(flag, at);
}

}  // namespace foothill::device
