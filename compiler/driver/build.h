// Carries out a command line.
#pragma once

#include "driver/options.h"

namespace foothill::compiler {

/// Throws `ToolFailed`, or an error to print.
void build(const Options& options);

}  // namespace foothill::compiler
