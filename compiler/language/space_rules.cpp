// An address space is not part of a type here, but only a mark on its spelling: see
// foothill/ascendc/qualifiers.h. Where a template or `auto` hides the spelling, it is unknown.
#include <fmt/core.h>

#include <optional>

#include "language/rules.h"
#include "language/sides.h"

namespace foothill::compiler {
namespace {

using llvm::dyn_cast;

/// By the number of marks.
constexpr const char* kSpaceNames[] = {"",       "__gm__", "__ubuf__", "__cbuf__",
                                       "__ca__", "__cb__", "__cc__"};

/// An index into `kSpaceNames`, or nothing if the space is unknown.
using SpaceIndex = std::optional<size_t>;

bool hidesSpelling(const clang::Type& type) {
  return llvm::isa<clang::SubstTemplateTypeParmType, clang::DeducedType, clang::DecltypeType,
                   clang::TypeOfExprType, clang::TemplateSpecializationType>(type);
}

/// Such as `&sum`, or the name of an array.
bool isOfLocalVariable(const clang::Expr& pointer) {
  const clang::Expr* object = pointer.IgnoreParenImpCasts();
  const auto* address = dyn_cast<clang::UnaryOperator>(object);
  if (address != nullptr && address->getOpcode() == clang::UO_AddrOf) {
    object = address->getSubExpr()->IgnoreParens();
  } else if (!object->getType()->isArrayType()) {
    return false;
  }
  const auto* name = dyn_cast<clang::DeclRefExpr>(object);
  const auto* variable = name == nullptr ? nullptr : dyn_cast<clang::VarDecl>(name->getDecl());
  return variable != nullptr && variable->hasLocalStorage() &&
         !variable->getType()->isReferenceType();
}

class SpaceRules {
 public:
  explicit SpaceRules(const DeviceFunction& function) : function_(function) {}

  /// `value` becomes a `target`, by a cast or as it is stored or passed.
  void check(const clang::Expr& value, clang::QualType target, clang::SourceLocation at) const {
    if (!target->isPointerType()) return;
    const size_t from = ofPointer(value).value_or(0);
    const SpaceIndex to = ofPointee(target);
    if (from == 0 && to.value_or(0) != 0 && isOfLocalVariable(value)) {
      function_.report(
          at,
          fmt::format("device code cannot turn the address of a local variable into a {} pointer",
                      kSpaceNames[*to]),
          "the stack is a memory of its own; put the value in a tensor with SetValue");
    }
    if (from == 0 || !to || from == *to || (*to == 0 && function_.family().hasGenericPointers))
      return;
    if (*to == 0) {
      function_.report(
          at,
          fmt::format("device code cannot turn a {} pointer into one with no address space",
                      kSpaceNames[from]),
          fmt::format("write {} in front of the type that it points to", kSpaceNames[from]));
    } else {
      function_.report(at,
                       fmt::format("device code cannot turn a {} pointer into a {} pointer",
                                   kSpaceNames[from], kSpaceNames[*to]),
                       "they are different memories; move the data with DataCopy");
    }
  }

  bool hasNoSpace(clang::QualType pointer) const {
    return ofPointee(pointer) == 0 && !pointer->getPointeeType().hasAddressSpace();
  }

 private:
  clang::QualType peeled(clang::QualType type) const {
    return type.getSingleStepDesugaredType(function_.compilation.ast);
  }

  SpaceIndex ofObject(clang::QualType type) const {
    size_t marks = 0;
    for (; !hidesSpelling(*type); type = peeled(type)) {
      const auto* marked = dyn_cast<clang::AttributedType>(type.getTypePtr());
      if (marked != nullptr && marked->getAttrKind() == clang::attr::NoDeref) ++marks;
      if (const auto* array = dyn_cast<clang::ArrayType>(type.getTypePtr())) {
        if (marks == 0) return ofObject(array->getElementType());
      }
      if (peeled(type) == type)
        return marks < std::size(kSpaceNames) ? SpaceIndex(marks) : std::nullopt;
    }
    return marks != 0 && marks < std::size(kSpaceNames) ? SpaceIndex(marks) : std::nullopt;
  }

  SpaceIndex ofPointee(clang::QualType type) const {
    for (; !llvm::isa<clang::PointerType>(type.getTypePtr()); type = peeled(type)) {
      if (hidesSpelling(*type) || peeled(type) == type) return std::nullopt;
    }
    return ofObject(type->getPointeeType());
  }

