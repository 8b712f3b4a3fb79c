// For the rewriter that uses the machine's LLVM.
#include <llvm/Support/TargetSelect.h>

#include "linking/clang_setup.h"

namespace foothill::compiler {

std::string clangResources() { return FOOTHILL_CLANG_RESOURCES; }

void initializeTargets() {
  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
  llvm::InitializeAllAsmPrinters();
  llvm::InitializeAllAsmParsers();
}

}  // namespace foothill::compiler
