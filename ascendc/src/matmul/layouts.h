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
  std::optional<StoredMatrix> scalesOfA, scalesOfB;  ///< as input_scales.h describes them

  Operands part(const Block& block) const;
};

/// Stops the kernel if the settings are incomplete, or break a rule.
Operands operandsOf(const Call& call, const Object& object);
/// The same where each matrix is all of its storage.
Operands denseOperandsOf(const Call& call, const Object& object);

/// All of one core's share of C.
StoredMatrix resultOf(const Call& call, const Object& object, const Location& target);
/// A block that is stored on its own, with no gaps.
StoredMatrix denseResultOf(const Call& call, const Object& object, const Location& target,
                           const Block& block);
/// A block as L0C holds it.
StoredMatrix sumsInL0c(const Call& call, const Object& object, const Location& l0c,
                       const Block& block);

/// Whether an input at `location` is part of a matrix of the whole shape, and not just the share.
bool isPartOfWhole(const Call& call, const Object& object, const Location& location,
                   const char* name);

Block wholeOf(const Object& object);

/// The first block, from number `next` on, that the object computes. Moves `next` past it.
std::optional<Block> takeBlock(const Object& object, uint32_t& next);

}  // namespace foothill::matmul
