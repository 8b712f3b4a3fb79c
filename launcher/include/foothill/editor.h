// What clangd reads ahead of each file, in place of the rewriter's work. No build includes it.
#pragma once

// In CUDA mode, Clang wraps these two headers in code that needs CUDA's keywords.
#include <new>
#define __CLANG_CUDA_WRAPPERS_NEW
#define __host__
#define __device__
#include <algorithm>

#include "foothill/ascendc/qualifiers.h"
#include "foothill/isa/dim3.h"
#include "foothill/kernel_launch.h"

// Clang passes what stands between the chevrons to one of these, by its version.
int cudaConfigureCall(dim3 blocks, ...);
int __cudaPushCallConfiguration(dim3 blocks, ...);
