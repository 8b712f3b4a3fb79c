// The 950's vector calls whose scalar may come first, or lie in UB.
#pragma once

#include <cstdint>

#include "foothill/isa/select.h"

namespace foothill::isa {

struct ScalarOperand {
  uint64_t bits;
  const LocalAddress* tensor;  ///< if not null, its first element takes the place of `bits`
  bool isFirst;
};

enum class ScalarOpcode : uint8_t {
  Adds,
  Subs,
  Muls,
  Divs,
  Maxs,
  Mins,
  Ands,
  Ors,
  MulsCast,
  Duplicate
};

struct ScalarCall {
  ScalarOpcode opcode;
  ElementType type;  ///< of the sources
  Lanes lanes;
  VectorOperand dst;
  VectorOperand src;  ///< Duplicate has none
};

void runWithScalar(const ScalarCall& request, const ScalarOperand& scalar, Site at);

/// In these two, the request has the other source in its first place, and no scalar.
void compareWithScalar(const CompareCall& request, const ScalarOperand& scalar, Site at);
void selectWithScalar(const SelectCall& request, const ScalarOperand& scalar, Site at);

}  // namespace foothill::isa
