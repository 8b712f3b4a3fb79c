#include "foothill/device/settings.h"

#include <fmt/core.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "foothill/isa/target.h"

namespace foothill::device {
namespace {

constexpr uint64_t kMostThreads = 1024;
constexpr uint64_t kWatchdogSeconds = 10;

std::atomic<const Chip*> buildChip = nullptr;

const Chip& requireChip(std::string_view variable, std::string_view name) {
  const Chip* chip = findChip(name);
  if (chip == nullptr) rejectSetting(variable, unknownChipMessage(name));
  return *chip;
}

uint32_t usableCpus() {
  cpu_set_t cpus;
  if (sched_getaffinity(0, sizeof cpus, &cpus) == 0) return CPU_COUNT(&cpus);
  return std::max(1U, std::thread::hardware_concurrency());
}

Settings readSettings() {
  const std::string_view check = textSetting("FOOTHILL_CHECK");
  if (!check.empty() && check != "on" && check != "off") {
    rejectSetting("FOOTHILL_CHECK", fmt::format("'{}' is neither 'on' nor 'off'", check));
  }
  const std::string_view soc = textSetting("FOOTHILL_SOC");
  return {static_cast<uint32_t>(numberSetting("FOOTHILL_THREADS", usableCpus(), 1, kMostThreads)),
          check != "off", soc.empty() ? nullptr : &requireChip("FOOTHILL_SOC", soc),
          1000 * numberSetting("FOOTHILL_WATCHDOG", kWatchdogSeconds, 0, UINT32_MAX)};
}

}  // namespace

void rejectSetting(std::string_view variable, std::string_view reason) {
  fmt::print(stderr, "foothill: error: {}: {}\n", variable, reason);
  std::fflush(nullptr);
  // Exit handlers might ask for the settings again.
  std::_Exit(2);
}

std::string_view textSetting(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

Settings& settings() {
  static Settings current = readSettings();
  return current;
}

uint64_t numberSetting(const char* variable, uint64_t fallback, uint64_t least, uint64_t most) {
  const std::string_view text = textSetting(variable);
  if (text.empty()) return fallback;
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc{} || end != text.end() || value < least || value > most) {
    rejectSetting(variable,
                  fmt::format("'{}' is not a whole number from {} to {}", text, least, most));
  }
  return value;
}

uint64_t deviceMemoryBytes() {
  constexpr uint64_t kDefaultMib = 32 << 10;
  constexpr uint64_t kMostMib = 256 << 10;
  static const uint64_t mib = numberSetting("FOOTHILL_MEMORY_MIB", kDefaultMib, 1, kMostMib);
  return mib << 20;
}

const Chip& processChip() {
  if (const Chip* forced = settings().forcedChip) return *forced;
  if (const Chip* built = buildChip) return *built;
  static const Chip& fallback = *findChip("Ascend910B1");
  return fallback;
}

const Chip& chipFor(const char* buildSoc) {
  const Chip& chip = processChip();
  if (buildSoc == nullptr || settings().forcedChip != nullptr || chip.name == buildSoc) return chip;
  return requireChip("FOOTHILL_BUILD_SOC", buildSoc);
}

}  // namespace foothill::device

bool foothill::isa::noteBuildChip(const char* soc) {
  if (soc != nullptr) device::buildChip = &device::requireChip("FOOTHILL_BUILD_SOC", soc);
  return true;
}
