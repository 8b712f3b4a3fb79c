#include "foothill/runtime/api_call.h"

#include <cstdio>
#include <utility>

#include "foothill/device/claim.h"
#include "foothill/device/settings.h"
#include "library_holds.h"
#include "scheduler.h"

namespace foothill::runtime {
namespace {

thread_local const char* callOfThisThread = "";

}  // namespace

const char* currentCall() { return callOfThisThread; }

NamedCall::NamedCall(const char* call) : outer_(std::exchange(callOfThisThread, call)) {}

NamedCall::~NamedCall() { callOfThisThread = outer_; }

void rejectIfStrict(const char* call, aclError code, std::string_view reason) {
  const device::Finding finding{
      device::Kind::RefusedCall,
      {},
      fmt::format("'{}' goes on here, but a card may refuse it: {}", call, reason)};
  if (!device::settings().check) return;
  if (device::settings().strict && device::chosenSeverity(finding)) reject(code, "{}", reason);
  device::publish(finding);
}

void warn(const char* call, std::string_view text) {
  std::fputs(fmt::format("foothill: warning: {}: {}\n", call, text).c_str(), stderr);
}

void rejectIfDamagedByFork() {
  if (!base::isDamagedByFork()) return;
  reject(ACL_ERROR_RT_INTERNAL_ERROR,
         "this process cannot use the device, since it was forked while a kernel or a call in "
         "another thread could not be paused; synchronise before the fork");
}

ApiEntry::ApiEntry() {
  rejectIfDamagedByFork();
  if (const std::optional<std::string> problem = device::settingsProblem()) {
    throw Error(ACL_ERROR_INVALID_PARAM, *problem);
  }
}

ApiEntry::~ApiEntry() {
  if (hasEndedLibraryHolds() && !isInsideTask()) releaseEndedLibraryHolds();
}

}  // namespace foothill::runtime
