// What the OP_CHECK macros of a hand-written aclnn function call.
#include <utility>

#include "aclnn_kernels/common/op_error_check.h"
#include "data_types.h"

namespace foothill::aclnn {
namespace {

template <class... Args>
bool holds(bool condition, fmt::format_string<Args...> reason, Args&&... args) {
  if (condition) return true;
  noteFailure(nullptr, ACLNN_ERR_PARAM_INVALID, fmt::format(reason, std::forward<Args>(args)...));
  return false;
}

}  // namespace

bool checkPresent(const void* pointer, const char* name) {
  return statusOf([&] { present(pointer, name); }) == ACLNN_SUCCESS;
}

bool checkTypeAmong(op::DataType type, const std::initializer_list<op::DataType>& valid,
                    const char* name) {
  return op::CheckType(type, valid) || holds(false, "{} has the type {}, which is not among {}",
                                             name, describe(type), describe(valid));
}

bool checkCastable(op::DataType from, op::DataType to) {
  return holds(op::CanCast(from, to), "{} cannot be cast to {}", describe(from), describe(to));
}

bool checkRank(const aclTensor* tensor, size_t least, size_t most, const char* name) {
  const size_t rank = tensor->GetViewShape().GetDimNum();
  return holds(rank >= least, "{} has {} dimensions, fewer than {}", name, rank, least) &&
         holds(rank <= most, "{} has {} dimensions, more than {}", name, rank, most);
}

bool checkShape(const aclTensor* tensor, const op::Shape& expected, const char* name) {
  const op::Shape& shape = tensor->GetViewShape();
  return holds(shape == expected, "{} has the shape {}, not {}", name, describe(shape),
               describe(expected));
}

bool checkBroadcast(const op::Shape& left, const op::Shape& right, const char* names,
                    op::Shape* result) {
  op::Shape unused;
  return op::BroadcastInferShape(left, right, result == nullptr ? unused : *result) ||
         holds(false, "{} have the shapes {} and {}, which do not broadcast", names, describe(left),
               describe(right));
}

}  // namespace foothill::aclnn
