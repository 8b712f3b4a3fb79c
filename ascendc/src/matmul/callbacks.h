// The kernel's own functions for moving base blocks. These run on the core with the cube unit.
#pragma once

#include "matmul/layouts.h"

namespace foothill::matmul {

/// Multiplies one base block of K after another, each after the callbacks have brought it to L1.
/// `operands` are the core's whole share.
void multiplyThroughL1(const Call& call, const Object& object, const Operands& operands,
                       const Block& block, const device::OutputMatrix& sums, bool accumulate);

/// Puts dense `sums` in L0C, from where the callback takes them to `target`.
void storeThroughL0c(const Call& call, const Object& object, const Block& block,
                     const std::byte* sums, const StoredMatrix& target);

}  // namespace foothill::matmul
