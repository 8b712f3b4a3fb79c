#pragma once

#include "foothill/isa/scalar_operand.h"
#include "vector/walk.h"

namespace foothill::device {

/// A scalar operand's value, and the access to it if it lies in UB.
struct BoundScalar {
  BoundScalar(const Call& call, const isa::ScalarOperand& scalar, ElementType type);

  uint64_t bits;
  std::optional<Access> access;
};

}  // namespace foothill::device
