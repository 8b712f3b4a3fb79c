// On the 950, a wait for other cores may hold up one pipe alone. The others learn of it only by
// waiting for that pipe in turn.
#pragma once

#include <array>
#include <vector>

#include "checker/access_log.h"
#include "checker/knowledge.h"

namespace foothill::checker {

/// Finds the last wait that an instruction surely follows. It counts as following all waits before
/// that one too, which can hide a race but never makes one up.
class PipeWaits {
 public:
  struct Wait {
    Epoch epoch = 0;  ///< of its pipe; that epoch's end implies the wait's
    Phase phase = 0;  ///< that it began
    Knowledge known;
  };

  explicit PipeWaits(const PipeClocks& clocks) : clocks_(clocks) {}

  void add(Pipe pipe, Phase phase, const Knowledge& known);
  const Wait& lastBefore(Pipe pipe) const;

  /// The phase of an instruction on `pipe`, on a core that is in phase `current`.
  Phase phaseOf(Pipe pipe, Phase current) const {
    return current == latestOfOnePipe_ ? lastBefore(pipe).phase : current;
  }

 private:
  const PipeClocks& clocks_;
  Wait ofAllPipes_;
  std::array<std::vector<Wait>, isa::kPipeCount> since_;  ///< that one, by pipe
  Phase latestOfOnePipe_ = UINT32_MAX;
};

}  // namespace foothill::checker
