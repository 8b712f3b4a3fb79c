// The state behind TPipe, TBuf and TQue.
#pragma once

#include <cstdint>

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
  uint32_t depth;  ///< zero for the in-place form
  uint32_t bufferCount;
  uint64_t bufferBytes;
};

void openPipe(void* pipe, Site at);
/// Gives all buffers back. The pipe stays open.
void resetPipe(Site at);
void closePipe(bool drainPipes, Site at);
/// The TPipe object is going away, open or not.
void forgetPipe(void* pipe, Site at);
/// The open TPipe, or null.
void* currentPipe();

void reserveBuffer(Position position, uint64_t bytes, LocalAddress& buffer, Site at);
Handle reserveQueue(const QueueSpec& spec, Site at);
/// Takes `bytes` at offset `next` of the memory that holds `usual`, and moves `next` past them.
LocalAddress reserveStatic(Position usual, Position position, uint32_t& next, uint64_t bytes,
                           Site at);

void allocateTensor(Handle queue, LocalAddress& tensor, Site at);
void freeTensor(Handle queue, const LocalAddress& tensor, Site at);
/// `route` replaces the queue's own for this hand-over, unless it is null.
void enqueueTensor(Handle queue, const LocalAddress& tensor, const Route* route, Site at);
void dequeueTensor(Handle queue, LocalAddress& tensor, Site at);
void freeQueueEvents(Handle queue, Site at);

struct QueueStatus {
  uint32_t queued;
  uint32_t idleBuffers;
};
QueueStatus queueStatus(Handle queue, Site at);

}  // namespace foothill::isa
