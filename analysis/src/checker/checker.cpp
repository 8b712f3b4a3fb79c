#include "foothill/analysis/checker.h"

#include <algorithm>
#include <cstring>
#include <mutex>
#include <optional>

#include "checker/block_memories.h"
#include "checker/check.h"
#include "checker/core_races.h"
#include "checker/definedness.h"
#include "checker/flag_overflow.h"
#include "checker/global_uses.h"
#include "checker/non_finite.h"
#include "checker/routines.h"
#include "checker/scalar_cache.h"
#include "checker/thread_cache.h"
#include "foothill/device/block_cores.h"
#include "foothill/device/claim.h"
#include "foothill/device/settings.h"
#include "foothill/device/thread_use.h"
#include "foothill/device/undefined_bytes.h"

namespace foothill::checker {
namespace {

using device::Access;
using device::AccessKind;
using device::Core;
using device::Flag;
using device::Instruction;
using device::Site;
using device::Space;

/// What the cores of a launch share.
struct SharedByCores {
  alignas(64) std::atomic<uint64_t> time = 0;
  alignas(64) std::vector<std::unique_ptr<CoreTrace>> traces;  ///< each core fills its own
  std::mutex signalsMutex;
  Signals signals;
  UnwrittenReports unwritten;
  BlockMemories blockMemories;
};

std::unique_ptr<CoreTrace> emptyTrace(const device::LaunchInfo& launch, uint32_t core) {
  return std::make_unique<CoreTrace>(CoreTrace{launch.core(core), WrittenValues(1)});
}

class CoreChecker final : public device::CoreObserver {
 public:
  CoreChecker(Core& core, SharedByCores& shared)
      : core_(core),
        shared_(shared),
        isDirect_(core.info().entry == device::Entry::Direct),
        // Unit tests expect fresh memory to read as zero.
        definedness_(isDirect_ ? std::nullopt
                               : std::make_optional<Definedness>(reports_, shared.unwritten)) {
    if (shared.traces.size() > 1) recorder_.emplace(core, clocks_, shared.time);
    if (definedness_ && core.chip().family.vectorRegisterBytes != 0) {
      core.state<device::UndefinedBytes>().forEachIn = [this](device::Run range,
                                                              const auto& visit) {
        if (deferred_) checkDeferred();
        definedness_->forEachUndefinedInUb(range, visit);
      };
    }
  }

  const PipeClocks& clocks() const { return clocks_; }
  Reports& reports() { return reports_; }
  Definedness* definedness() { return definedness_ ? &*definedness_ : nullptr; }
  /// Not of a direct call's core.
  CheckerParts parts() { return {clocks_, waits_, hazards_, *definedness(), reports_}; }

  void onInstruction(const Instruction& instruction) override {
    if (deferred_) return checkDeferredBefore(instruction);
    Routine* routine = routines_.expected(instruction);
    if (routine == nullptr) {
      return instruction.pipe == Pipe::S ? onScalar(instruction) : onQueued(instruction);
    }
    if (routine->mayConflictOnChip()) return onQueued(instruction);
    if (routine->global != nullptr) return onNextTile(instruction, *routine);
    routines_.repeat(*routine, *routine->issuing);
    if (recorder_) recorder_->observe(instruction, routine->ends);
  }

  void onSync(const device::Sync& sync, Site /*at*/) override {
    if (deferred_) checkDeferred();
    std::visit([this](const auto& event) { on(event); }, sync);
  }
  void onFlagSet(Flag flag, Site at) override {
    if (deferred_) return checkDeferredBefore(&CoreChecker::onFlagSet, flag, at);
    clocks_.set(flag);
  }
  void onFlagWaited(Flag flag, Site at) override {
    if (deferred_) return checkDeferredBefore(&CoreChecker::onFlagWaited, flag, at);
    clocks_.wait(flag);
  }

  void onKernelEnd() override {
    if (deferred_) checkDeferred();
    hazards_.finish();
    std::unique_ptr<CoreTrace>& trace = shared_.traces[core_.id().index];
    trace = recorder_ ? recorder_->finish() : emptyTrace(core_.info(), core_.id().index);
    hazards_.takeGlobal(trace->sweeps, trace->shapes);
  }

 private:
  /// A scalar access that can be judged only once it has taken place.
  struct Deferred {
    Instruction instruction;
    Access access;
    std::array<std::byte, 32> before;

    size_t comparedBytes() const {
      return std::min<size_t>(access.footprint.bytes(), before.size());
    }
  };

