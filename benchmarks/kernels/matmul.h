#pragma once

#include <cstdint>

#include "kernel_tiling/cube_tiling.h"

/// c = a * b, of halves into floats, as a mixed kernel. The cores' shares have no tails.
void matmulKernel(uint8_t* a, uint8_t* b, uint8_t* c, uint8_t* workspace,
                  const TCubeTiling& tiling);
/// The same of int8_t into int32_t.
void byteMatmulKernel(uint8_t* a, uint8_t* b, uint8_t* c, uint8_t* workspace,
                      const TCubeTiling& tiling);
