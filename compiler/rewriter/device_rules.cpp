#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "rewriter/marks.h"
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

bool opensClass(const Unit& unit, TokenIndex brace) {
  const auto word =
      findAtSameDepth(unit, statementStart(unit, brace), {"struct", "class", "union", "{"});
  return word != brace && findAtSameDepth(unit, *word, {"(", "{"}) == brace;
}

bool isWord(std::string_view text) {
  return !text.empty() &&
         (std::isalpha(static_cast<unsigned char>(text[0])) != 0 || text[0] == '_');
}

/// An on-chip memory in which variables can be declared.
struct Memory {
  std::string_view qualifier;  ///< without its underscores
  std::string_view position;
};

constexpr Memory kMemories[] = {{"ubuf", "VECCALC"},  {"cbuf", "A1"}, {"ca", "A2"},
                                {"cb", "B2"},         {"cc", "CO1"},  {"biasbuf", "C2"},
                                {"fbuf", "C2PIPE2GM"}};

/// The name in `__ubuf__ T a[N]`.
std::optional<TokenIndex> arrayNameAfter(const Unit& unit, TokenIndex qualifier) {
  const auto bounds = findAtSameDepth(unit, qualifier, {"[", "*", "&", "=", ";", ")", "{"});
  if (!bounds || textAt(unit, *bounds) != "[") return std::nullopt;
  int angles = 0;
  for (TokenIndex at = qualifier; at < *bounds; ++at) {
    const std::string_view text = textAt(unit, at);
    if (text == "<") ++angles;
    if (text == ">" || text == ">>") angles -= static_cast<int>(text.size());
    if (angles < 0) return std::nullopt;  // the qualifier is in a template argument
  }
  return *bounds - 1;
}

/// The name in a function's `__ubuf__ T a;` or `__ubuf__ T a{};`.
std::optional<TokenIndex> scalarNameAfter(const Unit& unit, TokenIndex qualifier, bool hasThreads) {
  int angles = 0;
  TokenIndex at = statementStart(unit, qualifier);
  for (; at < unit.tokens.size(); ++at) {
    const std::string_view text = textAt(unit, at);
    if (text == "<") {
      ++angles;
    } else if (angles > 0 && (text == ">" || text == ">>")) {
      angles -= static_cast<int>(text.size());
    } else if (angles > 0 ? at == qualifier || text == ";"
                          : !text.empty() && text != "::" && !isWord(text)) {
      break;
    }
  }
  const std::string_view next = textAt(unit, at);
  // With an initialiser, each thread would get a variable of its own. That is refused later.
  const bool isInitialised =
      hasThreads && (next == "=" || next == "{") &&
      findAtSameDepth(unit, statementStart(unit, qualifier), {"auto", next}) == at;
  const bool ends =
      next == ";" || next == "," || isInitialised || (next == "{" && textAt(unit, at + 1) == "}");
  if (angles != 0 || at <= qualifier || !ends || !isWord(textAt(unit, at - 1))) return std::nullopt;
  const auto scope = enclosingBracket(unit, qualifier);
  if (!scope || opensNamespace(unit, *scope) || opensClass(unit, *scope)) return std::nullopt;
  return at - 1;
}

/// An expression for the memory of the variable `name`.
std::string storageOf(const Unit& unit, TokenRange declaration, std::string_view name,
                      const Memory& memory) {
  std::string function = fmt::format("isa::staticArray<decltype({})>", name);
  for (const Mark& mark : marksWithin(unit, declaration)) {
    if (mark.name == "align")
      function = fmt::format("alignedArray<decltype({}), ({})>", name, mark.arguments);
  }
  return fmt::format("::foothill::{}([] {{}}, ::foothill::isa::Position::{})", function,
                     memory.position);
}

