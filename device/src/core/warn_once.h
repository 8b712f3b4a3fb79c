// Warnings that a loop would repeat in every round, which would slow a kernel that works.
#pragma once

#include <set>
#include <tuple>

#include "foothill/device/call.h"

namespace foothill::device {

/// True the first time that this core asks about this kind and line.
inline bool isFirstWarning(Core& core, Kind kind, Site at) {
  struct Warned : CoreState {
    std::set<std::tuple<Kind, const char*, uint64_t>> places;
  };
  return core.state<Warned>().places.emplace(kind, at.file, at.line).second;
}

/// `Call::warn` with a note, once for each line and core.
template <class... Args>
void warnOnce(const Call& call, Kind kind, const char* cure, fmt::format_string<Args...> what,
              Args&&... args) {
  if (!isFirstWarning(call.core(), kind, call.site())) return;
  Finding finding = call.finding(kind, what, std::forward<Args>(args)...);
  finding.notes.push_back({{}, cure});
  call.core().report(tolerated(std::move(finding)));
}

/// For a class that is only bookkeeping, and so works on any chip.
inline void warnIfUndocumented(const Call& call, const Support& form, const char* name,
                               const char* cure) {
  if (!form.on(call.family()).empty()) return;
  warnOnce(call, Kind::UnsupportedOnSoc, cure, "uses a {}, which the documents do not give {}",
           name, call.core().chip().name);
}

}  // namespace foothill::device
