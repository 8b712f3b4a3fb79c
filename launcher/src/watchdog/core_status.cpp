#include "watchdog/core_status.h"

#include <fmt/core.h>

#include <algorithm>

#include "watchdog/user_lines.h"

namespace foothill::launcher {

void locate(std::vector<CoreStatus>& cores) {
  std::ranges::sort(cores, {}, [](const CoreStatus& each) { return each.core.index; });
  std::set<uintptr_t> instructions;
  for (const CoreStatus& each : cores) instructions.insert(each.calls.begin(), each.calls.end());
  const UserLines lines(instructions);
  for (CoreStatus& each : cores) each.at = lines.innermostOf(each.calls).value_or(each.at);
}

std::vector<device::Note> describe(const device::LaunchInfo& launch,
                                   std::vector<CoreStatus> cores) {
  const size_t absent = (size_t{launch.blocks} * launch.coresPerBlock()) - cores.size();
  std::vector<device::Note> notes;
  while (!cores.empty()) {
    const CoreStatus first = cores.front();
    const size_t count = std::erase_if(cores, [&](const CoreStatus& other) {
      return other.at.line == first.at.line && other.what == first.what;
    });
    const char* verb = first.state == CoreStatus::State::Runs ? "run" : "wait";
    const std::string predicate =
        count == 1 ? fmt::format("{}s", verb) : fmt::format("and {} more {}", count - 1, verb);
    notes.push_back(
        {first.at, fmt::format("{} {} {}", launch.describe(first.core), predicate, first.what)});
  }
  if (absent != 0) {
    notes.push_back(
        {{}, fmt::format("{} of the kernel's cores have returned or have not started", absent)});
    if (launch.blocks > launch.blocksPerWave()) {
      notes.push_back(
          {{},
           fmt::format("{} runs {} blocks at once, and starts another only when one ends",
                       launch.chip.name, launch.blocksPerWave())});
    }
  }
  return notes;
}

}  // namespace foothill::launcher
