// Compiles ordinary C++ with Clang's libraries, for `bisheng --foothill-clang`.
#pragma once

#include "common/outputs.h"

namespace foothill::compiler {

/// `arguments` are those of a clang++ command that makes one object or one precompiled header.
/// False after an error, which it has printed.
bool compileHostCode(const Words& arguments);

}  // namespace foothill::compiler
