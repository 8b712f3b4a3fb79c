// What the words of `foothill run` ask to have built.
#pragma once

#include "common/process.h"

namespace foothill::cli {

struct Request {
  compiler::Words sources;
  compiler::Words flags;           ///< with objects and libraries
  compiler::Words includeFolders;  ///< where a new header could hide one that is in use
};

/// `words` are source files and compiler options, as the user gave them, and follow `ownFlags`.
/// Throws an error that names a word that has no place there.
Request parseRequest(const compiler::Words& ownFlags, const compiler::Words& words);

}  // namespace foothill::cli
