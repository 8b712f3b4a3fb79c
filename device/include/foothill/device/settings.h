// The settings that are in force. base/include/foothill/base/settings.def lists them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "foothill/base/settings.h"
#include "foothill/device/catalog.h"
#include "foothill/device/chip_choice.h"
#include "foothill/device/finding_selection.h"

namespace foothill::device {

/// With the values that base/ cannot interpret.
struct Settings : base::Settings {
  const Chip* forcedChip;       ///< FOOTHILL_SOC, or null
  FindingSelection suppressed;  ///< FOOTHILL_SUPPRESS
  FindingSelection promoted;    ///< FOOTHILL_WERROR
  FindingSelection breakAt;     ///< FOOTHILL_BREAK
};

/// Reads them at first need. A bad value ends a program with a message; an embedding host gets the
/// defaults here, and `settingsProblem` at each entry point. Tests may change the result while no
/// kernel runs.
Settings& settings();

/// "VARIABLE: reason" for as long as a value is bad. Like `settings`, it ends a program instead.
std::optional<std::string> settingsProblem();

/// For an entry point that can return no error: publishes that problem, and says if there was one.
bool reportSettingsProblem(Site at = {});

/// The environment is read again at the next need. No device may be in use.
void forgetSettings();

/// The text that is in force, which is empty for the default. Throws `base::BadSetting` if there is
/// no such variable.
std::string_view settingText(const char* variable);

/// Replaces one value; null `text` goes back to the environment's. Throws `base::BadSetting`, and
/// then changes nothing. Running kernels keep a consistent view.
void changeSetting(const char* variable, const char* text);
/// The same for FOOTHILL_SOC, even while devices are in use. No kernel may be running.
void switchChip(const char* name);

/// The size of each device's global memory.
inline uint64_t deviceMemoryBytes() { return settings().memoryMib << 20; }

}  // namespace foothill::device
