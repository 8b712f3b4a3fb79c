// The rewriter adds long texts to the user's lines. Messages show a line as the user wrote it.
#pragma once

#include <clang/Basic/SourceLocation.h>

#include <optional>
#include <string>

namespace foothill::compiler {

struct WrittenLine {
  unsigned column;
  std::string excerpt;  ///< the numbered line, and a caret below it
};

/// Empty if the rewriter has not added to the line of `at`, or if its file cannot be read.
std::optional<WrittenLine> writtenLineAt(clang::FullSourceLoc at);

}  // namespace foothill::compiler
