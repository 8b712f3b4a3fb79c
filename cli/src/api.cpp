// foothill api: the support table, in Markdown. docs/api-support.md is its output.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <utility>

#include "commands.h"
#include "foothill/base/missing_names.h"
#include "foothill/catalog/register_calls.h"

namespace foothill::cli {
namespace {

using catalog::TypeSet;
using Row = std::array<TypeSet, catalog::kFamilyCount>;
using Rows = std::map<std::string_view, Row>;
using Names = std::vector<std::string_view>;

constexpr std::string_view kIntroduction = R"(# API support

The calls that Foothill checks against the chip, with the element types that each family takes. "yes" means any type, or
a call that has none. A call with several forms lists every type that one of them takes. A call or type that the chip
lacks is an [`unsupported-on-soc`](checks.md#unsupported-on-soc) error, and one that is "not modelled" stops the kernel.
What is "unlisted" draws only a warning: the chip's documents omit it, but it is not known to fail.
Helpers that need no instruction, such as `DivCeil`, are not listed; [what is missing](missing.md) has a page.

This page is the output of `foothill api`. `bash scripts/update_api_support.sh` rewrites it.

## Kernels

)";

constexpr std::string_view kRegistersIntroduction = R"(
## Registers

The calls of [vector functions](ascend950.md#vector-functions), with the types of their sources.

)";

constexpr std::string_view kIntrinsicsIntroduction = R"(
## Intrinsics

The compiler's built-in functions. One that issues an instruction is checked as the call above that does the same work.

)";

constexpr std::string_view kCIntroduction = R"(
## C API

The functions of [`c_api/asc_simd.h`](c-api.md), which are checked in the same way. A name stands for its variants with
`_sync`, `_sat` and `_v2` to `_v4` too.
)";

constexpr std::string_view kHostIntroduction = R"(
## ACL

A [host call](runtime.md) that the documents omit for a chip is a `refused-call` there.

)";

Names intrinsics() {
  return {
#include "intrinsics.def"
  };
}

struct CCall {
  std::string_view name;
  bool withoutRegisters;
  bool withRegisters;
};

constexpr CCall kCCalls[] = {
#include "c_calls.def"
};

Rows cRows() {
  Rows rows;
  for (const CCall& call : kCCalls) {
    for (const catalog::Family& family : catalog::kFamilies) {
      const bool exists = family.vectorRegisterBytes != 0
                              ? call.withRegisters
                              : family.splitCores && call.withoutRegisters;
      rows[call.name][family.column] = exists ? catalog::kAnyType : TypeSet{};
    }
  }
  return rows;
}

/// Whether the name is that of another function, with a suffix.
bool isVariant(std::string_view name) {
  return std::ranges::any_of(
      Names{"_sync", "_sat", "_v2", "_v3", "_v4"}, [&](std::string_view suffix) {
        return name.ends_with(suffix) &&
               std::ranges::binary_search(kCCalls, name.substr(0, name.size() - suffix.size()), {},
                                          &CCall::name);
      });
}

Rows hostRows() {
  Rows rows;
  for (const char* name : {
#include "host_calls.def"
       }) {
    rows[name].fill(catalog::kAnyType);
  }
  const TypeSet yes = catalog::kAnyType;
  const TypeSet no{};
#define FOOTHILL_ACL_CALL(name, ...) rows.at(#name) = {__VA_ARGS__};
#include "foothill/catalog/acl.def"
  return rows;
}

/// The forms of one call are separate operations with the same name.
Rows kernelRows() {
  Rows rows;
  for (const catalog::Operation* operation : catalog::allOperations()) {
    Row& row = rows[operation->name];
    for (size_t column = 0; column < row.size(); ++column) {
      row[column] = row[column] | operation->support[column];
    }
  }
  return rows;
}

Rows registerRows() {
  Rows rows;
  for (const catalog::Operation& operation : catalog::register_calls::kAll) {
    std::ranges::copy(operation.support, rows[operation.name].begin());
  }
  return rows;
}

std::string describe(TypeSet types) {
  if (types.empty()) return types == catalog::kNotModelled ? "not modelled" : "no";
  const TypeSet documented{types.documented().members & catalog::kAnyType.members};
  if (documented == catalog::kAnyType) return "yes";
  if (documented.empty()) return "unlisted";
  if (types.undocumented == 0) return namesOf(documented);
  return namesOf(documented) + "; unlisted: " + namesOf(TypeSet{types.undocumented});
}

