// The scratch space of the maths library, for the device and for the host.
#pragma once

#include <cstddef>
#include <cstdint>

#include "foothill/ascendc/library/math.h"
#include "library/scratch_size.h"

namespace foothill::library {

/// How many temporaries of its source's size a function keeps. The vendor does not publish its
/// numbers, so this is one wherever the function cannot do without.
constexpr uint32_t mathCopies(isa::Math function, uint32_t typeSize) {
  enum class Need : uint8_t { Never, Half, Always };
  constexpr Need kNeeds[] = {
#define MATH(name, form, loop, need, ...) Need::need,
#include "foothill/catalog/calls/math.def"
#undef MATH
  };
  const Need need = kNeeds[static_cast<size_t>(function)];
  return need == Need::Always || (need == Need::Half && typeSize == 2) ? 1 : 0;
}

/// The functions that only the 950 has keep their temporaries in registers.
inline constexpr ScratchSize kNoScratch{};

/// A half source needs room for itself and the destination as floats.
constexpr uint32_t axpyCopies(uint32_t sourceTypeSize) { return sourceTypeSize == 4 ? 0 : 4; }

/// One row of floats, to widen it or to transpose it.
constexpr ScratchSize cumSumScratch(uint64_t columns, uint32_t typeSize, bool alongRows) {
  const uint64_t bytes = alongRows || typeSize != sizeof(float) ? columns * sizeof(float) : 0;
  return {bytes, bytes};
}

}  // namespace foothill::library
