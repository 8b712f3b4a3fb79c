#pragma once

#include <cstdint>

/// z = x + y on halves, in double-buffered tiles. `count` is a multiple of blocks times `tile`.
void addKernel(uint8_t* x, uint8_t* y, uint8_t* z, uint64_t count, uint32_t tile);
