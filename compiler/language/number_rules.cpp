#include <fmt/core.h>

#include "language/rules.h"
#include "language/sides.h"

namespace foothill::compiler {
namespace {

using isa::ElementType;
using llvm::dyn_cast;
using llvm::isa_and_nonnull;

constexpr const char* kDoubleCure =
    "use float, with an f after each literal, or work the value out on the host";
constexpr const char* kBFloat16Cure = "convert with AscendC::ToFloat and AscendC::ToBfloat16";

/// The value that a conversion starts from. A 16-bit float is a class here, and gets to any other
/// type by way of its `operator float`.
const clang::Expr& sourceOf(const clang::Expr& operand) {
  const clang::Expr* source = operand.IgnoreParenImpCasts()->IgnoreImplicit()->IgnoreParens();
  const auto* call = dyn_cast<clang::CXXMemberCallExpr>(source);
  if (call == nullptr || !isa_and_nonnull<clang::CXXConversionDecl>(call->getMethodDecl()))
    return *source;
  return sourceOf(*call->getImplicitObjectArgument());
}

bool isUnsigned(clang::QualType type) {
  return type->isUnsignedIntegerType() && !type->isEnumeralType();
}

class NumberRules {
 public:
  explicit NumberRules(const DeviceFunction& function) : function_(function) {}

  /// `balances` says that an operator converts its operands to one type, which the device allows.
  void checkConversion(const clang::Expr& at, const clang::Expr& operand, bool balances) const {
    const clang::QualType from = sourceOf(operand).getType();
    const clang::QualType to = at.getType();
    const auto isBetween = [&](auto isOne, auto isOther) {
      return (isOne(from) && isOther(to)) || (isOne(to) && isOther(from));
    };
    const auto is = [&](ElementType element) {
      return [=, this](clang::QualType type) { return function_.elementTypeOf(type) == element; };
    };
    const auto isReal = [&](clang::QualType type) {
      return type->isRealFloatingType() || is(ElementType::Half)(type);
    };
    const auto always = [](clang::QualType) { return true; };

    const catalog::Family& family = function_.family();
    std::string cure;
    if (balances || function_.elementTypeOf(from) == function_.elementTypeOf(to)) return;
    if (isBetween(is(ElementType::BFloat16), always) && !mayBeInThread()) {
      cure = kBFloat16Cure;
    } else if (isBetween(is(ElementType::Double), always)) {
      // A sum or a product has been judged as an operation.
      if (llvm::isa<clang::BinaryOperator>(sourceOf(operand)) && is(ElementType::Double)(from))
        return;
      cure = kDoubleCure;
    } else if (!family.convertsUnsignedToFloat && !mayBeInThread() &&
               isBetween(isUnsigned, isReal)) {
      cure = "go by way of a signed integer, as in static_cast<float>(static_cast<int32_t>(n))";
    }
    if (cure.empty() || function_.isConstant(sourceOf(operand))) return;
    function_.report(at.getExprLoc(),
                     fmt::format("device code cannot convert {} to {} on {}", function_.spell(from),
                                 function_.spell(to), function_.compilation.chip.name),
                     cure, cure == kBFloat16Cure);
  }

  void checkOperation(const clang::Expr& operation, const clang::Expr& left,
                      const clang::Expr& right) const {
    const auto takes = [&](ElementType element) {
      return function_.elementTypeOf(sourceOf(left).getType()) == element ||
             function_.elementTypeOf(sourceOf(right).getType()) == element;
    };
    if (takes(ElementType::Double)) {
      report(operation, "double", kDoubleCure);
    } else if (mayBeInThread()) {
      return;
    } else if (takes(ElementType::Half) && !function_.family().computesHalves) {
      report(operation, "half", "convert each operand to float, and the result back");
    } else if (takes(ElementType::BFloat16)) {
      report(operation, "bfloat16_t", kBFloat16Cure);
    }
  }

 private:
  /// A SIMT thread computes with every type but double.
  bool mayBeInThread() const {
    return function_.isInThread() || isAnnotated(function_.declaration, "callee");
  }

  void report(const clang::Expr& operation, const char* type, const char* cure) const {
    if (function_.isConstant(operation)) return;
    function_.report(operation.getExprLoc(),
                     fmt::format("device code has no scalar arithmetic in '{}' on {}", type,
                                 function_.compilation.chip.name),
                     cure, cure == kBFloat16Cure);
  }

  const DeviceFunction& function_;
};

bool computes(const clang::BinaryOperator& operation) {
  return operation.isMultiplicativeOp() || operation.isAdditiveOp() || operation.isComparisonOp() ||
         operation.isCompoundAssignmentOp();
}

bool computes(const clang::CXXOperatorCallExpr& call) {
  return call.isInfixBinaryOp() && call.getOperator() != clang::OO_Equal &&
         call.getOperator() != clang::OO_Comma;
}

}  // namespace

void checkNumbers(const DeviceFunction& function, const clang::Stmt& node,
                  const clang::Stmt* parent) {
  const NumberRules rules(function);
  if (const auto* operation = dyn_cast<clang::BinaryOperator>(&node)) {
    if (computes(*operation))
      rules.checkOperation(*operation, *operation->getLHS(), *operation->getRHS());
  } else if (const auto* call = dyn_cast<clang::CXXOperatorCallExpr>(&node)) {
    const clang::FunctionDecl* callee = call->getDirectCallee();
    if (computes(*call) && callee != nullptr && function.isToolkit(*callee)) {
      rules.checkOperation(*call, *call->getArg(0), *call->getArg(1));
    }
  } else if (const auto* made = dyn_cast<clang::CXXConstructExpr>(&node)) {
    if (made->getNumArgs() == 1 && function.elementTypeOf(made->getType()) != ElementType::Other) {
      rules.checkConversion(*made, *made->getArg(0), false);
    }
  } else if (const auto* cast = dyn_cast<clang::ImplicitCastExpr>(&node)) {
    // A written cast has one of these inside it. In a chain, the last stands for all.
    const bool converts = cast->getCastKind() == clang::CK_IntegralToFloating ||
                          cast->getCastKind() == clang::CK_FloatingToIntegral ||
                          cast->getCastKind() == clang::CK_FloatingCast ||
                          cast->getCastKind() == clang::CK_UserDefinedConversion;
    if (!converts || !cast->getType()->isArithmeticType() ||
        isa_and_nonnull<clang::ImplicitCastExpr>(parent))
      return;
    const auto* around = llvm::dyn_cast_or_null<clang::BinaryOperator>(parent);
    const bool balances = (around != nullptr && computes(*around)) ||
                          isa_and_nonnull<clang::ConditionalOperator>(parent);
    rules.checkConversion(*cast, *cast->getSubExpr(), balances);
  }
}

}  // namespace foothill::compiler
