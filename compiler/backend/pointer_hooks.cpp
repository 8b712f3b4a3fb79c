#include "backend/pointer_hooks.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <deque>
#include <map>
#include <vector>

#include "backend/thread_passes.h"
#include "foothill/isa/raw_access.h"

namespace foothill::compiler {
namespace {

using isa::RawAtomic;
using llvm::dyn_cast;
using llvm::Value;
using Kind = FunctionFacts::Kind;

/// An address this near the function's own variables is on the stack, and needs no call. Both of
/// the device's kinds of memory begin with more unused addresses than this.
constexpr uint64_t kNearStackBytes = 256 << 10;
/// For one function, since a container's members call many more.
constexpr int kMostInlinedCalls = 500;

/// The value of a variable that is stored once, and whose address goes nowhere.
const Value* onlyValueOf(const llvm::AllocaInst& variable) {
  const Value* value = nullptr;
  for (const llvm::User* user : variable.users()) {
    const auto* store = dyn_cast<llvm::StoreInst>(user);
    if (store != nullptr && value == nullptr && store->getValueOperand() != &variable) {
      value = store->getValueOperand();
    } else if (const auto* call = dyn_cast<llvm::Instruction>(user);
               !llvm::isa<llvm::LoadInst>(user) &&
               (call == nullptr || !call->isLifetimeStartOrEnd())) {
      return nullptr;
    }
  }
  return value;
}

RawAtomic kindOf(const llvm::AtomicRMWInst& update) {
  using enum llvm::AtomicRMWInst::BinOp;
  switch (update.getOperation()) {
    case Add:
    case Sub:
    case FAdd:
    case FSub: return RawAtomic::Add;
    case Max:
    case UMax: return RawAtomic::Max;
    case Min:
    case UMin: return RawAtomic::Min;
    default: return RawAtomic::Other;
  }
}

class FunctionHooks {
 public:
  FunctionHooks(llvm::Function& function, FunctionFacts facts, Sites& sites)
      : function_(function),
        facts_(std::move(facts)),
        sites_(sites),
        builder_(function.getContext()) {}

  llvm::Function& function() const { return function_; }

  /// So that their accesses get hooks, and the line of the call.
  void inlineLibraryCalls(const FactsOf& factsOf) {
    std::vector<llvm::CallBase*> calls;
    for (llvm::Instruction& instruction : llvm::instructions(function_)) {
      if (auto* call = dyn_cast<llvm::CallBase>(&instruction)) calls.push_back(call);
    }
    const auto mayBeDevices = [&](const llvm::Use& argument) {
      return argument->getType()->isPointerTy() && !isHosts(argument);
    };
    for (int budget = kMostInlinedCalls; budget > 0 && !calls.empty();) {
      llvm::CallBase& call = *calls.back();
      calls.pop_back();
      const llvm::Function* callee = call.getCalledFunction();
      if (callee == nullptr || callee->isDeclaration() ||
          llvm::none_of(call.args(), mayBeDevices) || factsOf(*callee).kind != Kind::Library) {
        continue;
      }
      llvm::InlineFunctionInfo result;
      llvm::InlineFunction(call, result);
      calls.insert(calls.end(), result.InlinedCallSites.begin(), result.InlinedCallSites.end());
      --budget;
    }
  }

  /// See foothill/isa/pointer_call.h. A pointer that is a template argument makes a direct call.
  void notePointerCalls(const llvm::SmallPtrSetImpl<const llvm::Function*>& targets) {
    for (llvm::Instruction& instruction : llvm::instructions(function_)) {
      auto* made = dyn_cast<llvm::CallBase>(&instruction);
      if (made == nullptr ||
          (!made->isIndirectCall() && !targets.contains(made->getCalledFunction())))
        continue;
      builder_.SetInsertPoint(made);
      call("foothill_note_pointer_call", builder_.getVoidTy(), {siteOf(*made)});
    }
  }

  /// In a file with threads, scalar code may answer their flags, so its volatile accesses count
  /// too.
  void addHooks(bool isOfThreads, bool isBesideThreads) {
    // All are chosen first, since a hook adds accesses, and uses of variables' addresses.
    std::vector<std::pair<llvm::Instruction*, unsigned>> accesses;
    for (llvm::Instruction& instruction : llvm::instructions(function_)) {
      for (const unsigned operand : addressOperandsOf(instruction)) {
        if (!isHosts(instruction.getOperand(operand))) accesses.emplace_back(&instruction, operand);
      }
    }
    for (const auto& [instruction, operand] : accesses) {
      hook(*instruction, operand, isOfThreads || (isBesideThreads && instruction->isVolatile()));
    }
    if (facts_.kind != Kind::Kernel) return;
    builder_.SetInsertPoint(firstStepOf(function_));
    builder_.SetCurrentDebugLocation({});
    call("foothill_check_raw_accesses", builder_.getVoidTy(), {});
  }