  void on(const device::FlagSet& flag) { clocks_.set(Flag::of(flag.event, flag.id)); }
  void on(const device::FlagWaited& flag) { clocks_.wait(Flag::of(flag.event, flag.id)); }
  void on(const device::PipeDrained& barrier) { clocks_.drain(barrier.pipe); }
  void on(const device::SignalSent& signal) {
    Clock clock = clocks_.release(signal.pipe);
    // The scalar unit issues the signal after its own accesses.
    clock.join(clocks_.release(Pipe::S));
    if (recorder_) recorder_->send(signal, clock);
    const std::lock_guard lock(shared_.signalsMutex);
    shared_.signals[signal.token].give(known_, core_.id().index, clock);
  }
  void on(const device::SignalAwaited& signal) {
    if (recorder_) recorder_->await(signal);
    // A signal can come back to its sender, directly or through others, and so order its pipes.
    const std::lock_guard lock(shared_.signalsMutex);
    if (const device::ExcessSignal* excess = signal.excess) {
      checkExcess(core_, *excess, shared_.signals[excess->token], known_,
                  clocks_.completeFor(Pipe::S));
    }
    known_ = shared_.signals.await(signal, known_);
    clocks_.acquire(signal.pipe, known_.clockOf(core_.id().index));
    if (recorder_) waits_.add(signal.pipe, recorder_->phase(), known_);
  }
  /// `BlockMemories` has seen it.
  void on(const device::HandedOver& /*bytes*/) {}
  void on(const device::CacheFlushed& flush) {
    if (flush.isOfThreads) return threadCache_.flush(flush);
    const Range lines =
        flush.allLines ? kEveryAddress : linesOf({flush.address, flush.address + 1});
    const bool wroteBack = cache_.flush(lines);
    if (recorder_)
      recorder_->flush(flush.allLines ? WriteBack::kEveryLine : lines.begin, wroteBack);
  }
  void on(const device::PointerTaken& taken) {
    if (definedness_) definedness_->expose(taken.space, {taken.offset, taken.offset + taken.bytes});
  }

  // These are apart so that the usual case needs no stack frame.
  [[gnu::cold, gnu::noinline]] void checkDeferredBefore(const Instruction& instruction) {
    checkDeferred();
    onInstruction(instruction);
  }
  [[gnu::cold, gnu::noinline]] void checkDeferredBefore(void (CoreChecker::*step)(Flag, Site),
                                                        Flag flag, Site at) {
    checkDeferred();
    (this->*step)(flag, at);
  }

  [[gnu::noinline]] void onScalar(const Instruction& instruction) {
    if (instruction.accesses.size() != 1) return check(instruction);
    const Access& access = instruction.accesses.front();
    if (mustDefer(instruction, access)) return defer(instruction);
    if (access.footprint.bytes() == 0) return;
    Operand operand = operandOf(instruction, access);
    check(instruction, {&operand, 1});
    if (isAtomic(access.kind) && mayTestSemaphore(instruction, access)) defer(instruction);
  }

  /// The old value that an atomic call returns may tell of a free lock, or of the last arrival. A
  /// core that keeps adding is only summing.
  bool mayTestSemaphore(const Instruction& instruction, const Access& access) {
    if (!recorder_ || &instruction.operation == &device::calls::kRawAccess) return false;
    constexpr uint32_t kMostTickets = 256;
    return access.kind == AccessKind::AtomicOther ||
           (access.kind == AccessKind::AtomicAdd && ++tickets_ <= kMostTickets);
  }

  /// A routine's copy, which mostly just continues its sweep through global memory.
  [[gnu::noinline]] void onNextTile(const Instruction& instruction, Routine& routine) {
    Touch& touch = routine.global->touch;
    const Range hull = hullOf(*routine.globalAccess);
    const Epoch epoch = *routine.issuing;
    if (routine.mayConflictInGlobal(hull) || cache_.mayHold(hull) || threadCache_.mayHold(hull) ||
        routine.arrangement != routine.globalLog->arrangement() ||
        (recorder_ && routine.sweep->first.phase != recorder_->phase()) ||
        !routine.sweep->continuesAt(hull.begin, epoch) || !admitsGlobal(routine, hull))
        [[unlikely]] {
      return onQueued(instruction);
    }
    routine.globalLog->extend(*routine.sweep, hull, epoch);
    routines_.repeat(routine, epoch);
    touch.region.hull = hull;
    touch.epoch = epoch;
    if (recorder_) recorder_->observe(instruction, routine.ends);
  }

