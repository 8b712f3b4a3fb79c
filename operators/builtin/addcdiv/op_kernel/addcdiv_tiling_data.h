#pragma once

#include <cstdint>

#define ADDCDIV_SCALAR_VALUE_KEY 0
#define ADDCDIV_TENSOR_VALUE_KEY 1

constexpr uint32_t kAddcdivBlockBytes = 32;
constexpr uint32_t kAddcdivBuffers = 2;

/// The first `bigCores` cores take one block more than the rest, and the last core takes the tail.
struct AddcdivTilingData {
  uint64_t smallCoreBlocks;
  uint32_t bigCores;
  uint32_t tailElements;  ///< those after the last whole block
  uint32_t tileElements;  ///< a multiple of a block
};
