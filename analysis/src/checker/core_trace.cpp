#include "checker/core_trace.h"

#include <algorithm>
#include <atomic>
#include <cstring>

namespace foothill::checker {
namespace {

using device::Access;

constexpr uint64_t kMostFlagBytes = 64;
constexpr uint32_t kMostPolledCores = 72;
constexpr size_t kMostPolledValues = 1024;

bool holdsSmallInteger(const Access& target, const WriteSource& source) {
  int32_t word = 0;
  source.read(target, 0, std::min<uint64_t>(sizeof(word), target.footprint.bytes()),
              reinterpret_cast<std::byte*>(&word));
  return word > -(1 << 16) && word < (1 << 23);
}

}  // namespace

TraceRecorder::TraceRecorder(const device::Core& core, PipeClocks& clocks,
                             std::atomic<uint64_t>& time)
    : clocks_(clocks), time_(time) {
  const uint32_t cores = core.info().blocks * core.info().coresPerBlock();
  mostPolls_ = std::min(cores, kMostPolledCores) + 4;
  trace_ = std::make_unique<CoreTrace>(CoreTrace{core.id(), WrittenValues(cores)});
}

void TraceRecorder::send(const device::SignalSent& signal, const Clock& clock) {
  trace_->steps.push_back({Step::Kind::Send, 0, indexOf(clock), time_, {signal.token, 0}});
}

void TraceRecorder::await(const device::SignalAwaited& signal) {
  learn({Step::Kind::Await, 0, signal.waiters, 0, {signal.token, 0}});
}

void TraceRecorder::flush(uint64_t line, bool wroteBack) {
  hasFlushed_ = true;
  pollsLeft_ = mostPolls_;
  if (!wroteBack) return;
  hasWrittenBack_ = true;
  trace_->writeBacks.push_back({line, clocks_.release(Pipe::S)[Pipe::S]});
}

void TraceRecorder::noteWrite(const Operand& target, WriteSource source) {
  const Touch& touch = target.touch;
  trace_->values.add(*target.access, touch, source);
  if (touch.region.hull.size() <= kMostFlagBytes) noteFlagWrite(target, source);
  if (!polledValues_.empty()) polledValues_ = {};
  if (touch.origin->cached) return;
  lastOutput_ = touch.origin;
  lastOutputEpoch_ = touch.epoch;
}

void TraceRecorder::noteFlagWrite(const Operand& target, const WriteSource& source) {
  const Origin& origin = *target.touch.origin;
  Clock clock = clocks_.completeFor(origin.pipe);
  clock[Pipe::S] = clocks_.issuing(Pipe::S);
  const bool followsOutput =
      hasWrittenBack_ || (lastOutput_ != nullptr && clock[lastOutput_->pipe] >= lastOutputEpoch_);
  const bool counts = isAtomic(origin.use) || holdsSmallInteger(*target.access, source);
  const auto signs = static_cast<uint8_t>(int{followsOutput} + int{counts});
  if (signs == 0) return;

  const Step step{Step::Kind::FlagWrite, signs, indexOf(clock), time_, target.touch.region.hull};
  Step* last = trace_->steps.empty() ? nullptr : &trace_->steps.back();
  if (last == nullptr || last->kind != step.kind || last->signs != signs ||
      last->operand != step.operand || last->time != step.time) {
    flagged_.clear();
    trace_->steps.push_back(step);
  } else if (last->where.end == step.where.begin) {
    last->where.end = step.where.end;
  } else if (flagged_.add(step.where)) {
    trace_->steps.push_back(step);
  }
}

[[gnu::always_inline]] inline void TraceRecorder::addFetch(const Access& target,
                                                           const Access& source) {
  const uint64_t bytes = target.footprint.extent();
  if (bytes > kMostFlagBytes * mostPolls_ || target.space != device::Space::Ub ||
      !source.footprint.isContiguous() || !target.footprint.isContiguous()) {
    return;
  }
  if (fetchCount_ == kMostFetches) [[unlikely]] {
    for (size_t index = 1; index < kMostFetches; ++index) fetches_[index - 1] = fetches_[index];
    --fetchCount_;
  }
  // Field by field: GCC would build a whole one on the stack, and stall as it copies it.
  Fetch& fetch = fetches_[fetchCount_++];
  fetch.local.begin = target.address;
  fetch.local.end = target.address + bytes;
  fetch.global = source.address;
  fetch.pollsLeft = mostPolls_;
}

void TraceRecorder::noteFetch(const Access& target, const Access& source) {
  for (size_t index = 0; index < fetchCount_; ++index) {
    if (fetches_[index].local.overlaps(hullOf(target))) return replaceFetches(target, source);
  }
  addFetch(target, source);
}

[[gnu::noinline]] void TraceRecorder::replaceFetches(const Access& target, const Access& source) {
  const auto isReplaced = [&](const Fetch& fetch) { return fetch.local.overlaps(hullOf(target)); };
  fetchCount_ -= std::ranges::remove_if(fetches(), isReplaced).size();
  addFetch(target, source);
}

void TraceRecorder::noteLocalRead(const Access& access) {
  for (Fetch& fetch : fetches()) {
    if (fetch.pollsLeft == 0 || !fetch.local.overlaps(hullOf(access))) continue;
    --fetch.pollsLeft;
    addPoll(fetch.global + (access.address - fetch.local.begin), access, true);
  }
}

void TraceRecorder::poll(const Access& access, bool cached) {
  if (cached) --pollsLeft_;
  addPoll(access.address, access, hasFlushed_ || !cached);
}

void TraceRecorder::addPoll(uint64_t address, const Access& seen, bool fresh) {
  // A core may spin for a long time, and learns nothing until the value changes.
  if (fresh) {
    uint64_t value = 0;
    // Another core may be storing it just now.
    for (size_t at = 0; at < std::min<uint64_t>(sizeof(value), seen.footprint.bytes()); ++at) {
      const std::byte byte = std::atomic_ref(seen.data[at]).load(std::memory_order_relaxed);
      value |= std::to_integer<uint64_t>(byte) << (8 * at);
    }
    if (polledValues_.size() == kMostPolledValues) polledValues_.clear();
    const auto [entry, isNew] = polledValues_.try_emplace(address, value);
    if (!isNew && std::exchange(entry->second, value) == value) return;
  }
  learn({Step::Kind::Poll, fresh, 0, 0, {address, address + 1}});
}

void TraceRecorder::learn(Step step) {
  step.time = time_++;
  trace_->steps.push_back(step);
  ++phase_;
}

uint32_t TraceRecorder::indexOf(const Clock& clock) {
  std::vector<Clock>& clocks = trace_->clocks;
  if (clocks.empty() || clocks.back() != clock) clocks.push_back(clock);
  return clocks.size() - 1;
}

std::unique_ptr<CoreTrace> TraceRecorder::finish() {
  trace_->values.close();
  std::ranges::sort(trace_->writeBacks);
  return std::move(trace_);
}

}  // namespace foothill::checker
