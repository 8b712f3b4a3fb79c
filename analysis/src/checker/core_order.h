// Happens-before between cores.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "checker/core_trace.h"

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
  explicit CoreOrder(Traces traces);

  /// Every phase of every core, each after all that it has learnt from.
  const std::vector<CorePhase>& phases() const { return phases_; }

  /// What was complete on `other` when `core` began `phase`.
  const Clock& clockOf(uint32_t core, Phase phase, uint32_t other) const;

  enum class Polling : uint8_t { Never, InVain, SawWrite };
  /// The best that came of `core`'s polls of these bytes.
  Polling pollingOf(uint32_t core, Range bytes) const;

 private:
  struct Entry {
    uint32_t core;
    Clock clock;
    bool operator==(const Entry&) const = default;
  };
  /// Sorted by core. After a barrier, all cores share one.
  using Knowledge = std::shared_ptr<const std::vector<Entry>>;

  /// What the senders of one signal, or the writers of one flag, have passed on.
  struct Meeting {
    std::vector<Entry> gathered;
    Knowledge included;  ///< a part of `gathered`, which need not be added again
    Knowledge snapshot;  ///< equal to `gathered`, or null
    uint32_t waits = 0;
  };

  /// By the signs that a poll shows: each holds the writes that make up the rest.
  using Flag = std::array<Meeting, 2>;

  void passOn(uint32_t core, const Step& step);
  Knowledge await(uint32_t core, const Step& step);
  Knowledge poll(uint32_t core, const Step& step);
  void give(Meeting& meeting, uint32_t core, const Clock& clock);
  Knowledge take(Meeting& meeting, uint32_t core);
  bool teaches(const Meeting& meeting, uint32_t core) const;
  static void join(std::vector<Entry>& into, const std::vector<Entry>& other);

  Traces traces_;
  std::vector<CorePhase> phases_;
  std::vector<std::vector<Knowledge>> knowledge_;           ///< by core and phase
  std::unordered_map<uint64_t, Meeting> signals_;           ///< by token
  std::map<uint64_t, Flag> flags_;                          ///< by polled address
  std::map<std::pair<uint32_t, uint64_t>, Polling> polls_;  ///< by core and address
  std::vector<bool> lastLearntByPoll_;                      ///< by core
};

}  // namespace foothill::checker
