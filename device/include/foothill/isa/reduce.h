#pragma once

#include <cstdint>

#include "foothill/isa/vector.h"

namespace foothill::isa {

enum class ReduceType : uint8_t { SUM, MAX, MIN };

enum class ReduceOrder : uint8_t {
  ORDER_VALUE_INDEX,
  ORDER_INDEX_VALUE,
  ORDER_ONLY_VALUE,
  ORDER_ONLY_INDEX,
};

/// The lanes that give one result.
enum class ReduceGroup : uint8_t { Pair, Block, Repeat };

struct ReduceCall {
  ReduceType kind;
  ElementType type;
  Lanes lanes;
  const LocalAddress* dst;
  VectorOperand src;
  ReduceOrder order;  ///< of the maximum or minimum of a repeat, or of everything
};

/// `dstRepeatStride` counts in the results of one repeat.
void reduceGroups(const ReduceCall& request, ReduceGroup group, int64_t dstRepeatStride, Site at);

/// Reduces all repeats to one result. With no destination, only a register gets it.
void reduceAll(const ReduceCall& request, const LocalAddress* work, Site at);

}  // namespace foothill::isa
