#include "foothill/device/user_cache.h"

#include <fmt/core.h>

#include <chrono>
#include <utility>

#include "foothill/device/settings.h"

namespace foothill::device {
namespace {

namespace fs = std::filesystem;

constexpr auto kKeptUnused = std::chrono::days(14);
constexpr std::string_view kDigestMark = "digest-";
constexpr size_t kDigestDigits = 16;

bool holdsDigest(std::string_view name) {
  const size_t mark = name.rfind(kDigestMark);
  if (mark == std::string_view::npos) return false;
  name.remove_prefix(mark + kDigestMark.size());
  return name.substr(0, name.find_first_not_of("0123456789abcdef")).size() == kDigestDigits;
}

}  // namespace

std::vector<fs::path> cachePlaces() {
  constexpr std::pair<const char*, const char*> kPlaces[] = {
      {"FOOTHILL_CACHE", ""}, {"XDG_CACHE_HOME", "foothill"}, {"HOME", ".cache/foothill"}};
  std::vector<fs::path> places;
  for (const auto& [variable, below] : kPlaces) {
    const std::string_view base = textSetting(variable);
    if (!base.empty()) places.push_back(fs::absolute(base) / below);
  }
  return places;
}

std::string buildDigest(std::string_view inputs) {
  return fmt::format("{}{:0{}x}", kDigestMark, std::hash<std::string_view>()(inputs),
                     kDigestDigits);
}

void markUsed(const fs::path& build) {
  std::error_code ignored;
  fs::last_write_time(build, fs::file_time_type::clock::now(), ignored);
}

void removeUnusedBuilds(const fs::path& folder) {
  const auto limit = fs::file_time_type::clock::now() - kKeptUnused;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (!holdsDigest(entry.path().filename().string())) continue;
    const auto used = entry.last_write_time(error);
    if (!error && used < limit) fs::remove_all(entry, error);
  }
}

}  // namespace foothill::device
