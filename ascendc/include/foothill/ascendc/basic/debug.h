// Printing and assertions.
#pragma once

#include <cassert>
#include <cstdint>
#include <cstdio>
#include <type_traits>

#include "foothill/ascendc/basic/types.h"
#include "foothill/ascendc/plain_printf.h"
#include "foothill/isa/debug.h"
#include "foothill/isa/identity.h"
#include "foothill/isa/print_marker.h"

#if defined(ASCENDC_DUMP) && ASCENDC_DUMP == 0
#define FOOTHILL_DUMPS false
#else
#define FOOTHILL_DUMPS true
#endif

// The C library declares it only where its own assert is on.
extern "C" void __assert_fail(const char* assertion, const char* file, unsigned int line,
                              const char* function) noexcept __attribute__((noreturn));

namespace AscendC {

namespace detail {

template <class T>
PrintArgument printArgument(T value) {
  PrintArgument argument{};
  argument.bytes = sizeof(T);
  if constexpr (std::is_pointer_v<T> || std::is_null_pointer_v<T>) {
    argument.type = PrintArgument::Type::Pointer;
    argument.pointer = reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(value));
  } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T> || std::is_same_v<T, Int4>) {
    argument.type =
        std::is_unsigned_v<T> ? PrintArgument::Type::Unsigned : PrintArgument::Type::Signed;
    argument.integer = static_cast<uint64_t>(static_cast<int64_t>(value));
  } else if constexpr (std::is_constructible_v<double, T>) {
    argument.type = PrintArgument::Type::Real;
    argument.real = static_cast<double>(value);
  }
  return argument;
}

/// What the C library's printf can take.
template <class T>
auto hostArgument(T value) {
  if constexpr (std::is_class_v<T> && kElementType<T> != ElementType::Other &&
                std::is_constructible_v<double, T>) {
    return +value;
  } else {
    return value;
  }
}

inline int (*const kHostPrintf)(const char*, ...) = std::printf;

template <class... Args>
[[noreturn]] void failWith(const char* condition, Site at, const char* format, Args... args) {
  const PrintArgument arguments[] = {printArgument(args)..., {}};
  failAssertion(condition, {format, arguments, sizeof...(args)}, at);
}

/// On the host, `assert` stays the C library's.
template <class... Args>
[[noreturn]] void failAnywhere(const char* condition, Site at, const char* function,
                               const char* format, Args... args) {
  const PrintArgument arguments[] = {printArgument(args)..., {}};
  if (insideKernel())
    failAssertionIn(function, condition, {format, arguments, sizeof...(args)}, at);
  __assert_fail(condition, at.file, static_cast<unsigned>(at.line), function);
}

}  // namespace detail

/// Host code gets this one too, and there it is the C library's.
template <class... Args>
int printf(const char* format, Args... args) {
  if constexpr (FOOTHILL_DUMPS) static_cast<void>(&foothill::isa::UsesPrintf<Args...>::marked);
  if (!detail::insideKernel()) return detail::kHostPrintf(format, detail::hostArgument(args)...);
  const detail::PrintArgument arguments[] = {detail::printArgument(args)..., {}};
  return FOOTHILL_DUMPS ? detail::print({format, arguments, sizeof...(args)}) : 0;
}

template <class... Args>
int PRINTF(const char* format, Args... args) {
  return AscendC::printf<Args...>(format, args...);
}

[[noreturn]] inline void Trap(FOOTHILL_AT) { detail::trap(at); }

}  // namespace AscendC

using AscendC::printf;

#define FOOTHILL_LINE ::foothill::isa::Site(__FILE__, __LINE__)

// Callers add "" at the end: the format where there is none, and otherwise a spare argument.
#define FOOTHILL_REQUIRE(condition, ...) \
  (static_cast<bool>(condition)          \
       ? static_cast<void>(0)            \
       : ::AscendC::detail::failWith(#condition, FOOTHILL_LINE, __VA_ARGS__))
#define FOOTHILL_ASSERT(condition, ...)                             \
  (static_cast<bool>(condition)                                     \
       ? static_cast<void>(0)                                       \
       : ::AscendC::detail::failAnywhere(#condition, FOOTHILL_LINE, \
                                         __extension__ __PRETTY_FUNCTION__, __VA_ARGS__))

#include "foothill/ascendc/basic/assert.def"

#define ascendc_assert(...) \
  (FOOTHILL_DUMPS ? FOOTHILL_REQUIRE(__VA_ARGS__, "") : static_cast<void>(0))

#ifndef ASSERT
#define ASSERT(...)                     \
  ((__VA_ARGS__) ? static_cast<void>(0) \
                 : ::AscendC::detail::failWith(#__VA_ARGS__, FOOTHILL_LINE, ""))
#endif
#ifndef ASSERT_MSG
#define ASSERT_MSG(...) FOOTHILL_REQUIRE(__VA_ARGS__, "")
#endif

/// What follows the condition is a statement, which runs before the kernel stops.
#define ASCENDC_ASSERT(condition, ...)                            \
  do {                                                            \
    if (!(condition)) {                                           \
      __VA_ARGS__;                                                \
      ::AscendC::detail::failWith(#condition, FOOTHILL_LINE, ""); \
    }                                                             \
  } while (false)
