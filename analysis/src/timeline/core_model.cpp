#include "timeline/core_model.h"

#include <algorithm>
#include <utility>

namespace foothill::timeline {

CoreModel::CoreModel(Profile& profile, uint32_t track, uint64_t mostSpans,
                     std::vector<uint32_t> lines, const device::CoreId& id, Cycles begin)
    : profile_(profile),
      track_(track),
      mostSpans_(mostSpans),
      lines_(std::move(lines)),
      run_(profile.cores[id.index]) {
  run_ = {id, begin};
  pipes_.fill({begin, begin});
}

Cycles CoreModel::nextStart(Pipe pipe) const {
  const PipeState& state = pipes_.of(pipe);
  return std::max({now() + kCoreTiming.issue, state.freeAt, state.gate.opensAt});
}

Cycles CoreModel::drainedAt(Pipe pipe) const {
  const auto of = [](const PipeState& state) { return std::max(state.doneAt, state.gate.opensAt); };
  if (pipe != Pipe::All) return std::max(now(), of(pipes_.of(pipe)));
  return of(*std::ranges::max_element(pipes_, {}, of));
}

void CoreModel::issue(Cycles cycles) {
  pipes_.of(Pipe::S).doneAt += cycles;
  run_.busy.of(Pipe::S) += cycles;
}

void CoreModel::hold(Pipe pipe, const Gate& gate) {
  PipeState& state = pipes_.of(pipe);
  if (gate.opensAt <= std::max(now(), state.gate.opensAt)) return;
  state.gate = gate;
  if (pipe != Pipe::S) return;
  scalarStall_ = gate.opensAt - now();
  state.doneAt = gate.opensAt;
}

/// A wait of the scalar unit holds up every pipe, and counts only once.
void CoreModel::charge(const Gate& gate, Cycles idleSince) {
  Cycles idle = gate.opensAt - idleSince;
  if (&gate == &pipes_.of(Pipe::S).gate) idle = std::min(idle, std::exchange(scalarStall_, 0));
  lineOf(*gate.origin).waited += idle;
}

void CoreModel::work(const Step& step) {
  const Cycles start = nextStart(step.pipe);
  occupy(step, start, start + step.amount, start + step.amount);
}

/// The scalar unit's `freeAt` is the end of its last access, since issuing makes no span.
void CoreModel::scalar(const Step& step) {
  PipeState& unit = pipes_.of(Pipe::S);
  const bool waited = unit.gate.origin && unit.gate.opensAt > unit.freeAt;
  trace(step.origin, now(), now() + step.amount, waited ? &unit.gate : nullptr);
  if (waited) charge(unit.gate, unit.freeAt);
  lineOf(step.origin).busy += step.amount;
  issue(step.amount);
  unit.freeAt = now();
}

void CoreModel::transfer(const Step& step, const Transfer& transfer, MemorySystem& memory) {
  const Cycles start = nextStart(step.pipe);
  const MemorySystem::Served served = memory.serve(transfer, start, track_);
  Line& line = lineOf(step.origin);
  line.globalBytes += transfer.bytes();
  line.misalignment += served.misalignment;
  if (step.pipe == Pipe::Mte2) {
    const PipeState& state = pipes_.of(Pipe::Mte2);
    const bool awaitsUser = state.gate.opensAt == start && state.gate.flagFrom.has_value() &&
                            state.gate.flagFrom != Pipe::S;
    if (awaitsUser && loads_ != 0 && state.loadsSeen == loads_) {
      line.refillWaits += start - state.freeAt;
    }
    ++loads_;
  }
  occupy(step, start, served.pipeFreeAt, served.pipeFreeAt + kCoreTiming.memoryLatency);
}

/// A pipe's idle time is charged to the wait that ended it, if there is one.
void CoreModel::occupy(const Step& step, Cycles start, Cycles freeAt, Cycles doneAt) {
  issue(kCoreTiming.issue);
  PipeState& state = pipes_.of(step.pipe);
  const Gate& gate = start == now() ? pipes_.of(Pipe::S).gate : state.gate;
  const bool waited = gate.origin && gate.opensAt > state.doneAt;
  if (waited) charge(gate, state.doneAt);

  const Cycles begin = std::max(start, state.doneAt);
  state.freeAt = freeAt;
  state.doneAt = std::max(begin, doneAt);
  run_.busy.of(step.pipe) += state.doneAt - begin;
  lineOf(step.origin).busy += state.doneAt - begin;
  trace(step.origin, begin, state.doneAt, waited ? &gate : nullptr);
}

void CoreModel::trace(uint16_t origin, Cycles begin, Cycles end, const Gate* gate) {
  if (begin == end) return;
  Track& track = profile_.tracks[track_];
  if (track.spans.size() >= mostSpans_) {
    track.cutAt = std::min(track.cutAt.value_or(begin), begin);
    return;
  }
  track.spans.push_back({lines_[origin], run_.id.block, begin, end});
  if (gate != nullptr && gate->flagFrom) {
    track.spans.back().arrow = Span::Arrow{*gate->flagFrom, gate->opensAt};
  }
}

void CoreModel::set(const Step& step) {
  issue(kCoreTiming.flag);
  const uint64_t loadsSeen = step.pipe == Pipe::Mte2 ? loads_ : pipes_.of(step.pipe).loadsSeen;
  flags_[step.amount] = {drainedAt(step.pipe), loadsSeen, step.pipe};
}

void CoreModel::wait(const Step& step) {
  issue(kCoreTiming.flag);
  const Flag& flag = flags_[step.amount];
  uint64_t& loadsSeen = pipes_.of(step.pipe).loadsSeen;
  loadsSeen = std::max(loadsSeen, uint64_t{flag.loadsSeen});
  hold(step.pipe, {flag.setAt, step.origin, Pipe{flag.from}});
}

void CoreModel::barrier(const Step& step) {
  issue(kCoreTiming.flag);
  hold(step.pipe == Pipe::All ? Pipe::S : step.pipe, {drainedAt(step.pipe), step.origin});
}

Cycles CoreModel::send(const Step& step) {
  issue(kCoreTiming.flag);
  return drainedAt(step.pipe);
}

void CoreModel::await(const Step& step, Cycles arrival) {
  issue(kCoreTiming.flag);
  hold(step.pipe, {arrival, step.origin});
}

Cycles CoreModel::finish() {
  run_.end = drainedAt(Pipe::All);
  std::ranges::sort(lines_);
  lines_.erase(std::unique(lines_.begin(), lines_.end()), lines_.end());
  for (const uint32_t line : lines_) {
    ++profile_.lines[line].cores;
    profile_.lines[line].coreTime += run_.end - run_.begin;
  }
  return run_.end;
}

}  // namespace foothill::timeline
