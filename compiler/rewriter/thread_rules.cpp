// What a device function finds declared at its start: the built-in variables of SIMT threads, and
// the dynamic arrays of UB that are declared at file scope. Local variables of these names hide the
// host's globals, and are hidden in turn by the function's own, with the rules of C++.
#include <fmt/core.h>

#include <algorithm>

#include "common/thread_built_ins.h"
#include "rewriter/device_bodies.h"
#include "rewriter/marks.h"
#include "rewriter/rules.h"
#include "rewriter/tokens.h"

namespace foothill::compiler {
namespace {

using Kind = DeviceBody::Kind;

/// The function's name, or an approximation that is the same in each of its declarations.
TokenIndex nameIn(const Unit& unit, TokenIndex head) {
  return findAtSameDepth(unit, head, {"("}).value_or(head + 1) - 1;
}

/// How a function's body uses a name.
struct Use {
  bool exists = false;
  bool hasAxis = false;  ///< `.x`, `.y` or `.z` follows
};

class FunctionRewriter {
 public:
  FunctionRewriter(const Unit& unit, const DeviceBody& function, const RuleOptions& options)
      : unit_(unit), function_(function), options_(options) {}

  void run(Rewrite& rewrite) {
    const TokenRange body = function_.body;
    if (function_.kind == Kind::ThreadEntry) {
      rewrite.edits.insertAfter(
          body.first,
          fmt::format(" [[maybe_unused]] const auto* const {} = ::foothill::simt::enter<({})>();",
                      kPlaceVariable, mostThreadsOfEntry()));
    }
    std::string declarations = options_.threads == Threads::None ? "" : builtIns();
    for (const TokenIndex declared : rewrite.dynamicArrays) {
      const std::string_view name = textAt(unit_, declared);
      if (declared > body.first || !useOf(name).exists || isParameterOrMember(name)) continue;
      declarations += fmt::format(
          " [[maybe_unused]] auto& {0}_foothill = "
          "::foothill::isa::dynamicUbArray<decltype({0})&>();"
          " [[maybe_unused]] auto& {0} = {0}_foothill;",
          name);
    }
    if (declarations.empty()) return;
    rewrite.edits.insertAfter(body.first, declarations + " {");
    rewrite.edits.insertBefore(body.last, "} ");
  }

 private:
  std::string builtIns() const {
    const bool isPure = options_.threads == Threads::Pure;
    const bool hasPlace =
        function_.kind == Kind::ThreadEntry || (isPure && function_.kind == Kind::Kernel);
    const std::string place = hasPlace ? std::string(kPlaceVariable)
                                       : fmt::format("{}{}", kPlaceVariable, function_.body.first);
    std::string text;
    for (const std::string_view name : kThreadBuiltIns) {
      if (!isBuiltIn(name)) continue;
      text += name == "warpSize"
                  ? " [[maybe_unused]] constexpr auto warpSize = ::foothill::simt::kWarpSize;"
                  : fmt::format(" [[maybe_unused]] const auto {0} = ::foothill::simt::{0}Of({1});",
                                name, place);
    }
    if (hasPlace || text.find(place) == std::string::npos) return text;
    return fmt::format(" const auto* const {} = ::foothill::simt::placeOrNowhere();{}", place,
                       text);
  }

  bool isBuiltIn(std::string_view name) const {
    const Use use = useOf(name);
    if (!use.exists || isParameterOrMember(name)) return false;
    const bool isThreadCode = options_.threads == Threads::Pure ||
                              function_.kind == Kind::ThreadEntry ||
                              function_.kind == Kind::ThreadCallee;
    const bool isUsersToo = std::ranges::count(unit_.globalNames, name) != 0;
    const TokenIndex first = function_.head.first;
    const bool isLambda = textAt(unit_, first) == "[";
    // A default capture takes the variable of the function around it, which may be the user's.
    const std::string capture = textOf(unit_, {first + 1, first + 2});
    if (isLambda && (capture[0] == '=' || capture == "& ]" || capture == "& ,")) return false;
    return isUsersToo || isLambda ? isThreadCode && use.hasAxis : isThreadCode || use.hasAxis;
  }

