#pragma once

#include <cstdint>

/// Each works on a square matrix of floats, two rows at a time.
void softmaxKernel(float* x, float* y, uint32_t side);
/// `weights` holds gamma, and then beta.
void layerNormKernel(float* x, float* weights, float* y, uint32_t side, float epsilon);
