#include "host/log.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <utility>

#include "foothill/device/settings.h"
#include "foothill/template_key.h"
#include "log/log.h"

namespace foothill {
namespace {

thread_local std::string firstError;

}  // namespace

std::string operators::takeLoggedError() { return std::exchange(firstError, ""); }

// NOLINTNEXTLINE(cert-dcl50-cpp): the macros take printf's arguments
void logForOperator(LogLevel level, const char* file, int line, const char* subject,
                    const char* format, ...) {
  constexpr const char* kNames[] = {"DEBUG", "INFO", "WARNING", "ERROR"};
  static const uint64_t kLeast = device::numberSetting("ASCEND_GLOBAL_LOG_LEVEL", 3, 0, 4);
  const auto rank = static_cast<uint64_t>(level);
  if (rank < kLeast && level != LogLevel::Error) return;

  char text[1024];
  va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  if (level == LogLevel::Error && firstError.empty()) firstError = text;
  if (rank >= kLeast) {
    fmt::print(stderr, "[{}] {}:{}: {}: {}\n", kNames[rank], file, line, subject, text);
  }
}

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
