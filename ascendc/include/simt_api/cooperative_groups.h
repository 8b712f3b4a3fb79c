#pragma once

#include "kernel_operator.h"

#ifndef FOOTHILL_NO_VECTOR_REGISTERS
#include "foothill/ascendc/simt/groups.h"
#endif
