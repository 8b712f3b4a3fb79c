#pragma once

#include <cstdint>

#define ADDCDIV_SCALAR_VALUE_KEY 0
#define ADDCDIV_TENSOR_VALUE_KEY 1

constexpr uint32_t kAddcdivBlockBytes = 32;
/// Copies are quickest where they start at a multiple of this, on a device and on a CPU.
constexpr uint32_t kAddcdivChunkBytes = 512;
constexpr uint32_t kAddcdivBuffers = 2;

/// The first `bigCores` cores take one chunk more than the rest, and the last core takes the tail.
struct AddcdivTilingData {
  uint64_t smallCoreChunks;
  uint32_t bigCores;
  uint32_t tailElements;  ///< those after the last whole chunk
  uint32_t tileElements;  ///< a multiple of a chunk
};
