#pragma once

#include <cstdint>

/// Each works on a square matrix of floats, two rows at a time.
void softmaxKernel(float* x, float* y, uint32_t side);
/// With a gamma of one and a beta of zero.
void layerNormKernel(float* x, float* y, uint32_t side, float epsilon);
