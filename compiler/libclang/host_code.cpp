#include "libclang/host_code.h"

#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Frontend/CompilerInvocation.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Tooling/Tooling.h>

#include <algorithm>

#include "linking/clang_setup.h"

namespace foothill::compiler {

bool compileHostCode(const Words& arguments) {
  Words command = {"clang++", "-resource-dir=" + clangResources(), "-Qunused-arguments"};
  append(command, arguments);
  std::unique_ptr<clang::FrontendAction> action = std::make_unique<clang::EmitObjAction>();
  if (std::ranges::count(arguments, "c++-header") != 0) {
    action = std::make_unique<clang::GeneratePCHAction>();
    command.emplace_back("-fpch-instantiate-templates");
  }
  initializeTargets();
  const auto files = llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions());
  return clang::tooling::ToolInvocation(command, std::move(action), files.get()).run();
}

}  // namespace foothill::compiler
