// The rules for a variant of an operator's kernel. foothill/operator_kernel.h has the macros that
// they look for, and those that they write.
#include <fmt/format.h>

#include <algorithm>

#include "foothill/base/source_text.h"
#include "rewriter/rules.h"
#include "rewriter/tokens.h"

namespace foothill::compiler {
namespace {

/// `kernel<<<...>>>(arguments)` becomes a call that does nothing. The launch may lack the template
/// arguments that the tiling key gives, and nothing calls the function that holds it. So public
/// operators also launch a name that their kernel once had.
void dropLaunches(const Unit& unit, Rewrite& rewrite) {
  for (TokenIndex at = 0; at < unit.tokens.size(); ++at) {
    if (textAt(unit, at + 1) != "<<<") continue;
    const std::string_view name = textAt(unit, at);
    if (name == "operator" || name.find_first_of(">)]") != std::string_view::npos) continue;
    const std::optional<TokenIndex> close = findAtSameDepth(unit, at + 2, {">>>"});
    if (!close || textAt(unit, at - 1) == "::") continue;
    rewrite.edits.replace({at, *close}, "[](auto&&...) {}");
    rewrite.droppedLaunches.push_back(at + 1);
  }
}

/// `foothill_unquoted("a > 1")` becomes `(a > 1)`.
void unquoteConditions(const Unit& unit, Rewrite& rewrite) {
  for (TokenIndex at = 0; at < unit.tokens.size(); ++at) {
    if (textAt(unit, at) != "foothill_unquoted") continue;
    rewrite.edits.replace({at, at}, "");
    const TokenIndex close = closingBracket(unit, at + 1).value_or(at);
    for (TokenIndex part = at + 2; part < close; ++part) {
      const std::string& text = unit.tokens[part].text;
      if (!text.starts_with('"')) continue;
      rewrite.edits.replace({part, part}, text.substr(1, text.size() - 2));
    }
  }
}

/// A kernel's body registers its tiling structs as overloads, which C linkage would forbid. Nothing
/// finds the kernel of a variant by its symbol.
void useCxxLinkage(const Unit& unit, const std::string& name, Rewrite& rewrite) {
  const auto endsStatement = [](std::string_view text) {
    return text == ";" || text == "{" || text == "}";
  };
  for (const KernelDefinition& kernel : unit.kernels) {
    if (kernel.name != name) continue;
    for (TokenIndex at : kernel.declarations) {
      for (; at > 0 && !endsStatement(textAt(unit, at)); --at) {
        if (textAt(unit, at) != "\"C\"" || std::ranges::count(unit.cxxLinkages, at) != 0) continue;
        rewrite.edits.replace({at, at}, std::string(kCxxLinkage));
      }
    }
  }
}

/// An expression for the function, or for the instance that the tiling key encodes.
std::string addressOf(const KernelDefinition& kernel) {
  std::vector<std::string> words;
  for (const bool takesType : kernel.templateTakesType) {
    words.push_back(fmt::format("FOOTHILL_KEY_{}({})", takesType ? "TYPE" : "VALUE", words.size()));
  }
  if (!words.empty()) return fmt::format("&{}<{}>", kernel.scopedName, fmt::join(words, ", "));
  return kernel.sharesName ? addressByTypesOf(kernel) : "&" + kernel.scopedName;
}

/// A plain function wins over a template of the same name.
std::string descriptionOf(const Unit& unit, const std::string& name) {
  std::vector<const KernelDefinition*> named;
  for (const KernelDefinition& kernel : unit.kernels) {
    if (kernel.name == name) named.push_back(&kernel);
  }
  // The back end takes any function of that name, or says that there is none.
  if (named.empty()) {
    return fmt::format("FOOTHILL_PLAIN_VARIANT((&{0}), \"{0}\", __FILE__, 1, {{}})", name);
  }
  const auto isTemplate = [](const auto* kernel) { return !kernel->templateTakesType.empty(); };
  const KernelDefinition& kernel = *std::ranges::min(named, {}, isTemplate);
  const Place place = placeOf(unit, kernel.nameAt);
  const std::string type = qualifiedTypeOf(unit, kernel);
  return fmt::format("FOOTHILL_{}_VARIANT(({}), \"{}\", {}, {}, {})",
                     isTemplate(&kernel) ? "TEMPLATE" : "PLAIN", addressOf(kernel), name,
                     base::stringLiteral(place.path), place.line,
                     type.empty() ? "{}" : "(" + type + ")");
}

}  // namespace

void rewriteOperator(const Unit& unit, Rewrite& rewrite) {
  const auto mark = std::ranges::find(unit.marks, "operator_kernel", &Mark::name);
  if (mark == unit.marks.end()) return;
  dropLaunches(unit, rewrite);
  unquoteConditions(unit, rewrite);
  useCxxLinkage(unit, mark->arguments, rewrite);
  rewrite.edits.insertBefore(mark->at, descriptionOf(unit, mark->arguments));
}

}  // namespace foothill::compiler
