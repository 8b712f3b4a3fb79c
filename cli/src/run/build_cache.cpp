#include "run/build_cache.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <set>
#include <stdexcept>
#include <system_error>

#include "foothill/device/user_cache.h"

namespace foothill::cli {
namespace {

using namespace compiler;

/// Part of every key, so that a new layout of the cache starts afresh.
constexpr int kCacheVersion = 1;
constexpr const char* kCompilerVariables[] = {
    "FOOTHILL_CXX", "CXX", "CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH", "LIBRARY_PATH"};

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

/// One run of the driver, which is skipped while none of the files that it read has changed.
class Step {
 public:
  Step(Words command, fs::path product, Words inputs, Words includeFolders = {})
      : command_(std::move(command)),
        product_(std::move(product)),
        inputs_(std::move(inputs)),
        includeFolders_(std::move(includeFolders)) {}

  static fs::path ruleOf(const fs::path& product) { return product.string() + ".d"; }

  bool isCurrent() const {
    return fs::exists(product_) && fs::exists(stamp()) && readFile(stamp()) == survey().listing;
  }

  void run() const {
    writeFile(stamp(), "");
    const int64_t start = changeTimeOf(stamp());
    // Another run may be about to start the old program.
    const fs::path draft = product_.string() + ".draft";
    Words command = command_;
    append(command, {"-o", draft});
    runTool(command, false);
    fs::rename(draft, product_);
    // The compiler may have missed an edit that was saved while it ran.
    if (const Survey files = survey(); files.newest <= start) writeFile(stamp(), files.listing);
  }

 private:
  struct Survey {
    std::string listing;
    int64_t newest = 0;
  };

  fs::path stamp() const { return product_.string() + ".stamp"; }

  Survey survey() const {
    std::set<std::string> paths(inputs_.begin(), inputs_.end());
    const fs::path rule = ruleOf(product_);
    for (const std::string& path : fs::exists(rule) ? prerequisitesOf(readFile(rule)) : Words{}) {
      paths.insert(path);
      // Any tail of the path may be what an #include spelled.
      const std::string rooted = "/" + path;
      for (size_t at = 0; at != std::string::npos; at = rooted.find('/', at + 1)) {
        for (const std::string& folder : includeFolders_) {
          paths.insert((folder.empty() ? "." : folder) + rooted.substr(at));
        }
      }
    }
    Survey result{fmt::format("{}\n", fmt::join(command_, " "))};
    for (const std::string& path : paths) {
      const int64_t time = changeTimeOf(path);
      if (time != 0) result.listing += fmt::format("{} {}\n", time, path);
      result.newest = std::max(result.newest, time);
    }
    return result;
  }

  Words command_;
  fs::path product_;
  Words inputs_;
  Words includeFolders_;
};

/// The tools, and each object, library or response file among the flags.
Words commonInputs(const fs::path& prefix, const Words& flags) {
  Words inputs = {prefix / "bin/bisheng", prefix / "libexec/foothill/foothill-rewrite",
                  prefix / "lib64/libfoothill.so"};
  for (const std::string& name : Words{variable("FOOTHILL_CXX"), variable("CXX"), "c++"}) {
    inputs.push_back(findProgram(name));
  }
  for (const std::string& flag : flags) {
    inputs.push_back(flag.substr(flag.starts_with('@') ? 1 : 0));
  }
  return inputs;
}

/// The folder for this command line, which other runs wait for until this process starts a program.
fs::path claimFolder(const fs::path& prefix, const Request& request) {
  Words key = {std::to_string(kCacheVersion), prefix, fs::current_path()};
  for (const char* name : kCompilerVariables) key.push_back(variable(name));
  append(key, request.sources);
  append(key, request.flags);
  const std::vector<fs::path> places = device::cachePlaces();
  if (places.empty()) {
    throw std::runtime_error("there is no folder for the build; set HOME or FOOTHILL_CACHE");
  }
  fs::path folder =
      places.front() / "run" / device::buildDigest(fmt::format("{}", fmt::join(key, "\n")));

  std::error_code error;
  const bool isNew = fs::create_directories(folder, error);
  const int lock = open((folder / "lock").c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  if (lock < 0 || flock(lock, LOCK_EX) != 0) {
    throw std::system_error(
        error ? error : std::error_code(errno, std::generic_category()),
        fmt::format("cannot build in {} (FOOTHILL_CACHE chooses the place)", folder.string()));
  }
  device::markUsed(folder);
  if (isNew) device::removeUnusedBuilds(folder.parent_path());
  return folder;
}

}  // namespace

fs::path buildCached(const fs::path& prefix, const Request& request) {
  const fs::path folder = claimFolder(prefix, request);
  const fs::path driver = prefix / "bin/bisheng";
  Words inputs = commonInputs(prefix, request.flags);

  Words objects;
  for (const std::string& source : request.sources) {
    const fs::path object = folder / fmt::format("{}.o", objects.size());
    Words command = {driver};
    append(command, request.flags);
    // Kernels often live in .cpp files, and Ascend C takes any other C++ too.
    append(command, {"-c", "-MD", "-MF", Step::ruleOf(object), "-MT", "object", "-x",
                     source.ends_with(".c") ? "c" : "asc", source});
    const Step compile(command, object, inputs, request.includeFolders);
    if (!compile.isCurrent()) compile.run();
    objects.push_back(object);
  }

  fs::path program = folder / "bin" / fs::path(request.sources.front()).stem();
  Words command = {driver};
  append(command, objects);
  append(command, request.flags);
  append(inputs, objects);
  const Step link(command, program, inputs);
  // Only the linker knows which files these stand for.
  const bool searches = std::ranges::any_of(request.flags, [](const std::string& flag) {
    return flag.starts_with("-l") || flag.starts_with("-Wl,") || flag.starts_with('@');
  });
  if (searches || !link.isCurrent()) link.run();
  return program;
}

}  // namespace foothill::cli
