#pragma once

#include <cstdint>
#include <optional>

#include "foothill/isa/site.h"

namespace foothill::launcher {

/// The line of an instruction, if its file has debug information and addr2line is installed.
std::optional<isa::Site> sourceLineOf(uintptr_t instruction);

}  // namespace foothill::launcher
