#pragma once

#include <cstdlib>
#include <functional>

#include "foothill/device/settings.h"
#include "session.h"

namespace foothill::test {

/// Sets FOOTHILL_STRICT for one scope.
class Strict {
 public:
  Strict() {
    changed_.strict = true;
    setenv("FOOTHILL_STRICT", "on", 1);  // aclInit reads the settings again
  }
  ~Strict() {
    changed_.strict = false;
    unsetenv("FOOTHILL_STRICT");
    if (!device::isAnyDeviceInUse()) device::forgetSettings();
  }
  Strict(const Strict&) = delete;
  Strict& operator=(const Strict&) = delete;

 private:
  device::Settings& changed_ = device::settings();
};

/// For EXPECT_TRUE: the call succeeds with no finding, even when strict.
inline testing::AssertionResult accepted(const std::function<aclError()>& call) {
  const Strict strict;
  const FindingClaim claim;
  const testing::AssertionResult result = succeeded(call());
  return claim.count() == 0 ? result : testing::AssertionFailure() << claim.text();
}

/// For EXPECT_TRUE: the call gives `code` when strict, and then by default succeeds with a warning.
/// Both texts hold `phrase`.
inline testing::AssertionResult refused(const std::function<aclError()>& call, aclError code,
                                        const char* phrase) {
  {
    const Strict strict;
    if (auto result = failed(call(), code, phrase); !result) return result << " when strict";
  }
  const FindingClaim claim("refused-call");
  if (auto result = succeeded(call()); !result) return result;
  const std::string text = claim.text();
  if (text.find("warning") != std::string::npos && text.find(phrase) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "by default, it printed: " << text;
}

}  // namespace foothill::test
