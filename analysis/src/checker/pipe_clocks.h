// Happens-before between the pipes of one core.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "foothill/device/events.h"

namespace foothill::checker {

using device::Event;
using device::Pipe;

/// The work of one pipe between two points at which its completion can be seen. Zero is none.
using Epoch = uint64_t;

/// Clocks are joined as doubles, for which every CPU has a vector maximum; SSE2 has none for 64-bit
/// integers. Positive doubles are ordered as their bits are. Epochs start at the bits of the least
/// normal double, since a program may have set the CPU to read subnormal ones as zero.
inline constexpr Epoch kFirstEpoch = Epoch{1} << 52;

/// For each pipe, the last epoch that is complete.
struct Clock {
  alignas(16) std::array<Epoch, 8> epochs{};

  Epoch& operator[](Pipe pipe) { return epochs[static_cast<size_t>(pipe)]; }
  const Epoch& operator[](Pipe pipe) const { return epochs[static_cast<size_t>(pipe)]; }
  bool operator==(const Clock&) const = default;

  void join(const Clock& other) { assignJoin(*this, other); }

  void assignJoin(const Clock& one, const Clock& other) {
    using Pair [[gnu::vector_size(16), gnu::may_alias]] = double;
#pragma GCC unroll 4
    for (size_t pipe = 0; pipe < epochs.size(); pipe += 2) {
      const Pair first = *reinterpret_cast<const Pair*>(&one.epochs[pipe]);
      const Pair second = *reinterpret_cast<const Pair*>(&other.epochs[pipe]);
      *reinterpret_cast<Pair*>(&epochs[pipe]) = first > second ? first : second;
    }
  }

  /// Stores a whole pair, since `join` would stall on one that was just stored in halves.
  void advance(Pipe pipe) {
    using Pair [[gnu::vector_size(16), gnu::may_alias]] = Epoch;
    static constexpr Pair kSteps[] = {{1, 0}, {0, 1}};
    const auto index = static_cast<size_t>(pipe);
    *reinterpret_cast<Pair*>(&epochs[index / 2 * 2]) += kSteps[index % 2];
  }
};

/// A pipe may overlap its own instructions, so what it has issued and what it knows to be complete
/// are separate clocks.
class PipeClocks {
 public:
  PipeClocks() {
    for (size_t pipe = 0; pipe < pipes_.size(); ++pipe)
      pipes_[pipe].issuing.epochs[pipe] = kFirstEpoch;
  }

  /// The epoch of an instruction that is issued now. The reference stays up to date.
  const Epoch& issuing(Pipe pipe) const { return of(pipe).issuing[pipe]; }
  /// What is complete before that instruction starts.
  const Clock& completeFor(Pipe pipe) const { return of(pipe).complete; }

  /// Ends the epoch of `pipe`, which may be `All`. Returns what is complete once that epoch is.
  Clock release(Pipe pipe) {
    Clock clock;
    if (pipe != Pipe::All) {
      releaseInto(clock, pipe);
      return clock;
    }
    for (size_t each = 0; each < pipes_.size(); ++each) {
      clock.join(pipes_[each].issuing);
      pipes_[each].issuing.advance(static_cast<Pipe>(each));
    }
    return clock;
  }

  /// Holds up `pipe`, which may be `All`, until all that `clock` names is complete.
  void acquire(Pipe pipe, const Clock& clock) {
    if (pipe == Pipe::S || pipe == Pipe::All) return acquireEverywhere(clock);
    of(pipe).complete.join(clock);
  }

  void order(Event event) { acquire(event.to, release(event.from)); }
  /// `pipes` has a bit for each pipe that `waiter` waits for.
  void orderAfter(uint32_t pipes, Pipe waiter) {
    for (; pipes != 0; pipes &= pipes - 1)
      order({static_cast<Pipe>(std::countr_zero(pipes)), waiter});
  }
  void drain(Pipe pipe) { order({pipe, pipe}); }

  void set(device::Flag flag) {
    const uint32_t slot = slots_[flag.slot()];
    if (slot == 0) return setFirst(flag);
    releaseInto(flags_[slot], flag.from());
  }
  void wait(device::Flag flag) { acquire(flag.to(), flags_[slots_[flag.slot()]]); }

 private:
  struct PipeState {
    Clock issuing;  ///< names its own pipe alone
    Clock complete;
  };

  PipeState& of(Pipe pipe) { return pipes_[static_cast<size_t>(pipe)]; }
  const PipeState& of(Pipe pipe) const { return pipes_[static_cast<size_t>(pipe)]; }

  void releaseInto(Clock& clock, Pipe pipe) {
    clock.assignJoin(of(pipe).complete, of(pipe).issuing);
    of(pipe).issuing.advance(pipe);
  }

  /// The scalar unit issues for every pipe.
  [[gnu::noinline]] void acquireEverywhere(const Clock& clock) {
    for (PipeState& pipe : pipes_) pipe.complete.join(clock);
  }

  [[gnu::cold, gnu::noinline]] void setFirst(device::Flag flag) {
    slots_[flag.slot()] = flags_.size();
    flags_.push_back(release(flag.from()));
  }

  std::array<PipeState, isa::kPipeCount> pipes_;
  /// Kernels use few of the flags, so each gets its place in `flags_` when it is first set.
  std::array<uint16_t, device::Flag::kSlots> slots_{};
  std::vector<Clock> flags_{1};  ///< the first stays empty, for flags that were never set
};

}  // namespace foothill::checker
