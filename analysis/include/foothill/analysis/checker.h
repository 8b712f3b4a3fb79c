// The checker's place in the event stream. docs/checker.md describes its model.
#pragma once

#include <memory>

#include "foothill/device/observer.h"

namespace foothill::checker {

/// A checker that reports to `launch`. Every launch gets one, unless FOOTHILL_CHECK is off.
std::unique_ptr<device::LaunchObserver> observe(device::Launch& launch);

}  // namespace foothill::checker
