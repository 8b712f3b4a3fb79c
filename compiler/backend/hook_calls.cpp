#include "backend/hook_calls.h"

#include <llvm/IR/DebugInfoMetadata.h>

namespace foothill::compiler {

llvm::Constant* Sites::of(const llvm::Instruction& instruction, const std::string& file,
                          llvm::ArrayRef<uint32_t> more) {
  const llvm::DILocation* place = instruction.getDebugLoc().get();
  while (place != nullptr && place->getInlinedAt() != nullptr) place = place->getInlinedAt();
  // Debug information may cut a path short. It is another file only after an #include in a body.
  std::string path = place == nullptr ? file : place->getFilename().str();
  if (file.ends_with(path)) path = file;

  llvm::IRBuilder<> builder(module_.getContext());
  llvm::Constant*& text = files_[path];
  if (text == nullptr)
    text = constant(llvm::ConstantDataArray::getString(module_.getContext(), path));
  std::vector<llvm::Constant*> fields = {text,
                                         builder.getInt64(place == nullptr ? 0 : place->getLine())};
  for (const uint32_t word : more) fields.push_back(builder.getInt32(word));
  return constant(llvm::ConstantStruct::getAnon(fields));
}

llvm::Constant* Sites::constant(llvm::Constant* value) {
  return new llvm::GlobalVariable(module_, value->getType(), true,
                                  llvm::GlobalValue::PrivateLinkage, value, "foothill.site");
}

llvm::Value* callHook(llvm::IRBuilder<>& builder, const char* name, llvm::Type* result,
                      std::vector<llvm::Value*> arguments) {
  llvm::Type* bytePointer = llvm::PointerType::getUnqual(builder.getInt8Ty());
  std::vector<llvm::Type*> types;
  for (llvm::Value*& argument : arguments) {
    argument = argument->getType()->isPointerTy()
                   ? builder.CreatePointerCast(argument, bytePointer)
                   : builder.CreateZExt(argument, builder.getInt64Ty());
    types.push_back(argument->getType());
  }
  return builder.CreateCall(builder.GetInsertBlock()->getModule()->getOrInsertFunction(
                                name, llvm::FunctionType::get(result, types, false)),
                            arguments);
}

llvm::AllocaInst* newVariable(llvm::Function& function, llvm::Type* type) {
  return llvm::IRBuilder<>(&function.getEntryBlock(), function.getEntryBlock().begin())
      .CreateAlloca(type);
}

llvm::Instruction* firstStepOf(llvm::Function& function) {
  llvm::Instruction* first = &function.getEntryBlock().front();
  while (llvm::isa<llvm::AllocaInst>(first)) first = first->getNextNode();
  return first;
}

}  // namespace foothill::compiler
