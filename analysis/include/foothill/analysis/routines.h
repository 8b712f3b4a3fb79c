// The basic instructions that each high-level call needs.
#pragma once

#include "foothill/catalog/calls.h"

namespace foothill::timeline {

/// Instructions that each go once over the call's largest operand. They add up, as in
/// `exp + 2 * withScalar`.
struct Routine {
  double instructions = 0;
  double narrowRepeat = 0;  ///< their cycles for 256 bytes, as in `VectorTiming`
  double wideRepeat = 0;
  double twoSources = 0;  ///< how many of them run at half speed if their sources share banks
  double forEachRow = 0;  ///< more instructions, where a row is as long as the shortest source
  double sorts = 0;       ///< each is a `Sort32`, and as many merges as the length needs
  bool computesInFloat = false;  ///< so that narrower elements are cast, there and back
};

/// Null for a call that has no row in timeline/routines.cpp.
const Routine* routineOf(const catalog::Operation& operation);

}  // namespace foothill::timeline
