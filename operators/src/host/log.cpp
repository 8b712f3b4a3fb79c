#include "host/log.h"

#include <fmt/core.h>

#include <cstdarg>
#include <cstdio>
#include <utility>

#include "foothill/device/settings.h"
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

}  // namespace foothill
