#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/types.h"
#include "foothill/isa/debug.h"
#include "foothill/isa/identity.h"

namespace AscendC {

namespace detail {

template <class T>
PrintArgument printArgument(T value) {
  PrintArgument argument{};
  argument.bytes = sizeof(T);
  if constexpr (std::is_pointer_v<T> || std::is_null_pointer_v<T>) {
    argument.type = PrintArgument::Type::Pointer;
    argument.pointer = const_cast<const void*>(static_cast<const volatile void*>(value));
  } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T> || std::is_same_v<T, Int4>) {
    argument.type =
        std::is_unsigned_v<T> ? PrintArgument::Type::Unsigned : PrintArgument::Type::Signed;
    argument.integer = static_cast<uint64_t>(static_cast<int64_t>(value));
  } else {
    argument.type = PrintArgument::Type::Real;
    argument.real = static_cast<double>(value);
  }
  return argument;
}

}  // namespace detail

/// Host code that says `using namespace AscendC` gets this one too, so it works there as well.
template <class... Args>
int printf(const char* format, Args... args) {
#if defined(ASCENDC_DUMP) && ASCENDC_DUMP == 0
  if (detail::insideKernel()) return 0;
#endif
  const detail::PrintArgument arguments[] = {detail::printArgument(args)..., {}};
  return detail::print(format, arguments, sizeof...(args));
}

template <class... Args>
int PRINTF(const char* format, Args... args) {
  return AscendC::printf<Args...>(format, args...);
}

[[noreturn]] inline void Trap(FOOTHILL_AT) { detail::trap(at); }

}  // namespace AscendC

#ifndef ASSERT
#define ASSERT(...)                     \
  ((__VA_ARGS__) ? static_cast<void>(0) \
                 : ::foothill::isa::failAssertion(#__VA_ARGS__, ::foothill::isa::Site::here()))
#endif
