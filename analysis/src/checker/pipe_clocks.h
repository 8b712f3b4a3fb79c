// Happens-before between the pipes of one core.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "foothill/device/events.h"

namespace foothill::checker {

using device::Event;
using device::Pipe;

/// The work of one pipe between two points at which its completion can be seen. They count from 1.
using Epoch = uint64_t;

/// For each pipe, the last epoch that is complete.
struct Clock {
  std::array<Epoch, isa::kPipeCount> epochs{};

  Epoch& operator[](Pipe pipe) { return epochs[static_cast<size_t>(pipe)]; }
  Epoch operator[](Pipe pipe) const { return epochs[static_cast<size_t>(pipe)]; }
  bool operator==(const Clock&) const = default;

  void join(const Clock& other) {
#pragma GCC unroll 7
    for (size_t pipe = 0; pipe < epochs.size(); ++pipe) {
      epochs[pipe] = std::max(epochs[pipe], other.epochs[pipe]);
    }
  }
};

/// A pipe may overlap its own instructions, so what it has issued and what it knows to be complete
/// are separate clocks.
class PipeClocks {
 public:
  PipeClocks() { issuing_.epochs.fill(1); }

  /// The epoch of an instruction that is issued now.
  Epoch issuing(Pipe pipe) const { return issuing_[pipe]; }
  /// What is complete before that instruction starts.
  const Clock& completeFor(Pipe pipe) const { return complete_[static_cast<size_t>(pipe)]; }

  /// Ends the epoch of `pipe`, which may be `All`. Returns what is complete once that epoch is.
  Clock release(Pipe pipe) {
    if (pipe == Pipe::All) {
      const Clock everything = issuing_;
      for (Epoch& epoch : issuing_.epochs) ++epoch;
      return everything;
    }
    Clock clock = completeFor(pipe);
    clock[pipe] = issuing_[pipe]++;
    return clock;
  }

  /// Holds up `pipe`, which may be `All`, until all that `clock` names is complete.
  void acquire(Pipe pipe, const Clock& clock) {
    if (pipe != Pipe::S && pipe != Pipe::All) {
      complete_[static_cast<size_t>(pipe)].join(clock);
      return;
    }
    // The scalar unit issues for every pipe.
    for (Clock& complete : complete_) complete.join(clock);
  }

  void order(Event event) { acquire(event.to, release(event.from)); }
  void drain(Pipe pipe) { acquire(pipe, release(pipe)); }

  void set(Event event, uint8_t id) {
    Clock& raised = flag(event, id);
    raised = completeFor(event.from);
    raised[event.from] = issuing_[event.from]++;
  }
  void wait(Event event, uint8_t id) { acquire(event.to, flag(event, id)); }

 private:
  Clock& flag(Event event, uint8_t id) {
    uint16_t& slot = slots_[static_cast<size_t>(event.from)][static_cast<size_t>(event.to)][id];
    if (slot == 0) [[unlikely]] {
      flags_.emplace_back();
      slot = flags_.size();
    }
    return flags_[slot - 1];
  }

  Clock issuing_;
  std::array<Clock, isa::kPipeCount> complete_;
  /// Kernels use few of the flags, so each gets its place in `flags_`, from 1, on first use.
  uint16_t slots_[isa::kPipeCount][isa::kPipeCount][device::kFlagIdCount] = {};
  std::vector<Clock> flags_;
};

}  // namespace foothill::checker
