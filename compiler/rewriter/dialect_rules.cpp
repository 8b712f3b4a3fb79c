// What the device's compiler accepts beyond C++, other than kernels and launches.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "rewriter/marks.h"
#include "rewriter/rules.h"
#include "rewriter/tokens.h"

namespace foothill::compiler {
namespace {

using Texts = std::initializer_list<std::string_view>;

bool isAmong(std::string_view text, Texts texts) {
  return std::ranges::find(texts, text) != texts.end();
}

bool hasMark(const Unit& unit, TokenRange range, Texts names) {
  return std::ranges::any_of(marksWithin(unit, range),
                             [&](const Mark& mark) { return isAmong(mark.name, names); });
}

bool namesSpace(const Unit& unit, TokenRange range) {
  return hasMark(unit, range, {"gm", "ubuf", "cbuf"});
}

/// From the declaration's first token to its body or its end.
TokenRange headOf(const Unit& unit, TokenIndex name) {
  return {statementStart(unit, name), findAtSameDepth(unit, name, {"{", ";"}).value_or(name)};
}

bool isDeviceOnly(const Unit& unit, TokenIndex name) {
  const TokenRange qualifiers{statementStart(unit, name), name};
  return hasMark(unit, qualifiers, {"aicore"}) && !hasMark(unit, qualifiers, {"host"});
}

/// The host's function gets another name, in its declarations and wherever host code uses it.
void separateSides(const Unit& unit, const Clash& clash, Edits& edits) {
  const TokenIndex host = isDeviceOnly(unit, clash.at) ? *clash.earlier : clash.at;
  const std::string name = fmt::format("{}_on_host", textAt(unit, host));
  edits.replace({host, host}, name);
  for (const HostUse& use : unit.hostUses) {
    const bool meansEither = std::ranges::any_of(
        use.declarations, [&](TokenIndex at) { return at == clash.at || at == clash.earlier; });
    const bool isDevices = (use.at == clash.at || use.at == clash.earlier) && use.at != host;
    if (meansEither && !isDevices) edits.replace({use.at, use.at}, name);
  }
}

/// Whether a statement could end with the token at `last`, and lacks only its semicolon.
bool endsExpression(const Unit& unit, TokenIndex last) {
  const std::string_view text = textAt(unit, last);
  if (text == ")") {
    const auto open = enclosingBracket(unit, last);
    return open &&
           !isAmong(textAt(unit, *open - 1), {"if", "constexpr", "for", "while", "switch"}) &&
           textAt(unit, last - 1) != "void";
  }
  if (text.empty() || isAmong(text, {"else", "do", "return"})) return false;
  return isAmong(text, {"]", "++", "--"}) ||
         std::isalnum(static_cast<unsigned char>(text.back())) != 0 || text.back() == '_';
}

/// A device's build drops ASSERT, so one semicolon may serve it and a neighbour. Returns its end.
TokenIndex punctuateAssert(const Unit& unit, TokenIndex open, Edits& edits) {
  const TokenIndex close = closingBracket(unit, open).value_or(open);
  const bool followsExpression = endsExpression(unit, open - 1);
  if (followsExpression) edits.insertAfter(open - 1, ";");
  const bool startsStatement =
      followsExpression || isAmong(textAt(unit, open - 1), {";", "{", "}", ":"});
  if (startsStatement && !isAmong(textAt(unit, close + 1), {";", ",", ")", ":"}))
    edits.insertAfter(close, ";");
  return close;
}

/// By the words ahead of it in its statement. To take it for a constant is never wrong, but may
/// cost a second compilation.
bool mustBeConstant(const Unit& unit, TokenIndex at) {
  for (TokenIndex before = statementStart(unit, at); before < at; ++before) {
    if (isAmong(textAt(unit, before), {"constexpr", "const", "static_assert", "case", "<"}))
      return true;
  }
  return false;
}

/// Whether the statement is a call and no more, so that nothing takes the type of its result.
bool isPlainCall(const Unit& unit, TokenIndex first) {
  const auto end = findAtSameDepth(unit, first, {";", "=", "{"});
  return end && textAt(unit, *end) == ";" && textAt(unit, *end - 1) == ")" &&
         !isAmong(textAt(unit, first), {"auto", "return"});
}

/// To Clang 15, which the device's compiler is, `this->count` in a template has an unknown type, so
/// it never checks a call with that argument in a branch that is discarded. Later ones do.
void deferCalls(const Unit& unit, TokenIndex condition, Edits& edits) {
  const auto afterBlock = [&](TokenIndex open) {
    return textAt(unit, open) == "{" ? closingBracket(unit, open).value_or(open) + 1 : open;
  };
  const TokenIndex first = closingBracket(unit, condition).value_or(condition) + 1;
  TokenIndex end = afterBlock(first);
  if (textAt(unit, end) == "else") end = afterBlock(end + 1);
  for (TokenIndex at = first; at < end; ++at) {
    const bool isValue = textAt(unit, at) == "this" && textAt(unit, at + 1) == "->" &&
                         isAmong(textAt(unit, at + 3), {",", ")", "*", "/", "+", "-", "]"});
    if (isValue && isPlainCall(unit, statementStart(unit, at)))
      edits.replace({at, at}, "::foothill::dependent(this)");
  }
}

/// Such as `is_same<T, __gm__ float>`.
bool comparesSpaces(const Unit& unit, TokenIndex at) {
  return isAmong(textAt(unit, at), {"is_same", "is_same_v", "IsSameType"}) &&
         namesSpace(unit, {at, findAtSameDepth(unit, at, {">", ">>", ";"}).value_or(at)});
}

}  // namespace

void rewriteDialect(const Unit& unit, const RuleOptions& options, Rewrite& rewrite) {
  for (const Clash& clash : unit.clashes) {
    // A constructor cannot be renamed, but an address space may tell it from the host's.
    if (clash.earlier && !clash.isOfConstructors &&
        isDeviceOnly(unit, clash.at) != isDeviceOnly(unit, *clash.earlier)) {
      separateSides(unit, clash, rewrite.edits);
    } else if (namesSpace(unit, headOf(unit, clash.at)) ||
               (clash.earlier && namesSpace(unit, headOf(unit, *clash.earlier)))) {
      rewrite.needsRealSpaces = true;
    }
  }
  for (const Mark& mark : unit.marks) {
    if (mark.attributeEnd) rewrite.edits.replace({mark.at, *mark.attributeEnd}, "");
  }
  for (const TokenIndex at : unit.cxxLinkages)
    rewrite.edits.replace({at, at}, std::string(kCxxLinkage));
  std::optional<TokenIndex> assertEnd;
  for (TokenIndex at = 0; at < unit.tokens.size(); ++at) {
    const std::string_view text = textAt(unit, at);
    if (unit.tokens[at].opensAssert && at > assertEnd)
      assertEnd = punctuateAssert(unit, at, rewrite.edits);
    if (text == "__bf16") rewrite.edits.replace({at, at}, "bfloat16_t");
    if (text == "g_coreType" && textAt(unit, at - 1) != "::" && mustBeConstant(unit, at)) {
      rewrite.edits.replace({at, at}, fmt::format("int(::foothill::isa::{})", options.coreType));
      rewrite.testsCoreKind = true;
    }
    if (text == "if" && textAt(unit, at + 1) == "constexpr")
      deferCalls(unit, at + 2, rewrite.edits);
    if (comparesSpaces(unit, at)) rewrite.needsRealSpaces = true;
  }
}

}  // namespace foothill::compiler
