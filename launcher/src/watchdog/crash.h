#pragma once

#include <cstdint>

#include "foothill/device/core.h"
#include "watchdog/kernel_code.h"

namespace foothill::launcher {

/// The processor does not say which address it was, if no memory could ever be there.
inline constexpr uintptr_t kUnknownAddress = UINTPTR_MAX;

/// No host maps anything this low.
inline constexpr uintptr_t kLowestAddress = 0x10000;

/// What a signal handler can note of a crash without calling anything.
struct Crash {
  int signal;
  uintptr_t address;
  CallChain calls;
  bool overflowedStack;
};

/// What code did to get the signal, such as "aborts". Null for a signal that is about an address.
const char* deedOf(int signal);

device::Finding describeCrash(const Crash& crash, const device::Core& core);

}  // namespace foothill::launcher