/// Turns `__ubuf__ T a[N];`, `extern __ubuf__ T a[];` and their kin into references to the core's
/// memory.
void placeVariables(const Unit& unit, TokenIndex qualifier, const Memory& memory,
                    const RuleOptions& options, Rewrite& rewrite) {
  std::optional<TokenIndex> first =
      scalarNameAfter(unit, qualifier, options.threads != Threads::None);
  if (!first) first = arrayNameAfter(unit, qualifier);
  if (!first) return;
  const auto scope = enclosingBracket(unit, qualifier);
  if (scope && textAt(unit, *scope) != "{") return;  // a parameter

  const auto specifier = findAtSameDepth(unit, statementStart(unit, qualifier),
                                         {"typedef", "using", "extern", "static", "[", ";"});
  const std::string_view storage = specifier < first ? textAt(unit, specifier.value_or(0)) : "";
  if (storage == "typedef" || storage == "using") return;
  const auto refuse = [&](TokenIndex at, std::string_view rule) {
    rewrite.problems.push_back({at, fmt::format("a __{}__ variable {}", memory.qualifier, rule)});
  };
  if (storage == "extern" && memory.qualifier != "ubuf")
    return refuse(qualifier, "cannot be extern, as only UB has dynamic memory");
  if (!scope || opensNamespace(unit, *scope)) {
    if (storage != "extern")
      return refuse(qualifier, "must be declared inside a function, unless it is extern");
    const auto nameAt = [&](TokenIndex at) { return textAt(unit, at); };
    if (std::ranges::count(rewrite.dynamicArrays, nameAt(*first), nameAt) == 0)
      rewrite.dynamicArrays.push_back(*first);
    return;
  }
  if (storage == "extern" || storage == "static")
    rewrite.edits.replace({*specifier, *specifier}, "");

  for (TokenIndex name = *first; isWord(textAt(unit, name));) {
    auto end = findAtSameDepth(unit, name, {",", ";", "=", "{"});
    // A struct is declared with empty braces, which write nothing.
    if (end && textAt(unit, *end) == "{" && textAt(unit, *end + 1) == "}") {
      rewrite.edits.replace({*end, *end + 1}, "");
      *end += 2;
    }
    if (!end || textAt(unit, *end) == "=" || textAt(unit, *end) == "{")
      return refuse(name, "cannot have an initialiser");
    const bool isArray = textAt(unit, name + 1) == "[";
    rewrite.edits.replace({name, name},
                          fmt::format(fmt::runtime(isArray ? "(&{})" : "&{}"), textAt(unit, name)));
    rewrite.edits.insertBefore(
        *end,
        storage == "extern"
            ? fmt::format(" = ::foothill::isa::dynamicUbArray<decltype({})>()", textAt(unit, name))
            : " = " + storageOf(unit, {statementStart(unit, qualifier), *end}, textAt(unit, name),
                                memory));
    if (textAt(unit, *end) == ";") return;
    name = *end + 1;
  }
}

/// A kernel may call a vector function directly, so the function itself says where it begins.
void openVectorFunction(const Unit& unit, TokenIndex qualifier, Edits& edits) {
  const auto body = findAtSameDepth(unit, qualifier, {"{", ";"});
  if (!body || textAt(unit, *body) != "{") return;
  edits.insertAfter(*body, " const ::foothill::VectorFunctionScope foothillFunction; ");
}

}  // namespace

void rewriteDeviceCode(const Unit& unit, const RuleOptions& options, Rewrite& rewrite) {
  for (TokenIndex at = 0; at < unit.tokens.size(); ++at) {
    if (const auto trap = trapAt(unit, at)) rewrite.edits.replace(*trap, "::AscendC::Trap()");
  }
  for (const Mark& mark : unit.marks) {
    const Memory* memory = std::ranges::find(kMemories, mark.name, &Memory::qualifier);
    if (memory != std::end(kMemories)) placeVariables(unit, mark.at, *memory, options, rewrite);
    if (mark.name == "simd_vf") openVectorFunction(unit, mark.at, rewrite.edits);
  }
  rewriteAddressRegisters(unit, rewrite);
}

}  // namespace foothill::compiler
