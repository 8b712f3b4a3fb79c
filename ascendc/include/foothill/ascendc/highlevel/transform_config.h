// Settings that kernels and tiling functions share. Operator projects compile this as C++11.
#pragma once

#include <cstdint>

#include "foothill/isa/data_format.h"

namespace AscendC {

using foothill::isa::DataFormat;

struct TransDataConfig {
  DataFormat srcFormat;
  DataFormat dstFormat;
};

enum class TopKMode : uint8_t { TOPK_NORMAL, TOPK_NSMALL };

enum class TopKAlgo : uint8_t { RADIX_SELECT, MERGE_SORT };
enum class TopKOrder : uint8_t { UNSET, LARGEST, SMALLEST };

struct TopKConfig {
  TopKAlgo algo = TopKAlgo::MERGE_SORT;
  TopKOrder order = TopKOrder::UNSET;  ///< unless it is unset, this replaces `isLargest`
  bool sorted = true;
};

enum class SortType : uint8_t { RADIX_SORT, MERGE_SORT };

struct SortConfig {
  SortType type = SortType::RADIX_SORT;
  bool isDescend = false;
  bool hasSrcIndex = false;
  bool hasDstIndex = false;
};

}  // namespace AscendC
