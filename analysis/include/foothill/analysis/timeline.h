// The timeline's place in the event stream, and the forms in which its results leave the process.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "foothill/analysis/profile.h"
#include "foothill/device/observer.h"

namespace foothill::timeline {

struct Limits {
  uint64_t spans = 10000;           ///< in the trace, for all its cores together
  uint64_t memoryBytes = 64 << 20;  ///< for recorded steps; the rest go to a temporary file
};

/// Models `launch`, and calls `deliver` at its end unless a fault stopped it. In sim mode and under
/// msprof, launches get such an observer by themselves.
std::unique_ptr<device::LaunchObserver> observe(device::Launch& launch, const Limits& limits,
                                                std::function<void(const Profile&)> deliver);

/// For the terminal.
std::string renderSummary(const Profile& profile);
/// In Chrome's trace event format.
std::string renderTrace(const Profile& profile);
std::string renderOpBasicInfo(const Profile& profile);
std::string renderPipeUtilization(const Profile& profile);
/// A page that needs no other file.
std::string renderHtml(const Profile& profile);

}  // namespace foothill::timeline
