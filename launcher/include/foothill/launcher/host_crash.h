// Runs a user's function on the host, and survives its crash.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "foothill/isa/site.h"

namespace foothill::launcher {

struct HostCrash {
  std::string what;  ///< continues a sentence, as "divides an integer by zero" does
  isa::Site line;    ///< the user's, if that code was built with -g
  bool isNullAccess;
};

/// After a crash, nothing on the stack of `body` is destroyed. With FOOTHILL_SIGNALS=off, a crash
/// is the process's.
std::optional<HostCrash> crashOf(const std::function<void()>& body);

}  // namespace foothill::launcher
