// Follows on-chip data that nothing has written, until it reaches global memory or a scalar.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "checker/pipe_hazards.h"

namespace foothill::checker {

class Definedness {
 public:
  explicit Definedness(Reports& reports) : reports_(reports) {}

  [[gnu::always_inline]] void follow(device::Flow flow, std::span<const Operand> operands) {
    if (!ignores(operands)) propagate(flow, operands);
  }
  /// Whether an instruction neither meets undefined bytes nor leaves any.
  [[gnu::always_inline]] bool ignores(std::span<const Operand> operands) {
    for (const auto& [access, touch] : operands) {
      if (access->space == device::Space::Global) continue;
      if (access->kind == device::AccessKind::Clobber) return false;
      const IntervalMap<Cause>& undefined = undefinedIn(access->space);
      const Range hull = touch.region.hull;
      if (hull.end > undefined.lowest() && undefined.firstIn(hull)) return false;
    }
    return true;
  }
  /// Grows whenever bytes may have become undefined.
  uint64_t losses() const { return losses_; }

  void define(device::Space space, Range range);
  /// The kernel may write these bytes unseen, now or at any later time.
  void expose(device::Space space, Range range);

 private:
  /// The call that left filler, or else the first that read the unwritten bytes. Null until then.
  using Cause = const Origin*;
  /// A range of an operand's bytes, counted in element order.
  using Stretch = IntervalMap<Cause>::Segment;

  IntervalMap<Cause>& undefinedIn(device::Space space) {
    IntervalMap<Cause>& undefined = undefined_[static_cast<size_t>(space)];
    // The range past the memory's end stays, so only a map that is new is empty.
    if (undefined.empty()) undefine(undefined);
    return undefined;
  }
  [[gnu::cold]] static void undefine(IntervalMap<Cause>& memory);
  void propagate(device::Flow flow, std::span<const Operand> operands);
  void collect(const Operand& source, device::Flow flow, const device::Access& target);
  void store(const Operand& target);
  void report(const Operand& operand, const Stretch& stretch);

  Reports& reports_;
  std::array<IntervalMap<Cause>, device::kLocalSpaceCount> undefined_;
  std::array<IntervalSet, device::kLocalSpaceCount> exposed_;
  uint64_t losses_ = 0;
  std::vector<Stretch> stretches_;  ///< of the target that is being worked out
};

}  // namespace foothill::checker
