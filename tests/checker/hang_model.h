// Hangs by brute force: each pipe is a queue of steps, and steps run until none can. It shares no
// code with the device, for which it is the oracle.
#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "foothill/isa/pipe.h"

namespace foothill::test {

struct PipeStep {
  enum class Kind : uint8_t {
    Set,
    Wait,
    BarrierOfAll,
    Write,      ///< `event.from` fills the tile `id`
    Read,       ///< the scalar unit reads it, with automatic synchronisation
    CrossSet,   ///< `event.from` adds one to the other core's count `id`
    CrossWait,  ///< the scalar unit takes one from its own
  };

  Kind kind;
  isa::Event event;
  uint32_t id;
  uint32_t line;
};

struct Ending {
  bool hangs = false;
  std::set<uint32_t> stuckLines;  ///< of the waits that never end
};

/// Runs one core or two. A set stands still while its count is at `highestCount`, so a program that
/// ends with no limit and hangs with one passes that limit in every schedule.
Ending modelHangs(const std::vector<std::vector<PipeStep>>& cores,
                  uint32_t highestCount = UINT32_MAX);

}  // namespace foothill::test
