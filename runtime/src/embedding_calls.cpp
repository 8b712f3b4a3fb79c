// The calls of foothill/foothill.h for settings and findings.
#include <unistd.h>

#include <map>
#include <memory>

#include "foothill/base/interned.h"
#include "foothill/device/core.h"
#include "foothill/device/forked_errors.h"
#include "foothill/device/settings.h"
#include "foothill/foothill.h"
#include "foothill/runtime/handle_table.h"
#include "lock.h"
#include "registry.h"
#include "result_view.h"
#include "scheduler.h"

using namespace foothill;
using namespace foothill::runtime;

namespace {

struct Tables {
  HandleTable<device::Claim> claims{"claim"};
  foothillClaim sharedClaim = nullptr;
  std::map<const foothillResult*, std::unique_ptr<ResultView>> results;
};

Tables& tables() {
  static auto* instance = new Tables;
  return *instance;
}

/// Unlike `apiCall`, it works while a setting is bad, so that the host can mend that.
template <class Body>
aclError embeddingCall(const Body& body, const char* call = __builtin_FUNCTION()) {
  const std::optional<Error> error = errorOf([&] {
    Lock lock;
    if constexpr (std::is_invocable_v<Body, Lock&>) {
      body(lock);
    } else {
      body();
    }
  });
  return error ? noteError(call, error->code, error->what()) : ACL_SUCCESS;
}

// A test runner cannot know when a test will load the library, and so asks ahead.
[[gnu::constructor]] void serveTestRunner() {
  const std::string_view asked = base::textSetting("FOOTHILL_TEST_PROCESS");
  if (asked.substr(0, asked.find(',')) != std::to_string(getpid())) return;
  device::Claim::shared();
  if (asked.ends_with(",strict")) base::overrideSetting("FOOTHILL_STRICT", "on");
}

}  // namespace

uint32_t foothillApiVersion() { return FOOTHILL_API_VERSION; }

aclError foothillSetSetting(const char* name, const char* value) {
  return embeddingCall([&] { device::changeSetting(required(name, "name"), value); });
}

aclError foothillGetSetting(const char* name, const char** value) {
  return embeddingCall([&] {
    *required(value, "value") = base::intern(device::settingText(required(name, "name")));
  });
}

aclError foothillOpenClaim(const char* findings, uint32_t flags, foothillClaim* claim) {
  return embeddingCall([&] {
    required(claim, "claim");
    constexpr uint32_t kKnown =
        FOOTHILL_CLAIM_LAUNCHES | FOOTHILL_CLAIM_ESTIMATES | FOOTHILL_CLAIM_COPIES;
    if ((flags & ~kKnown) != 0) {
      reject(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "flag {:#x} is not supported", flags & ~kKnown);
    }
    const device::Claim::Options options{.everyLaunch = (flags & FOOTHILL_CLAIM_LAUNCHES) != 0,
                                         .estimates = (flags & FOOTHILL_CLAIM_ESTIMATES) != 0,
                                         .onlyCopies = (flags & FOOTHILL_CLAIM_COPIES) != 0};
    const device::FindingSelection selection("findings", required(findings, "findings"));
    *claim = tables().claims.add(std::make_shared<device::Claim>(selection, options));
  });
}

aclError foothillGetSharedClaim(foothillClaim* claim) {
  return embeddingCall([&] {
    foothillClaim& handle = tables().sharedClaim;
    if (!tables().claims.find(handle)) handle = tables().claims.add(device::Claim::shared());
    *required(claim, "claim") = handle;
  });
}

aclError foothillCloseClaim(foothillClaim claim) {
  return embeddingCall([&] { tables().claims.take(claim); });
}

aclError foothillTakeResult(foothillClaim claim, const foothillResult** result) {
  return embeddingCall([&] {
    *required(result, "result") = nullptr;
    std::optional<device::Result> oldest = tables().claims.get(claim)->take();
    if (!oldest) return;
    auto view = std::make_unique<ResultView>(std::move(*oldest));
    const foothillResult* made = view->get();
    tables().results[made] = std::move(view);
    *result = made;
  });
}

aclError foothillFreeResult(const foothillResult* result) {
  return embeddingCall([&] {
    if (result == nullptr || tables().results.erase(result) != 0) return;
    reject(ACL_ERROR_RT_INVALID_HANDLE, "result {} was freed already, or was never taken",
           static_cast<const void*>(result));
  });
}

aclError foothillTakeForkedErrors(uint64_t* count) {
  return embeddingCall([&] {
    required(count, "count");
    *count = device::takeErrorsOfDescendants();
  });
}

aclError foothillEndDirectCalls() { return embeddingCall(device::Core::endImplicit); }

aclError foothillEndTasks() {
  return embeddingCall([](Lock& lock) {
    waitUntilIdle(lock);
    for (const auto& [handle, stream] : registry().streams.all()) {
      if (!stream->stopped) stream->failure.reset();
    }
  });
}

aclError foothillSwitchChip(const char* name) {
  return embeddingCall([&](Lock& lock) {
    waitUntilIdle(lock);
    device::switchChip(name);
  });
}
