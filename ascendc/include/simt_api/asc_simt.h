// The SIMT API, but for cooperative groups. The other headers of this folder stand for this one.
#pragma once

#include "kernel_operator.h"

// Where our compiler is not at work, nothing else declares threadIdx and its kin.
#if !defined(FOOTHILL_LAUNCH_SYNTAX) && !defined(FOOTHILL_NO_VECTOR_REGISTERS)
using foothill::fallback::blockDim, foothill::fallback::blockIdx, foothill::fallback::gridDim,
    foothill::fallback::threadIdx, foothill::fallback::warpSize;
#endif
