// The state behind TPipe, TBufPool, TBuf and TQue.
#pragma once

#include <cstdint>

#include "foothill/isa/copy.h"
#include "foothill/isa/memory.h"
#include "foothill/isa/site.h"

namespace foothill::isa {

/// The two ends of a queue, which decide its memory and the pipes that it orders.
struct Route {
  Position from;
  Position to;
};

struct QueueSpec {
  Route route;
  uint32_t depth;   ///< zero for the in-place form
  bool convertsNd;  ///< older chips make fractals on the way through UB
};

/// A part of one memory, from which a kernel reserves buffers again after each reset.
struct BufferPool {
  Position position;
  uint32_t mostBuffers;
  bool isReady = false;
  uint32_t begin = 0;
  uint32_t end = 0;
  uint32_t next = 0;
  uint32_t bufferCount = 0;
};

/// Where a new buffer or pool goes.
struct Placement {
  static constexpr int64_t kNext = -1;

  uint64_t bytes;
  BufferPool* pool = nullptr;  ///< null for the TPipe
  int64_t offset = kNext;
};

void openPipe(void* pipe, Site at);
/// Gives all buffers back. The pipe stays open.
void resetPipe(Site at);
void closePipe(bool drainPipes, Site at);
/// The TPipe object is going away, open or not.
void forgetPipe(void* pipe, Site at);
/// The open TPipe, or null.
void* currentPipe();

void reserveBuffer(Position position, const Placement& place, LocalAddress& buffer, Site at);
/// A TBuf is asked for `bytes` at `offset`, which is misaligned or does not fit `buffer`.
void reportBadPart(const LocalAddress& buffer, uint64_t bytes, uint32_t offset, Site at);
/// Takes `bytes` at offset `next` of the memory that holds `usual`, and moves `next` past them.
LocalAddress reserveStatic(Position usual, Position position, uint32_t& next, uint64_t bytes,
                           Site at);
/// All of the position's memory above what is reserved.
LocalAddress unreservedMemory(Position position, Site at);

/// `pool` gets memory of its own, or else the start of `shared`.
void reservePool(BufferPool& pool, const Placement& place, const BufferPool* shared, Site at);
/// Waits for the pool's free events and rewinds it. Its queues work until it reserves again.
void resetPool(BufferPool& pool, Site at);

/// A queue with no buffers yet.
Handle createQueue(const QueueSpec& spec, Site at);
void addQueueBuffers(Handle queue, uint32_t count, const Placement& place, Site at);

void allocateTensor(Handle queue, LocalAddress& tensor, Site at);
void freeTensor(Handle queue, const LocalAddress& tensor, Site at);
void enqueueTensor(Handle queue, const LocalAddress& tensor, Site at);
/// `route` replaces the queue's own for this hand-over.
void enqueueTensor(Handle queue, const LocalAddress& tensor, Route route, Site at);
void dequeueTensor(Handle queue, LocalAddress& tensor, Site at);
void freeQueueEvents(Handle queue, Site at);
/// DeQue or else AllocTensor is called in the form that is not meant for a queue of this depth.
void reportWrongForm(bool dequeues, int32_t depth, Site at);

struct QueueStatus {
  uint32_t queued;
  uint32_t idleBuffers;
};
QueueStatus queueStatus(Handle queue, Site at);

/// Sets aside room for what UB cannot hold: in `workspace`, or in L1 if that is null.
void reserveSpill(const void* workspace, int64_t bytes, Site at);
/// Copies `rows` between a tensor and the bytes of that room from `offset` on.
void spill(const LocalAddress& tensor, const CopyRows& rows, int64_t offset, Site at);
void unspill(const LocalAddress& tensor, const CopyRows& rows, int64_t offset, Site at);

}  // namespace foothill::isa
