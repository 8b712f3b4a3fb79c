#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "foothill/device/finding.h"

namespace foothill::analysis {

/// Ends the process with a message that names `user` if there is no such kind.
device::Kind requireKind(std::string_view user, std::string_view id,
                         std::string_view otherChoice = "");

/// The findings that a setting selects: `KIND[:FILE],...`, where KIND may be `all` and FILE is a
/// shell pattern for the path or for any tail of it.
class Selection {
 public:
  /// Ends the process with a message if the variable names an unknown kind.
  explicit Selection(const char* variable);

  bool contains(const device::Finding& finding) const;

 private:
  struct Rule {
    std::optional<device::Kind> kind;
    std::string files;
  };

  std::vector<Rule> rules_;
};

/// FOOTHILL_SUPPRESS and FOOTHILL_WERROR.
class Policy {
 public:
  /// Empty for a finding that is suppressed.
  std::optional<device::Severity> judge(const device::Finding& finding) const;

 private:
  Selection suppressed_{"FOOTHILL_SUPPRESS"};
  Selection promoted_{"FOOTHILL_WERROR"};
};

}  // namespace foothill::analysis
