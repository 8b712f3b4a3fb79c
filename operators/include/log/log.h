// The log and the checks of an operator's host code. Operator projects compile this as C++11.
#pragma once

#include <cinttypes>
#include <string>

#include "exe_graph/runtime/infer_shape_context.h"
#include "exe_graph/runtime/tiling_context.h"

namespace foothill {

/// As ASCEND_GLOBAL_LOG_LEVEL numbers them.
enum class LogLevel { Debug, Info, Warning, Error };

/// Writes to stderr, if the level is enabled. An error also explains the call's failure.
void logForOperator(LogLevel level, const char* file, int line, const char* subject,
                    const char* format = "", ...);

inline const char* logText(const char* text) { return text == nullptr ? "" : text; }
inline const char* logText(const std::string& text) { return text.c_str(); }
inline const char* logText(const gert::ExtendedKernelContext* context) {
  return context == nullptr ? "" : context->GetNodeName();
}

}  // namespace foothill

namespace Ops {
namespace Base {

inline std::string ToString(ge::DataType type) { return foothill::serialName(type); }
inline std::string ToString(ge::Format format) { return foothill::serialName(format); }
inline std::string ToString(const gert::Shape& shape) {
  std::string text = "[";
  for (size_t i = 0; i < shape.GetDimNum(); ++i) {
    text += (i == 0 ? "" : ", ") + std::to_string(shape[i]);
  }
  return text + "]";
}

}  // namespace Base
}  // namespace Ops

#define FOOTHILL_LOG(level, subject, ...)                                     \
  ::foothill::logForOperator(::foothill::LogLevel::level, __FILE__, __LINE__, \
                             ::foothill::logText(subject), ##__VA_ARGS__)

// opdev/op_log.h gives these names other parameters. The first header to come wins.
#ifndef OP_LOGE
#define OP_LOGD(...) FOOTHILL_LOG(Debug, __VA_ARGS__)
#define OP_LOGI(...) FOOTHILL_LOG(Info, __VA_ARGS__)
#define OP_LOGW(...) FOOTHILL_LOG(Warning, __VA_ARGS__)
#define OP_LOGE(...) FOOTHILL_LOG(Error, __VA_ARGS__)
#endif

#define OP_CHECK_IF(condition, report, leave) \
  do {                                        \
    if (condition) {                          \
      report;                                 \
      leave;                                  \
    }                                         \
  } while (false)

#define OP_CHECK_NULL_WITH_CONTEXT(context, pointer)                                      \
  OP_CHECK_IF((pointer) == nullptr, FOOTHILL_LOG(Error, context, "%s is null", #pointer), \
              return ::ge::GRAPH_FAILED)

#define FOOTHILL_LOG_INVALID(format, subject, name, found, more)                              \
  FOOTHILL_LOG(Error, subject, format, ::foothill::logText(name), ::foothill::logText(found), \
               ::foothill::logText(more))
#define FOOTHILL_LOG_EXPECTED(what, ...) \
  FOOTHILL_LOG_INVALID("the " what " of %s is %s, but must be %s", __VA_ARGS__)
#define FOOTHILL_LOG_REASON(what, ...) \
  FOOTHILL_LOG_INVALID("invalid " what " of %s (%s): %s", __VA_ARGS__)

#define OP_LOGE_FOR_INVALID_DTYPE(...) FOOTHILL_LOG_EXPECTED("type", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE_WITH_REASON(...) FOOTHILL_LOG_REASON("type", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPES_WITH_REASON(...) FOOTHILL_LOG_REASON("types", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT(...) FOOTHILL_LOG_EXPECTED("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT_WITH_REASON(...) FOOTHILL_LOG_REASON("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMATS_WITH_REASON(...) FOOTHILL_LOG_REASON("formats", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE(...) FOOTHILL_LOG_EXPECTED("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE_WITH_REASON(...) FOOTHILL_LOG_REASON("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPES_WITH_REASON(...) FOOTHILL_LOG_REASON("shapes", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM(...) FOOTHILL_LOG_EXPECTED("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM_WITH_REASON(...) FOOTHILL_LOG_REASON("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIMS_WITH_REASON(...) FOOTHILL_LOG_REASON("ranks", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE(...) FOOTHILL_LOG_EXPECTED("size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE_WITH_REASON(...) FOOTHILL_LOG_REASON("size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZES_WITH_REASON(...) FOOTHILL_LOG_REASON("sizes", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE(...) FOOTHILL_LOG_EXPECTED("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE_WITH_REASON(...) FOOTHILL_LOG_REASON("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUES_WITH_REASON(...) FOOTHILL_LOG_REASON("values", __VA_ARGS__)
