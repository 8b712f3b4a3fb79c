// Runs the host code that launches an operator. The vendor's class queues it for another thread,
// and this one calls it at once.
#pragma once

#include <ATen/ATen.h>

#include "../core/npu/NPUGuard.h"
#include "utils/OpPreparation.h"

using std::vector;

namespace at_npu::native {

using PROC_FUNC = std::function<int()>;

class OpCommand {
 public:
  OpCommand& Name(const std::string& name) {
    name_ = name;
    return *this;
  }

  OpCommand& SetCustomHandler(PROC_FUNC handler) {
    handler_ = std::move(handler);
    return *this;
  }

  void Run() { RunOpApi(name_, handler_); }

  static void RunOpApi(const std::string& name, const PROC_FUNC& handler, bool waits = false) {
    TORCH_CHECK(handler, "OpCommand '", name, "' needs SetCustomHandler");
    // This also gives the thread its ACL context.
    const c10_npu::NPUStream stream = c10_npu::getCurrentNPUStream();
    const int code = handler();
    TORCH_CHECK(code == 0, "'", name, "' has failed with ", code, ": ",
                c10_npu::detail::recentError());
    if (waits) stream.synchronize();
  }

  static void RunOpApiV2(const std::string& name, const PROC_FUNC& handler, bool waits = false) {
    RunOpApi(name, handler, waits);
  }

  template <class... Arguments>
  OpCommand& Input(Arguments&&... /*arguments*/) {
    static_assert(
        sizeof...(Arguments) == 0,
        "Foothill's torch_npu has no OpCommand::Input; call the operator's aclnn functions");
    return *this;
  }

 private:
  std::string name_;
  PROC_FUNC handler_;
};

}  // namespace at_npu::native