void printTable(const Rows& rows) {
  std::string rule = "|---|";
  fmt::print("| Call |");
  for (const catalog::Family& family : catalog::kFamilies) {
    fmt::print(" {} (dav-{}) |", family.productName, family.npuArch);
    rule += "---|";
  }
  fmt::print("\n{}\n", rule);
  for (const auto& [name, row] : rows) {
    fmt::print("| `{}` |", name);
    for (const TypeSet types : row) fmt::print(" {} |", describe(types));
    fmt::print("\n");
  }
}

/// As a paragraph, in lines of about the manual's width.
void printNames(const Names& names) {
  constexpr size_t kWidth = 120;
  std::string line;
  for (const std::string_view name : names) {
    if (line.size() + name.size() > kWidth) fmt::print("{},\n", std::exchange(line, ""));
    line += fmt::format("{}`{}`", line.empty() ? "" : ", ", name);
  }
  fmt::print("{}.\n", line);
}

void printCCalls(std::string_view chips, bool withoutRegisters, bool withRegisters) {
  Names names;
  for (const CCall& call : kCCalls) {
    if (call.withoutRegisters == withoutRegisters && call.withRegisters == withRegisters &&
        !isVariant(call.name))
      names.push_back(call.name);
  }
  fmt::print("\nOn {}:\n", chips);
  printNames(names);
}

void showEverything() {
  fmt::print("{}", kIntroduction);
  printTable(kernelRows());
  fmt::print("{}", kRegistersIntroduction);
  printTable(registerRows());
  fmt::print("{}", kIntrinsicsIntroduction);
  printNames(intrinsics());
  fmt::print("{}", kCIntroduction);
  printCCalls("both the 910B and the 950", true, true);
  printCCalls("the 910B alone", true, false);
  printCCalls("the 950 alone", false, true);

  Rows differing;
  Names everywhere;
  for (const auto& [name, row] : hostRows()) {
    if (std::ranges::any_of(row, &TypeSet::empty)) {
      differing[name] = row;
    } else {
      everywhere.push_back(name);
    }
  }
  fmt::print("{}", kHostIntroduction);
  printTable(differing);
  fmt::print("\nEvery chip has the others:\n");
  printNames(everywhere);
}

using Filter = std::function<bool(std::string_view)>;

Rows matching(Rows rows, const Filter& matches) {
  std::erase_if(rows, [&](const auto& row) { return !matches(row.first); });
  return rows;
}

/// Returns whether there were any.
bool showMatches(const Filter& matches) {
  Rows rows = matching(kernelRows(), matches);
  rows.merge(matching(registerRows(), matches));
  rows.merge(matching(cRows(), matches));
  rows.merge(matching(hostRows(), matches));
  Names builtIn = intrinsics();
  std::erase_if(builtIn, std::not_fn(matches));
  if (!rows.empty()) printTable(rows);
  if (!builtIn.empty()) {
    fmt::print("{}Intrinsics: ", rows.empty() ? "" : "\n");
    printNames(builtIn);
  }
  return !rows.empty() || !builtIn.empty();
}

void showSupport(const std::string& wanted) {
  if (wanted.empty()) return showEverything();
  if (showMatches([&](std::string_view name) { return name == wanted; })) return;
  const auto missing = base::MissingNames(installPrefix()).explain(wanted);
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  if (showMatches([&](std::string_view name) {
        return !std::ranges::search(name, wanted, {}, lower, lower).empty();
      })) {
    if (missing) fmt::print("\n{}\n", *missing);
    return;
  }
  throw std::runtime_error(
      missing.value_or(fmt::format("no call is named '{}'; 'foothill api' lists them", wanted)));
}

}  // namespace

void addApiCommand(CLI::App& app) {
  const auto name = std::make_shared<std::string>();
  CLI::App* command =
      app.add_subcommand("api", "List the calls, intrinsics and ACL functions of each chip family");
  command->add_option(
      "CALL", *name,
      "Show this call or why it is missing, or else those whose names hold this text");
  command->callback([name] { showSupport(*name); });
}

}  // namespace foothill::cli
