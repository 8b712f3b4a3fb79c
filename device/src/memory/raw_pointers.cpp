#include "memory/raw_pointers.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace foothill::device {

void RawPointers::noteBuffer(const Core& core, const LocalAddress& tensor) {
  const Space space = core.memory().spaceOf(tensor.logicPos);
  const int64_t end = std::min(tensor.bufferEnd, core.chip().capacity(space));
  const Taken taken{space, std::min(beginOfBuffer(findBuffer(core, tensor), tensor), end), end,
                    tensor};
  core.memory().markUsed(space, taken.end);
  const auto isSame = [&](const Taken& other) {
    return other.begin == taken.begin && other.end == taken.end && other.space == space;
  };
  if (buffers_.empty() || !isSame(buffers_[latest_])) {
    latest_ = std::ranges::find_if(buffers_, isSame) - buffers_.begin();
    if (latest_ == buffers_.size()) buffers_.emplace_back();
  }
  // New buffers may lie where old ones did.
  if (std::exchange(buffers_[latest_], taken).tensor.bufferHandle != tensor.bufferHandle)
    usual_ = {};
}

LocalAddress RawPointers::tensorAt(const Core& core, const Site& at, Space space, int64_t pointer,
                                   int64_t offset, uint64_t bytes) {
  // Buffers may overlap, so the kernel gets the benefit of any doubt. A pointer that lies in none
  // has been moved, and is taken to belong to the one that it has most nearly reached or passed.
  const auto rankOf = [&](const Taken& taken) {
    const int64_t distance = std::max({taken.begin - offset, offset - taken.end, int64_t{0}});
    return std::tuple(taken.space == space, taken.holds(pointer, 0) && taken.holds(offset, bytes),
                      taken.holds(pointer, 1), taken.holds(offset, bytes), -distance,
                      !taken.isFreed(core));
  };
  const auto best = std::ranges::max_element(buffers_, {}, rankOf);
  LocalAddress tensor;
  if (best != buffers_.end() && best->space == space) tensor = (usual_[slotOf(at)] = *best).tensor;
  tensor.bufferAddr = static_cast<uint32_t>(offset);
  return tensor;
}

}  // namespace foothill::device
