// The functions and conversions of SIMT code for half, bfloat16_t and the floats of 8 bits.
#pragma once

#include "foothill/ascendc/simt/conversions.h"
#include "foothill/ascendc/simt/conversions_narrow.h"
#include "foothill/ascendc/simt/half_math.h"
#include "foothill/ascendc/simt/math_constants.h"
