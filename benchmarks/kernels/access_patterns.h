// Kernels that are hard on the checker. Each moves `count` 32-bit elements from `x` to `y`.
#pragma once

#include <cstdint>

/// Each block copies its own columns of a matrix, in strips that are 64 bytes wide.
void columnsKernel(uint8_t* x, uint8_t* y, uint64_t count);
/// Each block copies its share in one piece.
void oneTileKernel(uint8_t* x, uint8_t* y, uint64_t count);
/// Each tile goes through a workspace in `x` to the next block, between two barriers.
void barriersKernel(uint8_t* x, uint8_t* y, uint64_t count);
/// GetValue and SetValue, straight from one global tensor to the other.
void globalScalarsKernel(uint8_t* x, uint8_t* y, uint64_t count);
/// GetValue and SetValue on tiles.
void localScalarsKernel(uint8_t* x, uint8_t* y, uint64_t count);
