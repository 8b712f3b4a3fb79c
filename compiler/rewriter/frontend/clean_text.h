// Repairs source text before Clang or the back end reads it.
#pragma once

#include <llvm/Support/VirtualFileSystem.h>

namespace foothill::compiler {

/// The real file system, with spaces in place of what is not C++: the qualifiers `[aicore]` and
/// `[host, aicore]`, and the second byte of a GBK character where it would continue a comment.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> makeCleaningFileSystem();

}  // namespace foothill::compiler
