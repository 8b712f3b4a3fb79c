// Where findings go: to a claim, or to stderr and the exit status.
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "foothill/analysis/render.h"
#include "foothill/finding_claim.h"

namespace foothill {

struct FindingClaim::State {
  std::string wanted;
  std::vector<device::Kind> kinds;
  std::string text;
};

namespace {

struct Reporter {
  std::mutex mutex;
  std::vector<FindingClaim::State*> claims;
  std::atomic<size_t> errors = 0;
};

Reporter& reporter() {
  // Never destroyed: the exit handler runs after all static destructors.
  static auto* instance = new Reporter;
  return *instance;
}

bool handleFinding(const device::Finding& finding) {
  const std::string text = analysis::renderText(finding);
  const std::lock_guard lock(reporter().mutex);
  for (FindingClaim::State* claim : reporter().claims) {
    if (!claim->wanted.empty() && claim->wanted != nameOf(finding.kind)) continue;
    claim->kinds.push_back(finding.kind);
    claim->text += text;
    return true;
  }
  std::fflush(stdout);
  std::fputs(text.c_str(), stderr);
  if (severityOf(finding.kind) == device::Severity::Error) ++reporter().errors;
  return false;
}

// Host programs commonly print an error code and carry on, so `main` cannot be trusted to fail.
void failAfterErrors(int status, void* /*unused*/) {
  const size_t errors = reporter().errors;
  if (status != 0 || errors == 0) return;
  std::fflush(nullptr);
  std::fprintf(stderr, "foothill: %zu error%s found, so the exit status is 1\n", errors,
               errors == 1 ? "" : "s");
  _exit(1);
}

[[gnu::constructor]] void installReporter() {
  device::setFindingHandler(handleFinding);
  on_exit(failAfterErrors, nullptr);
}

}  // namespace

FindingClaim::FindingClaim(const char* kind) : state_(new State{kind == nullptr ? "" : kind}) {
  const std::lock_guard lock(reporter().mutex);
  reporter().claims.insert(reporter().claims.begin(), state_);
}

FindingClaim::~FindingClaim() {
  const std::lock_guard lock(reporter().mutex);
  std::erase(reporter().claims, state_);
  delete state_;
}

size_t FindingClaim::count(const char* kind) const {
  const std::lock_guard lock(reporter().mutex);
  return std::ranges::count_if(
      state_->kinds, [&](device::Kind found) { return kind == nullptr || nameOf(found) == kind; });
}

const char* FindingClaim::text() const {
  const std::lock_guard lock(reporter().mutex);
  return state_->text.c_str();
}

}  // namespace foothill
