// The 950's sorts of plain elements.
#pragma once

#include <cstdint>

#include "foothill/ascendc/library/ranking.h"

namespace foothill::isa {

/// Equal elements keep their order.
struct ElementSortCall {
  ElementType type;
  ElementType indexType;
  bool byMerging;
  bool descends;
  bool reusesSource;
  uint32_t count;
  const LocalAddress* dst;
  const LocalAddress* dstIndices;  ///< may be null
  const LocalAddress* src;
  const LocalAddress* srcIndices;  ///< null to count from zero
  const LocalAddress* scratch;
};

void runElementSort(const ElementSortCall& request, Site at);

/// TopK for any type, which needs no tiling. Unless `sorts`, the best come in their own order,
/// but for those equal to the last one, which follow.
void runRadixTopK(const TopKCall& request, bool sorts, Site at);

}  // namespace foothill::isa
