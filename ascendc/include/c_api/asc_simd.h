// The C API: the asc_ functions, which take raw pointers. Each family declares only its own, since
// one signature can mean different things on two of them.
#pragma once

// clang-format off
#include "kernel_operator.h"

#include "foothill/ascendc/c_api/rearrange.h"
#include "foothill/ascendc/c_api/scalar.h"
#include "foothill/ascendc/c_api/sync.h"
#include "foothill/ascendc/c_api/system.h"

#if defined(FOOTHILL_NO_VECTOR_REGISTERS) || !defined(__NPU_ARCH__)
#include "foothill/ascendc/c_api/copy_910b.h"
#include "foothill/ascendc/c_api/cube_910b.h"
#include "foothill/ascendc/c_api/vector_910b.h"
#else
#include "foothill/ascendc/c_api/copy_950.h"
#include "foothill/ascendc/c_api/cube_950.h"
#include "foothill/ascendc/c_api/register_calls.h"
#include "foothill/ascendc/c_api/register_casts.h"
#include "foothill/ascendc/c_api/register_memory.h"
#include "foothill/ascendc/c_api/system_950.h"
#endif
