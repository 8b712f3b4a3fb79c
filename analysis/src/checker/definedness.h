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

  void follow(device::Flow flow, std::span<const Operand> operands);
  void define(device::Space space, Range range);
  /// The kernel may write these bytes unseen, now or at any later time.
  void expose(device::Space space, Range range);

 private:
  /// The call that left filler, or else the first that read the unwritten bytes. Null until then.
  using Cause = const Origin*;
  /// A range of an operand's bytes, counted in element order.
  using Stretch = IntervalMap<Cause>::Segment;

  IntervalMap<Cause>& undefinedIn(device::Space space);
  void propagate(device::Flow flow, std::span<const Operand> operands);
  void collect(const Operand& source, device::Flow flow, const device::Access& target);
  void store(const Operand& target);
  void report(const Operand& operand, const Stretch& stretch);

  Reports& reports_;
  std::array<IntervalMap<Cause>, device::kLocalSpaceCount> undefined_;
  std::array<IntervalSet, device::kLocalSpaceCount> exposed_;
  std::vector<Stretch> stretches_;  ///< of the target that is being worked out
};

}  // namespace foothill::checker
