// The 950's atomic operations on one element of global memory.
#pragma once

#include <cstdint>

#include "foothill/isa/element_type.h"
#include "foothill/isa/site.h"

namespace foothill::isa {

/// From `Exchange` on, these take only unsigned types.
enum class ScalarAtomic : uint8_t {
  Add,
  Max,
  Min,
  Exchange,
  CompareAndSwap,
  And,
  Or,
  Xor,
  Increment,  ///< from the value or above, it goes to zero
  Decrement,  ///< from zero or above the value, it goes to the value
};

struct AtomicUpdate {
  ScalarAtomic kind;
  ElementType type;
  void* address;
  uint64_t value;
  uint64_t expected;  ///< for CompareAndSwap
};

/// Returns the element's old bits.
uint64_t updateAtomically(const AtomicUpdate& request, Site at);

}  // namespace foothill::isa
