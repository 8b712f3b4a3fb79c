// Parses Ascend C with Clang.
#pragma once

#include <string>
#include <vector>

#include "rewriter/unit.h"

namespace foothill::compiler {

struct ParseRequest {
  std::string source;
  std::vector<std::string> flags;
  std::string toolkitHeaders;           ///< the real path of Foothill's include folder
  std::vector<std::string> coreMacros;  ///< a use of one sets `Unit::testsCoreKind`
};

/// Throws if the source cannot be read at all.
Unit parse(const ParseRequest& request);

}  // namespace foothill::compiler
