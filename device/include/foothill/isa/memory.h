// On-chip addresses, and scalar access to memory.
#pragma once

#include <cstddef>
#include <cstdint>

#include "foothill/isa/position.h"
#include "foothill/isa/site.h"

namespace foothill::isa {

/// Names one of the core's buffers or queues. Zero names none, and so does a retired handle.
using Handle = uint32_t;

/// All that the device knows of a LocalTensor. The first fields have the names that kernels use.
struct LocalAddress {
  uint32_t dataLen;     ///< the tensor's size in bytes
  uint32_t bufferAddr;  ///< its offset in its memory
  Handle bufferHandle;  ///< the buffer that it is part of
  uint8_t logicPos;     ///< a `Position`; MAX for a tensor that was never given memory
  uint32_t bufferEnd;   ///< the offset at which its buffer ends

  static constexpr uint32_t kUnbounded = UINT32_MAX;

  FOOTHILL_INLINE constexpr LocalAddress()
      : dataLen(0),
        bufferAddr(0),
        bufferHandle(0),
        logicPos(static_cast<uint8_t>(Position::MAX)),
        bufferEnd(kUnbounded) {}

  /// For one that the library is about to fill in.
  struct Unset {};
  FOOTHILL_INLINE explicit LocalAddress(Unset /*tag*/) {}

  /// Memory outside any TPipe buffer. Only the memory's capacity bounds access to it.
  FOOTHILL_INLINE constexpr LocalAddress(Position position, uint32_t offset, uint32_t bytes)
      : dataLen(bytes),
        bufferAddr(offset),
        bufferHandle(0),
        logicPos(static_cast<uint8_t>(position)),
        bufferEnd(kUnbounded) {}

  FOOTHILL_INLINE constexpr void advance(uint32_t bytes) {
    bufferAddr += bytes;
    dataLen = bytes < dataLen ? dataLen - bytes : 0;
  }
};

/// The host address of on-chip memory. Access through it is not checked.
void* rawPointer(const LocalAddress& address);

/// The way back from a raw pointer, or from a small integer used as one.
LocalAddress addressOfPointer(const void* pointer, Position position, Site at);

/// Each checks an access to the element of `bytes` bytes at `index`, and returns its address.
const void* readLocal(const LocalAddress& tensor, uint32_t index, uint32_t bytes, Site at);
void* referToLocal(const LocalAddress& tensor, uint32_t index, uint32_t bytes, Site at);
void* referToGlobal(void* tensor, uint64_t index, uint32_t bytes, Site at);

void readGlobal(const void* tensor, uint64_t index, uint32_t bytes, void* value, Site at);
void writeLocal(const LocalAddress& tensor, uint32_t index, uint32_t bytes, const void* value,
                Site at);
void writeGlobal(void* tensor, uint64_t index, uint32_t bytes, const void* value, Site at);

}  // namespace foothill::isa
