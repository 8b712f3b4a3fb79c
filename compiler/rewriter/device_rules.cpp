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

}  // namespace

void rewriteDeviceCode(const Unit& unit, Rewrite& rewrite) {
  for (TokenIndex at = 0; at < unit.tokens.size(); ++at) {
    if (const auto trap = trapAt(unit, at)) rewrite.edits.replace(*trap, "::AscendC::Trap()");
  }
}

}  // namespace foothill::compiler
