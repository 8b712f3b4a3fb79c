// Keeps the logs of irregular loops small, whose touches do not move on evenly.
#pragma once

#include <span>
#include <vector>

#include "checker/access_log.h"
#include "checker/page_table.h"

namespace foothill::checker {

/// Drops those sweeps of on-chip memory of which later ones cover every byte. Returns how many
/// stay, at the front.
size_t removeSuperseded(std::span<Sweep> sweeps);

struct FoldedSweeps {
  std::vector<Sweep> sweeps;
  SharedShapes shapes;  ///< that the folding has made
};

/// The bytes that each origin touches at random addresses of global memory, within one epoch and
/// phase. The touches have no gaps.
class StrayTouches {
 public:
  explicit StrayTouches(const Touch& first) : epoch_(first.epoch), phase_(first.phase) {}

  bool isCurrentFor(const Touch& touch) const {
    return touch.epoch == epoch_ && touch.phase == phase_;
  }
  /// False if there is no set for such touches.
  bool add(const Touch& touch);
  /// Makes that set. False if there are too many.
  bool start(const Touch& touch);

  FoldedSweeps toSweeps();

 private:
  struct Set {
    Touch like;
    SparseByteSet bytes{};
  };

  Epoch epoch_;
  Phase phase_;
  std::vector<Set> sets_;
  LateBits last_;
};

/// Rewrites the scalar unit's stray touches of global memory as sets of bytes, one for each page,
/// origin and epoch, less what that origin has touched again since. Other sweeps stay as they are.
///
/// With `keepsEachWrite`, it only drops what one epoch repeats. A race between cores is judged by
/// the value of each write, which is looked up by its bytes and its epoch.
FoldedSweeps foldScalarTouches(std::span<const Sweep> sweeps, bool keepsEachWrite);

}  // namespace foothill::checker
