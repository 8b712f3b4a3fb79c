// Tells which of a core's PIPE_ALL barriers order two accesses that nothing else orders.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "timeline/recording.h"

namespace foothill::timeline {

/// It follows flags with vector clocks that leave those barriers out. What it forgets or cannot
/// see counts in a barrier's favour. It sets `ordersAccesses` in `origins`.
class BarrierAudit {
 public:
  BarrierAudit(std::vector<Origin>& origins, bool autoSync)
      : origins_(origins), autoSync_(autoSync) {}

  void set(Pipe pipe, uint32_t flag);
  void wait(Pipe pipe, uint32_t flag);
  void drain(Pipe pipe) { known_.of(pipe).of(pipe) = issued_.of(pipe); }
  void barrier(uint16_t origin);
  void instruction(const device::Instruction& instruction) {
    if (!doubted_.empty()) check(instruction);
    // Whatever is issued later follows a scalar access.
    if (instruction.pipe != Pipe::S) remember(instruction);
  }
  /// Other cores or raw pointers are involved, so every barrier may be needed.
  void loseSight();

 private:
  using Clock = ByPipe<uint64_t>;

  struct Touch {
    uint64_t begin = UINT64_MAX;  ///< with the memory in its top bits
    uint64_t end = 0;
    uint64_t instruction = 0;
    uint64_t barriersBefore = 0;
  };

  /// The latest reads, or writes, of one pipe, and in the last place one that covers all others.
  struct History {
    static constexpr size_t kLatest = 7;

    std::array<Touch, kLatest + 1> touches;
    size_t next = 0;
  };

  struct Doubted {
    uint16_t origin;
    uint64_t barriersBefore;  ///< its latest run
  };

  Touch touchOf(const device::Access& access, Pipe pipe) const;
  void check(const device::Instruction& instruction);
  void remember(const device::Instruction& instruction);
  void credit(uint64_t barriersBefore);

  std::vector<Origin>& origins_;
  bool autoSync_;
  bool lostSight_ = false;
  Clock issued_{};
  ByPipe<Clock> known_{};
  std::array<uint16_t, kFlagCount> slotOfFlag_{};  ///< counts from one
  std::vector<Clock> flags_;
  ByPipe<std::array<History, 2>> histories_{};  ///< reads, then writes
  uint64_t barriers_ = 0;
  std::vector<Doubted> doubted_;
};

}  // namespace foothill::timeline
