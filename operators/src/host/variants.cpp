// Compiles variants, and keeps them in the user's cache.
#include "host/variants.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <sstream>
#include <system_error>
#include <tuple>

#include "foothill/base/build_cache.h"
#include "foothill/base/settings.h"
#include "foothill/device/claim.h"
#include "foothill/device/settings.h"
#include "host/status.h"
#include "host/tested_keys.h"

namespace foothill::operators {
namespace {

using namespace base;

// foothill/operator_kernel.h defines them, and the second only for a kernel that is a template.
constexpr const char* kVariantSymbol = "foothill_describe_variant";
constexpr const char* kKeysSymbol = "foothill_list_keys";
// The keys that the kernel tests, as text. Only a variant for another key has it.
constexpr const char* kOtherKeysSymbol = "foothill_other_keys";

struct Variant {
  Kernel kernel;
  const char* otherKeys;
};

fs::path thisLibrary() {
  Dl_info place{};
  dladdr(reinterpret_cast<const void*>(&thisLibrary), &place);
  return fs::weakly_canonical(place.dli_fname);
}

fs::path installPrefix() { return thisLibrary().parent_path().parent_path(); }

/// The one that was installed with this library, or else the one on PATH.
std::string compiler() {
  const fs::path installed = installPrefix() / "bin/bisheng";
  return fs::exists(installed) ? installed.string() : "bisheng";
}

Words optionsOf(const VariantSource& source) {
  // Clang ignores -fpermissive. With it, GCC still builds what Clang rejects, after a warning.
  Words options = {fmt::format("--npu-soc={}", device::processChip().name), "-O1", "-fpermissive",
                   "-fvisibility=hidden"};
  options.insert(options.end(), source.options.begin(), source.options.end());
  std::istringstream extra{std::string(base::textSetting("FOOTHILL_KERNEL_FLAGS"))};
  options.insert(options.end(), std::istream_iterator<std::string>(extra), {});
  return options;
}

/// Differs if anything that goes into the variant does, Foothill included.
Words cacheKeyOf(const VariantSource& source) {
  Words key = toolchainKey(installPrefix());
  append(key, optionsOf(source));
  for (const auto& [path, text] : source.files) key.push_back(fmt::format("{}\n{}", path, text));
  return key;
}

void writeSource(const fs::path& folder, const VariantSource& source) {
  for (const auto& [path, text] : source.files) writeFile(folder.string() + path, text);
}

/// For the source in `folder`. Messages and debug information name the files' original places.
Words compileCommand(const fs::path& folder, const VariantSource& source, const Words& goal) {
  Words command = {compiler(), "-ffile-prefix-map=" + folder.string() + "="};
  for (std::string& option : optionsOf(source)) {
    if (option.starts_with("-I/")) command.push_back("-I" + folder.string() + option.substr(2));
    command.push_back(std::move(option));
  }
  append(command, goal);
  command.push_back(folder.string() + source.files.front().path);
  return command;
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

TestedKeys testedKeysIn(const fs::path& folder, const VariantSource& source, uint64_t key) {
  return findTestedKeys(outputOf(compileCommand(folder, source, {"-E", "-P"})), key);
}

/// The variant itself keeps the answer, so that a later process need not run the preprocessor.
void noteOtherKeys(const fs::path& folder, const VariantSource& source, uint64_t key) {
  const auto spells = [&](const char* word) {
    return std::ranges::any_of(source.files, [=](const VariantSource::File& file) {
      return file.text.find(word) != std::string::npos;
    });
  };
  if (!spells("TILING_KEY_IS") && !spells("TILING_KEY_LIST")) return;
  // With one of these macros, the preprocessor shows the tests of only one kind of core.
  constexpr const char* kOfOneCore[] = {"__DAV_C220_CUBE__", "__DAV_C220_VEC__", "__DAV_CUBE__",
                                        "__DAV_VEC__"};
  if (std::ranges::any_of(kOfOneCore, spells)) return;
  const auto [keys, areAll, hasTemplateKey] = testedKeysIn(folder, source, key);
  if (hasTemplateKey || !areAll || keys.empty() || keys.contains(key)) return;
  const VariantSource::File& main = source.files.front();
  writeFile(
      folder.string() + main.path,
      fmt::format(R"({}extern "C" __attribute__((visibility("default"))) const char {}[] = "{}";)"
                  "\n",
                  main.text, kOtherKeysSymbol, fmt::join(keys, ", ")));
}

void* buildIn(const fs::path& folder, const VariantSource& source, std::optional<uint64_t> key) {
  const BuildStep step{compileCommand(folder / "source", source, {"-shared", "-Wl,-z,defs"}),
                       folder / "variant.so"};
  if (!step.isCurrent()) {
    writeSource(folder / "source", source);
    if (key) noteOtherKeys(folder / "source", source, *key);
    step.run();
  }
  return dlopen(step.product.c_str(), RTLD_NOW | RTLD_LOCAL);
}

void* build(const Operator& op, size_t combination, uint64_t key) {
  const VariantSource source = sourceOfVariant(op, combination, key);
  try {
    const Words cacheKey = cacheKeyOf(source);
    std::optional<CacheEntry> entry;
    try {
      entry.emplace("kernels", cacheKey);
    } catch (const std::system_error&) {
      // An operator must also run for a user who has no home to write in.
      return buildIn(ScratchFolder().path(), source, key);
    }
    return buildIn(entry->folder(), source, key);
  } catch (const ToolFailed&) {
    rejectVariant(op, combination, fmt::format("tiling key {}", key));
  } catch (const std::runtime_error& error) {
    runtime::reject(kNoKernel, "cannot build the kernel of operator {}: {}", op.type, error.what());
  }
}

Variant variantOf(const Operator& op, size_t combination, uint64_t key) {
  static std::mutex mutex;
  static auto* loaded = new std::map<std::tuple<const Operator*, size_t, uint64_t>, Variant>;
  {
    const std::lock_guard lock(mutex);
    const auto known = loaded->find({&op, combination, key});
    if (known != loaded->end()) return known->second;
  }
  // The mutex is free during the build, so other operators do not wait. The cache's entry is
  // locked.
  void* library = build(op, combination, key);
  void* describe = library == nullptr ? nullptr : dlsym(library, kVariantSymbol);
  if (describe == nullptr) {
    runtime::reject(kNoKernel, "cannot load the kernel of operator {}: {}", op.type, dlerror());
  }
  Variant variant{{}, static_cast<const char*>(dlsym(library, kOtherKeysSymbol))};
  reinterpret_cast<void (*)(Kernel*)>(describe)(&variant.kernel);
  const std::lock_guard lock(mutex);
  return loaded->try_emplace({&op, combination, key}, variant).first->second;
}

/// Those that the kernel tests with TILING_KEY_IS, or that ASCENDC_TPL_SEL lists for it.
std::set<uint64_t> tilingKeysOf(const Operator& op, size_t combination) try {
  const VariantSource source = sourceOfVariant(op, combination, std::nullopt);
  const ScratchFolder scratch;
  writeSource(scratch.path(), source);
  // With no key chosen, the variant is written for key 0.
  const TestedKeys tested = testedKeysIn(scratch.path(), source, 0);
  if (!tested.hasTemplateKey) return tested.keys;
  std::set<uint64_t> keys;
  void* library = buildIn(scratch.path(), source, std::nullopt);
  using List = void (*)(void (*)(void*, uint64_t), void*);
  if (const auto list =
          reinterpret_cast<List>(library == nullptr ? nullptr : dlsym(library, kKeysSymbol))) {
    list([](void* set, uint64_t key) { static_cast<std::set<uint64_t>*>(set)->insert(key); },
         &keys);
  }
  return keys;
} catch (const ToolFailed&) {
  rejectVariant(op, combination, "its first tiling key");
}

/// Whether one compilation shows that no key with the tiling structs of `key` draws a message.
bool isCleanForAnyKey(const Operator& op, size_t combination, uint64_t key) {
  const VariantSource source = sourceForAnyKey(op, combination, key);
  const auto needsConstantKey = [](const VariantSource::File& file) {
    return file.text.find("TILING_KEY_VAR") != std::string::npos ||
           file.text.find("ASCENDC_TPL_") != std::string::npos;
  };
  if (!device::settings().fastPaths ||
      std::any_of(source.files.begin() + 1, source.files.end(), needsConstantKey)) {
    return false;
  }
  const ScratchFolder scratch;
  writeSource(scratch.path(), source);
  const Transcript said = transcriptOf(compileCommand(scratch.path(), source, {"-fsyntax-only"}));
  return said.succeeded && said.text.empty();
}

}  // namespace

Kernel loadVariant(const Operator& op, size_t combination, uint64_t key) {
  const auto [kernel, otherKeys] = variantOf(op, combination, key);
  if (otherKeys == nullptr || !device::settings().check) return kernel;
  const device::Finding finding{
      device::Kind::BadParameter,
      kernel.site,
      fmt::format("tiling of operator {} chooses key {}, but its kernel tests only {}", op.type,
                  key, otherKeys),
      {{{},
        fmt::format("a device has no binary for that key, even behind an else; call SetTilingKey "
                    "with one of those, or add a branch for TILING_KEY_IS({})",
                    key)}}};
  device::publish(finding);
  if (device::chosenSeverity(finding)) runtime::reject(kNoKernel, "{}", finding.message);
  return kernel;
}

void checkVariant(const Operator& op, size_t combination, std::optional<uint64_t> key) {
  const VariantSource source = sourceOfVariant(op, combination, key);
  const ScratchFolder scratch;
  writeSource(scratch.path(), source);
  try {
    runTool(compileCommand(scratch.path(), source, {"-fsyntax-only"}));
  } catch (const ToolFailed&) {
    rejectVariant(op, combination,
                  key ? fmt::format("tiling key {}", *key) : "its first tiling key");
  }
}

void checkEveryKey(const Operator& op, size_t combination) {
  std::map<std::string, std::vector<uint64_t>> keysByStructs;
  for (const uint64_t key : tilingKeysOf(op, combination))
    keysByStructs[tilingStructsFor(op, key)].push_back(key);
  if (keysByStructs.empty()) checkVariant(op, combination, std::nullopt);
  for (const auto& [structs, keys] : keysByStructs) {
    if (keys.size() > 1 && isCleanForAnyKey(op, combination, keys.front())) continue;
    for (const uint64_t key : keys) checkVariant(op, combination, key);
  }
}

}  // namespace foothill::operators
