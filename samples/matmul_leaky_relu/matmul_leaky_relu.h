#pragma once

#include <cstdint>

#include "kernel_tiling/kernel_tiling.h"

void matmul_leaky_relu_do(void* stream, uint8_t* a, uint8_t* b, uint8_t* bias, uint8_t* c,
                          uint8_t* workspace, const TCubeTiling& tiling);
