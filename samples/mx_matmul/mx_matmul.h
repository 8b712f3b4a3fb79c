#pragma once

#include <cstdint>

#include "kernel_tiling/kernel_tiling.h"

void mx_matmul_do(void* stream, uint8_t* a, uint8_t* scalesOfA, uint8_t* b, uint8_t* scalesOfB,
                  uint8_t* c, const TCubeTiling& tiling);
