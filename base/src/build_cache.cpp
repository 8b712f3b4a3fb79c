#include "foothill/base/build_cache.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <fstream>
#include <set>
#include <system_error>

#include "foothill/base/settings.h"

namespace foothill::base {
namespace {

/// Part of every key, so that a new layout of the cache starts afresh.
constexpr int kCacheVersion = 2;
constexpr auto kKeptUnused = std::chrono::days(14);
constexpr std::string_view kDigestMark = "digest-";
/// Version 1 had this many, and its entries are pruned too.
constexpr size_t kFewestDigestDigits = 16;

/// Best first. They need not exist.
std::vector<fs::path> cachePlaces() {
  constexpr std::pair<const char*, const char*> kPlaces[] = {
      {"FOOTHILL_CACHE", ""}, {"XDG_CACHE_HOME", "foothill"}, {"HOME", ".cache/foothill"}};
  std::vector<fs::path> places;
  for (const auto& [variable, below] : kPlaces) {
    const std::string_view root = textSetting(variable);
    if (!root.empty()) places.push_back(fs::absolute(root) / below);
  }
  return places;
}

bool holdsDigest(std::string_view name) {
  const size_t mark = name.rfind(kDigestMark);
  if (mark == std::string_view::npos) return false;
  name.remove_prefix(mark + kDigestMark.size());
  return name.substr(0, name.find_first_not_of("0123456789abcdef")).size() >= kFewestDigestDigits;
}

int openLock(const fs::path& folder) {
  return open((folder / "lock").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
}

/// Touches only names that hold a digest, since the cache may be a folder with the user's files.
void removeUnusedEntries(const fs::path& area) {
  const auto limit = fs::file_time_type::clock::now() - kKeptUnused;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(area, error)) {
    if (!holdsDigest(entry.path().filename().string())) continue;
    const auto used = entry.last_write_time(error);
    if (error || used >= limit) continue;
    const int lock = openLock(entry);
    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) == 0) fs::remove_all(entry, error);
    if (lock >= 0) close(lock);
  }
}

/// Makes the folder, and waits for its lock. Returns -1 with `error` set if that fails.
int lockFolder(const fs::path& folder, std::error_code& error) {
  while (true) {
    if (fs::create_directories(folder, error)) removeUnusedEntries(folder.parent_path());
    if (error) return -1;
    const int lock = openLock(folder);
    struct stat status{};
    if (lock < 0 || TEMP_FAILURE_RETRY(flock(lock, LOCK_EX)) != 0 || fstat(lock, &status) != 0) {
      error.assign(errno, std::generic_category());
      if (lock >= 0) close(lock);
      return -1;
    }
    if (status.st_nlink != 0) return lock;
    // The entry was pruned during the wait.
    close(lock);
  }
}

/// The prerequisites of the rule in a dependency file.
Words prerequisitesOf(std::string_view rule) {
  Words paths(1);
  for (size_t at = rule.find(": ") + 1; at < rule.size(); ++at) {
    const std::string_view pair = rule.substr(at, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$") {
      paths.back() += rule[++at];
    } else if (rule[at] == ' ' || rule[at] == '\n' || pair == "\\\n") {
      paths.emplace_back();
    } else {
      paths.back() += rule[at];
    }
  }
  std::erase(paths, "");
  return paths;
}

