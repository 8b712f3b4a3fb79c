#include "foothill/device/finding.h"

namespace foothill::device {
namespace {

struct KindRow {
  std::string_view id;
  Severity severity;
};

constexpr KindRow kKinds[] = {
#define FINDING_KIND(name, id, severity) {id, Severity::severity},
#include "foothill/device/finding_kinds.def"
#undef FINDING_KIND
};

bool (*findingHandler)(const Finding&) = nullptr;

}  // namespace

std::string_view nameOf(Kind kind) { return kKinds[static_cast<size_t>(kind)].id; }

Severity severityOf(Kind kind) { return kKinds[static_cast<size_t>(kind)].severity; }

bool publish(const Finding& finding) { return findingHandler(finding); }

void setFindingHandler(bool (*handler)(const Finding&)) { findingHandler = handler; }

}  // namespace foothill::device
