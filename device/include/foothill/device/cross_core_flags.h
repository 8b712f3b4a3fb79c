#pragma once

#include "foothill/device/call.h"

namespace foothill::device {

/// Says that on a device this library call uses `count` cross-core flags from `first` on. A kernel
/// that also uses one of them, earlier or later, gets a warning.
void occupyCrossCoreFlags(const Call& call, uint32_t first, uint32_t count);

/// For a launch whose cores have all returned.
void reportUntakenFlags(Launch& launch);

/// For a launch whose cores all wait: a WaitFlag that keeps one of them from sending its signal.
std::optional<std::pair<CoreId, Finding>> findWithheldSignal(Launch& launch);

}  // namespace foothill::device
