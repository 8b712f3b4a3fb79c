// For the wheel's rewriter, which holds the parts of LLVM that it calls.
#include <llvm/Passes/PassPlugin.h>
#include <llvm/Support/TargetSelect.h>

#include <filesystem>

#include "linking/clang_setup.h"

/// Debian's Clang asks for the loop optimiser Polly, which is a package of its own and runs only on
/// request. This registers no pass in its place.
llvm::PassPluginLibraryInfo getPollyPluginInfo() {  // NOLINT(misc-use-internal-linkage)
  return {LLVM_PLUGIN_API_VERSION, "Polly", "", [](llvm::PassBuilder&) {}};
}

namespace foothill::compiler {

std::string clangResources() {
  return std::filesystem::canonical("/proc/self/exe").replace_filename("clang");
}

void initializeTargets() {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  llvm::InitializeNativeTargetAsmParser();
}

}  // namespace foothill::compiler
