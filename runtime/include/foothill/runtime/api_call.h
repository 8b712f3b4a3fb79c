// How an ACL call fails: its body throws, and the boundary turns that into a code and a text.
#pragma once

#include <fmt/core.h>

#include <new>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "acl/acl_error.h"
#include "foothill/base/fork.h"
#include "foothill/base/settings.h"
#include "foothill/runtime/chip_support.h"

namespace foothill::runtime {

struct Error : std::runtime_error {
  Error(aclError errorCode, const std::string& reason) : runtime_error(reason), code(errorCode) {}

  aclError code;
};

template <class... Args>
[[noreturn]] void reject(aclError code, fmt::format_string<Args...> reason, Args&&... args) {
  throw Error(code, fmt::format(reason, std::forward<Args>(args)...));
}

/// Returns the argument called `name`, and rejects it if it is null.
template <class T>
T* required(T* pointer, const char* name) {
  if (pointer == nullptr) reject(ACL_ERROR_INVALID_PARAM, "{} is null", name);
  return pointer;
}

/// Sets what aclGetRecentErrMsg and aclrtGetLastError tell this thread. Returns `code`.
aclError noteError(const char* call, aclError code, const char* reason);

/// For a call that the documents refuse, but that can go on. It draws a `refused-call` warning, or
/// is rejected with `code` under FOOTHILL_STRICT.
void rejectIfStrict(const char* call, aclError code, std::string_view reason);

/// The name of the ACL function whose body this thread runs.
const char* currentCall();

/// As above, for that function.
template <class... Args>
void rejectIfStrict(aclError code, fmt::format_string<Args...> reason, Args&&... args) {
  rejectIfStrict(currentCall(), code, fmt::format(reason, std::forward<Args>(args)...));
}

/// For a request that has no effect here, and that a card would not refuse.
void warn(const char* call, std::string_view text);

/// Throws `Error` if `base::isDamagedByFork`.
void rejectIfDamagedByFork();

/// Every call from the host holds one while it runs.
class ApiEntry {
 public:
  /// Throws `Error` while a setting is bad, or in a child that a fork has damaged.
  ApiEntry();
  /// Unloads the libraries that only ended tasks have kept loaded.
  ~ApiEntry();
  ApiEntry(const ApiEntry&) = delete;
  ApiEntry& operator=(const ApiEntry&) = delete;

 private:
  base::ForkBlocker noFork_;
};

/// Makes `call` the `currentCall` for one scope. A callback may make calls inside another.
class NamedCall {
 public:
  explicit NamedCall(const char* call);
  ~NamedCall();
  NamedCall(const NamedCall&) = delete;
  NamedCall& operator=(const NamedCall&) = delete;

 private:
  const char* outer_;
};

/// Runs `body`, and returns what it threw.
template <class Body>
std::optional<Error> errorOf(const Body& body) {
  try {
    body();
    return std::nullopt;
  } catch (const Error& error) {
    return error;
  } catch (const base::BadSetting& bad) {
    return Error(ACL_ERROR_INVALID_PARAM, bad.what());
  } catch (const std::bad_alloc&) {
    return Error(ACL_ERROR_BAD_ALLOC, "the host is out of memory");
  } catch (const std::exception& error) {
    return Error(ACL_ERROR_INTERNAL_ERROR, error.what());
  }
}

/// As `errorOf`, for the body of a call from the host.
template <class Body>
std::optional<Error> errorOfCall(const Body& body) {
  return errorOf([&] {
    const ApiEntry entry;
    body();
  });
}

/// Runs the body of the calling ACL function, and returns that function's result.
template <class Body>
aclError apiCall(const Body& body, const char* call = __builtin_FUNCTION()) {
  const NamedCall named(call);
  const std::optional<Error> error = errorOfCall([&] {
    checkChipHasCall();
    body();
  });
  return error ? noteError(call, error->code, error->what()) : ACL_SUCCESS;
}

}  // namespace foothill::runtime
