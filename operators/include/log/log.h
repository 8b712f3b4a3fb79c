// The log and the checks of an operator's host code. Operator projects compile this as C++11.
#pragma once

#include <cinttypes>
#include <sstream>
#include <string>

#include "dlog_pub.h"
#include "exe_graph/runtime/infer_shape_context.h"
#include "exe_graph/runtime/tiling_context.h"
#include "graph/utils/type_utils.h"
#include "log/invalid.h"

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
inline std::string ToString(const std::vector<const gert::Shape*>& shapes) {
  std::string text;
  for (const gert::Shape* shape : shapes) text += (text.empty() ? "" : ", ") + ToString(*shape);
  return "[" + text + "]";
}

template <class Text>
const char* GetSafeStr(const Text& text) {
  return foothill::logText(text);
}
template <class Subject>
std::string GetOpInfo(const Subject& subject) {
  return foothill::logText(subject);
}

}  // namespace Base
}  // namespace Ops

#define D_OP_LOGD(...) FOOTHILL_LOG(Debug, __VA_ARGS__)
#define D_OP_LOGI(...) FOOTHILL_LOG(Info, __VA_ARGS__)
#define D_OP_LOGW(...) FOOTHILL_LOG(Warning, __VA_ARGS__)
#define D_OP_LOGE(...) FOOTHILL_LOG(Error, __VA_ARGS__)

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
