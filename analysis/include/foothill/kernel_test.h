// GoogleTest support for tests that call kernels, directly or through a launch.
#pragma once

#include <gtest/gtest.h>

#include <cstdio>
#include <optional>
#include <string>

#include "foothill/finding_claim.h"
#include "foothill/isa/identity.h"

namespace foothill {

/// Gives each test the findings of its own kernels: an error fails it, and a warning is printed.
class FindingListener : public testing::EmptyTestEventListener {
 public:
  void OnTestStart(const testing::TestInfo& /*test*/) override { claim_.emplace(); }

  void OnTestEnd(const testing::TestInfo& test) override {
    endDirectCalls();
    if (claim_->hasError()) {
      ADD_FAILURE_AT(test.file(), test.line()) << claim_->text();
    } else {
      std::fputs(claim_->text(), stderr);
    }
    claim_.reset();
  }

 private:
  std::optional<FindingClaim> claim_;
};

inline const bool kFindingListenerAdded =
    (testing::UnitTest::GetInstance()->listeners().Append(new FindingListener), true);

/// Whether `kernel` leads to a finding of that kind, which then does not fail the test.
template <class Kernel>
testing::AssertionResult leadsToFinding(const char* kind, Kernel kernel) {
  const FindingClaim claim(kind);
  try {
    kernel();
  } catch (const isa::KernelStopped&) {  // NOLINT(bugprone-empty-catch): a claim has the fault
  }
  endDirectCalls();
  if (claim.count() != 0) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "there was no finding of kind '" << kind << "'";
}

}  // namespace foothill

/// EXPECT_FINDING("misaligned", kernel(x, y)), for an error or a warning.
#define EXPECT_FINDING(kind, ...) \
  EXPECT_TRUE(::foothill::leadsToFinding(kind, [&] { __VA_ARGS__; }))
