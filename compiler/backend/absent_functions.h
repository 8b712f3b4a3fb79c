// A device builds a kernel only for the kinds of core that it runs on, so a template on
// `g_coreType` may be defined for just those. Here both versions are built and linked.
#pragma once

namespace clang {
class FunctionDecl;
}  // namespace clang

namespace llvm {
class Function;
}  // namespace llvm

namespace foothill::compiler {

/// If `function` is an inline function of a template that was never defined, gives it a body that
/// says so and aborts. No other file could define it.
void defineIfAbsent(const clang::FunctionDecl& declaration, llvm::Function& function);

}  // namespace foothill::compiler