/// In nanoseconds, or zero if there is no such file. Unlike the time of modification, this moves on
/// when an older copy is put back.
int64_t changeTimeOf(const fs::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return 0;
  return (status.st_ctim.tv_sec * 1'000'000'000) + status.st_ctim.tv_nsec;
}

fs::path stampOf(const BuildStep& step) { return step.product.string() + ".stamp"; }

std::string textOf(XXH128_hash_t hash) {
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

/// In pieces, since every compilation checks a precompiled header of many megabytes.
std::string digestOfFile(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file)
    throw std::system_error(errno, std::generic_category(), "cannot read '" + path.string() + "'");
  XXH3_state_t state{};
  XXH3_128bits_reset(&state);
  for (std::vector<char> piece(1 << 16);
       file.read(piece.data(), std::ssize(piece)).gcount() != 0;) {
    XXH3_128bits_update(&state, piece.data(), file.gcount());
  }
  return textOf(XXH3_128bits_digest(&state));
}

/// What a step's stamp holds: its command, its product's digest, and when each input changed.
struct Record {
  std::string text;
  int64_t newestInput = 0;
};

Record recordOf(const BuildStep& step) {
  std::set<std::string> paths(step.inputs.begin(), step.inputs.end());
  for (const std::string& path : BuildStep::dependenciesOf(step.product)) {
    paths.insert(path);
    // Any tail of the path may be what an #include spelled.
    const std::string rooted = "/" + path;
    for (size_t at = 0; at != std::string::npos; at = rooted.find('/', at + 1)) {
      for (const std::string& folder : step.includeFolders) {
        paths.insert((folder.empty() ? "." : folder) + rooted.substr(at));
      }
    }
  }
  Record record{fmt::format("{}\n{} {:o}\n", fmt::join(step.command, " "),
                            digestOfFile(step.product),
                            static_cast<unsigned>(fs::status(step.product).permissions()))};
  for (const std::string& path : paths) {
    const int64_t time = changeTimeOf(path);
    if (time != 0) record.text += fmt::format("{} {}\n", time, path);
    record.newestInput = std::max(record.newestInput, time);
  }
  return record;
}

}  // namespace

std::string digestOf(std::string_view bytes) {
  return textOf(XXH3_128bits(bytes.data(), bytes.size()));
}

Words toolchainKey(const fs::path& prefix) {
  const fs::path compiler = findCxxCompiler();
  // A wrapper such as ccache's stays as it is when the compiler behind it is upgraded.
  Words key = {outputOf({compiler, "--version"}), std::string(textSetting("FOOTHILL_CXX"))};
  for (const fs::path& tool : {compiler, prefix / "bin/bisheng", prefix / "lib64/libfoothill.so",
                               prefix / "libexec/foothill/foothill-rewrite"}) {
    key.push_back(fmt::format("{} {}", changeTimeOf(tool), tool.string()));
  }
  for (const char* variable :
       {"CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH", "LIBRARY_PATH", "FOOTHILL_STRICT"}) {
    key.emplace_back(textSetting(variable));
  }
  return key;
}

CacheEntry::CacheEntry(std::string_view area, const Words& key) {
  std::string inputs = std::to_string(kCacheVersion);
  for (const std::string& word : key) inputs += fmt::format("\n{} {}", word.size(), word);
  const std::string name = std::string(kDigestMark) + digestOf(inputs);

  std::error_code error = std::make_error_code(std::errc::no_such_file_or_directory);
  for (const fs::path& place : cachePlaces()) {
    folder_ = place / area / name;
    lock_ = lockFolder(folder_, error);
    if (lock_ < 0) continue;
    fs::last_write_time(folder_, fs::file_time_type::clock::now(), error);
    return;
  }
  throw std::system_error(
      error, folder_.empty() ? "there is no folder for the build; set HOME or FOOTHILL_CACHE"
                             : fmt::format("cannot build in {} (FOOTHILL_CACHE chooses the place)",
                                           folder_.string()));
}

CacheEntry::~CacheEntry() {
  // A child that was forked meanwhile holds the file open too, so closing it would not unlock it.
  flock(lock_, LOCK_UN);
  close(lock_);
}

Words BuildStep::dependenciesOf(const fs::path& product) {
  const fs::path rule = dependencyFileOf(product);
  return fs::exists(rule) ? prerequisitesOf(readFile(rule)) : Words{};
}

bool BuildStep::isCurrent() const {
  return fs::is_regular_file(product) && fs::is_regular_file(stampOf(*this)) &&
         readFile(stampOf(*this)) == recordOf(*this).text;
}

void BuildStep::run() const {
  const fs::path stamp = stampOf(*this);
  writeFile(stamp, "");
  const int64_t start = changeTimeOf(stamp);
  // Another process may be running or loading the old product.
  const fs::path draft = product.string() + ".draft";
  Words whole = command;
  append(whole, {"-o", draft});
  runTool(whole);
  fs::rename(draft, product);
  // The compiler may have missed an edit that was saved while it ran.
  if (const Record record = recordOf(*this); record.newestInput <= start) {
    writeFile(stamp, record.text);
  }
}

}  // namespace foothill::base
