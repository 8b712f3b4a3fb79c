// The calls that the 950 adds to the high-level API. Builds for other chips do not see them, since
// their kernels may have a `Clamp` or a `Quantize` of their own.
#pragma once

#include "foothill/ascendc/highlevel/pointwise.h"
#include "foothill/ascendc/highlevel/random.h"
#include "foothill/ascendc/highlevel/scaling.h"
#include "foothill/ascendc/highlevel/sorting.h"
#include "foothill/ascendc/highlevel/stretch.h"
