#include "backend/absent_functions.h"

#include <clang/AST/Decl.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include "language/sides.h"

namespace foothill::compiler {

void defineIfAbsent(const clang::FunctionDecl& declaration, llvm::Function& function) {
  if (!function.isDeclaration() || declaration.isDefined() || !declaration.isInlined() ||
      !declaration.isTemplateInstantiation() || !runsOnDevice(declaration)) {
    return;
  }
  const std::string message = "foothill: error: '" + declaration.getQualifiedNameAsString() +
                              "' is called on a kind of core for which it has no definition\n";
  llvm::Module& module = *function.getParent();
  function.setLinkage(llvm::GlobalValue::InternalLinkage);
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(module.getContext(), "", &function));
  llvm::Value* text = builder.CreateGlobalStringPtr(message);
  llvm::Type* size = builder.getInt64Ty();
  builder.CreateCall(
      module.getOrInsertFunction("write", size, builder.getInt32Ty(), text->getType(), size),
      {builder.getInt32(2), text, builder.getInt64(message.size())});
  builder.CreateCall(module.getOrInsertFunction("abort", builder.getVoidTy()));
  builder.CreateUnreachable();
}

}  // namespace foothill::compiler
