// The aclnn function that a thread is in, and the reasons why it fails.
#include <cstdarg>
#include <cstdio>
#include <string>
#include <utility>

#include "arguments.h"
#include "host/log.h"
#include "opdev/make_op_executor.h"

namespace foothill::aclnn {
namespace {

struct Call {
  const char* name;
  Call* outer;
  std::string reasons;
  bool printed = false;
  CallTensors tensors;
};

thread_local Call* current = nullptr;

void requireLive(const Argument& argument) {
  using enum Argument::Kind;
  const auto require = [&]<class Handle>(std::type_identity<Handle>) {
    if (argument.pointer != nullptr) live(static_cast<const Handle*>(argument.pointer));
  };
  switch (argument.kind) {
    case Tensor: return require(std::type_identity<aclTensor>{});
    case TensorList: return require(std::type_identity<aclTensorList>{});
    case Scalar: return require(std::type_identity<aclScalar>{});
    case ScalarList: return require(std::type_identity<aclScalarList>{});
    case IntArray: return require(std::type_identity<aclIntArray>{});
    case FloatArray: return require(std::type_identity<aclFloatArray>{});
    case BoolArray: return require(std::type_identity<aclBoolArray>{});
    default: return;
  }
}

}  // namespace

aclnnStatus noteFailure(const char* call, aclError code, std::string_view reason) {
  const bool inner = code / 1000 == ACLNN_ERR_INNER / 1000;
  const bool callers = code == ACLNN_ERR_PARAM_NULLPTR || code == ACLNN_ERR_PARAM_INVALID;
  Call alone{call == nullptr ? "aclnn" : call};
  Call& failing = current == nullptr ? alone : *current;
  failing.reasons.append(failing.reasons.empty() ? "" : "; ").append(reason);
  // A fault in the operator is no answer that callers expect, and few of them ask for its text.
  if (inner && current != nullptr && !std::exchange(failing.printed, true)) {
    fmt::print(stderr, "foothill: {}: {}\n", failing.name, failing.reasons);
  }
  return runtime::noteError(failing.name, inner || callers ? code : ACLNN_ERR_RUNTIME_ERROR,
                            failing.reasons.c_str());
}

CallTensors currentCallTensors() { return current == nullptr ? CallTensors{} : current->tensors; }

ApiScope::ApiScope(const char* name) { current = new Call{name, current}; }

ApiScope::~ApiScope() { delete std::exchange(current, current->outer); }

aclnnStatus ApiScope::admit(ArgumentGroups groups, const uint64_t* workspaceSize,
                            aclOpExecutor** executor) {
  return statusOf([&] {
    present(workspaceSize, "workspaceSize");
    present(executor, "executor");
    for (const ArgumentGroup& group : groups) {
      const bool isOutput = group.role == ArgumentGroup::Role::Outputs;
      for (const Argument& argument : group.arguments) {
        requireLive(argument);
        if (!holdsTensors(argument)) continue;
        (isOutput ? current->tensors.outputs : current->tensors.inputs)
            .push_back(storageOf(tensorsOf(argument)));
      }
    }
  });
}

void logError(aclnnStatus status, const char* format, ...) {
  std::va_list arguments;
  va_start(arguments, format);
  noteFailure(nullptr, status, operators::printed(format, arguments));
  va_end(arguments);
}

void logRemark(int level, const char* format, ...) {
  if (!operators::isLogged(level)) return;
  std::va_list arguments;
  va_start(arguments, format);
  fmt::print(stderr, "{}: {}\n", current == nullptr ? "aclnn" : current->name,
             operators::printed(format, arguments));
  va_end(arguments);
}

}  // namespace foothill::aclnn
