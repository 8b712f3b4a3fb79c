// The library's side of tikicpulib.h.
#pragma once

#include <cstddef>
#include <cstdint>

#include "foothill/launch.h"

namespace foothill {

void* allocateShared(size_t bytes, isa::Site at);
void freeShared(void* memory, isa::Site at);

void setCpuKernelType(isa::KernelType type);

/// Runs the kernel with the type that was set last, whatever `kernel.type` says.
void runKernelNow(Kernel kernel, uint64_t blocks, const void* arguments);

}  // namespace foothill
