#include "rewriter/device_bodies.h"

#include <algorithm>
#include <map>

#include "rewriter/marks.h"
#include "rewriter/tokens.h"

namespace foothill::compiler {
namespace {

using Kind = DeviceBody::Kind;

/// The body of the function whose head holds `from`. Braces in a constructor's initialisers are
/// not.
std::optional<TokenRange> bodyAfter(const Unit& unit, TokenIndex from) {
  bool hasInitialisers = false;
  while (const auto next = findAtSameDepth(unit, from, {"{", ";", ":"})) {
    if (textAt(unit, *next) == ";") break;
    from = *next + 1;
    if (textAt(unit, *next) == ":") {
      hasInitialisers = true;
      continue;
    }
    const auto close = closingBracket(unit, *next);
    if (!close) break;
    const std::string_view after = textAt(unit, *close + 1);
    if (!hasInitialisers || (after != "," && after != "{")) return TokenRange{*next, *close};
    from = *close + 1;
  }
  return std::nullopt;
}

Kind kindOf(const Unit& unit, TokenRange head) {
  for (const Mark& mark : marksWithin(unit, head)) {
    if (mark.name == "global") return Kind::Kernel;
    if (mark.name == "simt_vf") return Kind::ThreadEntry;
    if (mark.name == "simt_callee") return Kind::ThreadCallee;
  }
  return Kind::Other;
}

/// Whether the `[` at `at` is neither a subscript nor part of an attribute.
bool opensLambda(const Unit& unit, TokenIndex at) {
  constexpr std::string_view kBefore[] = {"=", "(", ",", "{", ";", "return", "?", ":"};
  return textAt(unit, at) == "[" && textAt(unit, at + 1) != "[" &&
         std::ranges::count(kBefore, textAt(unit, at - 1)) != 0;
}

}  // namespace

std::vector<DeviceBody> deviceBodiesOf(const Unit& unit) {
  std::map<TokenIndex, DeviceBody> bodies;
  for (const Mark& mark : unit.marks) {
    if (mark.name != "aicore" && mark.name != "global") continue;
    const std::optional<TokenRange> body = bodyAfter(unit, mark.at);
    if (!body || bodies.contains(body->first)) continue;
    const TokenRange head{statementStart(unit, mark.at), body->first};
    const Kind kind = kindOf(unit, head);
    bodies[body->first] = {head, *body, kind};
    for (TokenIndex at = body->first; at < body->last; ++at) {
      const auto lambda = opensLambda(unit, at) ? bodyAfter(unit, at) : std::nullopt;
      const bool isInThread = kind == Kind::ThreadEntry || kind == Kind::ThreadCallee;
      if (lambda) {
        bodies[lambda->first] = {
            {at, lambda->first}, *lambda, isInThread ? Kind::ThreadCallee : Kind::Other};
      }
    }
  }
  std::vector<DeviceBody> ordered;
  ordered.reserve(bodies.size());
  for (const auto& [open, body] : bodies) ordered.push_back(body);
  return ordered;
}

}  // namespace foothill::compiler
