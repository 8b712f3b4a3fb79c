// The count is taken from the code as it was written. It leaves out everything in which Clang's
// output differs between -O0 and -O2: branches, and the handling of plain variables.
#include "backend/scalar_work.h"

#include <clang/AST/DeclCXX.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

#include <algorithm>
#include <map>
#include <vector>

#include "language/sides.h"

namespace foothill::compiler {
namespace {

using llvm::dyn_cast;
using llvm::isa;
using Kind = FunctionFacts::Kind;

/// In plain operations. The second is assumed: no figure is published.
constexpr uint64_t kComparison = 2;  // with its branch
constexpr uint64_t kDivision = 16;

/// The watchdog knows an endless loop by its registers repeating, so the count must stop somewhere.
constexpr uint64_t kMostOperations = 1 << 28;

/// What a variable is given, if that happens once and its address goes nowhere.
const llvm::Value* onlyValueOf(const llvm::Value* address) {
  if (!isa<llvm::AllocaInst>(address)) return nullptr;
  const llvm::Value* value = nullptr;
  for (const llvm::User* user : address->users()) {
    const auto* store = dyn_cast<llvm::StoreInst>(user);
    if (store != nullptr && value == nullptr && store->getPointerOperand() == address) {
      value = store->getValueOperand();
    } else if (!isa<llvm::LoadInst, llvm::BitCastInst>(user) &&
               !llvm::cast<llvm::Instruction>(user)->isLifetimeStartOrEnd()) {
      return nullptr;
    }
  }
  return value;
}

/// Whether any compiler would work the value out itself.
bool isConstant(const llvm::Value* value, int depth = 0) {
  constexpr int kDeepest = 6;
  if (isa<llvm::Constant>(value)) return true;
  if (depth == kDeepest) return false;
  if (const auto* load = dyn_cast<llvm::LoadInst>(value)) {
    const llvm::Value* stored = onlyValueOf(load->getPointerOperand());
    return stored != nullptr && isConstant(stored, depth + 1);
  }
  return isa<llvm::BinaryOperator, llvm::UnaryOperator, llvm::CastInst, llvm::CmpInst>(value) &&
         llvm::all_of(llvm::cast<llvm::User>(value)->operands(),
                      [=](const llvm::Value* operand) { return isConstant(operand, depth + 1); });
}

bool isReal(const llvm::Value* value) { return value->getType()->isFloatingPointTy(); }

uint64_t operationsOf(const llvm::Instruction& instruction, const FactsOf& factsOf) {
  if (isConstant(&instruction)) return 0;
  if (instruction.isIntDivRem() || instruction.getOpcode() == llvm::Instruction::FDiv) {
    return isConstant(instruction.getOperand(1)) ? 1 : kDivision;
  }
  if (isa<llvm::BinaryOperator, llvm::UnaryOperator>(instruction)) return 1;
  if (isa<llvm::CmpInst>(instruction)) return kComparison;
  if (isa<llvm::CastInst>(instruction)) {
    return isReal(&instruction) || isReal(instruction.getOperand(0)) ? 1 : 0;
  }
  // An element that is chosen at run time: its address, and the access.
  if (const auto* element = dyn_cast<llvm::GetElementPtrInst>(&instruction)) {
    const auto isFixed = [](const llvm::Value* index) { return isConstant(index); };
    return llvm::all_of(element->indices(), isFixed) ? 0 : 2;
  }
  // Such as the conversions of `half`, or a fused product and sum.
  const auto* call = dyn_cast<llvm::CallBase>(&instruction);
  const llvm::Function* callee = call == nullptr ? nullptr : call->getCalledFunction();
  if (callee == nullptr || !(isReal(call) || llvm::any_of(call->args(), isReal))) return 0;
  return callee->isIntrinsic() || factsOf(*callee).kind == Kind::Library ? 1 : 0;
}

/// A lambda runs where the function around it does.
bool runsOnScalarUnit(const clang::FunctionDecl& function) {
  bool isOnDevice = false;
  for (const clang::DeclContext* scope = &function; scope != nullptr; scope = scope->getParent()) {
    const auto* outer = dyn_cast<clang::FunctionDecl>(scope);
    if (outer == nullptr) continue;
    if (isVectorCode(*outer) || isThreadCode(*outer)) return false;
    isOnDevice |= runsOnDevice(*outer);
  }
  return isOnDevice;
}

class ScalarWork {
 public:
  ScalarWork(llvm::Module& module, const FactsOf& factsOf, const DeclarationOf& declarationOf)
      : module_(module),
        factsOf_(factsOf),
        declarationOf_(declarationOf),
        builder_(module.getContext()) {}

  void count(llvm::BasicBlock& block) {
    llvm::Instruction* first = nullptr;
    uint64_t operations = 0;
    for (llvm::Instruction& instruction : block) {
      operations += operationsOf(instruction, factsOf_);
      if (first == nullptr && operations != 0) first = &instruction;
    }
    if (first == nullptr) return;
    builder_.SetInsertPoint(first);
    llvm::Constant* counter = variable("foothill_scalar_operations", builder_.getInt64Ty());
    llvm::LoadInst* before = builder_.CreateLoad(builder_.getInt64Ty(), counter);
    setApart(*before);
    llvm::Value* after =
        builder_.CreateSelect(builder_.CreateICmpULT(before, builder_.getInt64(kMostOperations)),
                              builder_.CreateAdd(before, builder_.getInt64(operations)), before);
    setApart(*builder_.CreateStore(after, counter));
  }