 private:
  static llvm::SmallVector<unsigned, 2> addressOperandsOf(const llvm::Instruction& instruction) {
    if (llvm::isa<llvm::MemTransferInst>(instruction)) return {1, 0};
    if (llvm::isa<llvm::StoreInst>(instruction)) return {1};
    if (llvm::isa<llvm::LoadInst, llvm::MemSetInst, llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(
            instruction))
      return {0};
    return {};
  }

  /// Whether the address is sure to be a variable's or a constant's.
  bool isHosts(const Value* address, int depth = 0) const {
    const Value* object = llvm::getUnderlyingObject(address, 0);
    if (llvm::isa<llvm::AllocaInst, llvm::GlobalValue>(object)) return true;
    if (const auto* parameter = dyn_cast<llvm::Argument>(object)) {
      const unsigned thisIndex = function_.getArg(0)->hasStructRetAttr() ? 1 : 0;
      return parameter->hasByValAttr() ||
             (facts_.isOfLocalObject && parameter->getArgNo() == thisIndex);
    }
    const auto* load = dyn_cast<llvm::LoadInst>(object);
    const auto* variable =
        load == nullptr ? nullptr : dyn_cast<llvm::AllocaInst>(load->getPointerOperand());
    const Value* value = variable == nullptr ? nullptr : onlyValueOf(*variable);
    // The limit is for a variable that is given its own value.
    return value != nullptr && value->getType()->isPointerTy() && depth < 16 &&
           isHosts(value, depth + 1);
  }

  void hook(llvm::Instruction& access, unsigned operand, bool isForThreads) {
    Value* address = access.getOperand(operand);
    llvm::BasicBlock* before = access.getParent();
    builder_.SetInsertPoint(&access);
    if (stack_ == nullptr) stack_ = newVariable(function_, builder_.getInt8Ty());
    Value* distance = builder_.CreateSub(builder_.CreatePtrToInt(address, builder_.getInt64Ty()),
                                         builder_.CreatePtrToInt(stack_, builder_.getInt64Ty()));
    Value* isFar =
        builder_.CreateICmpUGE(builder_.CreateAdd(distance, builder_.getInt64(kNearStackBytes)),
                               builder_.getInt64(2 * kNearStackBytes));
    if (!function_.hasOptNone()) isFar = builder_.CreateAnd(isInUnknownObject(address), isFar);
    builder_.SetInsertPoint(llvm::SplitBlockAndInsertIfThen(isFar, &access, false));
    builder_.SetCurrentDebugLocation(access.getDebugLoc());

    Value* source = callFor(access, operand, isForThreads);
    if (!llvm::isa<llvm::LoadInst>(access) || access.isAtomic()) return;
    source = builder_.CreatePointerCast(source, address->getType());
    llvm::BasicBlock* checked = builder_.GetInsertBlock();
    builder_.SetInsertPoint(&access);
    llvm::PHINode* chosen = builder_.CreatePHI(address->getType(), 2);
    chosen->addIncoming(address, before);
    chosen->addIncoming(source, checked);
    access.setOperand(operand, chosen);
  }

  /// The optimiser makes this false once inlining shows that the address is a variable's. The hook
  /// then goes, and the variable can live in registers.
  Value* isInUnknownObject(Value* address) {
    Value* no = builder_.getFalse();
    Value* size = builder_.CreateIntrinsic(llvm::Intrinsic::objectsize,
                                           {builder_.getInt64Ty(), address->getType()},
                                           {address, no, builder_.getTrue(), no});
    return builder_.CreateICmpEQ(size, builder_.getInt64(UINT64_MAX));
  }

  Value* callFor(llvm::Instruction& access, unsigned operand, bool isForThreads) {
    Value* address = access.getOperand(operand);
    Value* none = llvm::Constant::getNullValue(bytePointer());
    const auto callAt = [&](Value* site, const char* name, Value* bytes,
                            llvm::ArrayRef<Value*> more) {
      std::vector<Value*> arguments = {llvm::getUnderlyingObject(address, 0), address, bytes, site};
      arguments.insert(arguments.end(), more.begin(), more.end());
      return call(name, more.empty() ? bytePointer() : builder_.getVoidTy(), arguments);
    };
    const auto callWith = [&](const char* name, Value* bytes, llvm::ArrayRef<Value*> more) {
      return callAt(siteOf(access), name, bytes, more);
    };
    // A store has its value as one more argument.
    const auto plainly = [&](Value* bytes, llvm::ArrayRef<Value*> value) {
      if (!isForThreads)
        return callWith(value.empty() ? "foothill_raw_read" : "foothill_raw_write", bytes, value);
      return callAt(sites_.of(access, facts_.file,
                              {alignmentOf(access, operand, bytes), threadFlagsOf(access)}),
                    value.empty() ? "foothill_thread_read" : "foothill_thread_write", bytes, value);
    };
    const auto atomically = [&](Value* value, RawAtomic kind) {
      return callWith("foothill_raw_atomic", sizeOf(*value),
                      {kind == RawAtomic::Load ? none : addressOfCopy(value),
                       builder_.getInt64(static_cast<uint64_t>(kind))});
    };
    if (auto* fill = dyn_cast<llvm::MemSetInst>(&access)) {
      return callWith("foothill_raw_fill", fill->getLength(), {fill->getValue()});
    }
    if (auto* copy = dyn_cast<llvm::MemTransferInst>(&access)) {
      if (operand == 1) return plainly(copy->getLength(), {});
      return plainly(copy->getLength(), {copy->getRawSource()});
    }
    if (auto* update = dyn_cast<llvm::AtomicRMWInst>(&access))
      return atomically(update->getValOperand(), kindOf(*update));
    if (auto* swap = dyn_cast<llvm::AtomicCmpXchgInst>(&access))
      return atomically(swap->getNewValOperand(), RawAtomic::Other);
    if (auto* store = dyn_cast<llvm::StoreInst>(&access)) {
      Value* value = store->getValueOperand();
      if (store->isAtomic()) return atomically(value, RawAtomic::Other);
      return plainly(sizeOf(*value), {addressOfCopy(value)});
    }
    return access.isAtomic() ? atomically(&access, RawAtomic::Load) : plainly(sizeOf(access), {});
  }

