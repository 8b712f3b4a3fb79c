#pragma once

namespace foothill::launcher {

/// Sends the signals that arrive while this thread runs a core to that core's runner. All others
/// go to whichever handler was there before.
void catchKernelSignals();

}  // namespace foothill::launcher
