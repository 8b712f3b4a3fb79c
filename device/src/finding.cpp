#include "foothill/device/finding.h"

#include <fmt/core.h>

#include "foothill/device/claim.h"
#include "foothill/device/core.h"
#include "foothill/device/settings.h"

namespace foothill::device {
namespace {

struct KindRow {
  std::string_view id;
  Verdict verdict;
};

constexpr KindRow kKinds[] = {
#define FINDING_KIND(name, id, verdict) {id, Verdict::verdict},
#include "foothill/device/finding_kinds.def"
#undef FINDING_KIND
};

Report::Line lineOf(Site site, const std::string& message) {
  return {site.file == nullptr ? "" : site.file, static_cast<uint32_t>(site.line), message};
}

}  // namespace

std::string_view nameOf(Kind kind) { return kKinds[static_cast<size_t>(kind)].id; }

Verdict verdictOf(const Finding& finding) {
  return finding.isTolerated ? Verdict::BrokenRule
                             : kKinds[static_cast<size_t>(finding.kind)].verdict;
}

Severity severityOf(const Finding& finding) {
  const Verdict leastError = settings().strict ? Verdict::BrokenRule : Verdict::Wrong;
  return verdictOf(finding) >= leastError ? Severity::Error : Severity::Warning;
}

std::optional<Kind> findKind(std::string_view id) {
  for (size_t index = 0; index < std::size(kKinds); ++index) {
    if (kKinds[index].id == id) return static_cast<Kind>(index);
  }
  return std::nullopt;
}

std::string foldKey(const Finding& finding) {
  const auto place = [](Site site) {
    return fmt::format("{}:{}", site.file == nullptr ? "" : site.file, site.line);
  };
  // The first note is the other line that a finding is about, such as the earlier access of a race.
  // A graver finding must not hide behind a milder one.
  return fmt::format("{} {} {} {} {} {}", place(finding.site), nameOf(finding.kind),
                     finding.isTolerated, finding.stopsKernel,
                     place(finding.notes.empty() ? Site() : finding.notes.front().site),
                     finding.site.file == nullptr ? finding.message : "");
}

Report::Report(const Finding& finding, Severity finalSeverity)
    : kind(finding.kind),
      severity(finalSeverity),
      headline(lineOf(finding.site, finding.message)),
      stopsKernel(finding.stopsKernel),
      occurrences(finding.occurrences) {
  for (const Note& note : finding.notes) notes.push_back(lineOf(note.site, note.message));
}

bool publish(const Finding& finding) {
  Core* core = Core::currentOrNull();
  if (core == nullptr || core->info().entry == Entry::Direct) {
    return Claim::publishAll({&finding, 1}, nullptr, nullptr);
  }
  // A host function that a kernel called: its finding belongs with those of the launch.
  core->launch().report(core->id(), finding);
  return false;
}

}  // namespace foothill::device
