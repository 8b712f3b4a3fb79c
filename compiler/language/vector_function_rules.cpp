// What the device's compiler lets a vector function be, and call.
#include <fmt/core.h>

#include "language/rules.h"
#include "language/sides.h"

namespace foothill::compiler {
namespace {

std::string scopeOf(const clang::Decl& declaration) {
  const auto* scope = llvm::dyn_cast<clang::NamespaceDecl>(declaration.getDeclContext());
  return scope == nullptr ? "" : scope->getQualifiedNameAsString();
}

bool isRecordNamed(clang::QualType type, llvm::StringRef name) {
  const clang::CXXRecordDecl* record = type.getNonReferenceType()->getAsCXXRecordDecl();
  return record != nullptr && record->getName() == name;
}

bool takesTensor(const clang::FunctionDecl& callee) {
  return llvm::any_of(callee.parameters(), [](const clang::ParmVarDecl* parameter) {
    return isRecordNamed(parameter->getType(), "LocalTensor") ||
           isRecordNamed(parameter->getType(), "GlobalTensor");
  });
}

}  // namespace

bool isRegisterCall(const clang::FunctionDecl& callee) { return scopeOf(callee) == "AscendC::Reg"; }

bool opensVectorScope(const clang::Stmt& node) {
  const auto* choice = llvm::dyn_cast<clang::IfStmt>(&node);
  const auto* start =
      choice == nullptr ? nullptr : llvm::dyn_cast_or_null<clang::DeclStmt>(choice->getInit());
  const auto* variable =
      start == nullptr ? nullptr : llvm::dyn_cast<clang::VarDecl>(*start->decl_begin());
  return variable != nullptr && isRecordNamed(variable->getType(), "VectorFunctionScope");
}

void checkVectorSignature(const DeviceFunction& function) {
  const clang::FunctionDecl& declaration = function.declaration;
  if (!isAnnotated(declaration, "simd_vf")) return;
  const std::string name = declaration.getNameAsString();
  if (!declaration.getReturnType()->isVoidType()) {
    function.report(declaration.getLocation(),
                    fmt::format("the vector function '{}' cannot return a value", name),
                    "store the result in UB, or declare the function __simd_callee__");
  }
  for (const clang::ParmVarDecl* parameter : declaration.parameters()) {
    if (!parameter->getType()->isReferenceType() && !parameter->getType()->isFunctionPointerType())
      continue;
    function.report(
        parameter->getLocation(),
        fmt::format("the vector function '{}' cannot take a reference or a function", name),
        "pass the value, or a __ubuf__ pointer; or declare the function __simd_callee__");
  }
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&declaration);
  if (method != nullptr && !method->isStatic()) {
    function.report(
        declaration.getLocation(),
        fmt::format("the vector function '{}' cannot be a member that is not static", name),
        "declare it static, and pass it what it needs");
  }
}

void checkVectorCode(const DeviceFunction& function, const clang::Stmt& node) {
  if (!isVectorCode(function.declaration)) return;
  if (llvm::isa<clang::WhileStmt, clang::DoStmt, clang::SwitchStmt>(node)) {
    function.report(node.getBeginLoc(), "a vector function cannot use 'while' or 'switch'",
                    "write it with 'for' and 'if'");
  }
  const auto* call = llvm::dyn_cast<clang::CallExpr>(&node);
  const clang::FunctionDecl* callee = call == nullptr ? nullptr : call->getDirectCallee();
  if (callee == nullptr || callee->isConstexpr()) return;
  const bool isOutside = function.isToolkit(*callee)
                             ? scopeOf(*callee) == "AscendC" && takesTensor(*callee)
                             : runsOnDevice(*callee) && !isAnnotated(*callee, "simd_callee") &&
                                   !isAnnotated(*callee, "callee");
  if (!isOutside) return;
  function.report(call->getExprLoc(),
                  fmt::format("a vector function cannot call '{}'", callee->getNameAsString()),
                  function.isToolkit(*callee)
                      ? "use the calls of AscendC::Reg, or call this one outside"
                      : "declare it __simd_callee__");
}

}  // namespace foothill::compiler
