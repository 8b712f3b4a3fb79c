// Errors and logging, for extensions of Foothill's stand-in for torch_npu. Each of the other
// headers brings this in.
#pragma once

#include <c10/util/Exception.h>
// Extensions count on the vendor's headers to include these.
#include <dlfcn.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <map>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

#include "third_party/acl/inc/acl/acl.h"

using std::string;

namespace c10_npu::detail {

inline std::string recentError() {
  const char* text = aclGetRecentErrMsg();
  return text == nullptr ? "" : text;
}

/// `level` counts as in ASCEND_GLOBAL_LOG_LEVEL: from 0 for debugging to 3 for errors.
template <class... Values>
void log(int level, const char* format, Values... values) {
  const char* chosen = std::getenv("ASCEND_GLOBAL_LOG_LEVEL");
  if (level < (chosen != nullptr && *chosen != '\0' ? *chosen - '0' : 3)) return;
  std::fprintf(stderr, (std::string("torch_npu: ") + format + "%c").c_str(), values..., '\n');
}

}  // namespace c10_npu::detail

#define ASCEND_LOGD(...) ::c10_npu::detail::log(0, __VA_ARGS__)
#define ASCEND_LOGI(...) ::c10_npu::detail::log(1, __VA_ARGS__)
#define ASCEND_LOGW(...) ::c10_npu::detail::log(2, __VA_ARGS__)
#define ASCEND_LOGE(...) ::c10_npu::detail::log(3, __VA_ARGS__)

#define NPU_CHECK_ERROR(call, ...)                                                \
  do {                                                                            \
    const int foothillCode = (call);                                              \
    TORCH_CHECK(foothillCode == 0, #call " has failed with ", foothillCode, ": ", \
                ::c10_npu::detail::recentError());                                \
  } while (false)

#define TORCH_NPU_API
#define TORCH_NPU_WARN TORCH_WARN
#define TORCH_NPU_WARN_ONCE TORCH_WARN_ONCE
// These end a message, as in TORCH_CHECK(ok, "text", OPS_ERROR(ErrCode::PARAM)).
#define OPS_ERROR(code) std::string(" (" #code ")")
#define PTA_ERROR(code) OPS_ERROR(code)
