// Where unclaimed findings go: to stderr, the SARIF file and the exit status.
#include "foothill/device/reporter.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <memory>
#include <mutex>

#include "foothill/analysis/render.h"
#include "foothill/base/fork.h"
#include "foothill/base/host_process.h"
#include "foothill/device/claim.h"
#include "foothill/device/forked_errors.h"
#include "foothill/device/observer.h"
#include "foothill/device/settings.h"
#include "report/breakpoint.h"
#include "report/sarif.h"

namespace foothill::analysis {
namespace {

using device::Severity;

bool wantsColour() {
  return isatty(STDERR_FILENO) != 0 && device::settings().noColour.empty() &&
         base::textSetting("TERM") != "dumb";
}

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

class ProcessReporter final : public device::Reporter {
 public:
  /// For a forked child, which has had none of its parent's findings.
  void forgetParent() {
    std::construct_at(&mutex_);  // still held, if the fork damaged this process
    sarif_.forgetParent();
    reports_.clear();
    reportIndex_.clear();
    repeats_ = 0;
  }

  std::string render(const Report& report) const override { return renderText(report, false); }

  void stopInDebugger(const Report& report, const std::string& foldKey) override {
    breakpoint_.stop(report, foldKey);
  }

  void show(const Report& report, const std::string& foldKey) override {
    const std::lock_guard lock(mutex_);
    const auto [entry, isNew] = reportIndex_.try_emplace(foldKey, reports_.size());
    if (!isNew) {
      Report& first = reports_[entry->second];
      first.occurrences += report.occurrences;
      repeats_ += report.occurrences;
      // FOOTHILL_WERROR may have changed since.
      if (report.severity == Severity::Error && first.severity != Severity::Error) {
        first.severity = Severity::Error;
        print(report);
      }
      return;
    }
    reports_.push_back(report);
    print(report);
  }

  /// A clean run leaves a report too, but a program that runs no kernel does not.
  void onLaunch() {
    const std::lock_guard lock(mutex_);
    if (sarif_.follow(device::settings().reportFile)) sarif_.write(reports_);
  }

  /// Returns whether there were errors.
  bool summarise() {
    const std::lock_guard lock(mutex_);
    if (reports_.empty()) return false;
    sarif_.write(reports_);
    const auto firstError = std::ranges::find(reports_, Severity::Error, &Report::severity);
    const size_t errors = std::ranges::count(reports_, Severity::Error, &Report::severity);
    std::fflush(stdout);
    fmt::print(stderr, "foothill: {} and {}{}; for help, run: foothill explain {}\n",
               counted(errors, "error"), counted(reports_.size() - errors, "warning"),
               repeats_ == 0 ? "" : fmt::format(", with {} not shown", counted(repeats_, "repeat")),
               nameOf((errors == 0 ? reports_.front() : *firstError).kind));
    return errors != 0;
  }

 private:
  void print(const Report& report) {
    std::fflush(stdout);
    std::fputs(renderText(report, wantsColour()).c_str(), stderr);
    // These two happen now, in case the process does not reach its exit handlers.
    sarif_.follow(device::settings().reportFile);
    sarif_.write(reports_);
    if (report.severity == Severity::Error && base::setsExitStatus()) {
      device::countErrorInAncestors();
    }
  }

  Breakpoint breakpoint_;
  std::mutex mutex_;
  SarifFile sarif_;
  std::vector<Report> reports_;
  std::map<std::string, size_t> reportIndex_;
  uint64_t repeats_ = 0;
};

/// Never destroyed, because the exit handler runs after all static destructors.
ProcessReporter& instance() {
  static auto* only = new ProcessReporter;
  return *only;
}

const base::AfterFork kForgetParent([] { instance().forgetParent(); });

[[gnu::used]] const device::ObserverRegistration* const kOnLaunch =
    new device::ObserverRegistration([](device::Launch&) {
      instance().onLaunch();
      return nullptr;
    });

// Host programs commonly print an error code and carry on, so `main` cannot be trusted to fail.
void onExit(int status, void* /*unused*/) {
  device::Claim::reportUntakenErrors();
  const bool hadErrors = instance().summarise();
  const uint64_t forkedErrors = device::takeErrorsOfDescendants();
  if (forkedErrors != 0) {
    fmt::print(stderr, "foothill: {} in forked processes, reported above\n",
               counted(forkedErrors, "error"));
  }
  if ((!hadErrors && forkedErrors == 0) || !base::setsExitStatus()) return;
  device::withdrawErrorsFromAncestors();
  // glibc lets an exit handler exit again, and then still runs the host's remaining handlers.
  if (status == 0) std::exit(1);
}

// Registered as the library loads, so that it runs after the handlers of all code that uses it.
[[gnu::constructor]] void watchExit() { on_exit(onExit, nullptr); }

}  // namespace
}  // namespace foothill::analysis

foothill::device::Reporter& foothill::device::reporter() { return analysis::instance(); }