  /// False if this round of the routine depends on global memory that nothing has written.
  [[gnu::always_inline]] bool admitsGlobal(Routine& routine, Range hull) {
    return routine.written.contains(hull) || admitsUnknownGlobal(routine, hull);
  }
  [[gnu::noinline]] bool admitsUnknownGlobal(Routine& routine, Range hull) {
    if (!definedness_) return true;
    UnwrittenGlobal& global = definedness_->global();
    if (const auto& [range, written] = global.find(hull.begin); !written) routine.written = range;
    return global.admit(*routine.globalAccess, {hull, routine.global->touch.region.shape});
  }

  /// An instruction for any pipe but the scalar unit.
  [[gnu::noinline]] void onQueued(const Instruction& instruction) {
    Routine* routine = routines_.find(instruction);
    if (routine == nullptr) return check(instruction);
    const Epoch epoch = *routine->issuing;
    Operand* global = routine->global;
    if (global != nullptr) {
      global->touch.region.hull = hullOf(*global->access);
      global->touch.epoch = epoch;
      stamp(global->touch);
      if (!admitsGlobal(*routine, global->touch.region.hull)) return check(instruction);
    }
    if (!routines_.addAutomaticWaits(*routine)) return check(instruction);
    routines_.repeat(*routine, epoch);
    if (global != nullptr) {
      cache_.bypass(global->touch);
      threadCache_.bypass(global->touch);
      routine->recordGlobal();
    }
    if (recorder_) recorder_->observe(instruction, routine->ends);
  }

  [[gnu::noinline]] void check(const Instruction& instruction) {
    hazards_.trimShapes();
    if (operands_.size() < instruction.accesses.size()) {
      operands_.resize(instruction.accesses.size());
    }
    Operand* end = operands_.data();
    for (const Access& access : instruction.accesses) {
      if (access.footprint.bytes() != 0) *end++ = operandOf(instruction, access);
    }
    check(instruction, {operands_.data(), end});
  }

  [[gnu::always_inline]] void check(const Instruction& instruction, std::span<Operand> operands) {
    hazards_.check(instruction.pipe, operands);
    const device::ThreadUse ofThreads = device::threadUseOf(instruction.operation);
    for (auto& [access, touch] : operands) {
      if (access->space != Space::Global) continue;
      stamp(touch);
      if (touch.origin->cached) {
        touch.fetched = cache_.access(touch);
      } else {
        cache_.bypass(touch);
      }
      if (ofThreads == device::ThreadUse::Read) {
        touch.fetched = threadCache_.load(touch);
      } else {
        threadCache_.bypass(touch);
      }
    }
    hazards_.record(operands);
    // Threads check what they read as they go, since their stores are issued only later.
    if (definedness_ && !isLoad(ofThreads)) definedness_->follow(instruction, operands);
    if (recorder_) recorder_->observe(instruction, TraceRecorder::endsOf(instruction, operands));
    routines_.learn(instruction, operands);
  }

  [[gnu::always_inline]] Operand operandOf(const Instruction& instruction, const Access& access) {
    const bool cached = access.space == Space::Global && usesScalarCache(instruction);
    const Origin& origin = origins_.intern(instruction, access.role, useOf(access), cached);
    return {&access, {hazards_.regionOf(access), &origin, clocks_.issuing(instruction.pipe)}};
  }

  void stamp(Touch& touch) const {
    if (recorder_)
      touch.phase = touch.fetched = waits_.phaseOf(touch.origin->pipe, recorder_->phase());
  }

  /// Nothing tells where one direct call ends, so no line could ever leave the cache.
  bool usesScalarCache(const Instruction& instruction) const {
    return instruction.pipe == Pipe::S && !instruction.bypassesCache && !isDirect_;
  }

  static Use useOf(const Access& access) {
    switch (access.kind) {
      case AccessKind::Read:
      case AccessKind::Reference: return Use::Read;
      case AccessKind::AtomicAdd: return Use::AtomicAdd;
      case AccessKind::AtomicMax: return Use::AtomicMax;
      case AccessKind::AtomicMin: return Use::AtomicMin;
      case AccessKind::AtomicOther: return Use::AtomicOther;
      default: return Use::Write;
    }
  }

  bool mayPoll(const Instruction& instruction, const Access& access) const {
    return access.space == Space::Global && access.kind == AccessKind::Read && recorder_ &&
           recorder_->mayPoll(usesScalarCache(instruction));
  }

  bool mustDefer(const Instruction& instruction, const Access& access) const {
    // The host's arrays may be gone by the next event of a direct call.
    if (access.kind == AccessKind::Reference) return !isDirect_ || access.space != Space::Global;
    return mayPoll(instruction, access);
  }

  void defer(const Instruction& instruction) {
    deferred_.emplace(Deferred{instruction, instruction.accesses.front(), {}});
    deferred_->instruction.accesses = {&deferred_->access, 1};
    if (deferred_->access.kind != AccessKind::Reference) return;
    std::memcpy(deferred_->before.data(), deferred_->access.data, deferred_->comparedBytes());
  }

