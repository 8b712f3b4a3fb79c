#include <clang/AST/DeclTemplate.h>
#include <fmt/core.h>

#include "language/rules.h"
#include "language/sides.h"

namespace foothill::compiler {
namespace {

using isa::ElementType;

/// For the types that the language has.
ElementType builtinElementType(const clang::ASTContext& ast, clang::QualType type) {
  using enum ElementType;
  if (type->isBooleanType()) return Bool;
  if (type->isSpecificBuiltinType(clang::BuiltinType::Float)) return Float;
  if (type->isRealFloatingType()) return Double;
  if (!type->isIntegerType() || type->isEnumeralType()) return Other;
  const bool isSigned = type->isSignedIntegerType();
  switch (ast.getTypeSize(type)) {
    case 8: return isSigned ? Int8 : UInt8;
    case 16: return isSigned ? Int16 : UInt16;
    case 32: return isSigned ? Int32 : UInt32;
    case 64: return isSigned ? Int64 : UInt64;
    default: return Other;
  }
}

constexpr std::pair<std::string_view, ElementType> kClassElements[] = {
#define FOOTHILL_CLASS_ELEMENT(Class, Enumerator, ...) \
  {"foothill::isa::" #Class, ElementType::Enumerator},
#include "foothill/catalog/types.def"
};

}  // namespace

bool DeviceFunction::isInThread() const {
  for (const clang::DeclContext* scope = &declaration; scope != nullptr;
       scope = scope->getParent()) {
    const auto* around = llvm::dyn_cast<clang::FunctionDecl>(scope);
    if (around != nullptr && isThreadCode(*around)) return true;
  }
  return false;
}

bool DeviceFunction::isConstant(const clang::Expr& expression) const {
  clang::Expr::EvalResult result;
  return expression.isValueDependent() || expression.EvaluateAsRValue(result, compilation.ast);
}

bool DeviceFunction::isToolkit(const clang::Decl& other) const {
  const clang::SourceLocation name = other.getLocation();
  return compilation.owners.isToolkit(name) ||
         compilation.owners.isToolkit(compilation.ast.getSourceManager().getSpellingLoc(name));
}

ElementType DeviceFunction::elementTypeOf(clang::QualType type) const {
  type = type.getNonReferenceType().getCanonicalType().getUnqualifiedType();
  if (!type->isRecordType()) return builtinElementType(compilation.ast, type);
  const std::string name = type.getAsString(compilation.ast.getPrintingPolicy());
  for (const auto& [className, element] : kClassElements) {
    if (name == className) return element;
  }
  return ElementType::Other;
}

std::string DeviceFunction::spell(clang::QualType type) const {
  const ElementType element = elementTypeOf(type);
  if (element != ElementType::Other) return fmt::format("'{}'", catalog::nameOf(element));
  return fmt::format("'{}'",
                     type.getUnqualifiedType().getAsString(compilation.ast.getPrintingPolicy()));
}

void DeviceFunction::report(clang::SourceLocation at, std::string message, std::string cure,
                            bool needsCode) const {
  const clang::SourceManager& sources = compilation.ast.getSourceManager();
  if (compilation.owners.isToolkit(sources.getSpellingLoc(at)) ||
      compilation.debugRegions.contains(at))
    return;
  Violation violation{sources.getFileLoc(at), std::move(message), {}, needsCode};
  if (declaration.isTemplateInstantiation()) {
    std::string name;
    llvm::raw_string_ostream stream(name);
    declaration.getNameForDiagnostic(stream, compilation.ast.getPrintingPolicy(), true);
    violation.notes.push_back(fmt::format("this is in '{}'", stream.str()));
  }
  violation.notes.push_back(std::move(cure));
  violations_.push_back(std::move(violation));
}

}  // namespace foothill::compiler
