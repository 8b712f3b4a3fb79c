// What the library does for a debugger.
#pragma once

#include "foothill/device/finding.h"

namespace foothill::device {

class Core;

bool isDebugged();

/// How often the thread has stopped or blocked, which a step makes it do. Zero with no debugger.
uint64_t stopsUnderDebugger(int threadId);

/// Says which core this thread runs, in a form that needs no debug information. It may be null.
void showToDebugger(const Core* core);

/// A launch publishes its findings when it ends. The listener hears of each at once, while the
/// call that drew it is still on the stack, and may hear of it again later.
void announce(const Finding& finding);

/// Called once, by the analysis part, before `main`.
void setAnnouncementListener(void (*listener)(const Finding&));

}  // namespace foothill::device
