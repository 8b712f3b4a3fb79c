// The process's settings. A bad value ends the process with a message that names it.
#pragma once

#include <cstdint>
#include <string_view>

#include "foothill/device/chip.h"

namespace foothill::device {

struct Settings {
  uint32_t threads;        ///< FOOTHILL_THREADS; by default the CPUs that the process may use
  bool check;              ///< FOOTHILL_CHECK
  const Chip* forcedChip;  ///< FOOTHILL_SOC, or null
  uint64_t watchdogMilliseconds;  ///< FOOTHILL_WATCHDOG, which is in seconds; zero for none
};

/// Read from the environment once. Tests may change it while no kernel runs.
Settings& settings();

/// Empty if the variable is unset.
std::string_view textSetting(const char* variable);
[[noreturn]] void rejectSetting(std::string_view variable, std::string_view reason);

/// A whole number from the environment, or `fallback` if the variable is unset or empty.
uint64_t numberSetting(const char* variable, uint64_t fallback, uint64_t least, uint64_t most);

/// The size of each device's global memory, from FOOTHILL_MEMORY_MIB.
uint64_t deviceMemoryBytes();

/// FOOTHILL_SOC, or else the chip that the program was built for, or else Ascend910B1.
const Chip& processChip();

/// As `processChip`, but code that was built for `buildSoc` gets that chip. It may be null.
const Chip& chipFor(const char* buildSoc);

}  // namespace foothill::device
