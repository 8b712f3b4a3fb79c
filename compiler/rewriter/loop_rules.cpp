// An address register of the C API follows the hardware's loop counters. Here it is given the
// variables of the `for` loops around it.
#include <fmt/format.h>

#include <vector>

#include "rewriter/rules.h"
#include "rewriter/tokens.h"

namespace foothill::compiler {
namespace {

bool updatesAddressRegister(std::string_view name) {
  return (name.starts_with("asc_update_addr_reg_b") || name.starts_with("asc_create_iter_reg_b")) &&
         (name.ends_with("_b8") || name.ends_with("_b16") || name.ends_with("_b32"));
}

/// The last token of the statement that begins at `first`.
TokenIndex statementEnd(const Unit& unit, TokenIndex first) {
  const TokenIndex last = unit.tokens.size();
  for (TokenIndex at = first; at < last;) {
    const std::string_view text = textAt(unit, at);
    const bool hasHead = text == "for" || text == "while" || text == "if" || text == "switch";
    if (hasHead) {
      at = closingBracket(unit, findAtSameDepth(unit, at, {"("}).value_or(last)).value_or(last) + 1;
      continue;
    }
    const TokenIndex end =
        (text == "{" ? closingBracket(unit, at) : findAtSameDepth(unit, at, {";"})).value_or(last);
    if (textAt(unit, end + 1) != "else") return end;
    at = end + 2;
  }
  return last;
}

/// The `for` of each loop whose body holds `inner`, the outermost first.
std::vector<TokenIndex> loopsAround(const Unit& unit, TokenIndex inner) {
  std::vector<TokenIndex> loops;
  for (TokenIndex at = 0; at < inner; ++at) {
    if (textAt(unit, at) != "for") continue;
    if (closingBracket(unit, at + 1) < inner && statementEnd(unit, at) > inner) loops.push_back(at);
  }
  return loops;
}

/// The variable that the head of the loop starts.
std::optional<TokenIndex> counterOf(const Unit& unit, TokenIndex loop) {
  const auto start = findAtSameDepth(unit, loop + 2, {"=", "{", "(", ";"});
  if (!start || textAt(unit, *start) == ";") return std::nullopt;
  return *start - 1;
}

size_t countArguments(const Unit& unit, TokenIndex open) {
  size_t count = 0;
  for (std::optional<TokenIndex> at = open; at && textAt(unit, *at) != ")"; ++count)
    at = findAtSameDepth(unit, *at + 1, {",", ")"});
  return count;
}

/// The strides go with the innermost loops. One that has no loop counts for nothing.
void passCounters(const Unit& unit, TokenIndex call, Rewrite& rewrite) {
  const std::vector<TokenIndex> loops = loopsAround(unit, call);
  std::vector<std::string_view> counters(countArguments(unit, call + 1), "0");
  for (size_t depth = 1; depth <= std::min(loops.size(), counters.size()); ++depth) {
    const TokenIndex loop = loops[loops.size() - depth];
    const auto counter = counterOf(unit, loop);
    if (!counter) {
      rewrite.problems.push_back(
          {loop, "a loop that an addr_reg follows must begin as in 'for (uint16_t i = 0;'"});
      return;
    }
    counters[counters.size() - depth] = textAt(unit, *counter);
  }
  rewrite.edits.insertAfter(
      call + 1, fmt::format("::AscendC::detail::LoopCounters({}), ", fmt::join(counters, ", ")));
}

}  // namespace

void rewriteAddressRegisters(const Unit& unit, Rewrite& rewrite) {
  for (TokenIndex at = 0; at < unit.tokens.size(); ++at) {
    if (updatesAddressRegister(textAt(unit, at)) && textAt(unit, at + 1) == "(")
      passCounters(unit, at, rewrite);
  }
}

}  // namespace foothill::compiler
