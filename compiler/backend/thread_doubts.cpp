// A shuffle from an inactive lane gives rubbish. Code often does that and drops the value, so it is
// a finding only if the value is stored. Each value gets a doubt: zero, or which shuffle it is
// from.
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "backend/thread_passes.h"

namespace foothill::compiler {
namespace {

using llvm::dyn_cast;
using llvm::Value;

/// Arrays and structs hold no doubts, and a branch passes none on. So this may miss a finding.
class FunctionDoubts {
 public:
  FunctionDoubts(llvm::Function& function, const Functions& waiting, const FactsOf& factsOf)
      : function_(function),
        waiting_(waiting),
        factsOf_(factsOf),
        builder_(function.getContext()) {}

  void follow(Sites& sites) {
    std::vector<llvm::Instruction*> instructions;
    for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&function_)) {
      for (llvm::Instruction& instruction : *block) instructions.push_back(&instruction);
    }
    begin(instructions);
    for (llvm::Instruction* instruction : instructions) {
      builder_.SetInsertPoint(instruction);
      if (Value* doubt = visit(*instruction)) doubts_[instruction] = doubt;
    }
    for (llvm::PHINode* choice : choices_) {
      auto* doubt = llvm::cast<llvm::PHINode>(doubts_[choice]);
      for (llvm::Use& value : choice->incoming_values()) {
        doubt->addIncoming(doubtOf(value), choice->getIncomingBlock(value));
      }
    }
    for (llvm::StoreInst* store : stores_) check(*store, sites);
  }

 private:
  Value* none() { return builder_.getInt32(0); }
  Value* doubtOf(Value* value) {
    Value* doubt = doubts_.lookup(value);
    return doubt != nullptr ? doubt : none();
  }
  Value* take() { return callHook(builder_, "foothill_take_doubt", builder_.getInt32Ty(), {}); }
  void pass(Value* doubt) {
    callHook(builder_, "foothill_pass_doubt", builder_.getVoidTy(), {doubt});
  }

  Value* anyOfOperands(llvm::Instruction& instruction) {
    Value* any = none();
    for (Value* operand : instruction.operands()) {
      Value* doubt = doubtOf(operand);
      if (doubt == none()) continue;
      any =
          any == none() ? doubt : builder_.CreateBinaryIntrinsic(llvm::Intrinsic::umax, any, doubt);
    }
    return any;
  }

  void begin(const std::vector<llvm::Instruction*>& instructions) {
    builder_.SetInsertPoint(firstStepOf(function_));
    Value* passed = take();
    for (llvm::Argument& parameter : function_.args()) {
      if (!parameter.getType()->isPointerTy()) doubts_[&parameter] = passed;
    }
    for (llvm::Instruction* instruction : instructions) {
      auto* variable = dyn_cast<llvm::AllocaInst>(instruction);
      if (variable == nullptr || variable->getAllocatedType()->isPointerTy() ||
          !llvm::isAllocaPromotable(variable)) {
        continue;
      }
      builder_.CreateStore(none(),
                           ofVariables_[variable] = newVariable(function_, builder_.getInt32Ty()));
    }
  }

  /// Returns the doubt of the result, or null for none.
  Value* visit(llvm::Instruction& instruction) {
    Value* variable = ofVariables_.lookup(llvm::getLoadStorePointerOperand(&instruction));
    if (llvm::isa<llvm::LoadInst>(instruction))
      return variable == nullptr ? nullptr : builder_.CreateLoad(builder_.getInt32Ty(), variable);
    if (auto* call = dyn_cast<llvm::CallBase>(&instruction)) return visitCall(*call);
    if (llvm::isa<llvm::BinaryOperator, llvm::UnaryOperator, llvm::CastInst, llvm::CmpInst>(
            instruction))
      return anyOfOperands(instruction);
    if (auto* choice = dyn_cast<llvm::PHINode>(&instruction)) {
      choices_.push_back(choice);
      return builder_.CreatePHI(builder_.getInt32Ty(), choice->getNumIncomingValues());
    }
    if (auto* choice = dyn_cast<llvm::SelectInst>(&instruction);
        choice && !choice->getType()->isVectorTy()) {
      return builder_.CreateSelect(choice->getCondition(), doubtOf(choice->getTrueValue()),
                                   doubtOf(choice->getFalseValue()));
    }
    if (auto* store = dyn_cast<llvm::StoreInst>(&instruction)) {
      Value* doubt = doubtOf(store->getValueOperand());
      if (variable != nullptr) builder_.CreateStore(doubt, variable);
      if (variable == nullptr && doubt != none()) stores_.push_back(store);
    }
    if (llvm::isa<llvm::ReturnInst>(instruction)) pass(anyOfOperands(instruction));
    return nullptr;
  }

  Value* visitCall(llvm::CallBase& call) {
    llvm::Function* callee = call.getCalledFunction();
    if (callee != nullptr && !waiting_.contains(callee)) {
      // The user's own function may well drop a value, but those of mathematics do not.
      const bool isMathematics =
          !call.getType()->isVoidTy() && factsOf_(*callee).kind < FunctionFacts::Kind::User;
      return isMathematics ? anyOfOperands(call) : nullptr;
    }
    auto* invoke = dyn_cast<llvm::InvokeInst>(&call);
    if (invoke != nullptr && invoke->getNormalDest()->getSinglePredecessor() == nullptr)
      return nullptr;
    pass(anyOfOperands(call));
    builder_.SetInsertPoint(invoke == nullptr ? call.getNextNode()
                                              : &*invoke->getNormalDest()->getFirstInsertionPt());
    return take();
  }

  void check(llvm::StoreInst& store, Sites& sites) {
    Value* doubt = doubtOf(store.getValueOperand());
    builder_.SetInsertPoint(&store);
    builder_.SetInsertPoint(
        llvm::SplitBlockAndInsertIfThen(builder_.CreateIsNotNull(doubt), &store, false));
    callHook(builder_, "foothill_store_doubt", builder_.getVoidTy(),
             {doubt, store.getPointerOperand(), sites.of(store, factsOf_(function_).file)});
  }

  llvm::Function& function_;
  const Functions& waiting_;
  const FactsOf& factsOf_;
  llvm::IRBuilder<> builder_;
  llvm::DenseMap<const Value*, Value*> doubts_;
  llvm::DenseMap<const Value*, Value*> ofVariables_;
  std::vector<llvm::PHINode*> choices_;
  std::vector<llvm::StoreInst*> stores_;
};

}  // namespace

void followDoubts(const Functions& waiting, const FactsOf& factsOf, Sites& sites) {
  Functions shuffling;
  for (llvm::Function* function : waiting) {
    if (function->getName() == "foothill_lane_shuffle") shuffling.insert(function);
  }
  for (size_t next = 0; next < shuffling.size(); ++next) {
    for (llvm::User* user : shuffling[next]->users()) {
      auto* call = dyn_cast<llvm::CallBase>(user);
      if (call != nullptr && waiting.contains(call->getFunction()))
        shuffling.insert(call->getFunction());
    }
  }
  for (llvm::Function* function : shuffling) {
    if (!function->isDeclaration() && factsOf(*function).kind >= FunctionFacts::Kind::User)
      FunctionDoubts(*function, waiting, factsOf).follow(sites);
  }
}

}  // namespace foothill::compiler
