// The rules for one statement or expression of a device function. A new rule goes into one of these
// groups; check.cpp walks the code, and leaves out what a device never compiles or runs.
#pragma once

#include <clang/AST/ExprCXX.h>

#include "foothill/catalog/type_set.h"
#include "language/check.h"

namespace foothill::compiler {

/// The function that is being checked.
class DeviceFunction {
 public:
  DeviceFunction(const Compilation& compilation, const clang::FunctionDecl& declaration,
                 std::vector<Violation>& violations)
      : compilation(compilation), declaration(declaration), violations_(violations) {}

  const catalog::Family& family() const { return compilation.chip.family; }

  /// SIMT threads run it, or the function in which it is declared.
  bool isInThread() const;
  /// The compiler works such an expression out, so the device never does.
  bool isConstant(const clang::Expr& expression) const;
  /// It is in a header of ours, or a macro of ours wrote it.
  bool isToolkit(const clang::Decl& other) const;
  /// `Other` for what is no element type.
  isa::ElementType elementTypeOf(clang::QualType type) const;
  /// In quotes, and as kernels spell it.
  std::string spell(clang::QualType type) const;

  /// Drops what comes from a macro of ours or from debugging code.
  void report(clang::SourceLocation at, std::string message, std::string cure,
              bool needsCode = false) const;

  const Compilation& compilation;
  const clang::FunctionDecl& declaration;

 private:
  std::vector<Violation>& violations_;
};

/// Doubles, 16-bit floats, and conversions of unsigned integers. `parent` may be null.
void checkNumbers(const DeviceFunction& function, const clang::Stmt& node,
                  const clang::Stmt* parent);

/// The heap, exceptions and run-time types.
void checkFeatures(const DeviceFunction& function, const clang::Stmt& node);

/// Returns whether the callee is the user's device code, which is to be checked in its turn.
bool checkCallee(const DeviceFunction& function, const clang::Expr& call,
                 const clang::FunctionDecl& callee);

/// Pointers that lose or change their address space.
void checkAddressSpaces(const DeviceFunction& function, const clang::Stmt& node);
void checkArgument(const DeviceFunction& function, const clang::Expr& argument,
                   clang::QualType parameter);

/// Whether a pointer's type is sure to name no address space.
bool hasNoSpace(const DeviceFunction& function, clang::QualType pointer);

/// The parameters and the result of a `__simd_vf__` function.
void checkVectorSignature(const DeviceFunction& function);
/// The statements and the calls of such a function, and of a `__simd_callee__` one.
void checkVectorCode(const DeviceFunction& function, const clang::Stmt& node);
bool isRegisterCall(const clang::FunctionDecl& callee);
/// Whether this is a `__VEC_SCOPE__`.
bool opensVectorScope(const clang::Stmt& node);

/// The qualifiers and the parameters of a `__simt_vf__` function or a SIMT kernel.
void checkThreadSignature(const DeviceFunction& function);
/// Calls into and out of the code of SIMT threads, and their built-in variables.
void checkThreadCode(const DeviceFunction& function, const clang::Stmt& node);
/// Null unless this is `asc_vf_call<function>(dim3(...), ...)`, in either spelling.
const clang::FunctionDecl* threadFunctionStartedBy(const clang::CallExpr& call);

/// Calls of the device API with types that the chip, or the call's signature, does not take.
void checkApiCall(const DeviceFunction& function, const clang::CallExpr& call);

}  // namespace foothill::compiler
