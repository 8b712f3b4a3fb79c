// The calls that the 950 adds to the basic API. Builds for other chips do not see them, since their
// kernels may have a `Neg` or a `Mutex` of their own.
#pragma once

#include "foothill/ascendc/basic/cube_bit_modes.h"
#include "foothill/ascendc/basic/cube_tile_intrinsics.h"
#include "foothill/ascendc/basic/cube_tiles.h"
#include "foothill/ascendc/basic/extended_copy.h"
#include "foothill/ascendc/basic/extended_state.h"
#include "foothill/ascendc/basic/extended_sync.h"
#include "foothill/ascendc/basic/fixpipe_routed.h"
#include "foothill/ascendc/basic/formulas.h"
#include "foothill/ascendc/basic/numeric_limits.h"
#include "foothill/ascendc/basic/precision.h"
#include "foothill/ascendc/basic/scalar_atomic.h"
#include "foothill/ascendc/basic/scalar_operands.h"
