#pragma once

#include "matmul/layouts.h"

namespace foothill::matmul {

/// The matrices of IterateBatch. Each is found by its number, counted from the kernel's tensor.
class BatchLayout {
 public:
  BatchLayout(const Call& call, const Object& object, const Batches& batches, const Output& output);

  /// Of one IterateBatch.
  uint32_t results() const { return products_ / productsPerResult_; }
  /// More than one where C lacks the axis G, and is summed over it.
  uint32_t productsPerResult() const { return productsPerResult_; }

  Operands operands(uint32_t product) const;
  StoredMatrix result(uint32_t number) const;

 private:
  /// Matrices come in groups whose rows are interleaved.
  struct Series {
    StoredMatrix first;
    uint64_t stride;
    uint64_t groupSize;
    uint64_t groupStride;

    StoredMatrix at(uint64_t number) const {
      return first.advanced((number / groupSize * groupStride) + (number % groupSize * stride));
    }
  };
  struct Axes {
    int64_t b, s, n, g, d;
  };

  static Series seriesOf(const Call& call, const char* name, const Location& location,
                         const StoredMatrix& dense, LayoutMode layout, Axes axes, uint32_t stride);

  Operands operands_;
  Batches batches_;
  uint32_t products_;
  uint32_t productsPerResult_ = 1;
  uint32_t biasStride_;
  Series a_, b_, c_;
};

}  // namespace foothill::matmul
