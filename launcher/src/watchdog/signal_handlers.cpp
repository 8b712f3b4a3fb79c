#include "watchdog/signal_handlers.h"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <memory>
#include <mutex>
#include <utility>

#include "cores/core_runner.h"
#include "foothill/base/per_thread.h"
#include "watchdog/host_guard.h"
#include "watchdog/interrupter.h"

namespace foothill::launcher {
namespace {

#ifdef __aarch64__
// A compiler's trap is a breakpoint instruction here.
constexpr int kCrashSignals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
#else
constexpr int kCrashSignals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
#endif

struct sigaction previousActions[NSIG];
bool isChained[NSIG];  ///< our handler is installed, or is behind a later one

bool isFromThisProcess(const siginfo_t& info) {
  return info.si_code == SI_TKILL && info.si_pid == getpid();
}

void onCrash(int signal, siginfo_t* info, void* context) {
  const bool isFault = info->si_code > 0;
  CoreRunner* runner = CoreRunner::running();
  // FOOTHILL_BREAK raises SIGTRAP for a debugger.
  const bool isCrash = isFault || (isFromThisProcess(*info) && signal != SIGTRAP);
  if (isCrash && (runner != nullptr || guardsHostCode())) {
    const auto& interrupted = *static_cast<const ucontext_t*>(context);
    // This handler is left for good, and ThreadSanitizer runs it with every signal blocked.
    pthread_sigmask(SIG_SETMASK, &interrupted.uc_sigmask, nullptr);
    if (runner == nullptr) abandonHostCode(signal, *info, interrupted);
    runner->crash(signal, *info, interrupted);
  }
  if (callHandler(previousActions[signal], signal, info, context)) return;
  // A fault comes again as soon as this returns.
  sigaction(signal, &previousActions[signal], nullptr);
  if (!isFault) raise(signal);
}

void onInterrupt(int signal, siginfo_t* info, void* context) {
  const int savedErrno = errno;
  if (!isFromThisProcess(*info)) {
    callHandler(previousActions[signal], signal, info, context);
  } else if (CoreRunner* runner = CoreRunner::running()) {
    runner->interrupt(*static_cast<const ucontext_t*>(context));
  }
  errno = savedErrno;
}

/// Both handlers may switch to another fiber and not return, so neither blocks its signal.
void install(int signal, void (*handler)(int, siginfo_t*, void*), int flags) {
  struct sigaction action{};
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | SA_NODEFER | flags;
  if (!std::exchange(isChained[signal], true)) sigaction(signal, &action, &previousActions[signal]);
}

/// If the host has installed a handler over ours, ours stays behind that one, which may call it.
void uninstall(int signal) {
  struct sigaction current{};
  sigaction(signal, nullptr, &current);
  if (current.sa_sigaction != onCrash && current.sa_sigaction != onInterrupt) return;
  sigaction(signal, &previousActions[signal], nullptr);
  isChained[signal] = false;
}

void installAll() {
  learnSystemCode();
  for (const int signal : kCrashSignals) install(signal, onCrash, SA_ONSTACK);
  // This one runs on the core's stack, where it can be suspended with the core.
  install(kInterruptSignal, onInterrupt, SA_RESTART);
}

void uninstallAll() {
  for (const int signal : kCrashSignals) uninstall(signal);
  uninstall(kInterruptSignal);
}

/// Where the handler runs, since the kernel's own stack may be full.
class SignalStack {
 public:
  SignalStack() {
    stack_t current{};
    if (sigaltstack(nullptr, &current) != 0 || (current.ss_flags & SS_DISABLE) == 0) return;
    memory_.reset(new std::byte[kBytes]);
    const stack_t stack{.ss_sp = memory_.get(), .ss_flags = 0, .ss_size = kBytes};
    sigaltstack(&stack, nullptr);
  }

  ~SignalStack() {
    const stack_t none{.ss_sp = nullptr, .ss_flags = SS_DISABLE, .ss_size = 0};
    if (memory_ != nullptr) sigaltstack(&none, nullptr);
  }

  SignalStack(const SignalStack&) = delete;
  SignalStack& operator=(const SignalStack&) = delete;

 private:
  static constexpr size_t kBytes = size_t{256} << 10;

  std::unique_ptr<std::byte[]> memory_;
};

}  // namespace

bool callHandler(struct sigaction& replaced, int signal, siginfo_t* info, void* context) {
  const struct sigaction previous = replaced;
  if (previous.sa_handler == SIG_DFL || previous.sa_handler == SIG_IGN) return false;
  if ((previous.sa_flags & SA_RESETHAND) != 0) replaced = {};
  sigset_t blocked = previous.sa_mask;
  if ((previous.sa_flags & SA_NODEFER) == 0) sigaddset(&blocked, signal);
  pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
  if ((previous.sa_flags & SA_SIGINFO) != 0) {
    previous.sa_sigaction(signal, info, context);
  } else {
    previous.sa_handler(signal);
  }
  return true;
}

void catchKernelSignals(bool wanted) {
  static std::atomic<bool> installed = false;
  if (installed != wanted) {
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    wanted ? installAll() : uninstallAll();
    installed = wanted;
  }
  if (wanted) base::perThread<SignalStack>();
}

}  // namespace foothill::launcher
