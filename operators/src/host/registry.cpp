#include "host/registry.h"

#include <dlfcn.h>

#include <algorithm>
#include <cctype>
#include <deque>
#include <map>
#include <mutex>
#include <set>

#include "foothill/base/modules.h"
#include "foothill/device/settings.h"
#include "foothill/runtime/device_task.h"
#include "host/installed.h"
#include "register/tilingdata_base.h"

namespace foothill {
namespace {

using operators::Operator;

/// All that one library has registered under one name.
struct Registration {
  std::string name;
  const void* library = nullptr;
  bool builtIn = false;
  std::shared_ptr<void> hold;  ///< keeps the library loaded, since the fields below point into it
  ops::OpDef (*define)(const char*) = nullptr;
  OperatorCallbacks callbacks;
  std::map<std::string, ops::OpAICoreConfig (*)()> configs;
  void (*constructTiling)() = nullptr;
  std::map<const catalog::Chip*, Operator> resolved;
};

struct Registry {
  std::recursive_mutex mutex;  ///< recursive, since a definition runs under it and calls `keepText`
  std::deque<Registration> registrations;
  std::set<std::string> texts;
};

Registry& registry() {
  static auto* instance = new Registry;
  return *instance;
}

/// `name` is a literal in the library that registers it.
Registration& registrationOf(const char* name) {
  const std::shared_ptr<void> hold = runtime::holdLibraryOf(name);
  const std::lock_guard lock(registry().mutex);
  Dl_info place{};
  dladdr(name, &place);
  for (Registration& known : registry().registrations) {
    if (known.library == place.dli_fbase && known.name == name) return known;
  }
  const std::string_view path = place.dli_fname == nullptr ? "" : place.dli_fname;
  const bool builtIn = path.substr(path.rfind('/') + 1).starts_with("libopapi");
  return registry().registrations.emplace_back(Registration{name, place.dli_fbase, builtIn, hold});
}

std::string lowerCase(std::string_view text) {
  std::string result(text);
  for (char& letter : result) letter = static_cast<char>(std::tolower(letter));
  return result;
}

std::vector<operators::TilingClass> tilingClassesOf(const Registration& owner) {
  std::vector<operators::TilingClass> classes;
  for (const Registration& other : registry().registrations) {
    if (other.library != owner.library || other.constructTiling == nullptr) continue;
    const size_t split = other.name.find_last_not_of("0123456789");
    if (other.name == owner.name) {
      classes.push_back({"", other.constructTiling});
    } else if (other.name.substr(0, split + 1) == owner.name + "_") {
      classes.push_back({other.name.substr(split + 1), other.constructTiling});
    }
  }
  return classes;
}

Operator resolve(const Registration& registration, const catalog::Chip& chip) {
  const std::string unit = operators::computeUnitOf(chip);
  ops::OpDef definition = registration.define(registration.name.c_str());
  DeclaredOperator& declared = definition.foothillDeclared;
  if (const auto added = registration.configs.find(unit); added != registration.configs.end()) {
    declared.core.AddConfig(unit.c_str(), added->second());
  }
  const auto config = std::ranges::find_if(declared.core.configs, [&](const auto& candidate) {
    return lowerCase(candidate.computeUnit) == unit;
  });

  Operator result;
  result.library = registration.library;
  result.callbacks = registration.callbacks;
  result.tilingClasses = tilingClassesOf(registration);
  resolveDeclaration(declared, config == declared.core.configs.end() ? nullptr : &*config, result);
  if (result.callbacks.parse != nullptr) result.compileInfo = result.callbacks.makeCompileInfo();
  return result;
}

}  // namespace

const char* keepText(const char* text) {
  const std::lock_guard lock(registry().mutex);
  return registry().texts.emplace(text == nullptr ? "" : text).first->c_str();
}

OperatorCallbacks& callbacksOf(const char* type) { return registrationOf(type).callbacks; }

bool addOperator(const char* type, ops::OpDef (*define)(const char*)) {
  registrationOf(type).define = define;
  return true;
}

bool addOperatorConfig(const char* type, const char* soc, ops::OpAICoreConfig (*configure)()) {
  registrationOf(type).configs[lowerCase(soc)] = configure;
  return true;
}

bool addTilingStruct(const char* owner, void (*construct)()) {
  registrationOf(owner).constructTiling = construct;
  return true;
}

const operators::Definition* operators::findOperator(std::string_view type) {
  const std::optional<base::Module> caller = base::findModule(type.data());
  const std::lock_guard lock(registry().mutex);
  // The library that comes first on the link line registers last.
  Registration* best = nullptr;
  for (Registration& candidate : registry().registrations) {
    if (candidate.name != type || candidate.define == nullptr) continue;
    // An aclnn function means the operator of its own library, whose text holds the name.
    if (best != nullptr && !best->builtIn && base::findModule(best->library) == caller) break;
    if (best != nullptr && !best->builtIn && outranks(best->library, candidate.library)) continue;
    if (best == nullptr || best->builtIn || !candidate.builtIn) best = &candidate;
  }
  if (best == nullptr) return nullptr;
  const catalog::Chip& chip = device::processChip();
  if (!best->resolved.contains(&chip)) best->resolved.emplace(&chip, resolve(*best, chip));
  return &best->resolved.at(&chip);
}

std::vector<std::string> operators::registeredTypes() {
  const std::lock_guard lock(registry().mutex);
  std::vector<std::string> types;
  for (const Registration& registration : registry().registrations) {
    if (registration.define != nullptr && !registration.builtIn) types.push_back(registration.name);
  }
  return types;
}

gert::OpImplRegisterV2::TilingKernelFunc operators::findTilingFunction(std::string_view type) {
  const std::lock_guard lock(registry().mutex);
  const auto& all = registry().registrations;
  const auto found = std::find_if(all.rbegin(), all.rend(), [&](const Registration& each) {
    return each.name == type && each.callbacks.tiling != nullptr;
  });
  return found == all.rend() ? nullptr : found->callbacks.tiling;
}

const void* operators::libraryOf(const void* address) {
  Dl_info place{};
  dladdr(address, &place);
  return place.dli_fbase;
}

std::string operators::computeUnitOf(const catalog::Chip& chip) {
  return std::string(chip.series.name);
}

std::string operators::snakeCase(std::string_view type) {
  std::string name;
  for (size_t i = 0; i < type.size(); ++i) {
    const bool beforeLower = i + 1 < type.size() && std::islower(type[i + 1]) != 0;
    if (i > 0 && std::isupper(type[i]) != 0 && (std::isupper(type[i - 1]) == 0 || beforeLower)) {
      name += '_';
    }
    name += static_cast<char>(std::tolower(type[i]));
  }
  return name;
}

}  // namespace foothill
