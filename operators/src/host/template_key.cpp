#include "foothill/template_key.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "log/log.h"

namespace foothill {

uint64_t encodeTilingKey(KeyFields declared, KeySelections selections,
                         std::initializer_list<uint64_t> values, const char* file, int line) {
  using namespace template_key;
  std::string problem = fmt::format("{} parameters are declared", declared.size());
  if (values.size() == declared.size() && values.size() <= Instance::kMostFields) {
    Instance instance;
    std::ranges::copy(values, instance.values);
    const uint64_t key = encode(declared, instance);
    if (key != kNone && selectionOf(declared, selections, instance) != kNone) return key;
    problem = key == kNone ? "a value is not declared, or needs more bits than it has"
                           : "ASCENDC_TPL_SEL does not list them";
  }
  logForOperator(
      LogLevel::Error, file, line, "GET_TPL_TILING_KEY", "%s",
      fmt::format("no key has the values <{}>: {}", fmt::join(values, ", "), problem).c_str());
  return kNone;
}

}  // namespace foothill
