// How an ACL call fails: its body throws, and the boundary turns that into a code and a text.
#pragma once

#include <fmt/core.h>

#include <new>
#include <stdexcept>
#include <string>

#include "acl/acl_error.h"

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

/// Runs the body of the calling ACL function, and returns that function's result.
template <class Body>
aclError apiCall(const Body& body, const char* call = __builtin_FUNCTION()) {
  try {
    body();
    return ACL_SUCCESS;
  } catch (const Error& error) {
    return noteError(call, error.code, error.what());
  } catch (const std::bad_alloc&) {
    return noteError(call, ACL_ERROR_BAD_ALLOC, "the host is out of memory");
  } catch (const std::exception& error) {
    return noteError(call, ACL_ERROR_INTERNAL_ERROR, error.what());
  }
}

}  // namespace foothill::runtime
