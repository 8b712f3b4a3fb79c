// The library checks a call when it runs. These rules read the same tables for a call that may not.
#include <clang/AST/DeclTemplate.h>
#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "foothill/catalog/calls.h"
#include "language/rules.h"

namespace foothill::compiler {
namespace {

using catalog::TypeSet;
using isa::ElementType;
using llvm::dyn_cast;

/// Older names, each with the catalogue's name of a call that it may stand for.
constexpr std::pair<std::string_view, std::string_view> kOtherNames[] = {
    {"BlockReduceMax", "ReduceDataBlock"},
    {"BlockReduceMin", "ReduceDataBlock"},
    {"BlockReduceSum", "ReduceDataBlock"},
    {"WholeReduceMax", "ReduceRepeat"},
    {"WholeReduceMin", "ReduceRepeat"},
    {"WholeReduceSum", "ReduceRepeat"},
    {"PairReduceSum", "ReducePairElem"},
    {"CompareScalar", "Compares"},
    {"CastDeq", "CastDequant"},
    {"BroadCast", "Broadcast"},
    {"Concat", "ProposalConcat"},
    {"Extract", "ProposalExtract"},
};

/// The element types of the call's tensors, in order.
std::vector<ElementType> tensorTypesOf(const DeviceFunction& function,
                                       const clang::FunctionDecl& callee) {
  std::vector<ElementType> types;
  for (const clang::ParmVarDecl* parameter : callee.parameters()) {
    const auto* tensor = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(
        parameter->getType().getNonReferenceType()->getAsCXXRecordDecl());
    if (tensor == nullptr ||
        (tensor->getName() != "LocalTensor" && tensor->getName() != "GlobalTensor"))
      continue;
    types.push_back(function.elementTypeOf(tensor->getTemplateArgs()[0].getAsType()));
  }
  return types;
}

struct Support {
  TypeSet here;
  TypeSet anywhere;
};

/// Of all the forms of that name together, since only the library knows which one a call is.
std::optional<Support> supportOf(std::string_view name, const catalog::Family& family) {
  std::string_view alias = name;
  for (const auto& [older, known] : kOtherNames) {
    if (name == older) alias = known;
  }
  std::optional<Support> all;
  for (const catalog::Operation* operation : catalog::allOperations()) {
    const std::string_view own = operation->name.substr(0, operation->name.find_first_of(" <"));
    if (own != name && own != alias) continue;
    const Support before = all.value_or(Support{});
    all = {before.here | operation->support.on(family),
           before.anywhere | operation->support.anywhere()};
  }
  if (family.bitwiseCallsCountShorts && (name == "And" || name == "Or"))
    all->here = all->here | catalog::kInteger32;
  return all;
}

void checkCast(const DeviceFunction& function, const clang::CallExpr& call, ElementType to,
               ElementType from) {
  const TypeSet targets = catalog::casts::typesAt(&catalog::CastPair::to, function.family().column,
                                                  catalog::only(from));
  if (targets.has(to)) return;
  function.report(call.getExprLoc(),
                  fmt::format("'Cast' cannot turn {} into {} on {}", catalog::nameOf(from),
                              catalog::nameOf(to), function.compilation.chip.name),
                  targets.empty() ? "use ReinterpretCast, or another element type"
                                  : fmt::format("{} converts to {}; go by way of one of those",
                                                catalog::nameOf(from), catalog::namesOf(targets)));
}

void checkSupport(const DeviceFunction& function, const clang::CallExpr& call,
                  const clang::FunctionDecl& callee) {
  const std::string name = callee.getNameAsString();
  const std::vector<ElementType> types = tensorTypesOf(function, callee);
  if (std::ranges::count(types, ElementType::Other) != 0) return;
  if (name == "Cast" && types.size() == 2) return checkCast(function, call, types[0], types[1]);

  const std::optional<Support> support = supportOf(name, function.family());
  // Scalar helpers such as Ceil share their names with calls on tensors.
  if (!support || (types.empty() && !support->anywhere.has(ElementType::Other))) return;
  const std::string_view chip = function.compilation.chip.name;
  const char* guard =
      "a plain if does not hide a call from the compiler, but #if and, in a template, if constexpr "
      "do";
  if (support->here.empty()) {
    function.report(call.getExprLoc(), fmt::format("'{}' does not exist on {}", name, chip),
                    fmt::format("`foothill api` lists the calls of each chip; {}", guard));
  } else if (!types.empty() && std::ranges::none_of(types, [&](ElementType type) {
               return support->here.has(type);
             })) {
    function.report(
        call.getExprLoc(),
        fmt::format("'{}' does not take {} on {}", name, catalog::nameOf(types.back()), chip),
        fmt::format("it takes {}; {}", catalog::namesOf(support->here.documented()), guard));
  }
}

/// The device's signatures deduce the element type from the scalar too. Ours convert it.
void checkScalarOperand(const DeviceFunction& function, const clang::CallExpr& call,
                        const clang::FunctionDecl& callee) {
  const auto* name = dyn_cast<clang::DeclRefExpr>(call.getCallee()->IgnoreParenImpCasts());
  if (name == nullptr || name->getNumTemplateArgs() != 0 || callee.getPrimaryTemplate() == nullptr)
    return;
  for (unsigned index = 0; index < std::min(call.getNumArgs(), callee.getNumParams()); ++index) {
    if (callee.getParamDecl(index)->getName() != "scalar") continue;
    const clang::QualType wanted = callee.getParamDecl(index)->getType();
    const clang::Expr& given = *call.getArg(index)->IgnoreUnlessSpelledInSource();
    if (function.elementTypeOf(given.getType()) == function.elementTypeOf(wanted)) continue;
    function.report(given.getExprLoc(),
                    fmt::format("the scalar of '{}' must have the element type {}, but it is {}",
                                callee.getNameAsString(), function.spell(wanted),
                                function.spell(given.getType())),
                    fmt::format("write static_cast<{}>(...) around it",
                                catalog::nameOf(function.elementTypeOf(wanted))));
  }
}

}  // namespace

void checkApiCall(const DeviceFunction& function, const clang::CallExpr& call) {
  const clang::FunctionDecl* callee = call.getDirectCallee();
  if (callee == nullptr || !function.isToolkit(*callee)) return;
  const auto* scope = dyn_cast<clang::NamespaceDecl>(callee->getDeclContext());
  if (scope == nullptr || scope->getName() != "AscendC") return;
  checkSupport(function, call, *callee);
  // A chip that takes a scalar in any place also takes one of any type.
  if (catalog::forms::kScalarInAnyPlace.on(function.family()).empty()) {
    checkScalarOperand(function, call, *callee);
  }
}

}  // namespace foothill::compiler
