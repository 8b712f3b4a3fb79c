#include "matmul/arithmetic.h"

#include <algorithm>
#include <cstring>

#include "foothill/device/control.h"
#include "foothill/device/convert.h"
#include "matmul/input_scales.h"

namespace foothill::matmul {
namespace {

using namespace device;
using isa::Half;

template <class T>
T elementOf(const InputMatrix& matrix, uint32_t row, uint32_t column) {
  T element;
  std::memcpy(&element, matrix.data + (matrix.offsetOf(row, column) * sizeof(T)), sizeof(T));
  return element;
}

template <class T>
InputMatrix byColumns(std::span<T> elements, uint32_t rows) {
  return {reinterpret_cast<std::byte*>(elements.data()), isa::kElementType<T>,
          MatrixAxis::linear(1), MatrixAxis::linear(rows)};
}

/// Puts the zeros back. Two bits place each element among the four of its pair.
InputMatrix expandSparse(const Call& call, const StoredMatrix& b, const StoredMatrix& index) {
  const uint32_t depth = 2 * b.rows();
  const std::span<int8_t> dense = call.scratch<int8_t>(size_t{depth} * b.columns());
  std::ranges::fill(dense, 0);
  const InputMatrix kept = b.inputView();
  const InputMatrix places = index.inputView();
  for (uint32_t column = 0; column < b.columns(); ++column) {
    for (uint32_t row = 0; row < b.rows(); ++row) {
      const uint32_t bits = (elementOf<uint8_t>(places, row / 4, column) >> (2 * (row % 4))) & 3;
      const uint32_t place = (row / 2 * 4) + std::min(bits + (row % 2), 3U);
      int8_t& element = dense[(size_t{column} * depth) + place];
      element = static_cast<int8_t>(element + elementOf<int8_t>(kept, row, column));
    }
  }
  return byColumns(dense, depth);
}

/// Turns int8_t into half, as (b + offset) * scale.
InputMatrix antiQuantise(const Call& call, const Operands& operands, const StoredMatrix& scales) {
  const StoredMatrix& b = operands.b;
  const std::span<Half> wide = call.scratch<Half>(size_t{b.rows()} * b.columns());
  const InputMatrix narrow = b.inputView();
  auto next = wide.begin();
  for (uint32_t column = 0; column < b.columns(); ++column) {
    const auto scale = elementOf<Half>(scales.inputView(), 0, column);
    const Half offset = operands.antiQuantOffset
                            ? elementOf<Half>(operands.antiQuantOffset->inputView(), 0, column)
                            : Half(0);
    for (uint32_t row = 0; row < b.rows(); ++row) {
      const Half shifted = Half(elementOf<int8_t>(narrow, row, column)) + offset;
      *next++ = shifted * scale;
    }
  }
  return byColumns(wide, b.rows());
}

InputMatrix rightOf(const Call& call, const Operands& operands) {
  if (operands.sparseIndex) return expandSparse(call, operands.b, *operands.sparseIndex);
  if (operands.antiQuantScale) return antiQuantise(call, operands, *operands.antiQuantScale);
  return operands.b.inputView();
}

const std::byte* widened(const Call& call, const StoredMatrix& bias) {
  if (bitsOf(bias.storage().type) != 16) return bias.data();
  float* wide = call.scratch<float>(bias.columns()).data();
  toFloats(bias.storage().type, bias.data(), wide, bias.columns());
  return reinterpret_cast<std::byte*>(wide);
}

Hf32 roundingOf(const Object& object) {
  if (!object.hf32) return Hf32::Off;
  return object.hf32TiesAway ? Hf32::TiesAway : Hf32::TiesToEven;
}

QuantMode_t scalingOf(ElementType from, ElementType to, bool eachColumn) {
  if (from == ElementType::Int32) {
    if (to == ElementType::Half) return eachColumn ? VDEQF16 : DEQF16;
    if (to == ElementType::BFloat16) return eachColumn ? VQS322BF16_PRE : QS322BF16_PRE;
    return eachColumn ? VREQ8 : REQ8;
  }
  switch (to) {
    case ElementType::Fp8E4M3: return eachColumn ? VQF322FP8_PRE : QF322FP8_PRE;
    case ElementType::HiFloat8: return eachColumn ? VQF322HIF8_PRE : QF322HIF8_PRE;
    case ElementType::Half: return eachColumn ? VQF322F16_PRE : QF322F16_PRE;
    case ElementType::BFloat16: return eachColumn ? VQF322BF16_PRE : QF322BF16_PRE;
    case ElementType::Float: return eachColumn ? VQF322F32_PRE : QF322F32_PRE;
    default: return eachColumn ? VQF322B8_PRE : QF322B8_PRE;
  }
}

/// Dense rows as dense columns.
const std::byte* turned(const Call& call, const std::byte* rows, const StoredMatrix& target) {
  const uint64_t size = bitsOf(target.storage().type) / 8;
  const std::span<std::byte> columns = call.scratch(target.footprint().bytes());
  for (uint64_t row = 0; row < target.rows(); ++row) {
    for (uint64_t column = 0; column < target.columns(); ++column, rows += size) {
      std::memcpy(&columns[((column * target.rows()) + row) * size], rows, size);
    }
  }
  return columns.data();
}

/// Dense rows in the order of the target's footprint, padded with zeros.
const std::byte* arranged(const Call& call, const std::byte* rows, const StoredMatrix& target) {
  const Storage& storage = target.storage();
  if (storage.transposed) return turned(call, rows, target);
  if (storage.piece == 0 && storage.padding == 0) return rows;
  const uint64_t size = bitsOf(storage.type) / 8;
  const uint64_t rowBytes = target.columns() * size;
  const uint64_t pieceBytes = (storage.piece != 0 ? storage.piece : target.paddedLine()) * size;
  const std::span<std::byte> packed = call.scratch(target.footprint().bytes());
  std::ranges::fill(packed, std::byte{0});
  std::byte* next = packed.data();
  for (uint64_t first = 0; first < rowBytes; first += pieceBytes) {
    for (uint32_t row = 0; row < target.rows(); ++row, next += pieceBytes) {
      std::memcpy(next, rows + (row * rowBytes) + first, std::min(pieceBytes, rowBytes - first));
    }
  }
  return packed.data();
}

}  // namespace

OutputMatrix denseSums(const Object& object, std::byte* data, uint32_t columns) {
  return {data, sumTypeOf(object.type->a.element), MatrixAxis::linear(columns),
          MatrixAxis::linear(1)};
}

void multiplyOperands(const Call& call, const Object& object, const Operands& operands,
                      const OutputMatrix& sums, bool accumulate) {
  const Call scope(call.operation(), call.site());  // gives the scratch memory back
  MatrixProduct product{operands.a.rows(),
                        operands.b.columns(),
                        operands.a.columns(),
                        operands.a.inputView(),
                        rightOf(scope, operands),
                        sums,
                        accumulate,
                        operands.bias ? widened(scope, *operands.bias) : nullptr,
                        roundingOf(object)};
  if (operands.scalesOfA) product.scalesOfA = eachScaleOf(*operands.scalesOfA);
  if (operands.scalesOfB) product.scalesOfB = eachScaleOf(*operands.scalesOfB).transposed();
  product.hf32FractionBits = call.family().hf32FractionBits;
  multiply(product);
}

SumConversion conversionOf(const Call& call, const Object& object) {
  const ElementType from = sumTypeOf(object.type->a.element);
  const ElementType to = object.type->c.element;
  QuantMode_t mode = NoQuant;
  // Only after a product of 8-bit reals can a wider real be scaled too.
  const bool choosesScaling = object.scales.isSet() && kNarrow.has(object.type->a.element) &&
                              object.type->policy != Policy::WithScales;
  if (from == ElementType::Float && bitsOf(to) == 16 && !choosesScaling) {
    mode = to == ElementType::Half ? F322F16 : F322BF16;
  } else if (from != to || choosesScaling) {
    if (!object.scales.isSet()) {
      call.fault(Kind::BadParameter, "needs SetQuantScalar or SetQuantVector to turn {} into {}",
                 nameOf(from), nameOf(to));
    }
    mode = scalingOf(from, to, object.scales.kind != Location::Kind::Scalar);
  }
  return {from,
          to,
          mode,
          object.type->config.enableRelu,
          call.core().state<ControlRegister>().saturatesReals(),
          {object.scales.scalar},
          nullptr,
          call.core().state<ControlRegister>().keepsFp8Nan(),
          call.family().scalesCanShiftSums};
}

const std::byte* convertSums(const Call& call, const SumConversion& conversion, std::byte* sums,
                             uint32_t firstColumn, const StoredMatrix& target) {
  std::byte* elements = sums;
  if (conversion.mode != NoQuant) {
    elements = call.scratch(size_t{target.rows()} * target.columns() * kSumBytes).data();
  }
  if (conversion.mode != NoQuant || conversion.relu) {
    conversion.run(sums, target.rows(), firstColumn, target.columns(), elements);
  }
  return arranged(call, elements, target);
}

}  // namespace foothill::matmul
