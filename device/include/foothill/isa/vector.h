// What all vector instructions share: the choice of lanes, and strided operands.
#pragma once

#include <cstdint>

#include "foothill/isa/element_type.h"
#include "foothill/isa/memory.h"

namespace foothill::isa {

/// The elements that an instruction works on.
struct Lanes {
  enum class Form : uint8_t {
    Count,       ///< the first `low` elements
    Continuous,  ///< the first `low` lanes of each repeat; in counter mode, as Count
    Bits,        ///< the lanes whose bits are set in `low` and `high`; in counter mode, as Count
    Preset,      ///< whatever the mask register holds
  };

  Form form;
  uint64_t low;
  uint64_t high;
  int64_t repeats;  ///< wider than the device's field, so that a count that would wrap is seen
};

/// Strides are in 32-byte blocks, from start to start.
struct VectorOperand {
  const LocalAddress* tensor;
  uint32_t blockStride;
  uint32_t repeatStride;
};

void setMaskMode(bool counter, Site at);
void setMaskBits(uint64_t high, uint64_t low);

/// The UB address that a kernel keeps in an integer, of which only the low 32 bits count.
LocalAddress addressInWord(uint64_t word, Site at);

/// What the last instruction of a kind left for the scalar unit.
enum class ResultRegister : uint8_t {
  Sum,       ///< the bits of a reduction's total
  Extreme,   ///< the bits of a maximum or minimum, and its index in the upper 32
  Gathered,  ///< how many elements GatherMask kept
  Merged,    ///< 16 bits for each list of a merge: how many records it took
};

uint64_t readResult(ResultRegister which, Site at);

}  // namespace foothill::isa
