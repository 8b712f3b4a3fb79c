// Compiles variants, and keeps them in the user's cache.
#include "host/variants.h"

#include <dlfcn.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <mutex>
#include <sstream>
#include <tuple>

#include "foothill/device/settings.h"
#include "foothill/device/user_cache.h"
#include "host/status.h"

namespace foothill::operators {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

fs::path thisLibrary() {
  Dl_info place{};
  dladdr(reinterpret_cast<const void*>(&thisLibrary), &place);
  return fs::weakly_canonical(place.dli_fname);
}

/// The one that was installed with this library, or else the one on PATH.
std::string compiler() {
  const fs::path installed = thisLibrary().parent_path().parent_path() / "bin/bisheng";
  return fs::exists(installed) ? installed.string() : "bisheng";
}

/// Empty if there is no place that can be written.
fs::path cacheFolder() {
  for (const fs::path& place : device::cachePlaces()) {
    const fs::path folder = place / "kernels";
    std::error_code ignored;
    fs::create_directories(folder, ignored);
    if (access(folder.c_str(), W_OK) == 0) return folder;
  }
  return {};
}

/// A temporary folder that holds a variant's source.
class Workshop {
 public:
  Workshop(const fs::path& parent, const VariantSource& source) {
    // With a digest in its name, the folder of a process that was killed is pruned too.
    std::string name = (parent.empty() ? fs::temp_directory_path() : parent) /
                       fmt::format("foothill-{}-XXXXXX", device::buildDigest(source.main));
    if (mkdtemp(name.data()) == nullptr) {
      runtime::reject(kNoKernel, "cannot make the folder {}: {}", name, std::strerror(errno));
    }
    folder_ = name;
    written_ = write(main(), source.main);
    for (const auto& [path, text] : source.files) written_ &= write(name + path, text);
  }
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;
  ~Workshop() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  fs::path product() const { return folder_ / "variant.so"; }

  bool compile(Words options, const Words& goal) const {
    if (!written_) runtime::reject(kNoKernel, "cannot write in {}", folder_.string());
    Words command = {compiler(), "-ffile-prefix-map=" + folder_.string() + "/.=",
                     "-ffile-prefix-map=" + folder_.string() + "="};
    for (std::string& option : options) {
      if (option.starts_with("-I/")) command.push_back("-I" + folder_.string() + option.substr(2));
      command.push_back(std::move(option));
    }
    command.insert(command.end(), goal.begin(), goal.end());
    command.push_back(main());
    return run(command);
  }

 private:
  fs::path main() const { return folder_ / "variant.asc"; }

  static bool write(const fs::path& path, const std::string& text) {
    std::error_code ignored;
    fs::create_directories(path.parent_path(), ignored);
    return static_cast<bool>(std::ofstream(path) << text << std::flush);
  }

  static bool run(Words& command) {
    std::vector<char*> arguments;
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    pid_t child = 0;
    if (const int error =
            posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments.data(), environ)) {
      runtime::reject(kNoKernel, "cannot run {}: {}", command[0], std::strerror(error));
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    return status == 0;
  }

  fs::path folder_;
  bool written_;
};

Words optionsOf(const VariantSource& source) {
  // The device's compiler is Clang, and as lenient as these flags make GCC.
  Words options = {fmt::format("--npu-soc={}", device::processChip().name), "-O1", "-w",
                   "-fpermissive", "-fvisibility=hidden"};
  options.insert(options.end(), source.options.begin(), source.options.end());
  std::istringstream extra{std::string(device::textSetting("FOOTHILL_KERNEL_FLAGS"))};
  options.insert(options.end(), std::istream_iterator<std::string>(extra), {});
  return options;
}

/// Differs if anything that goes into the variant does, Foothill included.
std::string cacheName(const Operator& op, const VariantSource& source) {
  const fs::path library = thisLibrary();
  std::string all = fmt::format("{} {} {} {} {}\n{}", library.string(),
                                fs::last_write_time(library).time_since_epoch().count(),
                                device::textSetting("FOOTHILL_CXX"), device::textSetting("CXX"),
                                fmt::join(optionsOf(source), " "), source.main);
  for (const VariantSource::File& file : source.files) all += file.text;
  return fmt::format("{}-{}.so", op.type, device::buildDigest(all));
}

[[noreturn]] void rejectVariant(const Operator& op, size_t combination, std::string_view key) {
  Words types;
  for (const auto* side : {&op.inputs, &op.outputs}) {
    for (const Parameter& parameter : *side)
      types.push_back(serialName(parameter.types[combination]));
  }
  runtime::reject(kNoKernel, "the kernel of operator {} does not compile for {} with ({}) and {}",
                  op.type, device::processChip().name, fmt::join(types, ", "), key);
}

void* open(const fs::path& path) { return dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL); }

void* build(const Operator& op, size_t combination, uint64_t key) {
  const VariantSource source = sourceOfVariant(op, combination, key);
  const fs::path cache = cacheFolder();
  const fs::path cached = cache / cacheName(op, source);
  if (!cache.empty()) {
    device::markUsed(cached);
    if (void* library = open(cached)) return library;
    device::removeUnusedBuilds(cache);
  }

  const Workshop workshop(cache, source);
  if (!workshop.compile(optionsOf(source), {"-shared", "-Wl,-z,defs", "-o", workshop.product()})) {
    rejectVariant(op, combination, fmt::format("tiling key {}", key));
  }
  // Another process sees the whole file or none.
  if (!cache.empty()) fs::rename(workshop.product(), cached);
  return open(cache.empty() ? workshop.product() : cached);
}

}  // namespace

Kernel loadVariant(const Operator& op, size_t combination, uint64_t key) {
  static std::mutex mutex;
  static auto* loaded = new std::map<std::tuple<const Operator*, size_t, uint64_t>, Kernel>;
  const std::lock_guard lock(mutex);
  if (const auto known = loaded->find({&op, combination, key}); known != loaded->end()) {
    return known->second;
  }
  void* library = build(op, combination, key);
  void* describe = library == nullptr ? nullptr : dlsym(library, kVariantSymbol);
  if (describe == nullptr) {
    runtime::reject(kNoKernel, "cannot load the kernel of operator {}: {}", op.type, dlerror());
  }
  Kernel& kernel = (*loaded)[{&op, combination, key}];
  reinterpret_cast<void (*)(Kernel*)>(describe)(&kernel);
  return kernel;
}

void checkVariant(const Operator& op, size_t combination) {
  const VariantSource source = sourceOfVariant(op, combination, std::nullopt);
  if (!Workshop({}, source).compile(optionsOf(source), {"-fsyntax-only"})) {
    rejectVariant(op, combination, "its first tiling key");
  }
}

}  // namespace foothill::operators
