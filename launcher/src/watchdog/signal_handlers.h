#pragma once

#include <csignal>

namespace foothill::launcher {

/// Sends the signals that arrive while this thread runs a core to that core's runner, and a crash
/// inside `crashOf` to that call. All others go to whichever handler was there before. With
/// `wanted` false, it puts those handlers back.
void catchKernelSignals(bool wanted);

/// From a handler, calls the one that it replaced. False if there was none.
bool callHandler(struct sigaction& replaced, int signal, siginfo_t* info, void* context);

}  // namespace foothill::launcher
