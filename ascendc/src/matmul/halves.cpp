#include "matmul/halves.h"

namespace foothill::matmul {

Halving::Halving(const Call& call, const Description& type, const Location& target) : call_(call) {
  if (target.kind == Location::Kind::Global) return;
  const bool sharesBoth = type.a.sharedInBlock && type.b.sharedInBlock;
  if (!type.served || !sharesBoth || !isInUb(type.c) || call.core().info().vectorCores() != 2) {
    return;
  }
  ofColumns_ = type.policy == Policy::SplitColumns;
  ofRows_ = type.policy == Policy::SplitRows || (!ofColumns_ && call.family().matmulStoresIntoUb);
}

Block Halving::partOf(const Block& block) const {
  const auto halved = [&](Range all) {
    const uint32_t larger = all.count - (all.count / 2);
    return isSecond() ? Range{all.first + larger, all.count / 2} : Range{all.first, larger};
  };
  return {ofRows_ ? halved(block.rows) : block.rows,
          ofColumns_ ? halved(block.columns) : block.columns, block.depth};
}

Block Halving::packed(const Block& block) const {
  const auto halved = [](Range all) { return Range{all.first / 2, all.count - (all.count / 2)}; };
  return {ofRows_ ? halved(block.rows) : block.rows,
          ofColumns_ ? halved(block.columns) : block.columns, block.depth};
}

StoredMatrix Halving::shareOf(const Object& object, const Location& target) const {
  if (!isSplit()) return resultOf(call_, object, target);
  return denseResultOf(call_, object, target, packed(wholeOf(object)));
}

StoredMatrix Halving::placeOf(const StoredMatrix& share, const Block& block) const {
  const Block place = packed(block);
  const Block part = partOf(block);
  return share.part({place.rows.first, part.rows.count}, {place.columns.first, part.columns.count});
}

StoredMatrix Halving::densePlaceOf(const Object& object, const Location& target,
                                   const Block& block) const {
  const Block part = partOf(block);
  return denseResultOf(call_, object, target, packed(block))
      .part({0, part.rows.count}, {0, part.columns.count});
}

}  // namespace foothill::matmul
