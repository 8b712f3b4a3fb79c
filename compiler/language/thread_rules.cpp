// What the device's compiler lets the code of SIMT threads be, call and be called by.
#include <fmt/core.h>

#include <algorithm>

#include "common/thread_built_ins.h"
#include "language/rules.h"
#include "language/sides.h"

namespace foothill::compiler {
namespace {

using llvm::dyn_cast;

/// A qualifier that limits a block's threads, and the greatest argument that it takes.
struct Bound {
  const char* annotation;
  int64_t most;
};

constexpr Bound kBounds[] = {{"launch_bounds", 2048}, {"maxnreg", 128}};

void checkBounds(const DeviceFunction& function) {
  const clang::FunctionDecl& declaration = function.declaration;
  const bool startsThreads =
      isAnnotated(declaration, "simt_vf") || (isGlobal(declaration) && isThreadCode(declaration));
  const auto report = [&](std::string message, const char* cure) {
    function.report(declaration.getLocation(), std::move(message), cure);
  };
  if (isAnnotated(declaration, "launch_bounds") && isAnnotated(declaration, "maxnreg"))
    report("a function cannot have both __launch_bounds__ and __maxnreg__", "remove one of them");
  for (const auto* note : declaration.specific_attrs<clang::AnnotateAttr>()) {
    for (const auto& [name, most] : kBounds) {
      if (note->getAnnotation() != name || note->args_size() != 1) continue;
      const auto value = (*note->args_begin())->getIntegerConstantExpr(function.compilation.ast);
      if (value && (*value < 1 || *value > most)) {
        report(fmt::format("__{}__ takes 1 to {}, not {}", name, most, value->getExtValue()),
               "choose a value in that range");
      } else if (!startsThreads && isAnnotated(declaration, "pure_simt")) {
        report(fmt::format("only a kernel can have __{}__", name), "move it to the kernel");
      }
    }
  }
}

/// threadIdx or one of its kin: either ours, or the rewriter's declaration in this function.
bool isBuiltIn(const DeviceFunction& function, const clang::ValueDecl& value) {
  const auto* variable = dyn_cast<clang::VarDecl>(&value);
  if (variable == nullptr) return false;
  const auto* call = variable->hasInit()
                         ? dyn_cast<clang::CallExpr>(variable->getInit()->IgnoreImplicit())
                         : nullptr;
  const clang::NamedDecl* source = call != nullptr ? call->getDirectCallee() : nullptr;
  if (source == nullptr) source = variable;
  if (!function.isToolkit(*source)) return false;
  const std::string name = source->getQualifiedNameAsString();
  const std::string own = variable->getNameAsString();
  return std::ranges::count(kThreadBuiltIns, own) != 0 &&
         (name == "foothill::fallback::" + own || name == "foothill::simt::" + own + "Of");
}

void checkCall(const DeviceFunction& function, const clang::CallExpr& call,
               const clang::FunctionDecl& callee) {
  if (function.isToolkit(callee) || callee.isConstexpr()) return;
  const std::string name = callee.getNameAsString();
  if (!function.isInThread()) {
    if (isAnnotated(callee, "simt_vf")) {
      function.report(call.getExprLoc(),
                      fmt::format("the SIMT function '{}' cannot be called directly", name),
                      fmt::format("start it with asc_vf_call<{}>(dim3(threads), ...)", name));
    } else if (isAnnotated(callee, "simt_callee") && !isVectorCode(function.declaration)) {
      function.report(call.getExprLoc(),
                      fmt::format("only SIMT threads can call the __simt_callee__ '{}'", name),
                      "declare it __callee__, or call it from a __simt_vf__ function");
    }
  } else if (isGlobal(callee)) {
    function.report(call.getExprLoc(), fmt::format("device code cannot call the kernel '{}'", name),
                    "move the shared code into an __aicore__ function");
  } else if (runsOnDevice(callee) && !isAnnotated(callee, "simt_callee") &&
             !isAnnotated(callee, "callee") && !isAnnotated(callee, "pure_simt")) {
    function.report(call.getExprLoc(), fmt::format("a SIMT function cannot call '{}'", name),
                    "declare it __simt_callee__");
  }
}

void checkStart(const DeviceFunction& function, const clang::CallExpr& call,
                const clang::FunctionDecl& started) {
  if (!isAnnotated(started, "simt_vf")) {
    function.report(call.getExprLoc(),
                    fmt::format("threads cannot start in '{}'", started.getNameAsString()),
                    "declare it __simt_vf__");
  }
  for (unsigned index = 0; index < std::min(started.getNumParams(), call.getNumArgs() - 1); ++index)
    checkArgument(function, *call.getArg(index + 1), started.getParamDecl(index)->getType());
}

}  // namespace

const clang::FunctionDecl* threadFunctionStartedBy(const clang::CallExpr& call) {
  const clang::FunctionDecl* callee = call.getDirectCallee();
  const clang::TemplateArgumentList* arguments =
      callee == nullptr ? nullptr : callee->getTemplateSpecializationArgs();
  if (arguments == nullptr || arguments->size() == 0 || callee->getNumParams() == 0 ||
      arguments->get(0).getKind() != clang::TemplateArgument::Declaration)
    return nullptr;
  const clang::CXXRecordDecl* first = callee->getParamDecl(0)->getType()->getAsCXXRecordDecl();
  if (first == nullptr || first->getQualifiedNameAsString() != "foothill::simt::Block")
    return nullptr;
  return dyn_cast<clang::FunctionDecl>(arguments->get(0).getAsDecl());
}

void checkThreadSignature(const DeviceFunction& function) {
  checkBounds(function);
  const clang::FunctionDecl& declaration = function.declaration;
  if (!isAnnotated(declaration, "simt_vf")) return;
  const std::string name = declaration.getNameAsString();
  if (!declaration.getReturnType()->isVoidType()) {
    function.report(declaration.getLocation(),
                    fmt::format("the SIMT function '{}' cannot return a value", name),
                    "store the result in UB or GM, or declare the function __simt_callee__");
  }
  for (const clang::ParmVarDecl* parameter : declaration.parameters()) {
    const clang::QualType type = parameter->getType();
    const bool isScalarReference =
        type->isReferenceType() && type.getNonReferenceType()->isScalarType();
    if (!isScalarReference && !(type->isPointerType() && hasNoSpace(function, type))) continue;
    function.report(
        parameter->getLocation(),
        fmt::format("the SIMT function '{}' cannot take {}", name,
                    isScalarReference ? "a reference" : "a pointer with no address space"),
        "threads cannot reach the kernel's stack; pass the value, or a __gm__ or __ubuf__ pointer");
  }
}

void checkThreadCode(const DeviceFunction& function, const clang::Stmt& node) {
  if (function.family().threadCacheBytes == 0) return;
  if (const auto* name = dyn_cast<clang::DeclRefExpr>(&node)) {
    if (function.isInThread() || !isBuiltIn(function, *name->getDecl())) return;
    function.report(
        name->getLocation(),
        fmt::format("only SIMT threads have '{}'", name->getDecl()->getNameAsString()),
        "declare the function __simt_vf__ or __simt_callee__, or compile a file of SIMT "
        "kernels with --enable-simt");
  } else if (const auto* call = dyn_cast<clang::CallExpr>(&node)) {
    if (const auto* started = threadFunctionStartedBy(*call)) {
      checkStart(function, *call, *started);
    } else if (const auto* callee = call->getDirectCallee()) {
      checkCall(function, *call, *callee);
    }
  }
}

}  // namespace foothill::compiler
