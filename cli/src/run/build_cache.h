// Builds a program with the driver, and keeps the results for the next time.
#pragma once

#include "common/process.h"

namespace foothill::cli {

/// `words` are source files and compiler options, as the user gave them. Returns the program's path
/// in the user's cache. Throws `ToolFailed` if the compiler has reported errors.
std::filesystem::path buildCached(const std::filesystem::path& prefix,
                                  const compiler::Words& words);

}  // namespace foothill::cli
