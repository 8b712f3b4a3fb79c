// What depends on how Clang is linked. A program has shared_clang.cpp or static_clang.cpp.
#pragma once

#include <string>

namespace foothill::compiler {

/// The folder whose include/ holds Clang's built-in headers, such as stddef.h.
std::string clangResources();

/// Registers the CPUs that this program can generate code for.
void initializeTargets();

}  // namespace foothill::compiler
