#pragma once

#include <cstdint>

#include "kernel_tiling/cube_tiling.h"

constexpr uint32_t kAttentionHeads = 8;
constexpr uint32_t kAttentionTokens = 2048;
constexpr uint32_t kAttentionWidth = 128;
/// A vector core takes this many queries at a time.
constexpr uint32_t kAttentionQueries = 128;

struct AttentionJob {
  // Halves, by head and token.
  uint8_t* queries;
  uint8_t* keys;
  uint8_t* values;
  float* out;
  float* mask;  ///< a square of `kAttentionQueries`, which is added to the scores on the diagonal
  // For each vector core, a row of `kAttentionTokens` for each of its queries.
  float* scores;
  uint8_t* weights;  ///< halves
  uint8_t* workspace;
  TCubeTiling scoring;
  TCubeTiling mixing;
};

/// Causal attention as a mixed kernel: a Matmul, a SoftMax and a Matmul for each group of queries,
/// over the keys that it may see.
void attentionKernel(const AttentionJob& job);
