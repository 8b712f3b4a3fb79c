// A list of tensors in global memory. It is made of 64-bit words: the byte offset of the data
// pointers; for each tensor its rank and index in one word, then its extents; and the pointers.
#pragma once

#include <cstdint>

#include "foothill/isa/site.h"

namespace foothill::isa {

struct TensorList {
  static constexpr uint32_t kUnchecked = UINT32_MAX;

  const uint64_t* words = nullptr;
  uint32_t size = 0;
  uint32_t firstPointer = 0;  ///< counted in words
};

struct ListedTensor {
  uint32_t rank = 0;
  uint32_t index = 0;
  uint64_t* extents = nullptr;  ///< the kernel's own array
};

/// The list must fit in `bytes` and have `size` tensors, unless these are `kUnchecked`.
TensorList openTensorList(const void* data, uint32_t bytes, uint32_t size, Site at);
void* listedData(const TensorList& list, uint32_t index, Site at);
void readListedShape(const TensorList& list, uint32_t index, ListedTensor& tensor, Site at);

}  // namespace foothill::isa
