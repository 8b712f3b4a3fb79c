#include "backend/code_generator.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Basic/Version.h>
#include <clang/CodeGen/BackendUtil.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/Pass.h>
#include <llvm/Transforms/Scalar.h>

#include "backend/absent_functions.h"
#include "backend/pointer_hooks.h"
#include "backend/scalar_work.h"
#include "backend/spaceless_pointers.h"
#include "backend/thread_passes.h"
#include "backend/unused_quotients.h"
#include "language/sides.h"
#include "linking/clang_setup.h"

namespace foothill::compiler {
namespace {

using Kind = FunctionFacts::Kind;

FunctionFacts factsOf(const clang::FunctionDecl* function, const FileOwners& owners) {
  if (function == nullptr) return {};
  const clang::SourceLocation location = function->getLocation();
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(function);
  const bool isLambda = method != nullptr && method->getParent()->isLambda();
  // The constexpr ones are plain arithmetic, such as that of `half`.
  if (owners.isToolkit(location)) return {function->isConstexpr() ? Kind::Library : Kind::Api};
  // The compiler's own copy of a struct has no line but that of the struct.
  if (function->isDefaulted() ||
      (!runsOnDevice(*function) && !isLambda && !owners.isUser(location)))
    return {Kind::Library};

  const clang::PresumedLoc place =
      function->getASTContext().getSourceManager().getPresumedLoc(location);
  return {isGlobal(*function)       ? Kind::Kernel
          : runsOnDevice(*function) ? Kind::Device
                                    : Kind::User,
          isLambda || (method != nullptr && method->isInstance() &&
                       !method->getParent()->isTriviallyCopyable()),
          place.isValid() ? place.getFilename() : "", isThreadCode(*function)};
}

/// A lambda runs where the function around it does.
bool runsOnlyInThreads(const clang::FunctionDecl& function) {
  for (const clang::DeclContext* scope = &function; scope != nullptr; scope = scope->getParent()) {
    const auto* outer = llvm::dyn_cast<clang::FunctionDecl>(scope);
    if (outer != nullptr && isThreadCode(*outer)) return runsOnlyOnDevice(*outer);
  }
  return false;
}

/// Unoptimised code copies each struct whole just after it has stored its fields, which stalls the
/// processor. Our always-inline functions do little else, and no debugger stops in them, so their
/// variables go into registers even at -O0.
void tidyInlineFunctions(llvm::Module& module, const FactsOf& facts) {
  llvm::legacy::FunctionPassManager passes(&module);
  passes.add(llvm::createSROAPass());
  for (llvm::Function& function : module) {
    if (function.hasFnAttribute(llvm::Attribute::AlwaysInline) && facts(function).kind < Kind::User)
      passes.run(function);
  }
}

/// Keeps the first error. The optimiser's warnings are about the host's code, so they are dropped.
void keepError(const llvm::DiagnosticInfo& diagnostic, std::optional<std::string>& error) {
  if (diagnostic.getSeverity() != llvm::DS_Error || error) return;
  llvm::raw_string_ostream stream(error.emplace());
  llvm::DiagnosticPrinterRawOStream printer(stream);
  diagnostic.print(printer);
}

class ErrorKeeper : public llvm::DiagnosticHandler {
 public:
  explicit ErrorKeeper(std::optional<std::string>& error) : error_(error) {}

 private:
  bool handleDiagnostics(const llvm::DiagnosticInfo& diagnostic) override {
    keepError(diagnostic, error_);
    return true;
  }

  std::optional<std::string>& error_;
};

}  // namespace

std::unique_ptr<clang::ASTConsumer> makeCodeGenerator(clang::CompilerInstance& compiler) {
  // The hooks need line numbers, even where the object is to hold none.
  clang::CodeGenOptions& options = compiler.getCodeGenOpts();
  using Detail = decltype(options.getDebugInfo());
  if (options.getDebugInfo() == Detail::NoDebugInfo) options.setDebugInfo(Detail::LocTrackingOnly);
  // It must outlive the generator, and the process ends soon.
  auto* context = new llvm::LLVMContext;
  context->setDiscardValueNames(true);
  return std::unique_ptr<clang::ASTConsumer>(clang::CreateLLVMCodeGen(
      compiler.getDiagnostics(), compiler.getFrontendOpts().Inputs.front().getFile(),
#if CLANG_VERSION_MAJOR >= 15
      &compiler.getVirtualFileSystem(),
#endif
      compiler.getHeaderSearchOpts(), compiler.getPreprocessorOpts(), options, *context));
}

std::optional<std::string> writeObject(clang::CompilerInstance& compiler,
                                       clang::ASTConsumer& generator,
                                       const Compilation& compilation, const std::string& path) {
  auto& code = static_cast<clang::CodeGenerator&>(generator);
  llvm::Module& module = *code.GetModule();
  // The annotations would keep functions that have been inlined everywhere.
  if (auto* annotations = module.getGlobalVariable("llvm.global.annotations"))
    annotations->eraseFromParent();
  const auto declarationOf = [&](const llvm::Function& function) {
    return llvm::dyn_cast_or_null<clang::FunctionDecl>(
        code.GetDeclForMangledName(function.getName()));
  };
  const FactsOf facts = [&](const llvm::Function& function) {
    return factsOf(declarationOf(function), compilation.owners);
  };
  for (llvm::Function& function : module) {
    const Kind kind = function.isDeclaration() ? Kind::Api : facts(function).kind;
    if (kind < Kind::User) continue;
    const clang::FunctionDecl& declaration = *declarationOf(function);
    if (runsOnlyInThreads(declaration)) useThreadArithmetic(function);
    if (kind < Kind::Device) continue;
    deferDivisionsByZero(function);
    markSpacelessPointers(compilation, declaration, function);
  }
  countScalarWork(module, facts, declarationOf);
  addPointerHooks(module, facts);
  if (compiler.getCodeGenOpts().OptimizationLevel == 0) tidyInlineFunctions(module, facts);
  clang::Preprocessor& macros = compiler.getPreprocessor();
  if (macros.isMacroDefined("FOOTHILL_HAS_CUBE_VERSION") ||
      macros.isMacroDefined("FOOTHILL_IS_CUBE_VERSION")) {
    for (llvm::Function& function : module) {
      if (const auto* declaration = declarationOf(function)) defineIfAbsent(*declaration, function);
    }
  }

  initializeTargets();
  std::optional<std::string> error;
  module.getContext().setDiagnosticHandler(std::make_unique<ErrorKeeper>(error));
  llvm::SmallString<0> object;
  clang::EmitBackendOutput(compiler.getDiagnostics(), compiler.getHeaderSearchOpts(),
                           compiler.getCodeGenOpts(), compiler.getTargetOpts(),
                           compiler.getLangOpts(), compiler.getTarget().getDataLayoutString(),
                           &module, clang::Backend_EmitObj,
#if CLANG_VERSION_MAJOR >= 17
                           &compiler.getVirtualFileSystem(),
#endif
                           std::make_unique<llvm::raw_svector_ostream>(object));
  if (error || compiler.getDiagnostics().hasErrorOccurred()) return error;
  std::error_code failure;
  llvm::raw_fd_ostream file(path, failure);
  if (!failure) file << object;
  file.flush();
  if (!failure) failure = file.error();
  file.clear_error();
  return failure ? std::optional("cannot write '" + path + "': " + failure.message())
                 : std::nullopt;
}

}  // namespace foothill::compiler
