#include "foothill/device/finding_selection.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <charconv>
#include <sstream>
#include <utility>

#include "foothill/base/settings.h"

namespace foothill::device {
namespace {

constexpr std::string_view kAllKinds =
#define FINDING_KIND(name, id, verdict) " " id
#include "foothill/device/finding_kinds.def"
#undef FINDING_KIND
    ;

std::string trimmed(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return {};
  return std::string(text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first));
}

bool matchesFile(const std::string& pattern, const char* file) {
  if (pattern.empty()) return true;
  return file != nullptr && (fnmatch(pattern.c_str(), file, 0) == 0 ||
                             fnmatch(("*/" + pattern).c_str(), file, 0) == 0);
}

}  // namespace

Kind requireKind(std::string_view user, std::string_view id, std::string_view otherChoice) {
  if (const std::optional<Kind> kind = findKind(id)) return *kind;
  throw base::BadSetting(
      user, fmt::format("'{}' is no kind of finding; use {}one of{}", id, otherChoice, kAllKinds));
}

FindingSelection::FindingSelection(std::string_view user, std::string_view list) {
  std::istringstream entries{std::string(list)};
  for (std::string entry; std::getline(entries, entry, ',');) {
    if (trimmed(entry).empty()) continue;
    const size_t colon = entry.find(':');
    const std::string id = trimmed(entry.substr(0, colon));
    std::optional<Kind> kind;
    if (id != "all") kind = requireKind(user, id, "'all' or ");
    Rule rule{kind, colon == std::string::npos ? "" : trimmed(entry.substr(colon + 1))};
    const size_t last = rule.files.find_last_not_of("0123456789");
    if (last != std::string::npos && rule.files[last] == ':' && last + 1 < rule.files.size()) {
      const std::string number = rule.files.substr(last + 1);
      std::from_chars(number.data(), number.data() + number.size(), rule.line);
      if (rule.line == 0) {
        throw base::BadSetting(user, fmt::format("'{}' is no line number", number));
      }
      rule.files = trimmed(rule.files.substr(0, last));
    }
    rules_.push_back(std::move(rule));
  }
}

bool FindingSelection::Rule::covers(Site site) const {
  return matchesFile(files, site.file) && (line == 0 || line == site.line);
}

bool FindingSelection::contains(const Finding& finding) const {
  return std::ranges::any_of(rules_, [&](const Rule& rule) {
    return rule.kind.value_or(finding.kind) == finding.kind && rule.covers(finding.site);
  });
}

bool FindingSelection::namesKindOf(const Finding& finding) const {
  return std::ranges::any_of(rules_, [&](const Rule& rule) {
    return rule.kind == finding.kind && rule.covers(finding.site);
  });
}

}  // namespace foothill::device
