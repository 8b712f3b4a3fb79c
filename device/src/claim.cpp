#include "foothill/device/claim.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <utility>

#include "foothill/base/fork.h"
#include "foothill/device/debugger.h"
#include "foothill/device/settings.h"

namespace foothill::device {
namespace {

constinit std::mutex mutex;
// Counts of claims, so that a launch with nothing to publish takes no lock.
constinit std::atomic<int> claimsOfEveryLaunch = 0;
constinit std::atomic<int> claimsOfEstimates = 0;
constinit std::atomic<Claim*> sharedClaim = nullptr;

/// The newest first. Never destroyed: streams may still run kernels while the process exits.
std::vector<Claim*>& openClaims() {
  static auto* claims = new std::vector<Claim*>;
  return *claims;
}

// Even a child that cannot use the device publishes a finding to say so.
const base::AfterFork kUnlock([] { std::construct_at(&mutex); });

void describeLaunch(Result& result, const LaunchInfo& launch, const LaunchOutcome& outcome) {
  result.chip = &launch.chip;
  result.kernel = launch.kernelName == nullptr ? "" : launch.kernelName;
  result.blocks = launch.blocks;
  result.task = outcome.task;
}

}  // namespace

std::optional<Severity> chosenSeverity(const Finding& finding) {
  const Settings& chosen = settings();
  // A finding that stops the kernel is never hidden, or nothing would say why it stopped.
  if (!finding.stopsKernel && chosen.suppressed.contains(finding)) return std::nullopt;
  return chosen.promoted.contains(finding) ? Severity::Error : severityOf(finding);
}

Claim::Claim(FindingSelection selection, Options options)
    : selection_(std::move(selection)), options_(options), process_(getpid()) {
  const base::ForkBlocker noFork;
  const std::lock_guard lock(mutex);
  openClaims().insert(options_.isShared ? openClaims().end() : openClaims().begin(), this);
  if (options_.isShared) sharedClaim = this;
  claimsOfEveryLaunch += wantsEveryLaunch() ? 1 : 0;
  claimsOfEstimates += options_.estimates ? 1 : 0;
}

Claim::~Claim() {
  const base::ForkBlocker noFork;
  const std::lock_guard lock(mutex);
  std::erase(openClaims(), this);
  claimsOfEveryLaunch -= wantsEveryLaunch() ? 1 : 0;
  claimsOfEstimates -= options_.estimates ? 1 : 0;
}

std::optional<Result> Claim::take() {
  const base::ForkBlocker noFork;
  const std::lock_guard lock(mutex);
  if (results_.empty()) return std::nullopt;
  Result oldest = std::move(results_.front());
  results_.pop_front();
  return oldest;
}

const std::shared_ptr<Claim>& Claim::shared() {
  static const auto* claim = new std::shared_ptr(
      std::make_shared<Claim>(FindingSelection("findings", "all"), Options{.isShared = true}));
  return *claim;
}

void Claim::reportUntakenErrors() {
  Claim* claim = sharedClaim;
  // In a forked child it holds only copies.
  if (claim == nullptr || claim->process_ != getpid()) return;
  while (const std::optional<Result> result = claim->take()) {
    for (const auto& [report, text] : result->findings) reporter().show(report, text);
  }
}

bool Claim::wantsEstimates() { return claimsOfEstimates != 0; }

bool Claim::offer(const Finding& finding, Result& result) const {
  const std::optional<Severity> severity = chosenSeverity(finding);
  if (options_.isShared && severity != Severity::Error) return false;
  const bool isNamed = selection_.namesKindOf(finding);
  if (!isNamed && !(severity && selection_.contains(finding))) return false;
  const Report report(finding, severity.value_or(severityOf(finding)));
  result.findings.push_back({report, reporter().render(report)});
  // A forked worker inherits its parent's claim of everything, but the parent never sees that copy.
  return !options_.onlyCopies && (isNamed || process_ == getpid());
}

bool Claim::publishAll(std::span<const Finding> findings, const LaunchInfo* launch,
                       LaunchOutcome* outcome) {
  if (findings.empty() && claimsOfEveryLaunch == 0) return true;
  const base::ForkBlocker noFork;
  for (const Finding& finding : findings) breakIfChosen(finding);

  const std::lock_guard lock(mutex);
  std::vector<const Finding*> unclaimed;
  for (const Finding& finding : findings) unclaimed.push_back(&finding);
  for (Claim* claim : openClaims()) {
    Result result;
    std::erase_if(unclaimed, [&](const Finding* each) { return claim->offer(*each, result); });
    if (result.findings.empty() && (launch == nullptr || !claim->wantsEveryLaunch())) continue;
    result.stopped = std::ranges::any_of(findings, &Finding::stopsKernel);
    if (launch != nullptr) describeLaunch(result, *launch, *outcome);
    if (launch != nullptr && claim->options_.estimates) result.estimate = outcome->estimate;
    claim->results_.push_back(std::move(result));
  }

  for (const Finding* finding : unclaimed) {
    const std::optional<Severity> severity = chosenSeverity(*finding);
    if (!severity) continue;
    const Report report(*finding, *severity);
    reporter().show(report, foldKey(*finding));
    if (severity == Severity::Error && outcome != nullptr && !outcome->firstUnclaimedError) {
      outcome->firstUnclaimedError = report;
    }
  }
  return unclaimed.empty();
}

}  // namespace foothill::device
