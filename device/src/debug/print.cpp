// printf, assert and Trap.
#include <span>
#include <string>

#include "debug/output.h"
#include "foothill/device/call.h"
#include "foothill/isa/debug.h"
#include "foothill/isa/threads.h"

namespace foothill::isa {
namespace {

using namespace device;
using Type = PrintArgument::Type;

std::string formatted(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  std::string text = formatAsDevice(format, arguments);
  va_end(arguments);
  return text;
}

template <class Value>
std::string formatOne(const std::string& conversion, Value value) {
  return formatted(conversion.c_str(), value);
}

int64_t asInteger(const PrintArgument& argument) {
  return argument.type == Type::Real ? static_cast<int64_t>(argument.real)
                                     : static_cast<int64_t>(argument.integer);
}

double asReal(const PrintArgument& argument) {
  if (argument.type == Type::Real) return argument.real;
  return argument.type == Type::Signed ? static_cast<double>(asInteger(argument))
                                       : static_cast<double>(argument.integer);
}

/// `flags` runs from the % up to any length modifier; the argument knows its own length.
std::string convert(const std::string& flags, char conversion, const PrintArgument& argument) {
  const auto isOneOf = [&](std::string_view letters) {
    return letters.find(conversion) != std::string_view::npos;
  };
  if (isOneOf("fFeEgGaA")) return formatOne(flags + conversion, asReal(argument));
  if (isOneOf("di")) return formatOne(flags + "lld", static_cast<long long>(asInteger(argument)));
  if (isOneOf("uxXo")) {
    const uint64_t mask = argument.bytes <= 4 ? UINT32_MAX : UINT64_MAX;
    return formatOne(flags + "ll" + conversion,
                     static_cast<unsigned long long>(asInteger(argument) & mask));
  }
  if (conversion == 'c') return formatOne(flags + 'c', static_cast<int>(asInteger(argument)));
  if (conversion == 'p') return formatOne(flags + 'p', argument.pointer);
  if (conversion == 's' && argument.type == Type::Pointer) {
    return formatOne(flags + 's', argument.pointer == nullptr ? "(null)" : argument.pointer);
  }
  return fmt::format("<bad argument for %{}>", conversion);
}

/// Whether a width or a precision is so large that its field would take the host's memory.
bool asksTooMuch(std::string_view flags) {
  constexpr size_t kMostDigits = 6;
  size_t digits = 0;
  for (const char letter : flags) {
    const bool counts = letter >= (digits == 0 ? '1' : '0') && letter <= '9';
    digits = counts ? digits + 1 : 0;
    if (digits > kMostDigits) return true;
  }
  return false;
}

std::string formatAll(std::string_view format, std::span<const PrintArgument> arguments) {
  auto next = arguments.begin();
  std::string text;
  for (size_t at = 0; at < format.size(); ++at) {
    const size_t end = format[at] == '%'
                           ? format.find_first_not_of("-+ #0123456789.*hlLqjzt", at + 1)
                           : std::string_view::npos;
    if (end == std::string_view::npos) {
      text += format[at];
      continue;
    }
    std::string flags;
    for (const char letter : format.substr(at, end - at)) {
      if (letter == '*') {
        flags += next == arguments.end() ? "" : std::to_string(asInteger(*next++));
      } else if (letter < 'A') {
        flags += letter;
      }
    }
    at = end;
    if (format[end] == '%') {
      text += '%';
    } else if (next == arguments.end()) {
      text += "<missing argument>";
    } else {
      text += asksTooMuch(flags) ? "<field too wide>" : convert(flags, format[end], *next);
      ++next;
    }
  }
  return text;
}

std::string textOf(const Message& message) {
  return formatAll(message.format, {message.arguments, message.count});
}

}  // namespace

int print(const Message& message) {
  const std::string text = textOf(message);
  printLabelled(text);
  return static_cast<int>(text.size());
}

void failAssertion(const char* condition, const Message& message, Site at) {
  failAssertionIn(nullptr, condition, message, at);
}

void failAssertionIn(const char* function, const char* condition, const Message& message, Site at) {
  const bool namesFunction = function != nullptr && foothill_thread_place() != nullptr;
  Finding finding{Kind::Assertion, at, fmt::format("assertion '{}' failed", condition)};
  if (std::string text = textOf(message); !text.empty()) {
    text.erase(text.find_last_not_of('\n') + 1);
    finding.notes.push_back({{}, std::move(text)});
  }
  printPlain(fmt::format("[ASSERT] {}:{}: {}Assertion `{}' {}\n", at.file, at.line,
                         namesFunction ? fmt::format("{}: ", function) : "", condition,
                         finding.notes.empty() ? "failed." : finding.notes.front().message));
  Core::current().fault(std::move(finding));
}

void trap(Site at) { Core::current().fault({Kind::Trap, at, "the kernel stops itself here"}); }

}  // namespace foothill::isa
