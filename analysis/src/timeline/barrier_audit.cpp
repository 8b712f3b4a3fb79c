#include "timeline/barrier_audit.h"

#include <algorithm>

namespace foothill::timeline {
namespace {

void join(ByPipe<uint64_t>& clock, const ByPipe<uint64_t>& other) {
#pragma GCC unroll 7
  for (size_t pipe = 0; pipe < clock.size(); ++pipe) {
    clock[pipe] = std::max(clock[pipe], other[pipe]);
  }
}

}  // namespace

void BarrierAudit::set(Pipe pipe, uint32_t flag) {
  if (slotOfFlag_[flag] == 0) {
    flags_.emplace_back();
    slotOfFlag_[flag] = static_cast<uint16_t>(flags_.size());
  }
  Clock& clock = flags_[slotOfFlag_[flag] - 1];
#pragma GCC unroll 7
  for (size_t each = 0; each < clock.size(); ++each) {
    clock[each] = std::max(known_.of(pipe)[each], known_.of(Pipe::S)[each]);
  }
  clock.of(pipe) = issued_.of(pipe);
}

void BarrierAudit::wait(Pipe pipe, uint32_t flag) {
  join(known_.of(pipe), flags_[slotOfFlag_[flag] - 1]);
}

void BarrierAudit::barrier(uint16_t origin) {
  origins_[origin].ordersAccesses |= lostSight_;
  std::erase_if(doubted_, [=](const Doubted& barrier) { return barrier.origin == origin; });
  if (!origins_[origin].ordersAccesses) doubted_.push_back({origin, barriers_});
  ++barriers_;
}

void BarrierAudit::loseSight() {
  lostSight_ = true;
  credit(0);
}

BarrierAudit::Touch BarrierAudit::touchOf(const device::Access& access, Pipe pipe) const {
  constexpr uint32_t kSpaceShift = 60;
  const uint64_t begin = (static_cast<uint64_t>(access.space) << kSpaceShift) + access.address;
  return {begin, begin + access.footprint.extent(), issued_.of(pipe), barriers_};
}

void BarrierAudit::check(const device::Instruction& instruction) {
  const Pipe pipe = instruction.pipe;
  Clock ordered = known_.of(pipe);
  join(ordered, known_.of(Pipe::S));
  if (pipe == Pipe::V && autoSync_) ordered.of(pipe) = issued_.of(pipe);
  for (size_t other = 0; other < ordered.size(); ++other) {
    if (ordered[other] == issued_[other]) continue;
    for (const device::Access& access : instruction.accesses) {
      const Touch now = touchOf(access, pipe);
      for (size_t wrote = writes(access.kind) ? 0 : 1; wrote < 2; ++wrote) {
        for (const Touch& before : histories_[other][wrote].touches) {
          const bool overlaps = before.begin < now.end && now.begin < before.end;
          if (overlaps && before.instruction > ordered[other]) credit(before.barriersBefore);
        }
      }
    }
  }
}

void BarrierAudit::remember(const device::Instruction& instruction) {
  ++issued_.of(instruction.pipe);
  for (const device::Access& access : instruction.accesses) {
    History& history = histories_.of(instruction.pipe)[writes(access.kind) ? 1 : 0];
    Touch& oldest = history.touches[history.next];
    Touch& rest = history.touches.back();
    rest = {std::min(rest.begin, oldest.begin), std::max(rest.end, oldest.end), oldest.instruction};
    oldest = touchOf(access, instruction.pipe);
    if (++history.next == History::kLatest) history.next = 0;
  }
}

/// Every barrier that has run since then may be the one that keeps the order.
void BarrierAudit::credit(uint64_t barriersBefore) {
  std::erase_if(doubted_, [&](const Doubted& barrier) {
    return origins_[barrier.origin].ordersAccesses = barrier.barriersBefore >= barriersBefore;
  });
}

}  // namespace foothill::timeline
