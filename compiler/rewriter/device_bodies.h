// The user's device functions, found by their qualifiers, since the parse skips their bodies.
#pragma once

#include <vector>

#include "rewriter/unit.h"

namespace foothill::compiler {

struct DeviceBody {
  enum class Kind : uint8_t { Kernel, ThreadEntry, ThreadCallee, Other };

  TokenRange head;  ///< up to the opening brace
  TokenRange body;  ///< with both braces
  Kind kind;
};

/// In order. A lambda or a local class's member inside one has its own entry, after it.
std::vector<DeviceBody> deviceBodiesOf(const Unit& unit);

}  // namespace foothill::compiler
