// What softmax, the normalisations and the high-level reductions share.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "foothill/ascendc/library/rows.h"
#include "library/library_call.h"
#include "library/row_scratch.h"
#include "library/rows.h"

namespace foothill::library {

using isa::RowShape;
using simd::ConstRow;
using simd::Row;

/// An operand as floats in host memory, without its padding. Empty for one that the call lacks.
struct Matrix {
  std::span<float> values;
  size_t columns = 1;

  bool empty() const { return values.empty(); }
  size_t rows() const { return values.size() / columns; }
  Row operator[](size_t row) const { return values.subspan(row * columns, columns); }
};

/// A call that copies its sources as it binds them, computes on the copies, and stores every result
/// at the end. So a result may start where a source does; any other overlap is reported.
///
///     RowCall call(kRmsNorm, at);
///     if (!call.begin(type, shape)) return;
///     const Matrix x = call.source(request.src, "src", type, shape);
///     call.result(request.dst, "dst", type, shape, x);
///     ... change x ...
///     call.finish(request.scratch, rowScratch(shape.rows, shape.columns));
///
/// A null tensor is skipped.
class RowCall : private LibraryCall {
 public:
  using LibraryCall::core;
  using LibraryCall::family;
  using LibraryCall::fault;
  using LibraryCall::LibraryCall;
  using LibraryCall::report;
  using LibraryCall::requireRange;
  using LibraryCall::requireSupport;
  using LibraryCall::scratch;

  /// Checks the call's main operand. False if this core skips the call.
  bool begin(ElementType type, const RowShape& shape) const;

  Matrix source(const LocalAddress* tensor, const char* name, ElementType type,
                const RowShape& shape);
  /// The padding of a result becomes filler.
  void result(const LocalAddress* tensor, const char* name, ElementType type, const RowShape& shape,
              const Matrix& values);
  /// The same with new, uninitialised values, which exist even if the tensor is null.
  Matrix result(const LocalAddress* tensor, const char* name, ElementType type,
                const RowShape& shape);

  /// Reports any overlap of these two bound tensors, even at the same start.
  void requireApart(const LocalAddress* target, const LocalAddress* source);
  /// The kernel gave up this source with `isReuseSource`.
  void overwriteReusedSource(const LocalAddress* source);

  void finish(const LocalAddress* scratchSpace, ScratchSize size);

 private:
  struct Bound {
    const LocalAddress* tensor;
    LibraryOperand operand;
    std::span<const float> values;
    bool isGivenUp = false;
  };

  std::span<Bound> bound() { return {bound_.data(), count_}; }
  Bound& find(const LocalAddress* tensor, AccessKind kind);
  Bound& bindColumns(const LocalAddress& tensor, Role role, ElementType type, const RowShape& shape,
                     uint32_t first, uint32_t end);

  std::array<Bound, kMostOperands> bound_;
  size_t count_ = 0;
};

/// `count` elements side by side, as one row.
constexpr RowShape flat(uint32_t count) { return {1, count, count}; }

}  // namespace foothill::library