  [[gnu::noinline]] void checkDeferred() {
    Instruction& instruction = deferred_->instruction;
    Access& access = deferred_->access;
    if (access.kind == AccessKind::Reference) resolveReference(*deferred_);
    // An atomic access has been checked already, since other cores may see its store at once.
    const bool isChecked = isAtomic(access.kind);
    if (isChecked || mayPoll(instruction, access)) {
      recorder_->poll(access, usesScalarCache(instruction));
    }
    if (!isChecked) check(instruction);
    deferred_.reset();
  }

  void resolveReference(Deferred& reference) {
    Access& access = reference.access;
    // In a loop that polls, a change is another core's doing.
    const std::pair place(access.address, reference.instruction.site.line);
    const bool polls = access.space == Space::Global && recorder_ && recorder_->mayPoll(true) &&
                       place == lastReferenceRead_;
    const bool written =
        !polls && std::memcmp(reference.before.data(), access.data, reference.comparedBytes()) != 0;
    access.kind = written ? AccessKind::Write : AccessKind::Read;
    if (written) reference.instruction.storedValue = access.data;
    lastReferenceRead_ = written ? decltype(place){} : place;
    // A store of the value that the bytes held already looks like a read.
    if (definedness_) definedness_->define(access.space, hullOf(access));
  }

  Core& core_;
  SharedByCores& shared_;
  bool isDirect_;
  OriginCache& origins_ = OriginCache::ofThisThread();
  PipeClocks clocks_;
  Knowledge known_;
  PipeWaits waits_{clocks_};
  Reports reports_{core_};
  PipeHazards hazards_{clocks_, reports_};
  ScalarCache cache_{hazards_, reports_};
  ThreadCache threadCache_{reports_};
  std::optional<Definedness> definedness_;
  std::optional<TraceRecorder> recorder_;
  Routines routines_{clocks_, hazards_, definedness_ ? &*definedness_ : nullptr};
  std::vector<Operand> operands_;
  std::optional<Deferred> deferred_;
  uint64_t tickets_ = 0;  ///< the atomic additions of the scalar unit so far
  std::pair<uint64_t, uint64_t> lastReferenceRead_;  ///< its address and line
};

class LaunchChecker final : public device::LaunchObserver {
 public:
  explicit LaunchChecker(device::Launch& launch) : launch_(launch) {
    shared_.traces.resize(size_t{launch.info().blocks} * launch.info().coresPerBlock());
  }

  std::unique_ptr<device::CoreObserver> observe(Core& core) override {
    auto checker = std::make_unique<CoreChecker>(core, shared_);
    const PipeClocks& clocks = checker->clocks();
    Reports& reports = checker->reports();
    Definedness* definedness = checker->definedness();
    std::unique_ptr<Check> sharing;
    if (device::sharesMemories(core.info()))
      sharing = shared_.blockMemories.checkFor(checker->parts());
    auto checks = CheckRegistration::addTo(std::move(checker), clocks, reports);
    if (sharing) checks = putInFront(std::move(sharing), std::move(checks));
    if (!device::settings().checkFinite) return checks;
    return putInFront(checkFinite(core, definedness), std::move(checks));
  }

  void onIdleCore(Core& /*core*/) override { ++idleCores_; }

  void onLaunchEnd() override {
    if (launch_.info().entry == device::Entry::Stream) {
      launch_.shared<device::LaunchOutcome>().uses.seen = listGlobalUses(shared_.traces);
    }
    if (!findRaces()) shared_.unwritten.publish(launch_);
  }

 private:
  bool findRaces() {
    auto& traces = shared_.traces;
    const auto cores = static_cast<uint32_t>(traces.size());
    const auto untraced = std::count(traces.begin(), traces.end(), nullptr);
    // Without the signals of a core that was stopped, the others would seem to race.
    if (cores == 1 || untraced != idleCores_ || untraced == cores) return false;
    for (uint32_t index = 0; index < cores; ++index) {
      if (traces[index] == nullptr) traces[index] = emptyTrace(launch_.info(), index);
    }
    return findCoreRaces(launch_, traces);
  }

  device::Launch& launch_;
  SharedByCores shared_;
  std::atomic<uint32_t> idleCores_ = 0;
};

const device::ObserverRegistration kRegistration([](device::Launch& launch) {
  return device::settings().check ? observe(launch) : nullptr;
});

}  // namespace

std::unique_ptr<device::LaunchObserver> observe(device::Launch& launch) {
  return std::make_unique<LaunchChecker>(launch);
}

}  // namespace foothill::checker
