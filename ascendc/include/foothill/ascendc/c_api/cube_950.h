// The C API of the 950's cube unit.
#pragma once

#include "foothill/ascendc/c_api/cube_950_loads.h"
#include "foothill/ascendc/c_api/cube_950_products.h"
