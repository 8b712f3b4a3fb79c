#include "cpu_kernels.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "aclnn_kernels/arithmetic.h"
#include "aclnn_kernels/rearrange.h"
#include "data_types.h"

namespace foothill::aclnn {
namespace {

/// Integers wrap around. For bool, a sum is "or" and a product is "and".
template <class Operator>
struct Wrapping {
  template <class T>
  static constexpr bool kTakes = !std::is_same_v<T, ComplexHalf>;
  static constexpr size_t kInputs = 2;

  template <class T>
  T operator()(T left, T right) const {
    using Operand = std::conditional_t<std::is_integral_v<T>, uint64_t, T>;
    return static_cast<T>(Operator{}(static_cast<Operand>(left), static_cast<Operand>(right)));
  }
};

using Sum = Wrapping<std::plus<>>;
using Product = Wrapping<std::multiplies<>>;

struct Quotient : Wrapping<std::divides<>> {
  template <class T>
  static constexpr bool kTakes = Wrapping::kTakes<T> && !std::is_integral_v<T>;
};

struct Addcdiv {
  template <class T>
  static constexpr bool kTakes = std::is_same_v<T, double> || std::is_same_v<T, int64_t>;
  static constexpr size_t kInputs = 4;

  static double quotient(double top, double bottom) { return top / bottom; }

  /// Rounds toward zero, is zero for a zero divisor, and wraps for the lowest number over -1.
  static int64_t quotient(int64_t top, int64_t bottom) {
    if (bottom == -1) return Product{}(top, bottom);
    return bottom == 0 ? 0 : top / bottom;
  }

  template <class T>
  T operator()(T self, T top, T bottom, T value) const {
    return Sum{}(self, Product{}(quotient(top, bottom), value));
  }
};

template <class T>
T loadElement(const Run& run, int64_t index) {
  if constexpr (std::is_same_v<T, bool>) return run.load<uint8_t>(index) != 0;
  return run.load<T>(index);
}

template <class Lane, class T>
void runLanes(std::span<const Run> operands, int64_t count) {
  [&]<size_t... input>(std::index_sequence<input...>) {
    const Run runs[] = {operands[input]..., operands.back()};
    for (int64_t i = 0; i < count; ++i) {
      runs[Lane::kInputs].store(i, Lane{}(loadElement<T>(runs[input], i)...));
    }
  }(std::make_index_sequence<Lane::kInputs>{});
}

struct CpuKernel {
  const char* name;
  size_t inputs;
  RunFunction (*forType)(op::DataType type);  ///< null for a type that it does not take
};

template <class Lane>
constexpr CpuKernel kernel(const char* name) {
  const auto forType = [](op::DataType type) {
    return visitType(type, []<class T>(std::type_identity<T>) -> RunFunction {
      if constexpr (Lane::template kTakes<T>) return runLanes<Lane, T>;
      return nullptr;
    });
  };
  return {name, Lane::kInputs, forType};
}

constexpr CpuKernel kKernels[] = {kernel<Sum>("Add"), kernel<Product>("Mul"),
                                  kernel<Quotient>("RealDiv"), kernel<Addcdiv>("Addcdiv")};

const aclTensor* combine(const char* name, const aclTensor* self, const aclTensor* other,
                         aclOpExecutor* executor) {
  if (self == nullptr || other == nullptr) return nullptr;
  return resultOf(
      [&] {
        // Shapes that do not broadcast are refused when the step is added.
        op::Shape shape = self->GetViewShape();
        op::BroadcastInferShape(shape, other->GetViewShape(), shape);
        const View result = View::temporary(self->GetDataType(), shape);
        addCpuStep(Executor::of(executor), name, {viewOf(self), viewOf(other), result});
        return Executor::of(executor).tensor(result);
      },
      name);
}

}  // namespace

void addCpuStep(Executor& executor, std::string_view name, std::vector<View> operands) {
  const auto* found = std::ranges::find(kKernels, name, &CpuKernel::name);
  const op::DataType type = operands.empty() ? ge::DT_UNDEFINED : operands[0].type;
  const RunFunction function = found == std::end(kKernels) ? nullptr : found->forType(type);
  if (function == nullptr) {
    reject(ACLNN_ERR_INNER_FIND_KERNEL_ERROR, "Foothill has no AI CPU kernel {} for {}", name,
           describe(type));
  }
  if (operands.size() != found->inputs + 1 ||
      std::ranges::count(operands, type, &View::type) != std::ssize(operands)) {
    refuse("{} takes {} inputs and an output, all of one type", name, found->inputs);
  }
  View output = std::move(operands.back());
  operands.pop_back();
  executor.addHostStep(found->name, function, std::move(operands), std::move(output));
}

}  // namespace foothill::aclnn

namespace l0op {

using foothill::aclnn::combine;

const aclTensor* Add(const aclTensor* self, const aclTensor* other, aclOpExecutor* executor) {
  return combine("Add", self, other, executor);
}

const aclTensor* Mul(const aclTensor* self, const aclTensor* other, aclOpExecutor* executor) {
  return combine("Mul", self, other, executor);
}

const aclTensor* RealDiv(const aclTensor* self, const aclTensor* other, aclOpExecutor* executor) {
  return combine("RealDiv", self, other, executor);
}

const aclTensor* LogicalAnd(const aclTensor* self, const aclTensor* other,
                            aclOpExecutor* executor) {
  return combine("Mul", Cast(self, ge::DT_BOOL, executor), Cast(other, ge::DT_BOOL, executor),
                 executor);
}

const aclTensor* LogicalOr(const aclTensor* self, const aclTensor* other, aclOpExecutor* executor) {
  return combine("Add", Cast(self, ge::DT_BOOL, executor), Cast(other, ge::DT_BOOL, executor),
                 executor);
}

const aclTensor* ReduceAny(const aclTensor* self, const aclIntArray* axes, bool keepDim,
                           aclOpExecutor* executor) {
  using namespace foothill::aclnn;
  const aclTensor* flags = Cast(self, ge::DT_BOOL, executor);
  if (flags == nullptr) return nullptr;
  const aclTensor* kept = resultOf([&] {
    Executor& steps = Executor::of(executor);
    const View all = viewOf(flags);
    op::Shape shape = all.shape;
    for (const int64_t axis : elementsOf(live(axes))) shape[axisAt(axis, all.strides.size())] = 1;
    if (axes->Size() == 0) std::fill_n(&shape[0], shape.GetDimNum(), 1);
    const View any = View::temporary(ge::DT_BOOL, shape);
    const bool none = false;
    steps.copy(
        View::dense(constantsOf(&none, ge::DT_BOOL, 1, ge::DT_BOOL).storage, ge::DT_BOOL, {}), any);
    // Elements are visited in order, so an output that repeats accumulates.
    const View repeated = any.broadcastTo(all.shape);
    addCpuStep(steps, "Add", {repeated, all, repeated});
    return steps.tensor(any);
  });
  return keepDim ? kept : SqueezeNd(kept, axes, executor);
}

}  // namespace l0op
