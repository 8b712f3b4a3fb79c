#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "foothill/device/finding.h"

namespace foothill::device {

/// Throws a `base::BadSetting` that names `user` if there is no such kind.
Kind requireKind(std::string_view user, std::string_view id, std::string_view otherChoice = "");

/// The findings that a list selects: `KIND[:FILE[:LINE]],...`, where KIND may be `all` and FILE is
/// a shell pattern for the path or for any tail of it.
class FindingSelection {
 public:
  FindingSelection() = default;
  /// Throws as `requireKind` does.
  FindingSelection(std::string_view user, std::string_view list);

  bool contains(const Finding& finding) const;
  /// As `contains`, but `all` does not count.
  bool namesKindOf(const Finding& finding) const;

 private:
  struct Rule {
    std::optional<Kind> kind;  ///< empty for `all`
    std::string files;
    uint64_t line = 0;  ///< zero for all

    bool covers(Site site) const;
  };

  std::vector<Rule> rules_;
};

}  // namespace foothill::device
