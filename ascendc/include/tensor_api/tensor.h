// The Ascend 950's tensor API, in the namespace AscendC::Te.
#pragma once

#include "foothill/ascendc/tensor_api/copy.h"
#include "foothill/ascendc/tensor_api/mmad.h"
#include "kernel_operator.h"
