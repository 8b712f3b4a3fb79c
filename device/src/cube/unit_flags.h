#pragma once

#include <bitset>

#include "cube/fractal.h"

namespace foothill::device {

/// With unit flags, Mmad and Fixpipe hand each fractal of L0C back and forth and need no events.
class UnitFlags : public CoreState {
 public:
  /// Call this before an instruction on pipe M or FIX is issued, with its access to L0C.
  static void pass(const Call& call, Pipe pipe, uint32_t unitFlag, const Access& sums);

  void clear() { filled_.reset(); }

 private:
  using Fractals = std::bitset<256>;

  Fractals filled_;   ///< Mmad has handed these over
  Fractals emptied_;  ///< Fixpipe has handed these back, and pipe M has not waited for it yet
};

}  // namespace foothill::device
