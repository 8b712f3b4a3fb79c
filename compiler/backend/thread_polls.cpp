// A load of a flag races with nothing, but one of data does, even if it is volatile. A flag is told
// by its use: it is an integer that decides what the thread does next.
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "backend/thread_passes.h"
#include "foothill/isa/thread_hooks.h"

namespace foothill::compiler {
namespace {

using llvm::dyn_cast;

constexpr const char* kPollMark = "foothill.poll";
constexpr const char* kUncachedMark = "foothill.uncached";

bool isInteger(const llvm::Value& value) {
  return value.getType()->isIntegerTy() && value.getType()->getIntegerBitWidth() <= 64;
}

/// A value that leaves the function gets the benefit of the doubt.
bool mayDecide(const llvm::LoadInst& load) {
  llvm::SetVector<const llvm::Value*> carriers;
  carriers.insert(&load);
  for (size_t next = 0; next < carriers.size(); ++next) {
    const llvm::Value* carrier = carriers[next];
    for (const llvm::User* user : carrier->users()) {
      const auto* store = dyn_cast<llvm::StoreInst>(user);
      if (llvm::isa<llvm::AllocaInst>(carrier)) {
        if (llvm::isa<llvm::LoadInst>(user)) carriers.insert(user);
      } else if (store != nullptr) {
        if (llvm::isa<llvm::AllocaInst>(store->getPointerOperand()))
          carriers.insert(store->getPointerOperand());
      } else if (llvm::isa<llvm::BinaryOperator, llvm::CastInst, llvm::PHINode>(user)) {
        carriers.insert(user);
      } else if (!llvm::isa<llvm::GetElementPtrInst>(user)) {
        return true;
      }
    }
  }
  return false;
}

/// It calls asc_dcci_single or asc_dcci_entire, which are one call away from the library.
bool dropsCacheLines(const llvm::Function& function) {
  const llvm::Function* entry = function.getParent()->getFunction("foothill_lane_invalidate");
  const auto callerOf = [](const llvm::User* user) {
    const auto* call = dyn_cast<llvm::CallBase>(user);
    return call == nullptr ? nullptr : call->getFunction();
  };
  return entry != nullptr && llvm::any_of(entry->users(), [&](const llvm::User* inner) {
           const llvm::Function* call = callerOf(inner);
           return call != nullptr &&
                  llvm::is_contained(llvm::map_range(call->users(), callerOf), &function);
         });
}

void markLoadsFrom(llvm::Instruction& address, llvm::MDNode* mark) {
  for (llvm::User* user : address.users()) {
    auto& instruction = *llvm::cast<llvm::Instruction>(user);
    llvm::isa<llvm::CastInst>(user) ? markLoadsFrom(instruction, mark)
                                    : instruction.setMetadata(kUncachedMark, mark);
  }
}

}  // namespace

void markPolls(llvm::Function& function) {
  llvm::MDNode* mark = llvm::MDNode::get(function.getContext(), {});
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    auto* call = dyn_cast<llvm::CallInst>(&instruction);
    const llvm::Function* callee = call == nullptr ? nullptr : call->getCalledFunction();
    if (callee == nullptr || callee->getName() != "foothill_lane_uncached") continue;
    markLoadsFrom(*call, mark);
    call->replaceAllUsesWith(call->getArgOperand(0));
    call->eraseFromParent();
  }
  const bool refreshes = dropsCacheLines(function);
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* load = dyn_cast<llvm::LoadInst>(&instruction);
    if (load != nullptr && (refreshes || threadFlagsOf(*load) != 0) && isInteger(*load) &&
        mayDecide(*load))
      load->setMetadata(kPollMark, mark);
  }
}

uint32_t threadFlagsOf(const llvm::Instruction& access) {
  using isa::ThreadSite;
  const auto* store = dyn_cast<llvm::StoreInst>(&access);
  return (access.isVolatile() ? ThreadSite::kVolatile : 0) |
         (store != nullptr && isInteger(*store->getValueOperand()) ? ThreadSite::kInteger : 0) |
         (access.getMetadata(kPollMark) != nullptr ? ThreadSite::kPoll : 0) |
         (access.getMetadata(kUncachedMark) != nullptr ? ThreadSite::kUncached : 0);
}

}  // namespace foothill::compiler
