#pragma once

#include "checker/knowledge.h"
#include "foothill/device/core.h"

namespace foothill::checker {

/// At a wait of `core` that finds `excess` sent already: reports it if it comes first in every
/// schedule. `sent` is what it carries; `known` and `complete` are what precedes the wait.
void checkExcess(device::Core& core, const device::ExcessSignal& excess, const SentKnowledge& sent,
                 const Knowledge& known, const Clock& complete);

}  // namespace foothill::checker