  Value* call(const char* name, llvm::Type* result, std::vector<Value*> arguments) {
    return callHook(builder_, name, result, std::move(arguments));
  }

  Value* siteOf(const llvm::Instruction& access) { return sites_.of(access, facts_.file); }

  /// Clang may know of more alignment than the type has, which the access does not need.
  static uint32_t alignmentOf(llvm::Instruction& access, unsigned operand, Value* bytes) {
    const auto* copy = dyn_cast<llvm::MemTransferInst>(&access);
    const llvm::MaybeAlign known = copy == nullptr ? llvm::getLoadStoreAlignment(&access)
                                   : operand == 1  ? copy->getSourceAlign()
                                                   : copy->getDestAlign();
    const auto* size = dyn_cast<llvm::ConstantInt>(bytes);
    return size == nullptr
               ? 1
               : llvm::commonAlignment(known.valueOrOne(), size->getZExtValue()).value();
  }

  llvm::Type* bytePointer() { return llvm::PointerType::getUnqual(builder_.getInt8Ty()); }

  Value* sizeOf(const Value& value) {
    return builder_.getInt64(
        function_.getParent()->getDataLayout().getTypeStoreSize(value.getType()));
  }

  Value* addressOfCopy(Value* value) {
    Value*& copy = copies_[value->getType()];
    if (copy == nullptr) copy = newVariable(function_, value->getType());
    builder_.CreateStore(value, copy);
    return copy;
  }

  llvm::Function& function_;
  FunctionFacts facts_;
  Sites& sites_;
  llvm::IRBuilder<> builder_;
  Value* stack_ = nullptr;
  std::map<llvm::Type*, Value*> copies_;
};

/// The overloads of foothill/ascendc/addresses.h whose address the module takes.
llvm::SmallPtrSet<const llvm::Function*, 4> pointerTargetsOf(const llvm::Module& module) {
  llvm::SmallPtrSet<const llvm::Function*, 4> targets;
  if (const llvm::Function* reader = module.getFunction("foothill_pointer_call_site")) {
    for (const llvm::User* user : reader->users()) {
      if (const auto* call = dyn_cast<llvm::CallBase>(user)) targets.insert(call->getFunction());
    }
  }
  return targets;
}

/// Our functions call the user's too, as Matmul does its callbacks.
Functions reachedFrom(llvm::Module& module,
                      llvm::function_ref<bool(const llvm::Function&)> isRoot) {
  Functions reached;
  for (llvm::Function& function : module) {
    if (!function.isDeclaration() && isRoot(function)) reached.insert(&function);
  }
  for (size_t next = 0; next < reached.size(); ++next) {
    for (llvm::Instruction& instruction : llvm::instructions(*reached[next])) {
      for (Value* operand : instruction.operands()) {
        auto* other = dyn_cast<llvm::Function>(operand->stripPointerCasts());
        if (other != nullptr && !other->isDeclaration()) reached.insert(other);
      }
    }
  }
  return reached;
}

}  // namespace

void addPointerHooks(llvm::Module& module, const FactsOf& factsOf) {
  const Functions reached = reachedFrom(module, [&](const llvm::Function& function) {
    return factsOf(function).kind >= Kind::Device;
  });
  const Functions ofThreads = reachedFrom(
      module, [&](const llvm::Function& function) { return factsOf(function).isThreadCode; });
  Sites sites(module);
  std::deque<FunctionHooks> all;
  for (llvm::Function* function : reached) {
    FunctionFacts facts = factsOf(*function);
    if (facts.kind < Kind::User) continue;
    all.emplace_back(*function, std::move(facts), sites).inlineLibraryCalls(factsOf);
    if (ofThreads.contains(function)) markPolls(*function);
  }
  if (!ofThreads.empty()) followDoubts(addPathFrames(ofThreads, factsOf), factsOf, sites);
  const auto pointerTargets = pointerTargetsOf(module);
  for (FunctionHooks& hooks : all) {
    if (!pointerTargets.empty()) hooks.notePointerCalls(pointerTargets);
    hooks.addHooks(ofThreads.contains(&hooks.function()), !ofThreads.empty());
  }
}

}  // namespace foothill::compiler
