// On-chip addresses, and scalar access to memory.
#pragma once

#include <cstddef>
#include <cstdint>

#include "foothill/isa/position.h"
#include "foothill/isa/site.h"

namespace foothill::isa {

/// Names one of the core's buffers or queues. Its low half is a slot, counted from one, and its
/// high half is that slot's generation. A retired handle names nothing, and nor does slot zero.
using Handle = uint32_t;
inline constexpr Handle kGenerationStep = 0x10000;

/// All that the device knows of a LocalTensor. The first fields have the names that kernels use.
struct LocalAddress {
  uint32_t dataLen;     ///< the tensor's size in bytes
  uint32_t bufferAddr;  ///< its offset in its memory, as a signed number
  Handle bufferHandle;  ///< the buffer that it is part of; see `boundAsOwnBuffer`
  uint8_t logicPos;     ///< a `Position`; MAX for a tensor that was never given memory
  uint32_t bufferEnd;   ///< the offset at which its buffer ends

  static constexpr uint32_t kUnbounded = UINT32_MAX;
  static constexpr int64_t kFar = int64_t{1} << 30;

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

  /// Makes the `bytes` from here on the buffer of a tensor that no TPipe gave out. Such a tensor
  /// has no slot, so the high half of its handle holds the block of 32 bytes at which it begins.
  FOOTHILL_INLINE constexpr void boundAsOwnBuffer(uint32_t bytes) {
    bufferHandle = bufferAddr / 32 * kGenerationStep;
    bufferEnd = bufferAddr + bytes;
  }
  constexpr bool isOutsidePipe() const { return bufferHandle % kGenerationStep == 0; }
  /// Of a tensor that `isOutsidePipe`.
  constexpr uint32_t ownBufferBegin() const { return bufferHandle / kGenerationStep * 32; }

  /// An address that would wrap round stays far outside every memory instead.
  FOOTHILL_INLINE constexpr void advance(int64_t bytes) {
    const int64_t moved = static_cast<int32_t>(bufferAddr) + bytes;
    bufferAddr = static_cast<uint32_t>(moved > kFar ? kFar : moved < -kFar ? -kFar : moved);
    dataLen = bytes < dataLen ? static_cast<uint32_t>(dataLen - bytes) : 0;
  }
};

/// The host address of on-chip memory. foothill/isa/raw_access.h checks the accesses through it.
void* rawPointer(const LocalAddress& address);

/// The way back from a raw pointer, or from a small integer used as one.
LocalAddress addressOfPointer(const void* pointer, Position position, Site at);

/// Allocations in global memory mostly lie this far apart, so only a larger offset can reach
/// another.
inline constexpr uint64_t kFarOffset = uint64_t{1} << 20;

void noteFarOffset(const void* tensor, const void* moved);

/// An access at `moved` is meant for the allocation of `tensor`, wherever it lands.
FOOTHILL_INLINE void noteOffset(const void* tensor, const void* moved) {
  const uint64_t offset = reinterpret_cast<uintptr_t>(moved) - reinterpret_cast<uintptr_t>(tensor);
  if (offset + kFarOffset > 2 * kFarOffset) noteFarOffset(tensor, moved);
}

/// Each checks an access to the element of `bytes` bytes at `index`, and returns its address.
/// An index on the chip is signed, as arithmetic there wraps round in 32 bits.
const void* readLocal(const LocalAddress& tensor, uint32_t index, uint32_t bytes, Site at);
void* referToLocal(const LocalAddress& tensor, uint32_t index, uint32_t bytes, Site at);
void* referToGlobal(void* tensor, uint64_t index, uint32_t bytes, Site at);

void readGlobal(const void* tensor, uint64_t index, uint32_t bytes, void* value, Site at);
void writeLocal(const LocalAddress& tensor, uint32_t index, uint32_t bytes, const void* value,
                Site at);
/// Stores the low four bits of `value` in the element of that size at `index`.
void writeNibble(const LocalAddress& tensor, uint32_t index, uint8_t value, Site at);
void writeGlobal(void* tensor, uint64_t index, uint32_t bytes, const void* value, Site at);

}  // namespace foothill::isa
