#include "libclang/invocation.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/Support/CrashRecoveryContext.h>

#include "linking/clang_setup.h"
#include "rewriter/marks.h"
#include "rewriter/nesting.h"

namespace foothill::compiler {
namespace {

/// Sets what has no flag.
class Configured : public clang::WrapperFrontendAction {
 public:
  Configured(Purpose purpose, std::unique_ptr<clang::FrontendAction> action)
      : WrapperFrontendAction(std::move(action)), purpose_(purpose) {}

 private:
  bool BeginInvocation(clang::CompilerInstance& compiler) override {
    if (purpose_ == Purpose::Rewrite) {
      compiler.getLangOpts().CUDA = 1;
      compiler.getLangOpts().CUDAHostDeviceConstexpr = 0;
      compiler.getLangOpts().SpellChecking = 0;
      compiler.getFrontendOpts().SkipFunctionBodies = 1;
      // The user's compiler may have a header that Clang lacks.
      compiler.getDiagnostics().setFatalsAsError(true);
    }
    return WrapperFrontendAction::BeginInvocation(compiler);
  }

  bool BeginSourceFileAction(clang::CompilerInstance& compiler) override {
    clang::Preprocessor& preprocessor = compiler.getPreprocessor();
    if (purpose_ == Purpose::Rewrite) {
      preprocessor.setPredefines(std::string(kParsePrelude) + preprocessor.getPredefines());
    }
    return WrapperFrontendAction::BeginSourceFileAction(compiler);
  }

  Purpose purpose_;
};

}  // namespace

bool runClang(Purpose purpose, const Words& flags, const std::string& source,
              std::unique_ptr<clang::FrontendAction> action, clang::DiagnosticConsumer& diagnostics,
              llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files) {
  Words command = {"clang++", "-resource-dir=" + clangResources(), "-DFOOTHILL_DEVICE_COMPILER"};
  if (purpose == Purpose::Rewrite) {
    append(command, {"-fsyntax-only", "-w", "-ferror-limit=0", "-U__CUDA__", "-Xclang",
                     "-fallow-pch-with-compiler-errors"});
  }
  append(command, flags);
  // Clang's own limit must not come first, since it would drop code without a word of the cause.
  append(command, {"-fbracket-depth=" + std::to_string(2 * kMostNestedBrackets),
                   "-fno-caret-diagnostics", "-xc++", source});

  const auto manager =
      llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), std::move(files));
  clang::tooling::ToolInvocation invocation(
      command, std::make_unique<Configured>(purpose, std::move(action)), manager.get());
  invocation.setDiagnosticConsumer(&diagnostics);
  bool succeeded = false;
  llvm::CrashRecoveryContext::Enable();
  llvm::CrashRecoveryContext().RunSafelyOnThread([&] { succeeded = invocation.run(); },
                                                 kParseStackBytes);
  llvm::CrashRecoveryContext::Disable();
  return succeeded;
}

}  // namespace foothill::compiler
