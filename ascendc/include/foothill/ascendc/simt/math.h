// All that a SIMT thread computes on values alone.
#pragma once

#include "foothill/ascendc/simt/conversions.h"
#include "foothill/ascendc/simt/integer_math.h"
#include "foothill/ascendc/simt/math_constants.h"
#include "foothill/ascendc/simt/math_functions.h"
#include "foothill/ascendc/simt/math_older.h"
#include "foothill/ascendc/simt/narrow_math.h"
