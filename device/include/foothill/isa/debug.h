#pragma once

#include <cstddef>
#include <cstdint>

#include "foothill/isa/site.h"

namespace foothill::isa {

/// An argument of printf, widened so that its conversion need not match its type exactly.
struct PrintArgument {
  enum class Type : uint8_t { Signed, Unsigned, Real, Pointer };

  Type type;
  uint8_t bytes;  ///< of the original
  union {
    uint64_t integer;
    double real;
    const void* pointer;
  };
};

/// A kernel's text appears when its launch ends, core by core. Returns the length.
int print(const char* format, const PrintArgument* arguments, size_t count);

[[noreturn]] void failAssertion(const char* condition, Site at);
[[noreturn]] void trap(Site at);

}  // namespace foothill::isa
