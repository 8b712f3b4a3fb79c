// What a kernel knows about the core that runs it.
#pragma once

#include <cstdint>

#include "foothill/isa/site.h"

namespace foothill::isa {

enum CoreType : int32_t { MIX = 0, AIC = 1, AIV = 2 };

// Kernels name these as plain variables. They follow the core that the thread is running.
extern __thread int64_t block_idx;
extern __thread int64_t block_num;
extern __thread int32_t g_coreType;

/// As GetBlockIdx counts: two vector cores of one block have different indices.
int64_t coreIndex();
int64_t subBlockIndex();
/// How many cores of this core's kind a block has.
int64_t subBlockCount();

/// False on a host thread, even one that has called device functions directly.
bool insideKernel();

void setSystemWorkspace(uint8_t* workspace);
uint8_t* systemWorkspace();
uint8_t* userWorkspace(uint8_t* workspace);

/// Thrown when a device function that was called directly faults, and a test claims the finding.
struct KernelStopped {};

}  // namespace foothill::isa