  Use useOf(std::string_view name) const {
    Use use;
    for (TokenIndex at = function_.body.first; at < function_.body.last; ++at) {
      const std::string_view before = textAt(unit_, at - 1);
      if (textAt(unit_, at) != name || before == "." || before == "->" || before == "::") continue;
      const std::string_view member = textAt(unit_, at + 1) == "." ? textAt(unit_, at + 2) : "";
      use = {true, use.hasAxis || member == "x" || member == "y" || member == "z"};
    }
    return use;
  }

  bool isParameterOrMember(std::string_view name) const {
    const auto [first, last] = function_.head;
    for (TokenIndex at = first; at < last; ++at) {
      if (textAt(unit_, at) == name && textAt(unit_, at + 1) != ".") return true;
    }
    return std::ranges::any_of(
        unit_.memberNames, [&, first = first, last = last](const auto& each) {
          return each.name == name && each.function >= first && each.function < last;
        });
  }

  /// The bound may stand on an earlier declaration alone.
  std::string mostThreadsOfEntry() const {
    if (const auto own = boundIn(unit_, function_.head)) return *own;
    const std::string_view name = textAt(unit_, nameIn(unit_, function_.head.first));
    for (const Mark& mark : marksWithin(unit_, {0, function_.head.first})) {
      if (mark.name != "simt_vf") continue;
      const TokenIndex start = statementStart(unit_, mark.at);
      const auto end = findAtSameDepth(unit_, mark.at, {";", "{"});
      if (!end || textAt(unit_, *end) != ";" || textAt(unit_, nameIn(unit_, start)) != name)
        continue;
      // A template's parameters may have other names there.
      if (const auto earlier = boundIn(unit_, {start, *end}))
        return textAt(unit_, start) == "template" ? "::foothill::simt::kMostThreads" : *earlier;
    }
    return std::string(kDefaultBound);
  }

  const Unit& unit_;
  const DeviceBody& function_;
  const RuleOptions& options_;
};

/// The device's `clock` counts cycles, and no overload can take that name from the C library.
void rewriteClocks(const Unit& unit, const DeviceBody& function, Edits& edits) {
  if (std::ranges::count(marksWithin(unit, function.head), "host", &Mark::name) != 0 ||
      std::ranges::count(unit.globalNames, "clock") != 0 ||
      std::ranges::count(unit.memberNames, "clock", &MemberName::name) != 0)
    return;
  for (TokenIndex at = function.body.first; at < function.body.last; ++at) {
    const std::string_view before = textAt(unit, at - 1);
    if (textAt(unit, at) == "clock" && textAt(unit, at + 1) == "(" && textAt(unit, at + 2) == ")" &&
        before != "." && before != "->" && before != "::")
      edits.replace({at, at}, "::foothill::isa::readClock");
  }
}

}  // namespace

std::optional<std::string> boundIn(const Unit& unit, TokenRange head) {
  for (const Mark& mark : marksWithin(unit, head)) {
    if (mark.name == "launch_bounds")
      return fmt::format("::foothill::simt::threadsForBound({})", mark.arguments);
    if (mark.name == "maxnreg")
      return fmt::format("::foothill::simt::threadsForRegisters({})", mark.arguments);
  }
  return std::nullopt;
}

void rewriteDeviceFunctions(const Unit& unit, const RuleOptions& options, Rewrite& rewrite) {
  for (const DeviceBody& function : deviceBodiesOf(unit)) {
    FunctionRewriter(unit, function, options).run(rewrite);
    rewriteClocks(unit, function, rewrite.edits);
  }
}

}  // namespace foothill::compiler
