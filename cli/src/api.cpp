// foothill api: the support table, in Markdown. docs/api-support.md is its output.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <memory>
#include <stdexcept>

#include "commands.h"
#include "foothill/catalog/calls.h"

namespace foothill::cli {
namespace {

using catalog::TypeSet;
using Row = std::array<TypeSet, catalog::kFamilyCount>;

constexpr std::string_view kIntroduction = R"(# API support

The calls that Foothill checks against the chip, with the element types that each family takes. "yes" means any type, or
a call that has none. A call with several forms lists every type that one of them takes. A call or type that the chip
lacks is an [`unsupported-on-soc`](checks.md#unsupported-on-soc) error, and one that is "not modelled" stops the kernel.
What is "unlisted" draws only a warning: the chip's documents omit it, but it is not known to fail.
The 950's column is [only part](missing.md#the-950) of what that chip has.
Helpers that need no instruction, such as `DivCeil`, are not listed; [what is missing](missing.md) has a page.

This page is the output of `foothill api`. `bash scripts/update_api_support.sh` rewrites it.

)";

/// The forms of one call are separate operations with the same name.
std::map<std::string_view, Row> collectRows() {
  std::map<std::string_view, Row> rows;
  for (const catalog::Operation* operation : catalog::allOperations()) {
    Row& row = rows[operation->name];
    for (size_t column = 0; column < row.size(); ++column) {
      row[column] = row[column] | operation->support[column];
    }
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

void printTable(const std::map<std::string_view, Row>& rows) {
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

void showSupport(const std::string& name) {
  std::map<std::string_view, Row> rows = collectRows();
  if (const auto row = rows.find(name); row != rows.end()) return printTable({*row});
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  if (name.empty()) {
    fmt::print("{}", kIntroduction);
  } else {
    std::erase_if(rows, [&](const auto& row) {
      return std::ranges::search(row.first, name, {}, lower, lower).empty();
    });
  }
  if (rows.empty()) {
    throw std::runtime_error(fmt::format("no call is named '{}'; 'foothill api' lists them", name));
  }
  printTable(rows);
}

}  // namespace

void addApiCommand(CLI::App& app) {
  const auto name = std::make_shared<std::string>();
  CLI::App* command =
      app.add_subcommand("api", "List the calls and element types of each chip family");
  command->add_option("CALL", *name,
                      "Show only this call, or else those whose names hold this text");
  command->callback([name] { showSupport(*name); });
}

}  // namespace foothill::cli
