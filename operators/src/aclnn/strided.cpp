#include "strided.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <vector>

#include "data_types.h"
#include "foothill/catalog/type_set.h"
#include "foothill/device/convert.h"

namespace foothill::aclnn {
namespace {

constexpr int64_t kChunk = 512;

int64_t bytesOf(op::DataType type) { return elementBits(type) / 8; }

Run advanced(Run run, int64_t count) {
  run.data += count * run.step;
  return run;
}

template <size_t bytes>
void moveElements(Run from, Run to, int64_t count) {
  using Element = std::array<std::byte, bytes>;
  for (int64_t i = 0; i < count; ++i) to.store(i, from.load<Element>(i));
}

void move(const Run& from, const Run& to, int64_t count) {
  const int64_t bytes = bytesOf(from.type);
  if (from.step == bytes && to.step == bytes) {
    std::memmove(to.data, from.data, count * bytes);
    return;
  }
  switch (bytes) {
    case 1: return moveElements<1>(from, to, count);
    case 2: return moveElements<2>(from, to, count);
    case 4: return moveElements<4>(from, to, count);
    case 8: return moveElements<8>(from, to, count);
    default: return moveElements<16>(from, to, count);
  }
}

/// The type as the device's SIMD conversion knows it, if it does.
std::optional<isa::ElementType> deviceType(op::DataType type) {
  if (op::CheckType(type, {ge::DT_BOOL, ge::DT_UINT64, ge::DT_DOUBLE})) return std::nullopt;
  const auto* found = std::ranges::find(catalog::kElements, int{type}, &catalog::TypeInfo::number);
  if (found >= catalog::kElements + catalog::kElementCount) return std::nullopt;
  const auto element = static_cast<isa::ElementType>(found - catalog::kElements);
  return (catalog::kNarrow | catalog::kComplex).has(element) ? std::nullopt
                                                             : std::optional(element);
}

/// Gathers and scatters whichever side has gaps.
void convertAsDevice(const device::Conversion& conversion, const Run& from, const Run& to,
                     int64_t count) {
  std::array<std::byte, kChunk * sizeof(int64_t)> gathered;
  std::array<std::byte, kChunk * sizeof(int64_t)> converted;
  const Run source{gathered.data(), bytesOf(from.type), from.type};
  const Run target{converted.data(), bytesOf(to.type), to.type};
  const bool gathers = from.step != source.step;
  const bool scatters = to.step != target.step;
  const int64_t chunk = gathers || scatters ? kChunk : count;
  for (int64_t done = 0; done < count; done += chunk) {
    const int64_t length = std::min(chunk, count - done);
    const Run in = advanced(from, done);
    const Run out = advanced(to, done);
    if (gathers) move(in, source, length);
    device::convert(conversion, scatters ? target.data : out.data, gathers ? source.data : in.data,
                    length);
    if (scatters) move(target, out, length);
  }
}

/// Holds any element exactly: a long double has at least 64 bits of precision on our hosts.
struct Wide {
  long double re;
  long double im;
};

template <class T>
Wide widen(const Run& run, int64_t index) {
  if constexpr (std::is_same_v<T, bool>) {
    return {run.load<uint8_t>(index) == 0 ? 0.0L : 1.0L, 0};
  } else if constexpr (std::is_same_v<T, ComplexHalf>) {
    return {run.load<T>(index).re, run.load<T>(index).im};
  } else if constexpr (requires { typename T::value_type; }) {
    return {run.load<T>(index).real(), run.load<T>(index).imag()};
  } else {
    return {static_cast<long double>(run.load<T>(index)), 0};
  }
}

template <class T>
T narrow(const Wide& value, bool wraps) {
  if constexpr (std::is_same_v<T, bool>) {
    return value.re != 0 || value.im != 0;
  } else if constexpr (std::is_integral_v<T>) {
    if (wraps && value.re < 0) return static_cast<T>(static_cast<int64_t>(value.re));
    if (wraps) return static_cast<T>(static_cast<uint64_t>(value.re));
    if (std::isnan(value.re)) return 0;
    using Limits = std::numeric_limits<T>;
    return static_cast<T>(std::clamp<long double>(value.re, Limits::min(), Limits::max()));
  } else if constexpr (std::is_same_v<T, ComplexHalf>) {
    return {value.re, value.im};
  } else if constexpr (requires { typename T::value_type; }) {
    return T(std::complex<long double>(value.re, value.im));
  } else {
    return static_cast<T>(value.re);
  }
}

void convertThroughWide(const Run& from, const Run& to, int64_t count, bool wraps) {
  std::array<Wide, kChunk> values;
  for (int64_t done = 0; done < count; done += kChunk) {
    const int64_t length = std::min(kChunk, count - done);
    visitType(from.type, [&]<class T>(std::type_identity<T>) {
      for (int64_t i = 0; i < length; ++i) values[i] = widen<T>(from, done + i);
    });
    visitType(to.type, [&]<class T>(std::type_identity<T>) {
      for (int64_t i = 0; i < length; ++i) to.store(done + i, narrow<T>(values[i], wraps));
    });
  }
}

struct Axis {
  int64_t size;
  std::vector<int64_t> steps;  ///< of each operand, in bytes
};

/// Innermost first, with axes of size 1 left out and neighbours joined where every operand allows.
std::vector<Axis> mergeAxes(const op::Shape& shape, std::span<const StridedOperand> operands) {
  std::vector<Axis> axes;
  for (size_t index = shape.GetDimNum(); index-- > 0;) {
    if (shape[index] == 1) continue;
    Axis axis{shape[index], {}};
    for (const StridedOperand& operand : operands) {
      axis.steps.push_back(operand.strides[index] * bytesOf(operand.type));
    }
    const auto continues = [&](int64_t inner, int64_t outer) {
      return inner * axes.back().size == outer;
    };
    if (!axes.empty() && std::ranges::equal(axes.back().steps, axis.steps, continues)) {
      axes.back().size *= axis.size;
    } else {
      axes.push_back(std::move(axis));
    }
  }
  if (axes.empty()) axes.push_back({1, std::vector<int64_t>(operands.size())});
  return axes;
}

void walk(std::span<const Axis> axes, std::span<Run> runs, RunFunction function) {
  const Axis& outer = axes.back();
  if (axes.size() == 1) return function(runs, outer.size);
  for (int64_t i = 0; i < outer.size; ++i) {
    walk(axes.first(axes.size() - 1), runs, function);
    const int64_t distance = i + 1 < outer.size ? 1 : -i;
    for (size_t k = 0; k < runs.size(); ++k) runs[k].data += distance * outer.steps[k];
  }
}

}  // namespace

void forEachRun(const op::Shape& shape, std::span<const StridedOperand> operands,
                RunFunction function) {
  if (shape.GetShapeSize() == 0) return;
  const std::vector<Axis> axes = mergeAxes(shape, operands);
  std::vector<Run> runs;
  for (const StridedOperand& operand : operands) {
    runs.push_back({operand.data, axes[0].steps[runs.size()], operand.type});
  }
  walk(axes, runs, function);
}

void convertRun(std::span<const Run> operands, int64_t count) {
  const Run& from = operands[0];
  const Run& to = operands[1];
  if (from.type == to.type) return move(from, to, count);
  const bool toInteger = op::IsIntegralType(to.type);
  const bool wraps = toInteger && op::IsIntegralType(from.type);
  const std::optional<isa::ElementType> source = deviceType(from.type);
  const std::optional<isa::ElementType> target = deviceType(to.type);
  if (!source || !target) return convertThroughWide(from, to, count, wraps);
  const auto rounding = toInteger ? isa::RoundMode::CAST_TRUNC : isa::RoundMode::CAST_NONE;
  convertAsDevice({*target, *source, rounding, wraps}, from, to, count);
}

void requireConvertible(op::DataType from, op::DataType to) {
  if (from == to && bytesOf(from) != 0) return;
  for (const op::DataType type : {from, to}) visitType(type, [](auto) {});
}

void convertDense(void* target, op::DataType to, const void* source, op::DataType from,
                  int64_t count) {
  requireConvertible(from, to);
  if (count == 0) return;
  const Run runs[] = {{static_cast<std::byte*>(const_cast<void*>(source)), bytesOf(from), from},
                      {static_cast<std::byte*>(target), bytesOf(to), to}};
  convertRun(runs, count);
}

}  // namespace foothill::aclnn
