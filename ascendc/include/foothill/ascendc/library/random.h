#pragma once

#include <cstdint>

#include "foothill/isa/element_type.h"
#include "foothill/isa/memory.h"

namespace foothill::isa {

/// Fills `rows` rows of `columns` elements, side by side. Row r holds the numbers from r * `stride`
/// on of the sequence that starts at `counter`.
struct PhiloxCall {
  ElementType type;
  uint32_t rounds;
  const LocalAddress* dst;
  const uint32_t* key;      ///< two words
  const uint32_t* counter;  ///< four words, the lowest first
  bool hasStride;
  uint32_t stride;
  uint32_t rows;
  uint32_t columns;
};

void runPhilox(const PhiloxCall& request, Site at);

}  // namespace foothill::isa
