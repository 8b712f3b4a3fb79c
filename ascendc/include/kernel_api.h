// The basic and the high-level API.
#pragma once

#include "kernel_operator.h"
#include "lib/matmul_intf.h"
