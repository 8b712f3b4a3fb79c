// Lets one of torch's CPU kernels work on tensors of the device, where they lie.
#pragma once

#include <ATen/core/Tensor.h>
#include <c10/core/DeviceGuard.h>

#include <vector>

#include "foothill/foothill.h"

namespace foothill::npu {

/// The order is: `declare` each tensor, `begin`, run the kernel on their `view`s, and `end`.
/// The checks take all that for a task of the device's current stream.
class HostTask {
 public:
  HostTask(const char* name, c10::Device device) : name_(name), guard_(device) {}

  /// `flags` are those of a `foothillAccess`.
  void declare(const at::Tensor& tensor, uint32_t flags);
  /// Waits for the stream, and throws the errors that its kernels had.
  void begin();
  /// The same bytes, as a CPU tensor.
  at::Tensor view(const at::Tensor& tensor);
  /// Passes on what the kernel has done to the views' sizes and storages.
  void end();

  /// A copy of a new result on the device.
  at::Tensor toDevice(const at::Tensor& result);
  /// For work after which a card's host would have waited too, such as reading a value.
  static void noteHostWaited();

 private:
  struct Operand {
    at::Tensor tensor;
    bool isWritten;
    at::Tensor view;
  };
  struct ViewedStorage {
    c10::Storage device;
    c10::Storage host;
    at::Tensor unpacked;  ///< only for a blocked format
  };

  Operand& operandOf(const at::Tensor& tensor);
  ViewedStorage& storageOf(const at::Tensor& tensor);
  void passOn(const Operand& operand);

  const char* name_;
  c10::DeviceGuard guard_;
  std::vector<foothillAccess> accesses_;
  std::vector<Operand> operands_;
  std::vector<ViewedStorage> storages_;
};

}  // namespace foothill::npu
