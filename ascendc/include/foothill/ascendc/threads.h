// The SIMT API, on the families that run threads.
#pragma once

#ifndef FOOTHILL_NO_VECTOR_REGISTERS
#include "foothill/ascendc/simt/atomics.h"
#include "foothill/ascendc/simt/builtins.h"
#include "foothill/ascendc/simt/call.h"
#include "foothill/ascendc/simt/math.h"
#include "foothill/ascendc/simt/memory.h"
#include "foothill/ascendc/simt/vectors.h"
#include "foothill/ascendc/simt/warp.h"
#endif
