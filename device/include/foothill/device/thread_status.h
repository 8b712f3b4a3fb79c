// What a report about a core can say of its SIMT threads.
#pragma once

#include <optional>
#include <string>

#include "foothill/device/core.h"

namespace foothill::device::simt {

/// Adds which thread it is, if the core is in one and the finding does not say.
void noteRunningThread(const Core& core, Finding& finding);

/// How the core's threads wait, to follow "waits". Nothing unless one of them polls.
std::optional<std::string> describePollingThread(const Core& core);

}  // namespace foothill::device::simt
