#include "init_config.h"

#include <algorithm>
#include <charconv>
#include <fstream>
#include <nlohmann/json.hpp>
#include <string_view>

#include "foothill/device/settings.h"
#include "foothill/runtime/api_call.h"

namespace foothill::runtime {
namespace {

using Json = nlohmann::json;

/// Marks what has no effect here, and is not known to be refused by a card.
constexpr aclError kIgnored = ACL_ERROR_FEATURE_UNSUPPORTED;

/// The vendor's examples write numbers as strings.
int32_t numberIn(uint32_t least, uint32_t most, const Json& value) {
  const std::string text = value.is_string()   ? value.get<std::string>()
                           : value.is_number() ? value.dump()
                                               : "";
  uint32_t number = 0;
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc{} && *rest == '\0' && number >= least && number <= most) {
    return static_cast<int32_t>(number);
  }
  reject(ACL_ERROR_FILE_ATTR_INVALID, "it needs a whole number from {} to {}", least, most);
}

void setDefaultDevice(const Json& value, InitConfig& config) {
  if (!value.contains("default_device")) {
    reject(ACL_ERROR_FILE_MISSING_ATTR, "it needs the key 'default_device'");
  }
  config.defaultDevice = numberIn(0, device::settings().devices - 1, value["default_device"]);
}

void setErrorTextMode(const Json& value, InitConfig& config) {
  config.errorTextPerProcess = numberIn(0, 1, value) == 1;
}

void refuseDumps(const Json& value, InitConfig& /*config*/) {
  if (!value.empty()) reject(kIgnored, "Foothill writes no dump files");
}

void refuseProfiling(const Json& value, InitConfig& /*config*/) {
  if (value.empty() || (value.contains("switch") && value["switch"] == "off")) return;
  reject(kIgnored, "for time estimates, set FOOTHILL_PROFILE");
}

/// For the size of something that is fixed here.
template <uint32_t least, uint32_t most>
void checkSize(const Json& value, InitConfig& /*config*/) {
  numberIn(least, most, value);
}

void checkStackSizes(const Json& value, InitConfig& /*config*/) {
  if (!value.is_object()) reject(ACL_ERROR_FILE_ATTR_INVALID, "it needs an object");
  if (!value.contains("aicore_stack_size")) return;
  const uint32_t mostKib = limitOf(likelyChip(), Limit::StackKib);
  numberIn(0, mostKib == 0 ? INT32_MAX : mostKib << 10, value["aicore_stack_size"]);
}

struct Key {
  std::string_view name;
  void (*apply)(const Json&, InitConfig&);
};

constexpr Key kKeys[] = {{"defaultDevice", setDefaultDevice},
                         {"err_msg_mode", setErrorTextMode},
                         {"dump", refuseDumps},
                         {"profiler", refuseProfiling},
                         {"max_opqueue_num", checkSize<1, INT32_MAX>},
                         {"StackSize", checkStackSizes},
                         {"simd_printf_fifo_size_per_core", checkSize<1 << 10, 64 << 20>},
                         {"simt_printf_fifo_size", checkSize<1 << 20, 64 << 20>}};

void apply(std::string_view name, const Json& value, InitConfig& config) {
  const Key* key = std::ranges::find(kKeys, name, &Key::name);
  if (key == std::end(kKeys)) reject(kIgnored, "there is no such key");
  key->apply(value, config);
}

/// Objects may nest ten deep, and so may arrays.
bool nestsTooDeeply(const Json& value, int objects = 0, int arrays = 0) {
  constexpr int kMostLevels = 10;
  if (!value.is_structured()) return false;
  if (++(value.is_object() ? objects : arrays) > kMostLevels) return true;
  return std::any_of(value.begin(), value.end(),
                     [&](const Json& inner) { return nestsTooDeeply(inner, objects, arrays); });
}

}  // namespace

InitConfig readInitConfig(const char* path) {
  InitConfig config;
  if (path == nullptr || *path == '\0') return config;
  std::ifstream file(path);
  if (!file) reject(ACL_ERROR_INVALID_FILE, "cannot read '{}'", path);
  if ((file >> std::ws).eof()) return config;

  Json whole;
  if (const std::optional<Error> error = errorOf([&] { whole = Json::parse(file); })) {
    rejectIfStrict(ACL_ERROR_PARSE_FILE, "'{}' is not JSON: {}", path, error->what());
    return config;
  }
  if (!whole.is_object()) {
    rejectIfStrict(ACL_ERROR_PARSE_FILE, "'{}' holds no JSON object", path);
    return config;
  }
  if (nestsTooDeeply(whole)) {
    rejectIfStrict(ACL_ERROR_PARSE_FILE, "'{}' nests more than ten levels deep", path);
  }
  for (const auto& key : whole.get_ref<const Json::object_t&>()) {
    const std::optional<Error> error = errorOf([&] { apply(key.first, key.second, config); });
    if (!error) continue;
    const std::string problem =
        fmt::format("'{}' in '{}' has no effect: {}", key.first, path, error->what());
    if (error->code == kIgnored) {
      warn(currentCall(), problem);
    } else {
      rejectIfStrict(currentCall(), error->code, problem);
    }
  }
  return config;
}

}  // namespace foothill::runtime
