#pragma once

#include "matmul/layouts.h"

namespace foothill::matmul {

/// The 950 can split each base block between the UBs of two vector cores. The first core gets the
/// larger half. Where nothing is split, a core's part of a block is all of it.
class Halving {
 public:
  /// A result that goes to GM stays whole. `target` is unset for a call that stores nothing.
  Halving(const Call& call, const Description& type, const Location& target = {});

  bool isSplit() const { return ofRows_ || ofColumns_; }
  bool isSecond() const { return isSplit() && call_.core().id().subBlock == 1; }

  Block partOf(const Block& block) const;

  /// Where this core keeps its parts of all blocks, and where one of them lies in that.
  StoredMatrix shareOf(const Object& object, const Location& target) const;
  StoredMatrix placeOf(const StoredMatrix& share, const Block& block) const;
  /// Where it keeps a part that is stored on its own.
  StoredMatrix densePlaceOf(const Object& object, const Location& target, const Block& block) const;

 private:
  /// Where the larger half of `block` goes, once the gaps between such halves are closed.
  Block packed(const Block& block) const;

  const Call& call_;
  bool ofRows_ = false;
  bool ofColumns_ = false;
};

}  // namespace foothill::matmul
