// Device memory for tensors. Each storage is an allocation of its own, so that the checks see its
// bounds.
#pragma once

#include <c10/core/Allocator.h>

#include "torch_npu/csrc/core/NPUStorageImpl.h"

namespace foothill::npu {

/// On the current device.
c10::Allocator& deviceAllocator();
c10::Allocator& pinnedAllocator();

c10::Storage makeStorage(size_t bytes);
/// Keeps the bytes that fit.
void resizeStorage(const c10::Storage& storage, size_t bytes);

struct MemoryUse {
  int64_t bytes = 0;
  int64_t peakBytes = 0;
};

MemoryUse memoryUse(c10::DeviceIndex index);
void resetPeak(c10::DeviceIndex index);
/// Frees the memory of dead tensors that is still kept.
void emptyCache();

}  // namespace foothill::npu
