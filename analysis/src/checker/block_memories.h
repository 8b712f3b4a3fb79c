// Races in the on-chip memories that the cores of a block write for each other: the cube core's L1,
// and the vector cores' UB. Those cores run on one thread, so each access is judged as it comes.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <mutex>

#include "checker/check.h"
#include "checker/definedness.h"
#include "checker/pipe_waits.h"

namespace foothill::checker {

/// What a core's checker lets the other cores of its block use.
struct CheckerParts {
  const PipeClocks& clocks;
  const PipeWaits& waits;
  PipeHazards& hazards;
  Definedness& definedness;
  Reports& reports;
};

class BlockMemories {
 public:
  /// A check for each core of a launch that `device::sharesMemories`.
  std::unique_ptr<Check> checkFor(const CheckerParts& parts);

 private:
  struct Block;
  class CoreCheck;

  std::mutex mutex_;
  std::map<uint32_t, std::shared_ptr<Block>> blocks_;  ///< until all its cores have joined
};

}  // namespace foothill::checker
