#pragma once

#include <string>

namespace foothill::operators {

/// The first error that this thread's host code has logged since the last call, or nothing.
std::string takeLoggedError();

}  // namespace foothill::operators
