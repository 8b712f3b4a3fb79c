// Calls an operator's tiling and inference functions, and reports their mistakes by name.
#pragma once

#include <functional>

#include "host/node.h"
#include "host/registry.h"

namespace foothill::operators {

/// Throws `code` if the function fails or crashes. `what` names it, as "tiling" does.
void runCallback(const Operator& op, const Node& node, const char* what, aclError code,
                 const std::function<ge::graphStatus()>& function);

/// With the first error that the operator has logged.
[[noreturn]] void rejectCallback(aclError code, const Operator& op, const char* what);

}  // namespace foothill::operators
