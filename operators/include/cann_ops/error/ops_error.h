// The log and the checks of the cann-ops collection, which only its operators see.
#pragma once

#include "log/log.h"

#define OPS_LOG_D(...) FOOTHILL_LOG(Debug, __VA_ARGS__)
#define OPS_LOG_I(...) FOOTHILL_LOG(Info, __VA_ARGS__)
#define OPS_LOG_W(...) FOOTHILL_LOG(Warning, __VA_ARGS__)
#define OPS_LOG_E(...) FOOTHILL_LOG(Error, __VA_ARGS__)
#define OPS_REPORT_VECTOR_INNER_ERR(...) FOOTHILL_LOG(Error, __VA_ARGS__)
#define OPS_REPORT_CUBE_INNER_ERR(...) FOOTHILL_LOG(Error, __VA_ARGS__)

#define OPS_CHECK(condition, report, leave) OP_CHECK_IF(condition, report, leave)
#define OPS_ERR_IF(condition, report, leave) OP_CHECK_IF(condition, report, leave)
#define OPS_LOG_E_IF_NULL(subject, pointer, leave) \
  OP_CHECK_IF((pointer) == nullptr, FOOTHILL_LOG(Error, subject, "%s is null", #pointer), leave)
