// What a core did to global memory, and how it met other cores. Each core writes its own trace
// with no lock, and the traces are compared when the launch has ended.
#pragma once

#include <array>
#include <atomic>
#include <compare>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "checker/page_table.h"
#include "checker/pipe_hazards.h"
#include "checker/written_values.h"

namespace foothill::checker {

/// A point at which a core passes on what it knows to be complete, or learns that from others.
///
/// A hand-made semaphore looks like a data race, so it is recognised by any two of three signs:
/// the write holds a small integer or is atomic; the write follows other, completed output; the
/// read takes care to get a fresh value.
struct Step {
  enum class Kind : uint8_t { Send, FlagWrite, Await, Poll };

  Kind kind;
  uint8_t signs;
  uint32_t operand;  ///< the index of a clock that is passed on, or the number of waiters
  uint64_t time;     ///< not after that of any step that learns from this one
  Range where;       ///< bytes of global memory; for a signal, `begin` is its token

  bool learns() const { return kind == Kind::Await || kind == Kind::Poll; }
};

struct WriteBack {
  static constexpr uint64_t kEveryLine = UINT64_MAX;

  uint64_t line;
  Epoch epoch;  ///< of the scalar unit
  auto operator<=>(const WriteBack&) const = default;
};

struct CoreTrace {
  device::CoreId id;
  WrittenValues values;
  std::vector<Sweep> sweeps;
  ShapeTable shapes;
  std::vector<Step> steps;  ///< each that learns starts a phase
  std::vector<Clock> clocks;
  std::vector<WriteBack> writeBacks;  ///< sorted, once the core has ended
};

class TraceRecorder {
 public:
  /// All cores of a launch share `time`.
  TraceRecorder(const device::Core& core, PipeClocks& clocks, std::atomic<uint64_t>& time);

  Phase phase() const { return phase_; }

  void send(const device::SignalSent& signal, const Clock& clock);
  void await(const device::SignalAwaited& signal);
  /// `line` is as in `WriteBack`.
  void flush(uint64_t line, bool wroteBack);

  /// What an instruction is to the trace, and the operands that it follows.
  struct Ends {
    enum class Kind : uint8_t { None, LocalRead, LocalWork, Fetch, Write };

    Kind kind = Kind::None;
    const Operand* target = nullptr;
    const Operand* source = nullptr;
  };
  [[gnu::always_inline]] static Ends endsOf(const device::Instruction& instruction,
                                            std::span<const Operand> operands) {
    using device::Space;
    const Operand* target = nullptr;
    const Operand* source = nullptr;
    for (const Operand& operand : operands) {
      if (operand.touch.origin->use == Use::Read) {
        if (source == nullptr) source = &operand;
      } else if (target == nullptr || operand.access->space == Space::Global) {
        target = &operand;
      }
    }
    const auto isIn = [](const Operand* operand, Space space) {
      return operand != nullptr && operand->access->space == space;
    };
    Ends ends{Ends::Kind::None, target, source};
    if (target == nullptr) {
      if (isIn(source, Space::Ub)) ends.kind = Ends::Kind::LocalRead;
    } else if (isIn(target, Space::Global)) {
      if (source != nullptr || instruction.storedValue != nullptr) ends.kind = Ends::Kind::Write;
    } else if (isIn(source, Space::Global)) {
      ends.kind = Ends::Kind::Fetch;
    } else if (instruction.pipe != Pipe::S) {
      ends.kind = Ends::Kind::LocalWork;
    }
    return ends;
  }

  [[gnu::always_inline]] void observe(const device::Instruction& instruction, const Ends& ends) {
    if (ends.kind == Ends::Kind::Fetch)
      return noteFetch(*ends.target->access, *ends.source->access);
    if (ends.kind == Ends::Kind::Write) {
      const device::Access* source = ends.source == nullptr ? nullptr : ends.source->access;
      const bool isInOrder = source != nullptr && instruction.flow == device::Flow::InOrder &&
                             source->footprint.bytes() == ends.target->access->footprint.bytes();
      return noteWrite(*ends.target, {source, instruction.storedValue, isInOrder});
    }
    if (ends.kind == Ends::Kind::LocalWork) fetchCount_ = 0;
    if (ends.kind == Ends::Kind::LocalRead && fetchCount_ != 0) noteLocalRead(*ends.source->access);
  }

  /// Whether a scalar read of global memory could be the test of a semaphore.
  bool mayPoll(bool cached) const { return !cached || pollsLeft_ != 0; }
  /// Such a read has taken place.
  void poll(const device::Access& access, bool cached);

  /// The trace, but for its sweeps.
  std::unique_ptr<CoreTrace> finish();

 private:
  static constexpr size_t kMostFetches = 4;

  /// A small copy out of global memory, which the scalar unit may be about to test.
  struct Fetch {
    Range local;
    uint64_t global;
    uint32_t pollsLeft;
  };

  void noteWrite(const Operand& target, WriteSource source);
  void noteFlagWrite(const Operand& target, const WriteSource& source);
  void noteFetch(const device::Access& target, const device::Access& source);
  void replaceFetches(const device::Access& target, const device::Access& source);
  void addFetch(const device::Access& target, const device::Access& source);
  std::span<Fetch> fetches() { return {fetches_.data(), fetchCount_}; }
  void noteLocalRead(const device::Access& access);
  void addPoll(uint64_t address, const device::Access& seen, bool fresh);
  void learn(Step step);
  uint32_t indexOf(const Clock& clock);

  PipeClocks& clocks_;
  std::atomic<uint64_t>& time_;
  uint32_t mostPolls_;  ///< after one flush, or of one copy: enough for a flag from every core
  std::unique_ptr<CoreTrace> trace_;
  Phase phase_ = 0;

  const Origin* lastOutput_ = nullptr;
  Epoch lastOutputEpoch_ = 0;
  bool hasWrittenBack_ = false;
  /// Bytes of the latest steps, which are alike in all else. A histogram repeats them endlessly.
  SparseByteSet flagged_;

  bool hasFlushed_ = false;
  uint32_t pollsLeft_ = 4;
  std::array<Fetch, kMostFetches> fetches_{};  ///< no two overlap
  size_t fetchCount_ = 0;
  std::unordered_map<uint64_t, uint64_t> polledValues_;  ///< by address
};

}  // namespace foothill::checker
