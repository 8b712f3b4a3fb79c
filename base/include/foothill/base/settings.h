// Reads the settings of settings.def. Nothing here ends the process: a bad value is an exception.
#pragma once

#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace foothill::base {

inline constexpr uint32_t kMostDevices = 64;

struct Settings {
  using Text = std::string_view;  ///< lasts as long as the process
#define FOOTHILL_SETTING(Type, field, ...) Type field;
#include "foothill/base/settings.def"
};

/// Its text is "VARIABLE: reason".
struct BadSetting : std::runtime_error {
  BadSetting(std::string_view variable, std::string_view reason);
};

/// When a running process may change a setting.
enum class Changes : uint8_t { Anytime, WithNoDevice, Never };

/// Throws `BadSetting` if the table has no such variable.
Changes changesOf(std::string_view variable);

/// By variable. One that is absent has its default. The strings last as long as the process.
using SettingTexts = std::map<std::string_view, std::string_view>;

/// The `textSetting` of each row that is set.
SettingTexts readSettingTexts();

/// Throws `BadSetting` for the first bad value.
Settings parseSettings(const SettingTexts& texts);

/// The text that `overrideSetting` gave, or else the environment's. Empty if there is neither.
std::string_view textSetting(const char* variable);

/// FOOTHILL_STRICT alone, for programs that no other setting concerns. Throws `BadSetting`.
bool isStrict();

/// Leaves the host's environment as it is. Null `text` makes the environment count again.
void overrideSetting(std::string_view variable, const char* text);

/// The environment for a program that this process starts, with the overrides, as NAME=VALUE.
std::vector<std::string> environmentWithOverrides();

}  // namespace foothill::base
