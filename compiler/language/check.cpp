#include "language/check.h"

#include <clang/AST/DeclTemplate.h>
#include <fmt/core.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <tuple>
#include <utility>

#include "language/rules.h"
#include "language/sides.h"

namespace foothill::compiler {
namespace {

using llvm::dyn_cast;

constexpr uint64_t kDeviceStackBytes = 32 << 10;
/// The device's compiler keeps some variables in registers and lets others share bytes, so only a
/// stack far beyond the limit is sure to be refused.
constexpr uint64_t kMostStackBytes = 2 * kDeviceStackBytes;

/// Whether this is what an assertion of ours does when it fails.
bool failsAssertion(const clang::Stmt* node) {
  if (const auto* block = llvm::dyn_cast_or_null<clang::CompoundStmt>(node))
    node = block->body_back();
  const auto* expression = llvm::dyn_cast_or_null<clang::Expr>(node);
  const auto* call =
      expression == nullptr ? nullptr : dyn_cast<clang::CallExpr>(expression->IgnoreImplicit());
  if (call == nullptr || call->getDirectCallee() == nullptr) return false;
  const std::string name = call->getDirectCallee()->getQualifiedNameAsString();
  return name == "AscendC::detail::failWith" || name == "AscendC::detail::failAnywhere";
}

/// A device's build drops assertions, and never evaluates the others.
bool isLeftOut(const clang::Stmt& node) {
  if (const auto* choice = dyn_cast<clang::ConditionalOperator>(&node))
    return failsAssertion(choice->getFalseExpr());
  if (const auto* choice = dyn_cast<clang::IfStmt>(&node)) return failsAssertion(choice->getThen());
  return llvm::isa<clang::UnaryExprOrTypeTraitExpr, clang::CXXNoexceptExpr, clang::ConstantExpr>(
      node);
}

class Checker {
 public:
  explicit Checker(const Compilation& compilation) : compilation_(compilation) {}

  /// The device's compiler checks each of its functions, whether or not a kernel calls it.
  void checkAllIn(const clang::Decl& declaration) {
    if (compilation_.owners.isToolkit(declaration.getLocation())) return;
    if (const auto* function = dyn_cast<clang::FunctionDecl>(&declaration)) {
      if (runsOnlyOnDevice(*function)) check(*function);
    } else if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::CXXRecordDecl>(
                   declaration)) {
      for (const clang::Decl* member : llvm::cast<clang::DeclContext>(declaration).decls())
        checkAllIn(*member);
    }
  }

  /// Without those that only generated code has, where no code is generated.
  std::vector<Violation> takeViolations() {
    for (auto& [function, summary] : summaries_) {
      if (!summary.isCalled) generate(summary);
    }
    return std::move(violations_);
  }

 private:
  /// The most stack that a function takes, with those that it calls.
  struct Stack {
    uint64_t bytes = 0;
    const clang::VarDecl* largest = nullptr;
    uint64_t largestBytes = 0;

    void add(const Stack& other) {
      bytes += other.bytes;
      if (other.largestBytes > largestBytes)
        std::tie(largest, largestBytes) = std::tie(other.largest, other.largestBytes);
    }
  };

  struct Summary {
    bool isOpen = true;  ///< its check has called for that of the current function
    Stack stack;
    bool isCalled = false;
    /// A call, here or in a callee, that is right only if a vector function surrounds this one.
    const clang::Expr* needsVectorFunction = nullptr;
    // These two leave out the branches that a constant rules out.
    std::vector<Summary*> callees;
    std::vector<Violation> violationsInCode;
  };

  void generate(Summary& summary) {
    std::ranges::move(std::exchange(summary.violationsInCode, {}), std::back_inserter(violations_));
    for (Summary* callee : std::exchange(summary.callees, {})) generate(*callee);
  }

