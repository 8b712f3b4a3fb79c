// The tiling structs of the high-level API, which kernels and hosts share.
#pragma once

#include "kernel_tiling/cube_tiling.h"
