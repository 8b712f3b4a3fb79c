// Instructions that choose which element goes where.
#pragma once

#include <cstdint>

#include "foothill/isa/vector.h"

namespace foothill::isa {

struct IndexedCall {
  ElementType type;
  Lanes lanes;
  VectorOperand inOrder;        ///< the destination of a gather, the source of a scatter
  const LocalAddress* indexed;  ///< the other one
  const LocalAddress* offsets;  ///< 32 bits each, in bytes from `base`
  uint32_t base;
};

void runGather(const IndexedCall& request, Site at);
void runScatter(const IndexedCall& request, Site at);
/// Each offset names a block, and only the repeat count of the lanes matters.
void runGatherBlocks(const IndexedCall& request, Site at);

struct GatherMaskCall {
  ElementType type;
  const LocalAddress* dst;
  VectorOperand src;
  /// The bits that choose elements. Without a tensor, `fixedPattern` names a built-in row of them.
  VectorOperand pattern;
  uint32_t fixedPattern;
  /// Whole repeats; or with a count, that many elements of each repeat (on the 310P, of all).
  /// `Preset` takes the choice and the count from the mask register.
  Lanes lanes;
};

/// Returns how many elements it kept.
uint64_t runGatherMask(const GatherMaskCall& request, Site at);

/// Fills a block with each element of `src`, eight for each repeat.
void runBroadcastBlocks(ElementType type, const VectorOperand& dst, const LocalAddress& src,
                        int64_t repeats, Site at);

/// Gives each lane its position plus the element whose bits are `first`.
void runCreateIndex(ElementType type, const Lanes& lanes, const VectorOperand& dst, uint64_t first,
                    Site at);

}  // namespace foothill::isa
