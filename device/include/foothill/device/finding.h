// A finding is data. The analysis part decides how it is shown.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "foothill/isa/site.h"

namespace foothill::device {

using isa::Site;

enum class Severity : uint8_t { Warning, Error };

/// What a card makes of the program.
enum class Verdict : uint8_t {
  Remark,      ///< it works: always a warning
  BrokenRule,  ///< it is not known to do harm: a warning, and an error with FOOTHILL_STRICT
  Wrong,       ///< it may compute something else, fault or hang: an error
};

enum class Kind : uint8_t {
#define FINDING_KIND(name, id, verdict) name,
#include "foothill/device/finding_kinds.def"
#undef FINDING_KIND
};

std::string_view nameOf(Kind kind);
std::optional<Kind> findKind(std::string_view id);

struct Note {
  Site site;  ///< may be empty
  std::string message;
};

struct Finding {
  Kind kind;
  Site site;            ///< empty for a host call
  std::string message;  ///< what happened, starting in lower case, with no full stop
  std::vector<Note> notes;
  bool stopsKernel = false;
  uint64_t occurrences = 1;
  bool isTolerated = false;  ///< a `BrokenRule`, though its kind is usually `Wrong`
};

/// Marks a finding as a broken rule that is not known to do harm.
inline Finding tolerated(Finding finding) {
  finding.isTolerated = true;
  return finding;
}

Verdict verdictOf(const Finding& finding);
/// Before FOOTHILL_WERROR and FOOTHILL_SUPPRESS apply.
Severity severityOf(const Finding& finding);

/// Equal for findings that are repeats of each other: of one kind, and about the same lines.
std::string foldKey(const Finding& finding);

/// Hands a finding to the user or to a claim, from any thread, and returns whether it was claimed.
/// Inside a kernel it joins the launch's findings instead, and the result is false.
bool publish(const Finding& finding);

}  // namespace foothill::device
