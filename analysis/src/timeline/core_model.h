// The pipes of one core. The scalar unit issues steps in order, and each pipe runs its own in
// order.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "timeline/memory_system.h"
#include "timeline/track_writer.h"

namespace foothill::timeline {

class CoreModel {
 public:
  /// Adds to the totals of `profile`, and to `writer` unless that is null. `lines` has the line of
  /// each origin.
  CoreModel(Profile& profile, uint32_t track, TrackWriter* writer, std::vector<uint32_t> lines,
            const device::CoreId& id, Cycles begin);

  /// When an instruction on that pipe could start, were it the next step.
  Cycles nextStart(Pipe pipe) const;

  void work(const Step& step);
  void scalar(const Step& step, double cyclesEach);
  void transfer(const Step& step, const Transfer& transfer, MemorySystem& memory);
  void set(const Step& step);
  void wait(const Step& step);
  void barrier(const Step& step);
  /// Returns when the signal leaves.
  Cycles send(const Step& step);
  /// `isFromOtherKind` if this is a cube core and a vector core sent it, or the reverse.
  void await(const Step& step, Cycles arrival, bool isFromOtherKind);
  /// Returns when the core ends.
  Cycles finish();

 private:
  /// Something that a pipe must wait for.
  struct Gate {
    Cycles opensAt = 0;
    std::optional<uint16_t> origin;
    std::optional<Pipe> flagFrom;
    bool isUnitFlag = false;  ///< the store has begun while it waits, as a card's profiler counts
  };

  struct PipeState {
    Cycles freeAt = 0;  ///< for the next instruction, which may be before the last one is done
    Cycles doneAt = 0;
    Gate gate;
    uint64_t loadsSeen = 0;  ///< how many of the core's loads are known here to be done
  };

  /// When each of a pipe's latest instructions and flags left its queue.
  struct Queue {
    std::array<Cycles, kCubeQueueDepth> leftAt{};
    uint32_t oldest = 0;
  };

  struct Flag {
    Cycles setAt;
    uint64_t loadsSeen : 56;
    Pipe from : 8;
  };

  Line& lineOf(uint16_t origin) { return profile_.lines[lines_[origin]]; }
  Cycles now() const { return pipes_.of(Pipe::S).doneAt; }
  Pipe computingPipe() const { return run_.id.type == isa::AIC ? Pipe::M : Pipe::V; }
  Cycles drainedAt(Pipe pipe) const;
  Cycles issue(double cycles);
  void enqueue(Pipe pipe, Cycles leavesAt);
  void hold(Pipe pipe, const Gate& gate);
  void charge(const Gate& gate, Cycles idleSince);
  void occupy(const Step& step, Cycles start, Cycles freeAt, Cycles doneAt);
  void trace(const Step& step, Cycles begin, Cycles end, const Gate* gate);

  Profile& profile_;
  uint32_t track_;
  TrackWriter* writer_;
  std::vector<uint32_t> lines_;
  CoreRun& run_;
  ByPipe<PipeState> pipes_{};
  std::array<Flag, kFlagCount> flags_;  ///< each is set before it is read
  Queue mte1Queue_;
  Queue cubeQueue_;
  double partOfCycle_ = 0;  ///< that the scalar unit has worked beyond `now`
  Cycles lastProduct_ = 0;
  std::optional<uint16_t> lateSignal_;  ///< the wait that the next computation is held up by
  uint64_t loads_ = 0;
  Cycles scalarStall_ = 0;  ///< at its latest gate, until a line is charged with it
};

}  // namespace foothill::timeline
