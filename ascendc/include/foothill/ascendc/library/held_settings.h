// What the C API's setters hold for later calls, where the C++ API passes it in a struct.
#pragma once

#include <cstdint>

#include "foothill/isa/extended_copy.h"

namespace foothill::isa {

struct HeldSettings {
  uint64_t flagBase;
  /// The arguments of asc_set_l0c2gm_config.
  uint64_t storeRelu;
  uint64_t storeScales;
  uint64_t storeUnitFlag;

  uint64_t padValue;
  /// The inner and the outer loop of the copies into UB, and of those out of it.
  CopyLoop loadLoops[2] = {{1, 0, 0}, {1, 0, 0}};
  CopyLoop storeLoops[2] = {{1, 0, 0}, {1, 0, 0}};
  AxisCopy axisCopy;
};

/// Those of the running core.
HeldSettings& heldSettings();

}  // namespace foothill::isa
