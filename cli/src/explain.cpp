// foothill explain: a section of docs/checks.md, which is the one place that describes a finding.
#include <fmt/core.h>

#include <fstream>
#include <memory>
#include <stdexcept>
#include <vector>

#include "commands.h"

namespace foothill::cli {
namespace {

struct Section {
  std::string kind;
  std::vector<std::string> lines;
};

std::vector<Section> readSections() {
  const std::filesystem::path path = installPrefix() / "share/foothill/docs/checks.md";
  std::ifstream page(path);
  if (!page) throw std::runtime_error(fmt::format("cannot read {}", path.string()));
  std::vector<Section> sections;
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with("### ")) {
      sections.push_back({line.substr(4)});
    } else if (!sections.empty() && !line.starts_with("## ")) {
      sections.back().lines.push_back(line);
    }
  }
  return sections;
}

void printSection(const Section& section) {
  fmt::print("{}\n", section.kind);
  for (const std::string& line : section.lines) {
    if (line == "```diff") {
      fmt::print("Lines marked - are wrong, and lines marked + are the cure:\n\n");
    } else if (line != "```") {
      fmt::print("{}\n", line);
    }
  }
}

void explain(std::string kind) {
  // Users paste the id with its brackets.
  std::erase_if(kind, [](char letter) { return letter == '[' || letter == ']'; });
  std::string kinds;
  for (const Section& section : readSections()) {
    if (section.kind == kind) return printSection(section);
    kinds += "\n  " + section.kind;
  }
  if (!kind.empty()) {
    throw std::runtime_error(
        fmt::format("'{}' is no kind of finding; the kinds are:{}", kind, kinds));
  }
  fmt::print("The kinds of finding:{}\n", kinds);
}

}  // namespace

void addExplainCommand(CLI::App& app) {
  const auto kind = std::make_shared<std::string>();
  CLI::App* command =
      app.add_subcommand("explain", "Describe a kind of finding, with a wrong and a right kernel");
  command->add_option("KIND", *kind,
                      "The id in brackets at the end of a report; omit it for a list");
  command->callback([kind] { explain(*kind); });
}

}  // namespace foothill::cli
