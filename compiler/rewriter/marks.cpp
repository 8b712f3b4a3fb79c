#include "rewriter/marks.h"

#include <algorithm>

#include "rewriter/tokens.h"

namespace foothill::compiler {

const std::string_view kParsePrelude = R"(
#define FOOTHILL_MARK(name, extra, ...) __attribute__((foothill_mark(#name, #__VA_ARGS__), extra))
#define __global__ FOOTHILL_MARK(global, global) FOOTHILL_MARK(kernel, annotate("global"))
#define __aicore__ FOOTHILL_MARK(aicore, annotate("aicore"))
#define __AI__ FOOTHILL_MARK(aicore, annotate("aicore"))
#define __host__ FOOTHILL_MARK(host, )
#define __host_aicore__ FOOTHILL_MARK(host, ) FOOTHILL_MARK(aicore, annotate("aicore"))
#define __HOSTAI__ FOOTHILL_MARK(host, ) FOOTHILL_MARK(aicore, annotate("aicore"))
#ifndef FOOTHILL_NO_VECTOR_REGISTERS
#define __simd_vf__ __aicore__ FOOTHILL_MARK(simd_vf, )
#define __simt_vf__ __aicore__ FOOTHILL_MARK(simt_vf, )
#define __simt_callee__ __aicore__ FOOTHILL_MARK(simt_callee, )
#define __launch_bounds__(...) FOOTHILL_MARK(launch_bounds, , __VA_ARGS__)
#define __maxnreg__(...) FOOTHILL_MARK(maxnreg, , __VA_ARGS__)
#endif
#define __align__(...) FOOTHILL_MARK(align, aligned(__VA_ARGS__), __VA_ARGS__)
#define __vector__ FOOTHILL_MARK(vector, )
#define __cube__ FOOTHILL_MARK(cube, )
#define __mix__(cubes, vectors) FOOTHILL_MARK(mix, , cubes, vectors)
#define __gm__ FOOTHILL_MARK(gm, )
#define __ubuf__ FOOTHILL_MARK(ubuf, )
#define __cbuf__ FOOTHILL_MARK(cbuf, )
#define __ca__ FOOTHILL_MARK(ca, )
#define __cb__ FOOTHILL_MARK(cb, )
#define __cc__ FOOTHILL_MARK(cc, )
#define __biasbuf__ FOOTHILL_MARK(biasbuf, )
#define __fbuf__ FOOTHILL_MARK(fbuf, )
#define __kfc_workspace__ FOOTHILL_MARK(workspace, )
#define KERNEL_TASK_TYPE_DEFAULT(type) FOOTHILL_MARK(task_type, , type)
#define FOOTHILL_OPERATOR_KERNEL(name) FOOTHILL_MARK(operator_kernel, , name)
int cudaConfigureCall(...);
)";

/// The qualifiers that the compiler reads too.
constexpr std::string_view kKeptMarks[] = {"global", "aicore",  "host",    "gm",
                                           "ubuf",   "cbuf",    "ca",      "cb",
                                           "cc",     "simd_vf", "simt_vf", "simt_callee"};
constexpr std::string_view kKeptWithArguments[] = {"launch_bounds", "maxnreg", "align"};

namespace {

/// The older spellings of a kernel's type, which no macro can stand for.
std::optional<Mark> typeAttributeAt(const Unit& unit, TokenIndex at) {
  const std::string_view name = textAt(unit, at);
  if (name != "aic" && name != "aiv" && name != "core_ratio") return std::nullopt;
  const bool isScoped = textAt(unit, at - 2) == "bisheng" && textAt(unit, at - 3) == "[";
  if (!isScoped && textAt(unit, at - 3) != "__attribute__") return std::nullopt;
  const TokenIndex first = isScoped ? at - 2 : at;
  if (name != "core_ratio") return Mark{name == "aic" ? "cube" : "vector", "", first, at};
  const auto close = textAt(unit, at + 1) == "(" ? closingBracket(unit, at + 1) : std::nullopt;
  if (!close) return std::nullopt;
  return Mark{"mix", textOf(unit, {at + 2, *close - 1}), first, close};
}

}  // namespace

void extractMarks(Unit& unit) {
  // __attribute__ ( ( foothill_mark ( "name" , "arguments" ) , extra ) )
  constexpr size_t kLabel = 3;
  constexpr size_t kName = 5;
  constexpr size_t kArguments = 7;
  const auto unquoted = [&](TokenIndex at) {
    const std::string& literal = unit.tokens[at].text;
    return literal.substr(1, literal.size() - 2);
  };
  for (TokenIndex at = 0; at + kArguments < unit.tokens.size(); ++at) {
    if (auto mark = typeAttributeAt(unit, at)) unit.marks.push_back(std::move(*mark));
    if (textAt(unit, at) != "__attribute__" || textAt(unit, at + kLabel) != kMarkAttribute) {
      continue;
    }
    unit.marks.push_back({unquoted(at + kName), unquoted(at + kArguments), at});
    const TokenIndex last = closingBracket(unit, at + 1).value_or(at);
    for (TokenIndex part = at; part <= last; ++part) unit.tokens[part].text.clear();
    const std::string& name = unit.marks.back().name;
    if (std::ranges::count(kKeptMarks, name) != 0) unit.tokens[at].qualifier = "__" + name + "__";
    if (std::ranges::count(kKeptWithArguments, name) != 0)
      unit.tokens[at].qualifier = "__" + name + "__(" + unit.marks.back().arguments + ")";
  }
}

std::span<const Mark> marksWithin(const Unit& unit, TokenRange range) {
  return {std::ranges::lower_bound(unit.marks, range.first, {}, &Mark::at),
          std::ranges::upper_bound(unit.marks, range.last, {}, &Mark::at)};
}

}  // namespace foothill::compiler
