// What a core did to global memory, and how it met other cores. Each core writes its own trace
// with no lock, and the traces are compared when the launch has ended.
#pragma once

#include <array>
#include <atomic>
#include <compare>
#include <cstdint>
#include <unordered_map>
#include <vector>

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

  /// The operands that the trace follows. Either may be null.
  struct Ends {
    const Operand* target = nullptr;
    const Operand* source = nullptr;
  };
  [[gnu::always_inline]] static Ends endsOf(std::span<const Operand> operands) {
    Ends ends;
    for (const Operand& operand : operands) {
      if (operand.touch.origin->use == Use::Read) {
        if (ends.source == nullptr) ends.source = &operand;
      } else if (ends.target == nullptr || operand.access->space == device::Space::Global) {
        ends.target = &operand;
      }
    }
    return ends;
  }

  [[gnu::always_inline]] void observe(const device::Instruction& instruction, Ends ends) {
    using device::Space;
    const device::Access* source = ends.source == nullptr ? nullptr : ends.source->access;
    if (ends.target == nullptr) {
      if (source != nullptr && source->space == Space::Ub && fetchCount_ != 0)
        noteLocalRead(*source);
    } else if (ends.target->access->space == Space::Global) {
      if (source != nullptr || instruction.storedValue != nullptr) {
        noteWrite(*ends.target, {source, instruction.storedValue});
      }
    } else if (source != nullptr && source->space == Space::Global) {
      noteFetch(*ends.target->access, *source);
    } else if (instruction.pipe != Pipe::S) {
      fetchCount_ = 0;
    }
  }

  /// Whether a scalar read of global memory could be the test of a semaphore.
  bool mayPoll(bool cached) const { return !cached || pollsLeft_ != 0; }
  /// Such a read has taken place.
  void poll(const device::Access& access, bool cached);

  std::unique_ptr<CoreTrace> finish(PipeHazards& hazards);

 private:
  static constexpr uint64_t kMostFlagBytes = 64;
  static constexpr size_t kMostFetches = 4;

  /// A small copy out of global memory, which the scalar unit may be about to test.
  struct Fetch {
    Range local;
    uint64_t global;
    uint32_t pollsLeft;
  };

  [[gnu::always_inline]] void noteWrite(const Operand& target, const WriteSource& source) {
    const Touch& touch = target.touch;
    trace_->values.add(*target.access, touch, source);
    if (touch.region.hull.size() <= kMostFlagBytes) noteFlagWrite(target, source);
    if (!polledValues_.empty()) forgetPolledValues();
    if (touch.origin->cached) return;
    lastOutput_ = touch.origin;
    lastOutputEpoch_ = touch.epoch;
  }
  void forgetPolledValues();
  void noteFlagWrite(const Operand& target, const WriteSource& source);
  [[gnu::always_inline]] void noteFetch(const device::Access& target,
                                        const device::Access& source) {
    const Range local = hullOf(target);
    for (const Fetch& fetch : fetches()) {
      if (!fetch.local.overlaps(local)) continue;
      dropFetches(local);
      break;
    }
    if (local.size() > kMostFlagBytes * mostPolls_ || target.space != device::Space::Ub ||
        !source.footprint.isContiguous() || !target.footprint.isContiguous()) {
      return;
    }
    if (fetchCount_ == kMostFetches) dropFetches(fetches_.front().local);
    // Field by field: GCC would build a whole one on the stack, and stall as it copies it.
    Fetch& fetch = fetches_[fetchCount_++];
    fetch.local.begin = local.begin;
    fetch.local.end = local.end;
    fetch.global = source.address;
    fetch.pollsLeft = mostPolls_;
  }
  std::span<Fetch> fetches() { return {fetches_.data(), fetchCount_}; }
  void dropFetches(Range local);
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

  bool hasFlushed_ = false;
  uint32_t pollsLeft_ = 4;
  std::array<Fetch, kMostFetches> fetches_{};  ///< no two overlap
  size_t fetchCount_ = 0;
  std::unordered_map<uint64_t, uint64_t> polledValues_;  ///< by address
};

}  // namespace foothill::checker
