#pragma once

#include "op_host/math_tiling_templates_registry.h"
#include "op_host/tiling_base_class.h"
