#include <fmt/core.h>

#include "rewriter/rules.h"
#include "rewriter/tokens.h"

namespace foothill::compiler {
namespace {

/// `asm("trap")`, in any of its spellings, if it starts at `first`.
std::optional<TokenRange> trapAt(const Unit& unit, TokenIndex first) {
  const std::string_view keyword = textAt(unit, first);
  if (keyword != "asm" && keyword != "__asm" && keyword != "__asm__") return std::nullopt;
  const std::optional<TokenIndex> open = findAtSameDepth(unit, first, {"("});
  if (!open) return std::nullopt;
  std::string instruction(textAt(unit, *open + 1));
  std::erase_if(instruction, [](char c) { return c == '"' || c == ' ' || c == ';'; });
  if (instruction != "trap" && instruction != "TRAP") return std::nullopt;
  return TokenRange{first, closingBracket(unit, *open).value_or(*open)};
}

bool opensNamespace(const Unit& unit, TokenIndex brace) {
  const auto word = findAtSameDepth(unit, statementStart(unit, brace), {"namespace", "{"});
  return word != brace || textAt(unit, brace - 1).starts_with('"');
}

/// Turns `__ubuf__ T a[N];` and `extern __ubuf__ T a[];` into references to the core's memory.
void placeUbArrays(const Unit& unit, TokenIndex qualifier, Rewrite& rewrite) {
  auto bounds = findAtSameDepth(unit, qualifier, {"[", "*", "&", "=", ";", ")", "{"});
  if (!bounds || textAt(unit, *bounds) != "[") return;
  const auto scope = enclosingBracket(unit, qualifier);
  if (scope && textAt(unit, *scope) != "{") return;  // a parameter

  const auto specifier = findAtSameDepth(unit, statementStart(unit, qualifier),
                                         {"typedef", "using", "extern", "static", "["});
  const std::string_view storage = textAt(unit, specifier.value_or(*bounds));
  if (storage == "typedef" || storage == "using") return;
  if (!scope || opensNamespace(unit, *scope)) {
    rewrite.problems.push_back({qualifier, "a __ubuf__ array must be declared inside a function"});
    return;
  }
  if (storage != "[") rewrite.edits.replace({*specifier, *specifier}, "");

  for (TokenIndex name = *bounds - 1; textAt(unit, name + 1) == "[";) {
    const auto end = findAtSameDepth(unit, name, {",", ";", "=", "{"});
    if (!end || textAt(unit, *end) == "=" || textAt(unit, *end) == "{") {
      rewrite.problems.push_back({name, "a __ubuf__ array cannot have an initialiser"});
      return;
    }
    rewrite.edits.replace({name, name}, fmt::format("(&{})", textAt(unit, name)));
    rewrite.edits.insertBefore(
        *end,
        fmt::format(storage == "extern"
                        ? fmt::runtime(" = ::foothill::isa::dynamicUbArray<decltype({})>()")
                        : fmt::runtime(" = ::foothill::isa::staticUbArray<decltype({})>([] {{}})"),
                    textAt(unit, name)));
    if (textAt(unit, *end) == ";") return;
    name = *end + 1;
  }
}

}  // namespace

void rewriteDeviceCode(const Unit& unit, Rewrite& rewrite) {
  for (TokenIndex at = 0; at < unit.tokens.size(); ++at) {
    if (const auto trap = trapAt(unit, at)) rewrite.edits.replace(*trap, "::AscendC::Trap()");
  }
  for (const Mark& mark : unit.marks) {
    if (mark.name == "ubuf") placeUbArrays(unit, mark.at, rewrite);
  }
}

}  // namespace foothill::compiler
