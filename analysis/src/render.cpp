#include "foothill/analysis/render.h"

#include <fmt/core.h>

#include <fstream>

namespace foothill::analysis {
namespace {

using device::Site;

std::string location(Site site) {
  return site.file == nullptr ? "foothill" : fmt::format("{}:{}", site.file, site.line);
}

std::string excerpt(Site site) {
  if (site.file == nullptr) return {};
  std::ifstream source(site.file);
  std::string text;
  for (uint32_t line = 0; line < site.line; ++line) {
    if (!std::getline(source, text)) return {};
  }
  if (text.ends_with('\r')) text.pop_back();
  return fmt::format("{:5} | {}\n", site.line, text);
}

}  // namespace

std::string renderText(const device::Finding& finding) {
  const bool isError = severityOf(finding.kind) == device::Severity::Error;
  std::string text =
      fmt::format("{}: {}: {} [{}]\n{}", location(finding.site), isError ? "error" : "warning",
                  finding.message, nameOf(finding.kind), excerpt(finding.site));
  for (const device::Note& note : finding.notes) {
    const Site site = note.site.file == nullptr ? finding.site : note.site;
    text += fmt::format("{}: note: {}\n{}", location(site), note.message, excerpt(note.site));
  }
  return text;
}

}  // namespace foothill::analysis
