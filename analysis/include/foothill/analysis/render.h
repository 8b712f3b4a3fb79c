// A finding as the user sees it.
#pragma once

#include <string>

#include "foothill/device/finding.h"

namespace foothill::analysis {

/// A finding with its severity settled. It holds no pointer into the program's modules, which may
/// be unloaded before the report is written.
struct Report {
  struct Line {
    std::string file;  ///< empty for none
    uint32_t number;
    std::string message;
  };

  device::Kind kind;
  device::Severity severity;
  Line headline;
  std::vector<Line> notes;
  uint64_t occurrences;
};

Report makeReport(const device::Finding& finding, device::Severity severity);

/// As a compiler would print it, with the source lines that can be read.
std::string renderText(const Report& report, bool colour);

}  // namespace foothill::analysis
