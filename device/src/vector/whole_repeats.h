// The fast path of an element-wise call by mask. Like a device, it computes every lane of a repeat
// where it lies, and stores those of the mask. That is far quicker than packing the active lanes.
#pragma once

#include <span>

#include "vector/lanewise.h"

namespace foothill::device {

class WholeRepeats {
 public:
  /// `operands` are the target and up to two sources, bound from `strides` by `walk`. They suit if
  /// the blocks of each lie side by side, and no lane depends on another.
  static bool suit(const Call& call, const Walk& walk, std::span<const Access> operands,
                   const VectorOperand* strides) {
    return !walk.isCounted() && check(call, walk, operands, strides);
  }

  WholeRepeats(const Call& call, const Walk& walk, std::span<const Access> operands,
               const VectorOperand* strides);

  /// Calls `compute(batch)`, which must have no effect but on the batch's target.
  template <class Compute>
  void map(Compute&& compute) const {
    for (uint64_t first = 0; first < repeats_; first += kRepeatsOfRound) {
      const uint64_t count = std::min(kRepeatsOfRound, repeats_ - first);
      const uint64_t together = areAdjacent_ ? count : 1;
      for (uint64_t done = 0; done < count; done += together) {
        compute(batchAt(first, done, together));
      }
      store(first, count);
    }
  }

 private:
  /// So that the results stay in the first cache until they are stored.
  static constexpr uint64_t kRepeatsOfRound = 16;

  static bool check(const Call& call, const Walk& walk, std::span<const Access> operands,
                    const VectorOperand* strides);
  LaneBatch batchAt(uint64_t first, uint64_t done, uint64_t count) const;
  void store(uint64_t first, uint64_t count) const;

  std::byte* data_[3] = {};
  uint64_t strides_[3] = {};
  std::byte* results_;
  LaneBits mask_;
  uint64_t repeats_;
  uint32_t elementBytes_;
  uint64_t rowBytes_;  ///< as much of a repeat as is computed
  bool areAdjacent_;   ///< whether the sources' repeats follow each other
};

}  // namespace foothill::device
