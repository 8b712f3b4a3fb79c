#include "foothill/base/settings.h"

#include <fmt/core.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <optional>
#include <thread>

#include "foothill/base/host_process.h"
#include "foothill/base/interned.h"

namespace foothill::base {
namespace {

struct Row {
  const char* variable;
  Changes changes;
};

constexpr Row kRows[] = {
#define FOOTHILL_SETTING(Type, field, variable, form, changes) {variable, Changes::changes},
#include "foothill/base/settings.def"
};

/// By row; null where the environment counts.
constinit std::array<std::atomic<const char*>, std::size(kRows)> overrides{};

std::optional<size_t> findRow(std::string_view variable) {
  const Row* row = std::ranges::find(kRows, variable, &Row::variable);
  return row == std::end(kRows) ? std::nullopt : std::optional<size_t>(row - kRows);
}

size_t requireRow(std::string_view variable) {
  if (const std::optional<size_t> row = findRow(variable)) return *row;
  std::string known;
  for (const Row& row : kRows) known.append(" ").append(row.variable);
  throw BadSetting(variable, "there is no such setting; use one of" + known);
}

uint32_t usableCpus() {
  cpu_set_t cpus;
  if (sched_getaffinity(0, sizeof cpus, &cpus) == 0) return CPU_COUNT(&cpus);
  return std::max(1U, std::thread::hardware_concurrency());
}

uint64_t hostMemoryMib() {
  auto bytes = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  for (const char* path :
       {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    if (uint64_t allowed = 0; std::ifstream(path) >> allowed) bytes = std::min(bytes, allowed);
  }
  return bytes >> 20;
}

/// Zero if the file could be written, or else the reason as an `errno`. It creates nothing.
int whyUnwritable(const std::filesystem::path& file) {
  std::error_code ignored;
  if (is_directory(file, ignored)) return EISDIR;
  if (access(file.c_str(), W_OK) == 0) return 0;
  if (errno != ENOENT) return errno;
  return access((file.parent_path() / ".").c_str(), W_OK) == 0 ? 0 : errno;
}

/// The forms that a setting's value can have. Empty text means the default.
class Reader {
 public:
  Reader(const SettingTexts& texts, std::string_view variable)
      : variable_(variable), text_(texts.contains(variable) ? texts.at(variable) : "") {}

  std::string_view text() const { return text_; }

  bool onOrOff(bool fallback) const {
    if (text_.empty()) return fallback;
    if (text_ == "on" || text_ == "off") return text_ == "on";
    throw BadSetting(variable_, fmt::format("'{}' is neither 'on' nor 'off'", text_));
  }

  uint64_t number(uint64_t least, uint64_t most, uint64_t fallback) const {
    if (text_.empty()) return fallback;
    uint64_t value = 0;
    const auto [end, error] = std::from_chars(text_.begin(), text_.end(), value);
    if (error == std::errc{} && end == text_.end() && value >= least && value <= most) return value;
    throw BadSetting(variable_,
                     fmt::format("'{}' is not a whole number from {} to {}", text_, least, most));
  }

  /// For a variable that may have been set for other software, and so must stop nothing.
  uint64_t numberOrWarning(uint64_t least, uint64_t most, uint64_t fallback) const {
    try {
      return number(least, most, fallback);
    } catch (const BadSetting& bad) {
      fmt::print(stderr, "foothill: warning: {}; using {}\n", bad.what(), fallback);
      return fallback;
    }
  }

  /// A path, which may hold `%p`.
  std::string_view outputFile() const {
    if (text_.empty()) return text_;
    std::error_code ignored;
    const std::string path = std::filesystem::current_path(ignored) / withProcessId(text_);
    if (const int cause = whyUnwritable(path)) {
      throw BadSetting(variable_, fmt::format("cannot write {}: {}", path, std::strerror(cause)));
    }
    return text_;
  }

 private:
  std::string_view variable_;
  std::string_view text_;
};

}  // namespace

BadSetting::BadSetting(std::string_view variable, std::string_view reason)
    : runtime_error(fmt::format("{}: {}", variable, reason)) {}

Changes changesOf(std::string_view variable) { return kRows[requireRow(variable)].changes; }

SettingTexts readSettingTexts() {
  SettingTexts texts;
  for (const Row& row : kRows) {
    const std::string_view text = textSetting(row.variable);
    if (!text.empty()) texts[row.variable] = intern(text);
  }
  return texts;
}

Settings parseSettings(const SettingTexts& texts) {
  return {
#define FOOTHILL_SETTING(Type, field, variable, form, changes) \
  static_cast<decltype(Settings::field)>(Reader(texts, variable).form),
#include "foothill/base/settings.def"
  };
}

std::string_view textSetting(const char* variable) {
  const std::optional<size_t> row = findRow(variable);
  const char* text = row ? overrides[*row].load() : nullptr;
  if (text == nullptr) text = std::getenv(variable);
  return text == nullptr ? "" : text;
}

bool isStrict() {
  constexpr const char* kVariable = "FOOTHILL_STRICT";
  const std::string_view text = textSetting(kVariable);
  return !text.empty() && parseSettings({{kVariable, text}}).strict;
}

void overrideSetting(std::string_view variable, const char* text) {
  overrides[requireRow(variable)] = text == nullptr ? nullptr : intern(text);
}

std::vector<std::string> environmentWithOverrides() {
  std::vector<std::string> entries;
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    entries.emplace_back(*entry);
  }
  for (size_t row = 0; row < overrides.size(); ++row) {
    const char* text = overrides[row];
    if (text == nullptr) continue;
    const std::string start = fmt::format("{}=", kRows[row].variable);
    std::erase_if(entries, [&](const std::string& entry) { return entry.starts_with(start); });
    entries.push_back(start + text);
  }
  return entries;
}

}  // namespace foothill::base