  Summary* check(const clang::FunctionDecl& declared) {
    const clang::FunctionDecl* definition = nullptr;
    const clang::Stmt* body = declared.getBody(definition);
    if (body == nullptr || definition->isDependentContext() || definition->isInvalidDecl())
      return nullptr;
    const auto [entry, isNew] = summaries_.try_emplace(definition);
    Summary& summary = entry->second;
    if (!isNew) return &summary;

    const DeviceFunction function(compilation_, *definition, violations_);
    const llvm::SaveAndRestore<Summary*> outer(live_, &summary);
    const llvm::SaveAndRestore<bool> outerScope(isInVectorFunction_,
                                                isAnnotated(*definition, "simd_vf"));
    checkVectorSignature(function);
    checkThreadSignature(function);
    if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(definition)) {
      for (const clang::CXXCtorInitializer* member : constructor->inits())
        walk(function, *member->getInit(), nullptr);
    }
    summary.stack = walk(function, *body, nullptr);
    summary.isOpen = false;
    if (isGlobal(*definition) && !function.isInThread()) checkKernel(function, summary);
    return &summary;
  }

  static void checkKernel(const DeviceFunction& kernel, const Summary& summary) {
    const Stack& stack = summary.stack;
    if (summary.needsVectorFunction != nullptr) {
      kernel.report(summary.needsVectorFunction->getExprLoc(),
                    "a call on registers must be inside a vector function",
                    "move it into a __simd_vf__ function, and start that with asc_vf_call");
    }
    const std::string name = kernel.declaration.getNameAsString();
    if (kernel.declaration.isInlineSpecified()) {
      kernel.report(kernel.declaration.getLocation(),
                    fmt::format("the kernel '{}' cannot be inline", name), "remove 'inline'");
    }
    if (stack.bytes <= kMostStackBytes) return;
    kernel.report(stack.largest->getLocation(),
                  fmt::format("the kernel '{}' needs {} KiB of stack, and a device has {} KiB",
                              name, stack.bytes >> 10, kDeviceStackBytes >> 10),
                  fmt::format("'{}' takes {} KiB of that; keep large arrays in a TBuf",
                              stack.largest->getNameAsString(), stack.largestBytes >> 10));
  }

  /// Whether this is the branch of `parent` that a constant condition does not take.
  bool isRuledOut(const clang::Stmt& node, const clang::Stmt* parent) const {
    const auto isNot = [&](const clang::Expr* condition, bool wanted) {
      bool value = wanted;
      return !condition->isValueDependent() &&
             condition->EvaluateAsBooleanCondition(value, compilation_.ast) && value != wanted;
    };
    if (const auto* choice = llvm::dyn_cast_or_null<clang::IfStmt>(parent)) {
      return (&node == choice->getThen() || &node == choice->getElse()) &&
             choice->getCond() != nullptr && isNot(choice->getCond(), &node == choice->getThen());
    }
    const auto* choice = llvm::dyn_cast_or_null<clang::ConditionalOperator>(parent);
    return choice != nullptr && &node != choice->getCond() &&
           isNot(choice->getCond(), &node == choice->getTrueExpr());
  }

  /// Returns the stack that the statement takes.
  Stack walk(const DeviceFunction& function, const clang::Stmt& node, const clang::Stmt* parent) {
    if (isLeftOut(node)) return {};
    const llvm::SaveAndRestore<Summary*> outer(live_, isRuledOut(node, parent) ? nullptr : live_);
    if (const auto* choice = dyn_cast<clang::IfStmt>(&node);
        choice != nullptr && choice->isConstexpr()) {
      const auto taken = choice->getNondiscardedCase(compilation_.ast);
      return taken && *taken != nullptr ? walk(function, **taken, nullptr) : Stack{};
    }
    checkNumbers(function, node, parent);
    if (!violations_.empty() && violations_.back().needsCode) {
      if (live_ != nullptr) live_->violationsInCode.push_back(violations_.back());
      violations_.pop_back();
    }
    checkFeatures(function, node);
    checkVectorCode(function, node);
    checkThreadCode(function, node);
    const llvm::SaveAndRestore<bool> outerScope(isInVectorFunction_,
                                                isInVectorFunction_ || opensVectorScope(node));
    checkAddressSpaces(function, node);
    if (const auto* statement = dyn_cast<clang::DeclStmt>(&node))
      return walkDeclarations(function, *statement);
    if (const auto* lambda = dyn_cast<clang::LambdaExpr>(&node)) {
      check(*lambda->getCallOperator());
      return {};
    }

    // A block's own variables last throughout, and its other statements take turns.
    Stack own;
    Stack deepest = walkCall(function, node);
    for (const clang::Stmt* child : node.children()) {
      if (child == nullptr) continue;
      const Stack stack = walk(function, *child, &node);
      if (llvm::isa<clang::DeclStmt>(child)) {
        own.add(stack);
      } else if (stack.bytes > deepest.bytes) {
        deepest = stack;
      }
    }
    own.add(deepest);
    return own;
  }

