// The calls that the 950 adds to the basic API. Builds for other chips do not see them, since their
// kernels may have a `Neg` or a `Mutex` of their own.
#pragma once

#include "foothill/ascendc/basic/cube_bit_modes.h"
#include "foothill/ascendc/basic/cube_tiles.h"
#include "foothill/ascendc/basic/extended_state.h"
#include "foothill/ascendc/basic/fixpipe_routed.h"
#include "foothill/ascendc/basic/mutex.h"
