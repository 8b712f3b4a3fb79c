#pragma once

#include <span>
#include <string>

#include "foothill/analysis/render.h"

namespace foothill::analysis {

/// The SARIF 2.1.0 log that FOOTHILL_REPORT names, if it names one.
class SarifFile {
 public:
  /// Writes an empty log, and ends the process with a message if it cannot.
  SarifFile();
  void update(std::span<const Report> reports) const;

 private:
  bool write(std::span<const Report> reports) const;

  std::string path_;
  std::string root_;  ///< source files under it are named relative to it
};

}  // namespace foothill::analysis
