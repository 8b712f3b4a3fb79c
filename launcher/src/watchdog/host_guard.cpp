#include "watchdog/host_guard.h"

#include <fmt/core.h>

#include <csetjmp>
#include <utility>

#include "foothill/device/settings.h"
#include "foothill/launcher/host_crash.h"
#include "watchdog/crash.h"
#include "watchdog/signal_handlers.h"
#include "watchdog/user_lines.h"

namespace foothill::launcher {
namespace {

struct Guard;
thread_local Guard* innermost = nullptr;

struct Guard {
  Guard() = default;
  ~Guard() { innermost = outer; }
  Guard(const Guard&) = delete;
  Guard& operator=(const Guard&) = delete;

  Guard* outer = std::exchange(innermost, this);
  sigjmp_buf landing{};
  const void* top = nullptr;
  std::optional<Crash> crash;
};

/// Apart from its caller, whose variables the jump must not clobber.
[[gnu::noinline]] void runUnder(Guard& guard, const std::function<void()>& body) {
  guard.top = __builtin_frame_address(0);
  if (sigsetjmp(guard.landing, 0) == 0) body();
}

std::string describe(const Crash& crash) {
  if (const char* deed = deedOf(crash.signal)) return deed;
  if (crash.overflowedStack) return "overflows its stack";
  if (crash.address == kUnknownAddress) return "uses a pointer that holds no valid address";
  return fmt::format(
      "touches address {:#x}, {}", crash.address,
      crash.address < kLowestAddress ? "through a null pointer" : "which it may not");
}

}  // namespace

bool guardsHostCode() { return innermost != nullptr; }

void abandonHostCode(int signal, const siginfo_t& info, const ucontext_t& context) {
  Guard& guard = *innermost;
  // Walking a damaged stack crashes again, and then the first frame must do.
  if (!guard.crash) {
    constexpr uintptr_t kNearStack = 0x10000;
    const auto address = reinterpret_cast<uintptr_t>(info.si_addr);
    const std::optional<KernelFrame> frame = interruptedFrame(context);
    const bool overflowed =
        frame && address + kNearStack - reinterpret_cast<uintptr_t>(frame->stack) < 2 * kNearStack;
    guard.crash = {signal,
                   info.si_code == SI_KERNEL ? kUnknownAddress : address,
                   {frame ? frame->instruction : 0},
                   overflowed};
    guard.crash->calls = callChainBelow(guard.top).value_or(guard.crash->calls);
  }
  siglongjmp(guard.landing, 1);
}

std::optional<HostCrash> crashOf(const std::function<void()>& body) {
  catchKernelSignals(device::settings().signals);
  std::optional<Crash> crash;
  {
    Guard guard;
    runUnder(guard, body);
    crash = guard.crash;
  }
  if (!crash) return std::nullopt;
  const UserLines lines({crash->calls.begin(), crash->calls.end()});
  return HostCrash{describe(*crash), lines.innermostOf(crash->calls).value_or(isa::Site()),
                   deedOf(crash->signal) == nullptr && crash->address < kLowestAddress};
}

}  // namespace foothill::launcher
