#pragma once

#include <memory>
#include <span>

#include "timeline/recording.h"

namespace foothill::timeline {

/// Plays the recordings of all cores against one clock, and uses them up.
Profile replay(const device::LaunchInfo& launch, std::span<std::unique_ptr<Recording>> recordings,
               uint64_t mostSpans);

}  // namespace foothill::timeline
