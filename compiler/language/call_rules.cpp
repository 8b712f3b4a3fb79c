// What device code may call, and the features of C++ that need a run-time library.
#include <clang/AST/StmtCXX.h>
#include <fmt/core.h>

#include <algorithm>

#include "language/rules.h"
#include "language/sides.h"

namespace foothill::compiler {
namespace {

using llvm::dyn_cast;

// A device has these, built in or in AscendC::Std, and our headers borrow them from the host's
// library.
constexpr std::string_view kBorrowedFunctions[] = {
    "abs", "forward_as_tuple", "get", "make_tuple", "max", "min", "printf", "sqrt", "tie"};
constexpr std::string_view kBorrowedClasses[] = {"initializer_list", "integral_constant", "tuple"};
/// Functions of the standard library that compile to nothing.
constexpr std::string_view kCasts[] = {"addressof", "as_const", "forward", "launder", "move"};

struct Replacement {
  std::string_view name;
  const char* cure;
};

/// By the name of a function of the C or C++ library. One of libm may have an `f` at its end.
constexpr Replacement kReplacements[] = {
    {"sqrt", "call the built-in sqrt, with no std:: and no f"},
    {"abs", "call the built-in abs, with no std:: and no f"},
    {"fabs", "call the built-in abs, with no std:: and no f"},
    {"min", "call the built-in min, with no std::"},
    {"max", "call the built-in max, with no std::"},
    {"fmin", "call the built-in min"},
    {"fmax", "call the built-in max"},
    {"exp", "put the value in a tensor, and call AscendC::Exp"},
    {"log", "put the value in a tensor, and call AscendC::Ln"},
    {"pow", "put the value in a tensor, and call AscendC::Power"},
    {"sin", "put the value in a tensor, and call AscendC::Sin"},
    {"cos", "put the value in a tensor, and call AscendC::Cos"},
    {"tanh", "put the value in a tensor, and call AscendC::Tanh"},
    {"erf", "put the value in a tensor, and call AscendC::Erf"},
    {"printf", "call AscendC::printf"},
    {"memcpy", "call DataCopy, or copy in a loop"},
    {"memset", "call Duplicate, or fill in a loop"},
    {"malloc", "a device has no heap; take a buffer from a TPipe, or pass a workspace"},
};

std::string cureFor(const clang::FunctionDecl& callee) {
  if (llvm::isa<clang::CXXMethodDecl>(callee))
    return "a device has no standard library; use a plain array or a tensor";
  const std::string name = callee.getNameAsString();
  for (const auto& [known, cure] : kReplacements) {
    if (name == known || name == std::string(known) + "f") return cure;
  }
  return "a device has no C or C++ library; use the Ascend C API, or do this on the host";
}

bool isAllowedInLibrary(const clang::Expr& call, const clang::FunctionDecl& callee) {
  const std::string name = callee.getNameAsString();
  if (name.starts_with("__builtin_") || name.starts_with("__sync_") ||
      name.starts_with("__atomic_"))
    return true;
  if (const auto* method = dyn_cast<clang::CXXMethodDecl>(&callee)) {
    return std::ranges::count(kBorrowedClasses, method->getParent()->getNameAsString()) != 0;
  }
  const auto* written = dyn_cast<clang::CallExpr>(&call);
  if (written == nullptr) return false;
  if (std::ranges::count(kCasts, name) != 0 && written->getNumArgs() == 1) return true;
  const auto* reference = dyn_cast<clang::DeclRefExpr>(written->getCallee()->IgnoreParenImpCasts());
  const bool namesStd = reference != nullptr && reference->hasQualifier() &&
                        reference->getQualifier()->getAsNamespace() != nullptr &&
                        reference->getQualifier()->getAsNamespace()->isStdNamespace();
  return std::ranges::count(kBorrowedFunctions, name) != 0 && !namesStd;
}

/// For SIMT threads, simt/math_functions.h overloads C's functions, with this attribute.
bool isOnlyForThreads(const DeviceFunction& function, const clang::FunctionDecl& callee) {
  return callee.hasAttr<clang::EnableIfAttr>() && !function.isInThread() &&
         !isAnnotated(function.declaration, "callee");
}

/// Without the template arguments of its class, which for a container run to several lines.
std::string shortNameOf(const clang::FunctionDecl& callee) {
  const auto* method = dyn_cast<clang::CXXMethodDecl>(&callee);
  const clang::NamedDecl& outer =
      method != nullptr ? static_cast<const clang::NamedDecl&>(*method->getParent()) : callee;
  const std::string name = (outer.isInStdNamespace() ? "std::" : "") + outer.getNameAsString();
  return method == nullptr || llvm::isa<clang::CXXConstructorDecl>(method)
             ? name
             : name + "::" + callee.getNameAsString();
}

bool isVirtualCall(const clang::Expr& call, const clang::FunctionDecl& callee) {
  const auto* method = dyn_cast<clang::CXXMethodDecl>(&callee);
  const auto* written = dyn_cast<clang::CallExpr>(&call);
  if (method == nullptr || written == nullptr || !method->isVirtual()) return false;
  const auto* member = dyn_cast<clang::MemberExpr>(written->getCallee()->IgnoreParens());
  return member == nullptr || !member->hasQualifier();
}

}  // namespace

bool checkCallee(const DeviceFunction& function, const clang::Expr& call,
                 const clang::FunctionDecl& callee) {
  const Compilation& compilation = function.compilation;
  if ((function.isToolkit(callee) && !isOnlyForThreads(function, callee)) || callee.isTrivial() ||
      callee.isDefaulted() || compilation.debugRegions.contains(callee.getLocation())) {
    return false;
  }
  if (isVirtualCall(call, callee)) {
    function.report(
        call.getExprLoc(),
        fmt::format("device code cannot call the virtual function '{}'", shortNameOf(callee)),
        "choose the class with a template parameter, or the function with an if");
  }
  if (runsOnDevice(callee)) return true;

  // The compiler's own declaration of a function such as memcpy is placed where it is first used.
  const bool isUsers =
      compilation.owners.isUser(callee.getLocation()) && callee.getBuiltinID() == 0;
  const auto* method = dyn_cast<clang::CXXMethodDecl>(&callee);
  const bool isLambda = method != nullptr && method->getParent()->isLambda();
  if (isUsers && (isLambda || callee.isImplicit() || !compilation.sidesAreKnown)) return true;
  if (isAllowedInLibrary(call, callee) || function.isConstant(call)) return false;
  function.report(
      call.getExprLoc(),
      fmt::format("device code cannot call the host function '{}'", shortNameOf(callee)),
      isUsers ? "declare it __aicore__, or __host__ __aicore__ if the host calls it too"
              : cureFor(callee));
  return false;
}

void checkFeatures(const DeviceFunction& function, const clang::Stmt& node) {
  const auto* allocation = dyn_cast<clang::CXXNewExpr>(&node);
  const auto* typeQuery = dyn_cast<clang::CXXTypeidExpr>(&node);
  if ((allocation != nullptr && allocation->getNumPlacementArgs() == 0) ||
      llvm::isa<clang::CXXDeleteExpr>(node)) {
    function.report(node.getBeginLoc(), "device code has no heap for 'new' and 'delete'",
                    "use a local variable, take a buffer from a TPipe, or pass a workspace");
  } else if (llvm::isa<clang::CXXThrowExpr, clang::CXXTryStmt>(node)) {
    function.report(node.getBeginLoc(), "device code has no exceptions",
                    "return a status, or stop the kernel with assert or AscendC::Trap");
  } else if (llvm::isa<clang::CXXDynamicCastExpr>(node) ||
             (typeQuery != nullptr && typeQuery->isPotentiallyEvaluated())) {
    function.report(node.getBeginLoc(), "device code has no run-time type information",
                    "choose the class with a template parameter");
  }
}

}  // namespace foothill::compiler
