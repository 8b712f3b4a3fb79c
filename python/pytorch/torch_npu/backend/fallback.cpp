// Runs each of torch's operators with its CPU kernel, on the device's own bytes.
#include <ATen/core/dispatch/Dispatcher.h>
#include <torch/csrc/autograd/autograd_not_implemented_fallback.h>
#include <torch/library.h>

#include <algorithm>
#include <span>

#include "devices.h"
#include "generators.h"
#include "host_task.h"

namespace foothill::npu {
namespace {

using torch_npu::utils::is_npu;

const c10::DispatchKeySet kCpuKeys(c10::DispatchKey::CPU);

/// Arguments that may be CPU tensors on any device.
constexpr std::string_view kHostArguments[] = {"input_lengths", "target_lengths", "batch_sizes"};
/// These work element by element, and yet may leave some of an input unused.
constexpr std::string_view kChoosingOperators[] = {"aten::where", "aten::masked_fill"};
/// These have a kernel for every device, which hands the work to the back end all the same.
constexpr std::string_view kDelegatingOperators[] = {"aten::_convolution",
                                                     "aten::convolution_backward"};

bool isWritten(const c10::Argument& argument) {
  return argument.alias_info() != nullptr && argument.alias_info()->isWrite();
}

/// `value`, with `change(tensor)` in place of each of its tensors.
template <class Change>
c10::IValue mapTensors(const c10::IValue& value, const Change& change) {
  if (value.isTensor()) return value.toTensor().defined() ? change(value.toTensor()) : value;
  if (!value.isTensorList() && !value.isOptionalTensorList()) return value;
  c10::impl::GenericList changed(value.toList().elementType());
  for (const c10::IValue& each : value.toListRef()) changed.push_back(mapTensors(each, change));
  return changed;
}

c10::Device deviceOf(std::span<const c10::IValue> values) {
  std::optional<c10::Device> found;
  for (const c10::IValue& value : values) {
    mapTensors(value, [&](const at::Tensor& tensor) {
      if (!found && is_npu(tensor)) found = tensor.device();
      return tensor;
    });
    if (!found && value.isDevice() && is_npu(value.toDevice())) found = value.toDevice();
  }
  return c10_npu::detail::deviceAt(found ? found->index() : c10::DeviceIndex{-1});
}

/// Others, such as an index, may need only a part of an input.
bool usesEveryElement(const c10::OperatorHandle& op) {
  const std::string& name = op.schema().name();
  return (op.hasTag(at::Tag::pointwise) && std::ranges::count(kChoosingOperators, name) == 0) ||
         name == "aten::equal" || name == "aten::_local_scalar_dense";
}

void declareArguments(const c10::OperatorHandle& op, std::span<const c10::IValue> values,
                      c10::Device device, HostTask& task) {
  const uint32_t readFlags = usesEveryElement(op) ? FOOTHILL_ACCESS_NEEDS_OUTPUT : 0;
  for (size_t at = 0; at < values.size(); ++at) {
    const c10::Argument& argument = op.schema().arguments()[at];
    const bool mayBeOnHost = values[at].isOptionalTensorList() ||
                             std::ranges::count(kHostArguments, argument.name()) != 0;
    mapTensors(values[at], [&](const at::Tensor& tensor) {
      if (tensor.device() == device) {
        task.declare(tensor, isWritten(argument) ? FOOTHILL_ACCESS_WRITES : readFlags);
        return tensor;
      }
      TORCH_CHECK(tensor.is_cpu() && !isWritten(argument) && (mayBeOnHost || tensor.dim() == 0),
                  "Expected all tensors to be on the same device, but found at least two devices, ",
                  device, " and ", tensor.device(), "! (argument '", argument.name(), "' of ",
                  op.schema().name(), ")");
      return tensor;
    });
  }
}

c10::IValue forCpuKernel(const c10::Argument& argument, const c10::IValue& value,
                         c10::Device device, HostTask& task) {
  if (value.isDevice()) return c10::Device(c10::kCPU);
  if (value.isGenerator()) return cpuGeneratorOf(value.toGenerator());
  if (value.isNone() && argument.name() == "generator")
    return cpuGeneratorOf(defaultGenerator(device.index()));
  return mapTensors(
      value, [&](const at::Tensor& tensor) { return is_npu(tensor) ? task.view(tensor) : tensor; });
}

/// A view's kernel only makes sizes and strides, and so suits any device.
bool makesView(const c10::FunctionSchema& schema) {
  return !schema.returns().empty() && schema.returns()[0].alias_info() != nullptr &&
         !isWritten(schema.returns()[0]);
}

void runOnCpu(const c10::OperatorHandle& op, torch::jit::Stack* stack) {
  const c10::FunctionSchema& schema = op.schema();
  if (makesView(schema)) return op.redispatchBoxed(kCpuKeys, stack);
  const size_t first = stack->size() - schema.arguments().size();
  const std::vector<c10::IValue> given(stack->begin() + static_cast<ptrdiff_t>(first),
                                       stack->end());
  const c10::Device device = deviceOf(given);

  HostTask task(schema.name().c_str(), device);
  declareArguments(op, given, device, task);
  task.begin();
  for (size_t at = 0; at < given.size(); ++at) {
    (*stack)[first + at] = forCpuKernel(schema.arguments()[at], given[at], device, task);
  }
  op.redispatchBoxed(kCpuKeys, stack);
  task.end();

  bool givesValue = op.hasTag(at::Tag::dynamic_output_shape);
  for (size_t at = 0; at < schema.returns().size(); ++at) {
    c10::IValue& result = (*stack)[first + at];
    givesValue = givesValue || result.isScalar();
    const c10::AliasInfo* alias = schema.returns()[at].alias_info();
    const auto same = std::ranges::find_if(schema.arguments(), [&](const c10::Argument& argument) {
      return alias != nullptr && argument.alias_info() != nullptr &&
             *argument.alias_info() == *alias;
    });
    result =
        same != schema.arguments().end()
            ? given[same - schema.arguments().begin()]
            : mapTensors(result, [&](const at::Tensor& tensor) { return task.toDevice(tensor); });
  }
  if (givesValue) HostTask::noteHostWaited();
}

TORCH_LIBRARY_IMPL(_, PrivateUse1, library) {
  library.fallback(torch::CppFunction::makeFromBoxedFunction<runOnCpu>());
}

/// A card also draws integers, which the CPU's kernels refuse. They are reals, cut toward zero.
void draw(const c10::OperatorHandle& op, torch::jit::Stack* stack) {
  c10::IValue& first = torch::jit::peek(*stack, 0, op.schema().arguments().size());
  const at::Tensor target = first.toTensor();
  if (!c10::isIntegralType(target.scalar_type(), false)) return runOnCpu(op, stack);
  first = target.new_empty(target.sizes(), target.options().dtype(c10::kDouble));
  runOnCpu(op, stack);
  stack->back() = target.copy_(stack->back().toTensor());
}

// A kernel for every device would hide the fallback. Where the CPU has its own too, that is
// quicker, and gives the CPU's results.
TORCH_LIBRARY_IMPL(aten, PrivateUse1, library) {
  for (const char* name : {"uniform_", "normal_"})
    library.impl(name, torch::CppFunction::makeFromBoxedFunction<draw>());
  for (const c10::OperatorName& name : c10::Dispatcher::singleton().getAllOpNames()) {
    const std::optional<c10::OperatorHandle> op = c10::Dispatcher::singleton().findSchema(name);
    if (!op || !name.name.starts_with("aten::") || makesView(op->schema())) continue;
    const bool hasBoth = op->hasKernelForDispatchKey(c10::DispatchKey::CPU) &&
                         op->hasKernelForDispatchKey(c10::DispatchKey::CompositeExplicitAutograd);
    if (!hasBoth && std::ranges::count(kDelegatingOperators, name.name) == 0) continue;
    library.impl(c10::toString(name).c_str(),
                 torch::CppFunction::makeFromBoxedFunction<runOnCpu>());
  }
}

// For operators with no derivative, such as most of an extension's. Later releases do this
// themselves.
TORCH_LIBRARY_IMPL(_, AutogradPrivateUse1, library) {
  if (c10::Dispatcher::singleton().hasBackendFallbackForDispatchKey(
          c10::DispatchKey::AutogradPrivateUse1))
    return;
  library.fallback(torch::autograd::basicAutogradNotImplementedFallback());
}

TORCH_LIBRARY_IMPL(_, AutocastPrivateUse1, library) {
  library.fallback(torch::CppFunction::makeFallthrough());
}

}  // namespace
}  // namespace foothill::npu