  Stack walkDeclarations(const DeviceFunction& function, const clang::DeclStmt& statement) {
    Stack stack;
    for (const clang::Decl* declaration : statement.decls()) {
      const auto* variable = dyn_cast<clang::VarDecl>(declaration);
      if (variable == nullptr || variable->isConstexpr()) continue;
      if (variable->hasInit()) walk(function, *variable->getInit(), &statement);
      if (!variable->hasLocalStorage() || variable->getType().isConstant(compilation_.ast))
        continue;
      const uint64_t bytes = bytesOf(function, variable->getType());
      stack.add({bytes, variable, bytes});
    }
    return stack;
  }

  Stack walkCall(const DeviceFunction& function, const clang::Stmt& node) {
    const clang::FunctionDecl* callee = nullptr;
    if (const auto* call = dyn_cast<clang::CallExpr>(&node)) {
      checkApiCall(function, *call);
      callee = call->getDirectCallee();
      // Threads have stacks of their own.
      if (const auto* started = threadFunctionStartedBy(*call)) check(*started);
    } else if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(&node)) {
      callee = construction->getConstructor();
    }
    if (callee == nullptr) return {};
    const auto& call = llvm::cast<clang::Expr>(node);
    Summary* summary = checkCallee(function, call, *callee) ? check(*callee) : nullptr;
    if (live_ != nullptr && !isInVectorFunction_ && live_->needsVectorFunction == nullptr) {
      if (summary != nullptr) live_->needsVectorFunction = summary->needsVectorFunction;
      if (isRegisterCall(*callee) && !callee->isConstexpr()) live_->needsVectorFunction = &call;
    }
    if (summary == nullptr) return {};
    summary->isCalled = summary->isCalled || !summary->isOpen;
    if (live_ != nullptr) live_->callees.push_back(summary);
    if (summary->isOpen && !callee->isConstexpr() && !function.isInThread()) {
      function.report(call.getExprLoc(),
                      fmt::format("device code cannot recurse, as this call of '{}' does",
                                  callee->getNameAsString()),
                      "write a loop, or make the depth a template parameter");
    }
    return summary->stack;
  }

  /// Our own classes do not count, since those of a device have other sizes.
  uint64_t bytesOf(const DeviceFunction& function, clang::QualType type) const {
    if (const auto* array = compilation_.ast.getAsConstantArrayType(type)) {
      return array->getSize().getZExtValue() * bytesOf(function, array->getElementType());
    }
    if (type->isScalarType() ||
        (type->isRecordType() && function.elementTypeOf(type) != isa::ElementType::Other)) {
      return compilation_.ast.getTypeSizeInChars(type).getQuantity();
    }
    const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
    if (record == nullptr || !record->hasDefinition() || function.isToolkit(*record)) return 0;
    uint64_t bytes = 0;
    for (const clang::CXXBaseSpecifier& base : record->bases())
      bytes += bytesOf(function, base.getType());
    for (const clang::FieldDecl* field : record->fields()) {
      const uint64_t own = bytesOf(function, field->getType());
      bytes = record->isUnion() ? std::max(bytes, own) : bytes + own;
    }
    return bytes;
  }

  const Compilation& compilation_;
  std::map<const clang::FunctionDecl*, Summary> summaries_;
  std::vector<Violation> violations_;
  Summary* live_ = nullptr;  ///< the current function's; null in a branch that is ruled out
  bool isInVectorFunction_ = false;
};

}  // namespace

std::vector<Violation> checkDeviceCode(const Compilation& compilation,
                                       std::span<const clang::Decl* const> declarations) {
  Checker checker(compilation);
  for (const clang::Decl* declaration : declarations) checker.checkAllIn(*declaration);
  const clang::SourceManager& sources = compilation.ast.getSourceManager();
  std::vector<Violation> violations = checker.takeViolations();
  std::ranges::sort(violations, [&](const Violation& one, const Violation& other) {
    if (one.at == other.at)
      return std::tie(one.message, one.notes) < std::tie(other.message, other.notes);
    return sources.isBeforeInTranslationUnit(one.at, other.at);
  });
  return violations;
}

}  // namespace foothill::compiler
