#include "timeline/core_model.h"

#include <algorithm>
#include <utility>

namespace foothill::timeline {
namespace {

constexpr uint32_t kUnitFlag =
    device::Flag::of({Pipe::M, Pipe::Fix}, device::kImmediateFlag).slot();

double cyclesOfFlag(uint32_t slot) {
  const uint8_t id = device::Flag{slot}.id();
  const bool isOfQueue = id >= device::kFirstInternalFlag && id < device::kImmediateFlag;
  return isOfQueue ? kCoreTiming.libraryStep : kCoreTiming.flag;
}

}  // namespace

CoreModel::CoreModel(Profile& profile, uint32_t track, TrackWriter* writer,
                     std::vector<uint32_t> lines, const device::CoreId& id, Cycles begin)
    : profile_(profile),
      track_(track),
      writer_(writer),
      lines_(std::move(lines)),
      run_(profile.cores[id.index]) {
  run_ = {id, begin};
  pipes_.fill({begin, begin});
}

Cycles CoreModel::nextStart(Pipe pipe) const {
  const PipeState& state = pipes_.of(pipe);
  return std::max(
      {now() + whole(partOfCycle_ + kCoreTiming.issue), state.freeAt, state.gate.opensAt});
}

Cycles CoreModel::drainedAt(Pipe pipe) const {
  const auto of = [](const PipeState& state) { return std::max(state.doneAt, state.gate.opensAt); };
  if (pipe != Pipe::All) return std::max(now(), of(pipes_.of(pipe)));
  return of(*std::ranges::max_element(pipes_, {}, of));
}

/// Returns the whole cycles that have passed.
Cycles CoreModel::issue(double cycles) {
  const Cycles passed = whole(partOfCycle_ + cycles);
  partOfCycle_ += cycles - static_cast<double>(passed);
  pipes_.of(Pipe::S).doneAt += passed;
  run_.busy.of(Pipe::S) += passed;
  return passed;
}

/// The scalar unit waits until the queue has room.
void CoreModel::enqueue(Pipe pipe, Cycles leavesAt) {
  if (pipe != Pipe::Mte1 && pipe != Pipe::M) return;
  Queue& queue = pipe == Pipe::M ? cubeQueue_ : mte1Queue_;
  const Cycles roomAt = std::exchange(queue.leftAt[queue.oldest], leavesAt);
  queue.oldest = (queue.oldest + 1) % kCubeQueueDepth;
  pipes_.of(Pipe::S).doneAt = std::max(now(), roomAt);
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
  if (step.pipe == Pipe::M) lastProduct_ = step.amount;
  const Cycles latency = step.pipe == Pipe::M ? whole(kCoreTiming.cubeLatency) : 0;
  occupy(step, start, start + step.amount, start + step.amount + latency);
}

/// The scalar unit's `freeAt` is the end of its last span, since issuing makes none.
void CoreModel::scalar(const Step& step, double cyclesEach) {
  PipeState& unit = pipes_.of(Pipe::S);
  const Cycles begin = now();
  lineOf(step.origin).busy += issue(step.amount * cyclesEach);
  if (step.kind != Step::Kind::Accesses && now() - begin < kLeastTracedCode) return;
  const bool waited = unit.gate.origin && unit.gate.opensAt > unit.freeAt;
  trace(step, begin, now(), waited ? &unit.gate : nullptr);
  if (waited) charge(unit.gate, unit.freeAt);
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
  occupy(step, start, served.pipeFreeAt, served.doneAt);
}

/// A pipe's idle time is charged to the wait that ended it, if there is one.
void CoreModel::occupy(const Step& step, Cycles start, Cycles freeAt, Cycles doneAt) {
  issue(kCoreTiming.issue);
  PipeState& state = pipes_.of(step.pipe);
  const Gate& gate = start == now() ? pipes_.of(Pipe::S).gate : state.gate;
  const bool waited = gate.origin && gate.opensAt > state.doneAt;
  if (waited) charge(gate, state.doneAt);

  const Cycles begin = std::max(start, state.doneAt);
  const Cycles early = waited && gate.isUnitFlag ? begin - std::max(now(), state.doneAt) : 0;
  if (step.pipe == computingPipe() && lateSignal_) {
    lineOf(*std::exchange(lateSignal_, {})).turnWaits += begin - state.doneAt;
    run_.turnWaits += begin - state.doneAt;
  }
  state.freeAt = freeAt;
  state.doneAt = std::max(begin, doneAt);
  run_.busy.of(step.pipe) += state.doneAt - begin + early;
  run_.unitFlagWaits += early;
  lineOf(step.origin).busy += state.doneAt - begin;
  trace(step, begin - early, state.doneAt, waited && early == 0 ? &gate : nullptr);
  enqueue(step.pipe, start);
}

void CoreModel::trace(const Step& step, Cycles begin, Cycles end, const Gate* gate) {
  if (writer_ == nullptr || begin == end) return;
  Span span{lines_[step.origin], run_.id.block, step.pipe, begin, end};
  if (gate != nullptr && gate->flagFrom) span.arrow = Span::Arrow{*gate->flagFrom, gate->opensAt};
  writer_->add(span);
}

void CoreModel::set(const Step& step) {
  issue(cyclesOfFlag(step.amount));
  enqueue(step.pipe, drainedAt(step.pipe));
  const uint64_t loadsSeen = step.pipe == Pipe::Mte2 ? loads_ : pipes_.of(step.pipe).loadsSeen;
  flags_[step.amount] = {drainedAt(step.pipe), loadsSeen, step.pipe};
}

void CoreModel::wait(const Step& step) {
  issue(cyclesOfFlag(step.amount));
  const Flag& flag = flags_[step.amount];
  enqueue(step.pipe, std::max(flag.setAt, nextStart(step.pipe)));
  uint64_t& loadsSeen = pipes_.of(step.pipe).loadsSeen;
  loadsSeen = std::max(loadsSeen, uint64_t{flag.loadsSeen});
  hold(step.pipe, {flag.setAt, step.origin, Pipe{flag.from}, step.amount == kUnitFlag});
}

void CoreModel::barrier(const Step& step) {
  issue(kCoreTiming.flag);
  // A long product has written its first sums before it ends, so the next can follow at once.
  if (step.pipe == Pipe::M && lastProduct_ >= whole(kCoreTiming.cubeLatency)) return;
  hold(step.pipe == Pipe::All ? Pipe::S : step.pipe, {drainedAt(step.pipe), step.origin});
}

Cycles CoreModel::send(const Step& step) {
  issue(kCoreTiming.flag);
  return drainedAt(step.pipe);
}

void CoreModel::await(const Step& step, Cycles arrival, bool isFromOtherKind) {
  issue(kCoreTiming.flag);
  // A signal that comes before the core could load or compute anything more costs it nothing.
  if (isFromOtherKind && arrival > std::min(drainedAt(Pipe::Mte2), drainedAt(computingPipe()))) {
    lateSignal_ = step.origin;
  }
  hold(step.pipe, {arrival, step.origin});
}

Cycles CoreModel::finish() {
  run_.end = drainedAt(Pipe::All);
  if (lateSignal_) run_.turnWaits += run_.end - pipes_.of(computingPipe()).doneAt;
  std::ranges::sort(lines_);
  lines_.erase(std::unique(lines_.begin(), lines_.end()), lines_.end());
  for (const uint32_t line : lines_) {
    ++profile_.lines[line].cores;
    profile_.lines[line].coreTime += run_.end - run_.begin;
  }
  return run_.end;
}

}  // namespace foothill::timeline
