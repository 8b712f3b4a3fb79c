#include <llvm/IR/InstIterator.h>

#include <limits>

#include "backend/thread_passes.h"

namespace foothill::compiler {

void useThreadArithmetic(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    llvm::IRBuilder<> builder(&instruction);
    llvm::Type* type = instruction.getType();
    if (instruction.getOpcode() == llvm::Instruction::FDiv && type->isFloatTy()) {
      for (llvm::Use& operand : instruction.operands()) {
        llvm::Value* size = builder.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, operand);
        llvm::Value* least = llvm::ConstantFP::get(type, std::numeric_limits<float>::min());
        llvm::Value* zero = builder.CreateBinaryIntrinsic(llvm::Intrinsic::copysign,
                                                          llvm::ConstantFP::get(type, 0), operand);
        operand = builder.CreateSelect(builder.CreateFCmpOLT(size, least), zero, operand);
      }
    } else if (llvm::isa<llvm::FPToSIInst, llvm::FPToUIInst>(instruction)) {
      llvm::Value* source = instruction.getOperand(0);
      const auto conversion = llvm::isa<llvm::FPToSIInst>(instruction)
                                  ? llvm::Intrinsic::fptosi_sat
                                  : llvm::Intrinsic::fptoui_sat;
      instruction.replaceAllUsesWith(
          builder.CreateIntrinsic(conversion, {type, source->getType()}, {source}));
      instruction.eraseFromParent();
    }
  }
}

}  // namespace foothill::compiler
