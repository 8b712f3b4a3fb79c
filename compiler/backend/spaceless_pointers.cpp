#include "backend/spaceless_pointers.h"

#include <clang/AST/ExprCXX.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

#include <set>

#include "foothill/isa/raw_access.h"
#include "language/rules.h"

namespace foothill::compiler {
namespace {

constexpr const char* kAddressCall = "GetPhyAddr";

/// Lines and columns.
using Places = std::set<std::pair<unsigned, unsigned>>;

/// The call whose result this is, perhaps with an offset added. Otherwise null.
const clang::Expr* addressCallIn(const DeviceFunction& function, const clang::Expr& number) {
  const clang::Expr* value = number.IgnoreParenImpCasts();
  if (const auto* sum = llvm::dyn_cast<clang::BinaryOperator>(value))
    return sum->isAdditiveOp() ? addressCallIn(function, *sum->getLHS()) : nullptr;
  const auto* call = llvm::dyn_cast<clang::CXXMemberCallExpr>(value);
  const clang::CXXMethodDecl* method = call == nullptr ? nullptr : call->getMethodDecl();
  const bool isOurs = method != nullptr && function.isToolkit(*method);
  return isOurs && method->getNameAsString() == kAddressCall ? call : nullptr;
}

void findPlaces(const DeviceFunction& function, const clang::Stmt& node, bool isRecast,
                Places& places) {
  const auto* cast = llvm::dyn_cast<clang::ExplicitCastExpr>(&node);
  if (cast != nullptr && !isRecast && cast->getCastKind() == clang::CK_IntegralToPointer &&
      !cast->getType()->isVoidPointerType() && hasNoSpace(function, cast->getTypeAsWritten())) {
    if (const clang::Expr* call = addressCallIn(function, *cast->getSubExpr())) {
      const clang::PresumedLoc place =
          function.compilation.ast.getSourceManager().getPresumedLoc(call->getExprLoc());
      if (place.isValid()) places.emplace(place.getLine(), place.getColumn());
    }
  }
  const bool recasts = cast != nullptr || (isRecast && llvm::isa<clang::ParenExpr>(node));
  for (const clang::Stmt* child : node.children()) {
    if (child != nullptr) findPlaces(function, *child, recasts, places);
  }
}

}  // namespace

void markSpacelessPointers(const Compilation& compilation, const clang::FunctionDecl& declaration,
                           llvm::Function& function) {
  if (compilation.chip.family.hasGenericPointers || !declaration.hasBody()) return;
  std::vector<Violation> none;
  Places places;
  findPlaces({compilation, declaration, none}, *declaration.getBody(), false, places);
  if (places.empty()) return;

  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    const llvm::DebugLoc& at = instruction.getDebugLoc();
    if (call == nullptr || !at || !places.contains({at.getLine(), at.getCol()})) continue;
    const llvm::Function* callee = call->getCalledFunction();
    if (callee == nullptr || callee->getName().find(kAddressCall) == llvm::StringRef::npos ||
        !call->getType()->isIntegerTy() || !call->hasOneUse())
      continue;
    llvm::Use& use = *call->use_begin();
    llvm::IRBuilder<> builder(llvm::cast<llvm::Instruction>(use.getUser()));
    use.set(builder.CreateOr(call, isa::kSpacelessMark));
  }
}

}  // namespace foothill::compiler
