// FOOTHILL_BREAK: stops in the debugger at the call that draws a finding.
#include <csignal>
#include <cstdio>
#include <mutex>
#include <set>

#include "foothill/analysis/render.h"
#include "foothill/device/debugger.h"
#include "report/policy.h"

/// The debugger's script knows this frame by its name.
extern "C" [[gnu::noinline]] void foothill_stop_at_finding(const char* report) {
  std::fputs(report, stderr);
  std::raise(SIGTRAP);
  asm volatile("");  // a tail call would drop the frame
}

namespace foothill::analysis {
namespace {

class Breakpoint {
 public:
  void stopIfChosen(const device::Finding& finding) {
    if (!chosen_.contains(finding)) return;
    const std::optional<device::Severity> severity = policy_.judge(finding);
    // With no debugger to take it, the signal would end the process.
    if (!severity || !isFirst(finding) || !device::isDebugged()) return;
    foothill_stop_at_finding(renderText(makeReport(finding, *severity), false).c_str());
  }

 private:
  bool isFirst(const device::Finding& finding) {
    const std::lock_guard lock(mutex_);
    return seen_.insert(foldKey(finding)).second;
  }

  Selection chosen_{"FOOTHILL_BREAK"};
  Policy policy_;
  std::mutex mutex_;
  std::set<std::string> seen_;
};

[[gnu::constructor]] void installBreakpoint() {
  device::setAnnouncementListener([](const device::Finding& finding) {
    // Never destroyed: streams may still run kernels while the process exits.
    static auto* breakpoint = new Breakpoint;
    breakpoint->stopIfChosen(finding);
  });
}

}  // namespace
}  // namespace foothill::analysis
