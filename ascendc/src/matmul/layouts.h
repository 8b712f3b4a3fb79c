// Where an object's settings put its matrices, and the order of the base blocks.
#pragma once

#include <optional>

#include "matmul/stored_matrix.h"

namespace foothill::matmul {

/// Part of a product: some rows and columns of C, summed over some of K.
struct Block {
  Range rows;
  Range columns;
  Range depth;
};

/// The inputs of one core's product.
struct Operands {
  StoredMatrix a;
  StoredMatrix b;  ///< with half its rows, if it is sparse
  std::optional<StoredMatrix> bias, sparseIndex, antiQuantOffset, antiQuantScale;

  Operands part(const Block& block) const;
};

/// Stops the kernel if the settings are incomplete, or break a rule.
Operands operandsOf(const Call& call, const Object& object);

/// All of one core's share of C.
StoredMatrix resultOf(const Call& call, const Object& object, const Location& target);
/// A block that is stored on its own, with no gaps.
StoredMatrix denseResultOf(const Call& call, const Object& object, const Location& target,
                           const Block& block);
/// A block as L0C holds it.
StoredMatrix sumsInL0c(const Call& call, const Object& object, const Location& l0c,
                       const Block& block);

Block wholeOf(const Object& object);

/// The first block, from number `next` on, that the object computes. Moves `next` past it.
std::optional<Block> takeBlock(const Object& object, uint32_t& next);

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
