// Happens-before between cores.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "checker/core_trace.h"
#include "checker/knowledge.h"

namespace foothill::checker {

/// By core index.
using Traces = std::span<const std::unique_ptr<CoreTrace>>;

struct CorePhase {
  uint32_t core;
  Phase phase;
};

/// Replays the steps of all cores, to find what each knew of the others in each of its phases.
class CoreOrder {
 public:
  enum class Polling : uint8_t { Never, InVain, SawWrite };

  explicit CoreOrder(Traces traces);

  /// Every phase of every core, each after all that it has learnt from.
  const std::vector<CorePhase>& phases() const { return phases_; }

  /// What was complete on `other` when `core` began `phase`.
  const Clock& clockOf(uint32_t core, Phase phase, uint32_t other) const {
    return knowledge_[core][phase].clockOf(other);
  }

  /// The best that came of `core`'s polls of those bytes that it had begun to poll by `phase`.
  Polling pollingOf(uint32_t core, Range bytes, Phase phase = UINT32_MAX) const;

 private:
  /// By the signs that a poll shows: each holds the writes that show the rest.
  using Flag = std::array<SentKnowledge, 2>;

  struct Polls {
    Phase first;  ///< the phase that the first of them began
    Polling best = Polling::Never;
  };

  void passOn(uint32_t core, const Step& step, const Clock& clock);
  Knowledge await(uint32_t core, const Step& step);
  Knowledge poll(uint32_t core, const Step& step);

  std::vector<CorePhase> phases_;
  std::vector<std::vector<Knowledge>> knowledge_;  ///< by core and phase
  Signals signals_;
  std::map<uint64_t, Flag> flags_;                        ///< by polled address
  std::map<std::pair<uint32_t, uint64_t>, Polls> polls_;  ///< by core and address
  std::vector<bool> lastLearntByPoll_;                    ///< by core
};

}  // namespace foothill::checker
