// Everything that an Ascend C kernel uses.
#pragma once

// Existing sources use these without including them.
#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <string>
#include <type_traits>
#include <vector>

#include "foothill/ascendc/basic/allocator.h"
#include "foothill/ascendc/basic/arithmetic.h"
#include "foothill/ascendc/basic/atomic.h"
#include "foothill/ascendc/basic/block_local.h"
#include "foothill/ascendc/basic/cast.h"
#include "foothill/ascendc/basic/compound.h"
#include "foothill/ascendc/basic/constants.h"
#include "foothill/ascendc/basic/copy.h"
#include "foothill/ascendc/basic/copy_intrinsics.h"
#include "foothill/ascendc/basic/cpu_tiling_key.h"
#include "foothill/ascendc/basic/cross_core.h"
#include "foothill/ascendc/basic/cube_copy.h"
#include "foothill/ascendc/basic/cube_intrinsics.h"
#include "foothill/ascendc/basic/data_cache.h"
#include "foothill/ascendc/basic/debug.h"
#include "foothill/ascendc/basic/dump.h"
#include "foothill/ascendc/basic/elementwise.h"
#include "foothill/ascendc/basic/fallback_names.h"
#include "foothill/ascendc/basic/fixpipe.h"
#include "foothill/ascendc/basic/fixpipe_older.h"
#include "foothill/ascendc/basic/gather.h"
#include "foothill/ascendc/basic/identity.h"
#include "foothill/ascendc/basic/intrinsics.h"
#include "foothill/ascendc/basic/layout.h"
#include "foothill/ascendc/basic/load_data.h"
#include "foothill/ascendc/basic/load_data_3d.h"
#include "foothill/ascendc/basic/mask.h"
#include "foothill/ascendc/basic/mmad.h"
#include "foothill/ascendc/basic/pipe.h"
#include "foothill/ascendc/basic/pointer_calls.h"
#include "foothill/ascendc/basic/queue.h"
#include "foothill/ascendc/basic/reduce.h"
#include "foothill/ascendc/basic/resample.h"
#include "foothill/ascendc/basic/scalar.h"
#include "foothill/ascendc/basic/scalar_intrinsics.h"
#include "foothill/ascendc/basic/select.h"
#include "foothill/ascendc/basic/sort.h"
#include "foothill/ascendc/basic/state.h"
#include "foothill/ascendc/basic/std.h"
#include "foothill/ascendc/basic/sync.h"
#include "foothill/ascendc/basic/tensor.h"
#include "foothill/ascendc/basic/tensor_list.h"
#include "foothill/ascendc/basic/tensor_operators.h"
#include "foothill/ascendc/basic/transpose.h"
#include "foothill/ascendc/basic/utilities.h"
#include "foothill/ascendc/basic/vector_intrinsics.h"
#include "foothill/ascendc/highlevel/axis_reduction.h"
#include "foothill/ascendc/highlevel/axpy.h"
#include "foothill/ascendc/highlevel/filter.h"
#include "foothill/ascendc/highlevel/math.h"
#include "foothill/ascendc/highlevel/normalization.h"
#include "foothill/ascendc/highlevel/quantize.h"
#include "foothill/ascendc/highlevel/ranking.h"
#include "foothill/ascendc/highlevel/reshape.h"
#include "foothill/ascendc/highlevel/sequences.h"
#include "foothill/ascendc/highlevel/softmax.h"
#include "foothill/ascendc/qualifiers.h"
#include "foothill/ascendc/registers.h"
#include "foothill/ascendc/threads.h"
#include "securec.h"

#ifndef FOOTHILL_NO_NEWER_ELEMENTS
#include "foothill/ascendc/basic/extended.h"
#include "foothill/ascendc/highlevel/extended.h"
#endif

// After the functions that it adds to.
#include "foothill/ascendc/addresses.h"

/// The namespace's name in 2023. Kernels of that time add to it, so it cannot be an alias.
namespace tik2 {
using namespace AscendC;
}
