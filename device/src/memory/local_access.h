// Checks an on-chip operand.
#pragma once

#include "buffers/buffer_table.h"
#include "foothill/device/call.h"

namespace foothill::device {

[[noreturn, gnu::cold]] void failAlignment(const Call& call, const Access& access,
                                           uint32_t alignment);
/// These two stop the kernel only if the access leaves the memory itself.
[[gnu::cold]] void reportPastEnd(const Call& call, const Access& access, uint32_t bufferEnd);
[[gnu::cold]] void reportBeforeStart(const Call& call, const Access& access, int64_t bytes,
                                     bool ofBuffer);
[[gnu::cold]] void reportFreed(const Call& call, const Access& access, const Buffer& buffer);

// By Space.
constexpr uint32_t kAlignments[kLocalSpaceCount] = {32, 32, 512, 512, 64, 64, 64, 32, 32, 32};

/// Null for a tensor outside the TPipe's buffers.
[[gnu::always_inline]] inline const Buffer* findBuffer(const Core& core,
                                                       const LocalAddress& tensor) {
  auto* table = core.stateOrNull<BufferTable>();
  return table == nullptr ? nullptr : table->buffers.find(tensor.bufferHandle);
}

/// `buffer` is what `findBuffer` gives. That of a retired handle is no longer known.
[[gnu::always_inline]] inline int64_t beginOfBuffer(const Buffer* buffer,
                                                    const LocalAddress& tensor) {
  if (buffer != nullptr) return buffer->address.bufferAddr;
  return tensor.isOutsidePipe() ? tensor.ownBufferBegin() : 0;
}

/// `Call::local`, for the calls that kernels make most often. `space` is the tensor's.
[[gnu::always_inline]] inline Access bindLocal(const Call& call, const LocalAddress& tensor,
                                               Space space, Role role, const Footprint& footprint) {
  LocalMemory& memory = call.core().memory();
  const int64_t offset = static_cast<int32_t>(tensor.bufferAddr);
  const uint64_t extent = footprint.extent();
  const Access access{space,
                      role.kind,
                      role.elementBits,
                      tensor.bufferHandle,
                      static_cast<uint64_t>(offset),
                      memory.base(space) + offset,
                      footprint,
                      role.name,
                      role.type};
  if (footprint.bytes() == 0) return access;

  const Buffer* buffer = findBuffer(call.core(), tensor);
  const int64_t begin = beginOfBuffer(buffer, tensor);
  if (offset < begin) {
    reportBeforeStart(call, access, begin - offset, tensor.bufferEnd != LocalAddress::kUnbounded);
  }
  const uint32_t alignment =
      role.alignment != 0 ? role.alignment : kAlignments[static_cast<size_t>(space)];
  if ((offset & (alignment - 1)) != 0) failAlignment(call, access, alignment);
  const uint32_t limit = std::min(tensor.bufferEnd, capacityOf(memory.family(), space));
  if (extent > limit || access.address > limit - extent)
    reportPastEnd(call, access, tensor.bufferEnd);
  if (writes(role.kind)) memory.markUsed(space, offset + extent);
  if (buffer != nullptr && buffer->state == Buffer::State::Free) reportFreed(call, access, *buffer);
  return access;
}

}  // namespace foothill::device
