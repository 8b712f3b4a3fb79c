#pragma once

#include <cstdint>

constexpr uint16_t kCubeTileRows = 128;
constexpr uint16_t kCubeTileColumns = 256;

/// c = a * b, of square halves into floats, through LoadData, Mmad and Fixpipe. Each block computes
/// one tile of c, which fills L0C.
void cubeKernel(uint8_t* a, uint8_t* b, uint8_t* c, uint16_t side);
