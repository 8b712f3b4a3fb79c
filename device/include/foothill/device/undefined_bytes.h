#pragma once

#include <functional>

#include "foothill/device/core.h"

namespace foothill::device {

/// What the checker knows of UB. A vector function asks, since only it can follow lanes through its
/// registers.
struct UndefinedBytes : CoreState {
  /// Visits the parts of `range` that hold nothing meaningful. Empty if nobody knows.
  std::function<void(Run range, const std::function<void(Run)>& visit)> forEachIn;
};

}  // namespace foothill::device
