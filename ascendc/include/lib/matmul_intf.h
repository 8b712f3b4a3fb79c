// Matmul, for kernels. Define ASCENDC_CUBE_ONLY first if the cube core makes the calls itself.
#pragma once

#include "foothill/ascendc/highlevel/matmul/matmul.h"
#include "kernel_operator.h"
#include "kernel_tiling/kernel_tiling.h"