  SpaceIndex ofPointer(const clang::Expr& pointer) const {
    const clang::Expr* value = pointer.IgnoreParenImpCasts();
    if (const auto* address = dyn_cast<clang::UnaryOperator>(value);
        address != nullptr && address->getOpcode() == clang::UO_AddrOf) {
      return ofPlace(*address->getSubExpr());
    }
    if (const auto* sum = dyn_cast<clang::BinaryOperator>(value);
        sum != nullptr && sum->isAdditiveOp()) {
      return ofPointer(sum->getLHS()->getType()->isPointerType() ? *sum->getLHS() : *sum->getRHS());
    }
    if (value->getType()->isArrayType()) return ofPlace(*value);
    if (const auto* name = dyn_cast<clang::DeclRefExpr>(value)) {
      // `auto` keeps the space of what it was deduced from.
      const auto* variable = dyn_cast<clang::VarDecl>(name->getDecl());
      if (variable != nullptr && variable->getType()->getContainedAutoType() != nullptr &&
          variable->hasInit()) {
        return ofPointer(*variable->getInit());
      }
    }
    return ofPointee(value->getType());
  }

  /// Of the object that an lvalue names.
  SpaceIndex ofPlace(const clang::Expr& place) const {
    const clang::Expr* object = place.IgnoreParenImpCasts();
    if (const auto* member = dyn_cast<clang::MemberExpr>(object)) {
      if (!llvm::isa<clang::FieldDecl>(member->getMemberDecl())) return std::nullopt;
      return member->isArrow() ? ofPointer(*member->getBase()) : ofPlace(*member->getBase());
    }
    if (const auto* element = dyn_cast<clang::ArraySubscriptExpr>(object))
      return ofPointer(*element->getBase());
    if (const auto* pointee = dyn_cast<clang::UnaryOperator>(object);
        pointee != nullptr && pointee->getOpcode() == clang::UO_Deref) {
      return ofPointer(*pointee->getSubExpr());
    }
    return ofObject(object->getType());
  }

  const DeviceFunction& function_;
};

}  // namespace

bool hasNoSpace(const DeviceFunction& function, clang::QualType pointer) {
  return SpaceRules(function).hasNoSpace(pointer);
}

void checkArgument(const DeviceFunction& function, const clang::Expr& argument,
                   clang::QualType parameter) {
  SpaceRules(function).check(argument, parameter, argument.getExprLoc());
}

void checkAddressSpaces(const DeviceFunction& function, const clang::Stmt& node) {
  const SpaceRules rules(function);
  if (const auto* cast = dyn_cast<clang::ExplicitCastExpr>(&node)) {
    rules.check(*cast->getSubExpr(), cast->getTypeAsWritten(), cast->getBeginLoc());
  } else if (const auto* assignment = dyn_cast<clang::BinaryOperator>(&node)) {
    if (assignment->getOpcode() != clang::BO_Assign) return;
    rules.check(*assignment->getRHS(), assignment->getLHS()->getType(),
                assignment->getOperatorLoc());
  } else if (const auto* statement = dyn_cast<clang::DeclStmt>(&node)) {
    for (const clang::Decl* declaration : statement->decls()) {
      const auto* variable = dyn_cast<clang::VarDecl>(declaration);
      if (variable == nullptr || !variable->hasInit() ||
          variable->getType()->getContainedAutoType() != nullptr)
        continue;
      rules.check(*variable->getInit(), variable->getType(), variable->getLocation());
    }
  } else if (const auto* result = dyn_cast<clang::ReturnStmt>(&node)) {
    const clang::QualType type = function.declaration.getDeclaredReturnType();
    if (result->getRetValue() == nullptr || type->getContainedAutoType() != nullptr) return;
    rules.check(*result->getRetValue(), type, result->getReturnLoc());
  } else if (const auto* call = dyn_cast<clang::CallExpr>(&node)) {
    const clang::FunctionDecl* callee = call->getDirectCallee();
    if (callee == nullptr || !runsOnDevice(*callee) || llvm::isa<clang::CXXOperatorCallExpr>(call))
      return;
    for (unsigned index = 0; index < std::min(call->getNumArgs(), callee->getNumParams());
         ++index) {
      checkArgument(function, *call->getArg(index), callee->getParamDecl(index)->getType());
    }
  }
}

}  // namespace foothill::compiler
