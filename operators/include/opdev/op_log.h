// How a hand-written aclnn function reports.
#pragma once

#include "aclnn/acl_meta.h"
#include "opdev/op_errno.h"

namespace foothill::aclnn {

/// Adds a printf-style reason to what aclGetRecentErrMsg says of the current call.
void logError(aclnnStatus status, const char* format, ...);
/// Prints only if ASCEND_GLOBAL_LOG_LEVEL is at most `level`.
void logRemark(int level, const char* format, ...);

}  // namespace foothill::aclnn

// log/log.h gives these names other parameters. The first header to come wins.
#ifndef OP_LOGE
#define OP_LOGE(status, ...) ::foothill::aclnn::logError(status, __VA_ARGS__)
#define OP_LOGD(...) ::foothill::aclnn::logRemark(0, __VA_ARGS__)
#define OP_LOGI(...) ::foothill::aclnn::logRemark(1, __VA_ARGS__)
#define OP_LOGW(...) ::foothill::aclnn::logRemark(2, __VA_ARGS__)
#endif

#define OP_CHECK(condition, report, leave) \
  do {                                     \
    if (!(condition)) {                    \
      report;                              \
      leave;                               \
    }                                      \
  } while (false)

#define CHECK_RET(condition, result) OP_CHECK(condition, , return result)
#define CHECK_COND(condition, status, ...) \
  OP_CHECK(condition, OP_LOGE(status, __VA_ARGS__), return status)
