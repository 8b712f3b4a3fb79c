#include "foothill/device/settings.h"

#include <atomic>
#include <cstdlib>
#include <map>
#include <mutex>
#include <utility>

#include "foothill/base/fork.h"
#include "foothill/base/host_process.h"
#include "foothill/base/interned.h"

namespace foothill::device {
namespace {

using base::BadSetting;
using base::SettingTexts;

using Snapshot = std::pair<const SettingTexts, Settings>;

constinit std::mutex mutex;
/// Null until the settings have been read and found good.
constinit std::atomic<Snapshot*> current = nullptr;

Settings interpret(const SettingTexts& texts) {
  const base::Settings read = base::parseSettings(texts);
  const Chip* chip = read.soc.empty() ? nullptr : findChip(read.soc);
  if (chip == nullptr && !read.soc.empty()) {
    throw BadSetting("FOOTHILL_SOC", unknownChipMessage(read.soc));
  }
  return {read,
          chip,
          {"FOOTHILL_SUPPRESS", read.suppressList},
          {"FOOTHILL_WERROR", read.werrorList},
          {"FOOTHILL_BREAK", read.breakList}};
}

/// Threads read a snapshot with no lock, so none is ever freed. Equal texts share one, and so
/// switching back and forth takes no more memory. The caller holds the mutex.
Snapshot& snapshotOf(const SettingTexts& texts) {
  static auto* snapshots = new std::map<SettingTexts, Settings>;
  const auto found = snapshots->find(texts);
  return found != snapshots->end() ? *found : *snapshots->emplace(texts, interpret(texts)).first;
}

/// The defaults, if it sets `problem`.
Settings& read(std::optional<std::string>& problem) {
  const base::ForkBlocker noFork;
  const std::lock_guard lock(mutex);
  try {
    if (current == nullptr) current = &snapshotOf(base::readSettingTexts());
    return current.load()->second;
  } catch (const BadSetting& bad) {
    base::endProgramForMisuse(bad.what());
    problem = bad.what();
    return snapshotOf({}).second;
  }
}

[[gnu::cold, gnu::noinline]] Settings& readOrDefaults() {
  std::optional<std::string> problem;
  return read(problem);
}

void change(const char* variable, const char* text, base::Changes changes) {
  if (changes == base::Changes::Never) {
    throw BadSetting(variable, "other programs read it too, so set it in the environment");
  }
  const char* given = text != nullptr ? text : std::getenv(variable);
  const std::string_view name = base::intern(variable);
  const std::string_view value = base::intern(given == nullptr ? "" : given);

  const base::ForkBlocker noFork;
  const std::lock_guard lock(mutex);
  // Before the first good reading, other values may be bad and about to be mended as well.
  SettingTexts texts = current == nullptr ? SettingTexts{} : current.load()->first;
  const bool isNew = std::exchange(texts[name], value) != value;
  if (value.empty()) texts.erase(name);
  Snapshot& changed = snapshotOf(texts);
  if (isNew && changes == base::Changes::WithNoDevice && isAnyDeviceInUse()) {
    throw BadSetting(variable, "it cannot change while a device is in use; reset the device first");
  }
  base::overrideSetting(variable, text);
  if (current != nullptr) current = &changed;
}

}  // namespace

Settings& settings() {
  Snapshot* snapshot = current.load(std::memory_order_acquire);
  return snapshot != nullptr ? snapshot->second : readOrDefaults();
}

std::optional<std::string> settingsProblem() {
  std::optional<std::string> problem;
  if (current.load(std::memory_order_relaxed) == nullptr) read(problem);
  return problem;
}

bool reportSettingsProblem(Site at) {
  const std::optional<std::string> problem = settingsProblem();
  if (problem) publish({Kind::BadParameter, at, *problem});
  return problem.has_value();
}

void forgetSettings() {
  const base::ForkBlocker noFork;
  const std::lock_guard lock(mutex);
  current = nullptr;
}

std::string_view settingText(const char* variable) {
  const Snapshot* snapshot = current;
  if (base::changesOf(variable) == base::Changes::Never || snapshot == nullptr) {
    return base::textSetting(variable);
  }
  return snapshot->first.contains(variable) ? snapshot->first.at(variable) : "";
}

void changeSetting(const char* variable, const char* text) {
  change(variable, text, base::changesOf(variable));
}

void switchChip(const char* name) { change("FOOTHILL_SOC", name, base::Changes::Anytime); }

}  // namespace foothill::device
