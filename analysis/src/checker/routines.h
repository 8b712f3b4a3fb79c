// A loop makes the same calls on the same on-chip bytes round after round. What the full check of
// such a call has looked up stays true for as long as the logs keep their arrangement and no byte
// becomes undefined, so that its next rounds need only compare a few epochs.
#pragma once

#include <array>
#include <boost/container/static_vector.hpp>
#include <span>
#include <unordered_map>

#include "checker/core_trace.h"
#include "checker/definedness.h"

namespace foothill::checker {

/// One call in the source, on fixed bytes of on-chip memory and on any of global memory.
struct Routine {
  static constexpr size_t kMostOperands = 4;
  static constexpr uint64_t kNoSerial = UINT64_MAX;

  /// Stored in place, which spares each round a pointer to follow.
  template <class T, size_t kCapacity>
  using List = boost::container::static_vector<T, kCapacity>;

  /// What an access must be like. A footprint with no pattern follows from these three sizes.
  struct Form {
    device::Space space;
    device::AccessKind kind;
    uint64_t address;
    uint64_t fixedBits;  ///< of the address: none in global memory
    uint64_t bytes;
    uint64_t extent;
    uint64_t stride;
  };
  /// An on-chip touch that must be complete first.
  struct Dependence {
    const Epoch* epoch;
    const Epoch* complete;
    uint32_t pipeBit;
  };
  /// The touch of an on-chip operand, which each round brings up to date.
  struct OwnTouch {
    AccessLog* log;
    Touch* touch;
    const Origin* origin;
  };

  uint64_t serial = kNoSerial;  ///< of the instruction that `operands` point into
  const device::Operation* operation = nullptr;
  device::Site site;
  Pipe pipe = Pipe::S;
  size_t count = 0;
  std::array<Form, kMostOperands> forms{};
  std::array<Operand, kMostOperands> operands{};  ///< of the latest round

  List<Dependence, 16> dependences;
  const Epoch* issuing = nullptr;
  uint32_t orderedPipes = 0;  ///< those that automatic synchronisation waits for
  List<OwnTouch, kMostOperands> ownTouches;

  Operand* global = nullptr;                     ///< null if all are on chip
  const device::Access* globalAccess = nullptr;  ///< the same as in `global`
  List<const AccessLog*, 8> conflictingGlobalLogs;
  Range written;  ///< of global memory, where a round has nothing to tell or ask `Definedness`
  AccessLog* globalLog = nullptr;
  Sweep* sweep = nullptr;             ///< that the last round extended
  uint64_t arrangement = UINT64_MAX;  ///< of the log, at that time
  TraceRecorder::Ends ends;
  Routine* next = this;  ///< what followed it last time

  /// A quick test, which is false only if nothing that conflicts may still be running.
  [[gnu::always_inline]] bool mayConflictOnChip() const {
    for (const Dependence& dependence : dependences) {
      if (*dependence.epoch > *dependence.complete) return true;
    }
    return false;
  }
  [[gnu::always_inline]] bool mayConflictInGlobal(Range hull) const {
    for (const AccessLog* log : conflictingGlobalLogs) {
      if (log->hull().overlaps(hull)) return true;
    }
    return false;
  }

  /// Adds the touch of `global` to its log.
  void recordGlobal();
};

class Routines {
 public:
  /// `definedness` may be null.
  Routines(PipeClocks& clocks, PipeHazards& hazards, Definedness* definedness);

  /// The routine that the instruction is a round of, or null.
  Routine* find(const device::Instruction& instruction) {
    return table_.empty() ? nullptr : search(instruction);
  }
  /// The same, but only for an instruction that has a serial and comes in its usual turn.
  Routine* expected(const device::Instruction& instruction) const {
    return expected_->serial == instruction.serial ? expected_ : nullptr;
  }

  /// Adds the edges that automatic synchronisation would. False if that leaves a conflict.
  bool addAutomaticWaits(const Routine& routine);

  /// Records the on-chip operands of a round in `epoch`.
  [[gnu::always_inline]] void repeat(Routine& routine, Epoch epoch) {
    last_ = &routine;
    expected_ = routine.next;
    ++repeats_;
    for (const auto& [log, touch, origin] : routine.ownTouches) log->renew(*touch, *origin, epoch);
  }

  /// Call this after every full check.
  [[gnu::always_inline]] void learn(const device::Instruction& instruction,
                                    std::span<const Operand> operands) {
    const uint64_t changes =
        hazards_.rearrangements() + (definedness_ == nullptr ? 0 : definedness_->losses());
    if (changes != changes_) {
      changes_ = changes;
      checksSinceChange_ = 0;
      if (!table_.empty()) forget();
    } else if (++checksSinceChange_ > checksBeforeLearning_ && instruction.pipe != Pipe::S) {
      add(instruction, operands);
    }
  }

 private:
  Routine* search(const device::Instruction& instruction);
  void add(const device::Instruction& instruction, std::span<const Operand> operands);
  bool plan(Routine& routine, Operand& operand);
  void forget();

  PipeClocks& clocks_;
  PipeHazards& hazards_;
  Definedness* definedness_;
  std::unordered_map<uint64_t, Routine> table_;  ///< by a hash of the line and the addresses
  Routine none_;  ///< matches nothing, and so stands before the first
  Routine* last_ = &none_;
  Routine* expected_ = &none_;
  uint64_t changes_ = 0;
  uint64_t checksSinceChange_ = 0;  ///< since the last change
  uint64_t checksBeforeLearning_;   ///< how many of those to let pass before learning; with fast
                                    ///< paths off, all
  uint64_t repeats_ = 0;            ///< of the routines in the table
};

}  // namespace foothill::checker
