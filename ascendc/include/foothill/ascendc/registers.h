// The register API, on the families that have vector registers.
#pragma once

#ifndef FOOTHILL_NO_VECTOR_REGISTERS
#include "foothill/ascendc/reg/across_lanes.h"
#include "foothill/ascendc/reg/arithmetic.h"
#include "foothill/ascendc/reg/cast.h"
#include "foothill/ascendc/reg/function.h"
#include "foothill/ascendc/reg/masks.h"
#include "foothill/ascendc/reg/memory.h"
#endif
