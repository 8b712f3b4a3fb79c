// The host's half of the high-level API: scratch sizes and tiling for each kernel-side call.
#pragma once

#include "tiling/math_tiling.h"
#include "tiling/matmul/matmul_tiling.h"
#include "tiling/normalization_tiling.h"
#include "tiling/reduction_tiling.h"
#include "tiling/softmax_tiling.h"
#include "tiling/tensor_shape.h"
#include "tiling/transform_tiling.h"

// Programs define their tiling structs with no other header. That one belongs to the operators
// part, which only an install puts beside this one.
#if __has_include("register/tilingdata_base.h")
#include "register/tilingdata_base.h"
#endif
