// Tensors that hold a bit for each lane. Their element type changes no result.
#pragma once

#include <cstdint>

#include "foothill/isa/vector.h"

namespace foothill::isa {

enum class BitTensorOf : uint8_t { Compare, Compares, Select, GatherMask };

/// Warns unless the reference gives that call a tensor of `bits`, for lanes of `values`.
void checkBitTensor(BitTensorOf user, ElementType bits, ElementType values, Site at);

}  // namespace foothill::isa
