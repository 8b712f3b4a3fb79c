// What the passes that add calls of the library share.
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <map>
#include <string>
#include <vector>

namespace foothill::compiler {

/// Each access gets an `isa::Site` of its own, by whose address the library remembers its buffer.
class Sites {
 public:
  explicit Sites(llvm::Module& module) : module_(module) {}

  /// `file` is that of the instruction's function. The words of `more` follow the site.
  llvm::Constant* of(const llvm::Instruction& instruction, const std::string& file,
                     llvm::ArrayRef<uint32_t> more = {});

 private:
  llvm::Constant* constant(llvm::Constant* value);

  llvm::Module& module_;
  std::map<std::string, llvm::Constant*> files_;
};

/// Each parameter of a hook is a pointer or has 64 bits.
llvm::Value* callHook(llvm::IRBuilder<>& builder, const char* name, llvm::Type* result,
                      std::vector<llvm::Value*> arguments);

llvm::AllocaInst* newVariable(llvm::Function& function, llvm::Type* type);

/// The first of the function's instructions that is not one of its variables.
llvm::Instruction* firstStepOf(llvm::Function& function);

}  // namespace foothill::compiler