  /// Tells the line of each call from `function` to a helper.
  void noteHelperCalls(llvm::Function& function) {
    if (useOf(function) == Use::Synchronises) return;
    std::vector<llvm::CallBase*> calls;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      auto* call = dyn_cast<llvm::CallBase>(&instruction);
      const llvm::Function* callee = call == nullptr ? nullptr : call->getCalledFunction();
      if (callee != nullptr && call->getDebugLoc() && factsOf_(*callee).kind >= Kind::User &&
          useOf(*callee) == Use::Synchronises) {
        calls.push_back(call);
      }
    }
    for (llvm::CallBase* call : calls) {
      llvm::Type* pointer = llvm::PointerType::getUnqual(builder_.getInt8Ty());
      llvm::Constant* caller = variable("foothill_helper_caller", pointer);
      builder_.SetInsertPoint(call);
      builder_.CreateStore(builder_.CreatePointerCast(siteOf(*call), pointer), caller);
      auto* mayThrow = dyn_cast<llvm::InvokeInst>(call);
      builder_.SetInsertPoint(mayThrow == nullptr
                                  ? call->getNextNode()
                                  : &*mayThrow->getNormalDest()->getFirstInsertionPt());
      builder_.CreateStore(llvm::Constant::getNullValue(pointer), caller);
    }
  }

 private:
  /// What a function does with the pipes. Each covers those before it.
  enum class Use : uint8_t { Nothing, Synchronises, Works };

  /// Every call of the API that reaches a pipe takes its caller's `Site`.
  static Use useOfApi(const clang::FunctionDecl& function) {
    const bool takesSite = llvm::any_of(function.parameters(), [](const auto* parameter) {
      const clang::CXXRecordDecl* type = parameter->getType()->getAsCXXRecordDecl();
      return type != nullptr && type->getName() == "Site";
    });
    if (!takesSite) return Use::Nothing;
    const std::string name = llvm::StringRef(function.getNameAsString()).lower();
    const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
    if (has("eventid") || has("tpipeptr") || has("blockidx")) return Use::Nothing;
    return has("flag") || has("barrier") || has("sync") || has("wait") || name.ends_with("lock")
               ? Use::Synchronises
               : Use::Works;
  }

  Use useOf(const llvm::Function& function) {
    // A function that calls itself finds this entry, and is no helper.
    const auto [known, isNew] = uses_.try_emplace(&function, Use::Works);
    if (!isNew) return known->second;
    const Kind kind = factsOf_(function).kind;
    if (kind < Kind::User) {
      const clang::FunctionDecl* declaration = declarationOf_(function);
      return known->second = declaration == nullptr ? Use::Nothing : useOfApi(*declaration);
    }
    Use use = kind == Kind::Kernel || function.isDeclaration() ? Use::Works : Use::Nothing;
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
      const auto* call = dyn_cast<llvm::CallBase>(&instruction);
      if (call == nullptr || use == Use::Works) continue;
      const llvm::Function* callee = call->getCalledFunction();
      use = std::max(use, callee == nullptr ? Use::Works : useOf(*callee));
    }
    return known->second = use;
  }

  llvm::Constant* siteOf(const llvm::Instruction& call) {
    const auto constant = [&](llvm::Constant* value) {
      return new llvm::GlobalVariable(module_, value->getType(), true,
                                      llvm::GlobalValue::PrivateLinkage, value, "foothill.site");
    };
    const std::string file = factsOf_(*call.getFunction()).file;
    llvm::Constant*& text = files_[file];
    if (text == nullptr) {
      text = constant(llvm::ConstantDataArray::getString(module_.getContext(), file));
    }
    return constant(
        llvm::ConstantStruct::getAnon({text, builder_.getInt64(call.getDebugLoc().getLine())}));
  }

  /// The library's own variables are in the first reserve of each thread, so no call finds them.
  llvm::Constant* variable(const char* name, llvm::Type* type) {
    return module_.getOrInsertGlobal(name, type, [&] {
      return new llvm::GlobalVariable(module_, type, false, llvm::GlobalValue::ExternalLinkage,
                                      nullptr, name, nullptr,
                                      llvm::GlobalValue::InitialExecTLSModel);
    });
  }

  /// Says that no pointer of the user's reaches the counter, so a loop can keep it in a register.
  void setApart(llvm::Instruction& access) {
    llvm::MDBuilder types(module_.getContext());
    llvm::MDNode* type =
        types.createTBAAScalarTypeNode("foothill counter", types.createTBAARoot("Simple C++ TBAA"));
    access.setMetadata(llvm::LLVMContext::MD_tbaa, types.createTBAAStructTagNode(type, type, 0));
  }

  llvm::Module& module_;
  const FactsOf& factsOf_;
  const DeclarationOf& declarationOf_;
  llvm::IRBuilder<> builder_;
  std::map<const llvm::Function*, Use> uses_;
  std::map<std::string, llvm::Constant*> files_;
};

}  // namespace

void countScalarWork(llvm::Module& module, const FactsOf& factsOf,
                     const DeclarationOf& declarationOf) {
  ScalarWork work(module, factsOf, declarationOf);
  for (llvm::Function& function : module) {
    if (function.isDeclaration() || factsOf(function).kind < Kind::User ||
        !runsOnScalarUnit(*declarationOf(function))) {
      continue;
    }
    for (llvm::BasicBlock& block : function) work.count(block);
    work.noteHelperCalls(function);
  }
}

}  // namespace foothill::compiler
