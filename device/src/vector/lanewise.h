// Runs an instruction in which each lane of the destination depends on that lane of the sources.
#pragma once

#include <cstdint>
#include <span>

#include "foothill/device/vector/overlap.h"
#include "vector/walk.h"

namespace foothill::device {

/// Active lanes, side by side. A target that the instruction updates holds its old values.
struct LaneBatch {
  std::byte* target;
  const std::byte* sources[2];
  uint64_t first;  ///< how many active lanes came before
  uint64_t count;
};

/// What the sources may have in common with the destination.
enum class Sharing : uint8_t {
  SameLanes,
  Accumulation,  ///< the second source may also read earlier repeats' results
  Nothing,
};

/// Hands out the lanes in batches: one for the whole instruction, unless its repeats depend on
/// each other. `operands` are the destination and up to two sources.
class LaneBatches {
 public:
  LaneBatches(const Call& call, const Walk& walk, std::span<const Access> operands,
              Sharing sharing);

  LaneBatch load(uint64_t first) const;
  void store(const LaneBatch& batch) const;

 private:
  std::span<const Access> operands_;
  uint64_t elements_;
  uint64_t step_;
  std::byte* copies_[3] = {};  ///< null for an operand that is used where it is
};

/// Calls `compute(batch)` for all active lanes.
template <class Compute>
void mapLanes(const Call& call, const Walk& walk, std::span<const Access> operands,
              Compute&& compute, Sharing sharing = Sharing::SameLanes) {
  const Access& target = operands[0];
  LaneBatch whole{target.data, {}, 0, walk.elements()};
  bool direct = target.footprint.isContiguous();
  for (size_t index = 1; index < operands.size(); ++index) {
    const Access& source = operands[index];
    const bool inPlace = source.data == target.data && source.elementBits == target.elementBits;
    direct &= source.footprint.isContiguous() && (inPlace || !spansMeet(target, source));
    whole.sources[index - 1] = source.data;
  }
  if (direct) return compute(whole);

  const LaneBatches batches(call, walk, operands, sharing);
  for (uint64_t first = 0; first < walk.elements();) {
    const LaneBatch batch = batches.load(first);
    compute(batch);
    batches.store(batch);
    first += batch.count;
  }
}

/// For a call whose repeats a device can add up in the destination, with some types and strides.
inline Sharing sharingOfSums(ElementType type, const VectorOperand (&operands)[3]) {
  const bool accumulates = (kReal | kInt32).has(type) &&
                           (operands[0].repeatStride == 0 || operands[2].repeatStride == 0);
  return accumulates ? Sharing::Accumulation : Sharing::SameLanes;
}

}  // namespace foothill::device
