#pragma once

#include <ucontext.h>

#include <csignal>

namespace foothill::launcher {

/// For the signal handler: whether this thread is inside `crashOf`.
bool guardsHostCode();
/// Leaves the handler for that call.
[[noreturn]] void abandonHostCode(int signal, const siginfo_t& info, const ucontext_t& context);

}  // namespace foothill::launcher
