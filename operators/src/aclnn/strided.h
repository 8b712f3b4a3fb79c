// Element-wise work on strided memory, on the host.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "opdev/shape_utils.h"

namespace foothill::aclnn {

/// Elements along one line. They need no alignment.
struct Run {
  std::byte* data;
  int64_t step;  ///< in bytes
  op::DataType type;

  template <class T>
  T load(int64_t index) const {
    T value;
    std::memcpy(&value, data + (index * step), sizeof(T));
    return value;
  }

  template <class T>
  void store(int64_t index, const T& value) const {
    std::memcpy(data + (index * step), &value, sizeof(T));
  }
};

/// Works on `count` elements of each operand, of which the last is the output.
using RunFunction = void (*)(std::span<const Run> operands, int64_t count);

struct StridedOperand {
  std::byte* data;
  op::DataType type;
  op::Strides strides;
};

/// Covers `shape` in order, with runs as long as the strides allow.
void forEachRun(const op::Shape& shape, std::span<const StridedOperand> operands,
                RunFunction function);

/// Copies from the first operand to the second. Integers wrap to a narrower integer. Reals round
/// to the nearest real, and toward zero to an integer, which saturates and is zero for a NaN.
void convertRun(std::span<const Run> operands, int64_t count);

/// Throws unless `convertRun` takes these types.
void requireConvertible(op::DataType from, op::DataType to);

void convertDense(void* target, op::DataType to, const void* source, op::DataType from,
                  int64_t count);

}  // namespace foothill::aclnn
