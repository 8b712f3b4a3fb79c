// What the host works out for the kernel.
#pragma once

#include <cstdint>

#include "kernel_tiling/kernel_tiling.h"

struct SoftmaxPlan {
  uint32_t rows;
  uint32_t columns;  // a whole number of 32-byte blocks
  uint32_t tileRows;
  uint32_t scratchBytes;
  SoftMaxTiling tiling;
};
