// A core's TPipe: the buffers that it has reserved, and the queues that own some of them.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "buffers/handle_table.h"
#include "foothill/device/call.h"
#include "foothill/isa/buffers.h"

namespace foothill::device {

using isa::Handle;

/// A flag that a queue has raised and not yet waited for.
struct RaisedFlag {
  Event event;
  uint8_t id;
};

struct Buffer {
  enum class State : uint8_t {
    Plain,  ///< a TBuf's, always usable
    Free,
    Held,
    Queued,
  };

  State state;
  LocalAddress address;
  Handle queue;
  Site reservedAt;
  Site allocatedAt;
  Site lastChange;
  std::optional<RaisedFlag> flag;  ///< from EnQue while queued, from FreeTensor while free
};

struct Queue {
  Event forward;  ///< from the pipe that fills a buffer to the pipe that uses it
  uint32_t depth;
  std::vector<Handle> buffers;
  size_t nextBuffer;           ///< buffers are handed out in turn
  std::vector<Handle> queued;  ///< the oldest first
};

struct BufferTable : CoreState {
  HandleTable<Buffer> buffers;
  HandleTable<Queue> queues;
  std::array<uint32_t, kLocalSpaceCount> reservedBytes{};
  uint32_t bufferCount = 0;
  void* pipe = nullptr;
  Site pipeOpenedAt;

  /// Takes the next `bytes` of the position's memory.
  Buffer& reserve(const Call& call, isa::Position position, uint64_t bytes);
  /// Waits for pending free events and retires every buffer and queue.
  void releaseAll(Core& core, Site at);

  void onKernelEnd(Core& core) override { reportLeaks(core); }

 private:
  void reportLeaks(Core& core);
  [[noreturn]] void failFull(const Call& call, Space space, uint64_t bytes);
};

/// Waits for the buffer's flag, if it has one, and gives the id back.
void awaitFlag(Core& core, Buffer& buffer, Site at);

}  // namespace foothill::device
