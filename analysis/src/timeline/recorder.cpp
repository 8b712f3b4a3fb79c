#include "timeline/recorder.h"

#include <algorithm>
#include <array>
#include <utility>

#include "foothill/device/l2_hints.h"
#include "foothill/device/operation.h"
#include "foothill/isa/scalar_work.h"
#include "timeline/addresses.h"
#include "timeline/barrier_audit.h"
#include "timeline/costs.h"
#include "timeline/thread_costs.h"

namespace foothill::timeline {
namespace {

using device::Access;
using device::AccessKind;
using device::Instruction;
using device::Site;
using Kind = Step::Kind;

/// The kernel's own C++ is shown on the line of the call that follows it.
constexpr device::Operation kScalarCode{"scalar code", catalog::Cost::None,
                                        catalog::calls::kDataCopy.support};

/// A helper that only synchronises serves many lines, so its caller's says more.
Site callersSite(Site at) {
  return isa::foothill_helper_caller == nullptr ? at : *isa::foothill_helper_caller;
}

class Recorder final : public device::CoreObserver {
 public:
  Recorder(device::Core& core, SharedByRecorders& shared)
      : core_(core), shared_(shared), hints_(core.state<device::L2Hints>()) {}

  device::Detail detail() const override { return device::Detail::Steps; }

  void onInstruction(const Instruction& instruction) override {
    Known& known = known_[instruction.serial % known_.size()];
    const bool isNew = instruction.serial == 0 || instruction.serial != known.serial;
    const uint16_t origin =
        isNew ? originOf(instruction.site, &instruction.operation, instruction.pipe) : known.origin;
    if (instruction.pipe == Pipe::S && isPolling(instruction, origin)) {
      isa::foothill_scalar_operations = 0;
      return;
    }
    ++origins_[origin].calls;
    audit_.instruction(instruction);
    const Access* global = nullptr;
    for (const Access& access : instruction.accesses) {
      if (access.space != Space::Global) {
        if (isNew) noteUse(access, origin);
      } else if (global == nullptr && access.footprint.bytes() != 0) {
        global = &access;
      }
    }
    if (instruction.pipe == Pipe::S) return addScalar(instruction, global, origin);
    if (isNew)
      known = {instruction.serial, origin,
               global == nullptr ? costOf(instruction, origin) : Cost{}};
    lastGlobalRead_ = {};
    if (instruction.pipe == Pipe::Fix && instruction.operation.cost == catalog::Cost::Library) {
      addSteps(Kind::MatmulBlocks, originOf(instruction.site, &instruction.operation, Pipe::S), 1);
    }
    putCode(instruction.site);
    ++recording_->spans;
    if (instruction.threadWork != nullptr) return putThreads(*instruction.threadWork, origin);
    if (global != nullptr) {
      put(Kind::Transfer, instruction.pipe, origin);
      return tape_.put(addresses_.transferOf(*global, hints_.bypasses(*global)));
    }
    origins_[origin].bankConflicts += known.cost.bankConflicts;
    put(Kind::Work, instruction.pipe, origin, static_cast<uint32_t>(known.cost.cycles));
    // The scalar unit issues a high-level call's instructions while the first of them run.
    if (known.cost.librarySteps != 0) {
      ++recording_->spans;
      put(Kind::LibrarySteps, Pipe::S, originOf(instruction.site, &instruction.operation, Pipe::S),
          known.cost.librarySteps);
    }
  }

  void onSync(const device::Sync& sync, Site at) override {
    std::visit([&](const auto& event) { on(event, at); }, sync);
  }
  void onFlagSet(device::Flag flag, Site at) override {
    audit_.set(flag.from(), flag.slot());
    putCode(at);
    put(Kind::Set, flag.from(), 0, flag.slot());
  }
  void onFlagWaited(device::Flag flag, Site at) override {
    audit_.wait(flag.to(), flag.slot());
    putWait(Kind::Wait, flag.to(), at, flag.slot());
  }

  void onKernelEnd() override {
    putCode(origins_.empty() ? core_.info().kernelSite : origins_.back().site);
    put(Kind::End, Pipe::S, 0);
    tape_.rewind();
    origins_.shrink_to_fit();
    shared_.recordings[core_.id().index] = std::move(recording_);
  }

 private:
  /// What only the recorder needs to know of an origin.
  struct Notes {
    VectorTiming timing{};
    const Routine* routine = nullptr;
    /// Of the scalar kinds of step, how many are not yet on the tape.
    std::array<uint64_t, static_cast<size_t>(Kind::Work)> scalarSteps{};
    bool hasScalarSteps = false;
    std::vector<uint32_t> buffers;  ///< indices
  };

  /// What an instruction with a serial was found to be, when it came first.
  struct Known {
    uint64_t serial;
    uint16_t origin;
    Cost cost;
  };

  void on(const device::FlagSet& flag, Site at) {
    onFlagSet(device::Flag::of(flag.event, flag.id), at);
  }
  void on(const device::FlagWaited& flag, Site at) {
    onFlagWaited(device::Flag::of(flag.event, flag.id), at);
  }
  void on(const device::PipeDrained& barrier, Site at) {
    const uint16_t origin = putWait(Kind::Barrier, barrier.pipe, at);
    if (barrier.pipe == Pipe::All) return audit_.barrier(origin);
    audit_.drain(barrier.pipe);
  }
  void on(const device::SignalSent& signal, Site at) {
    audit_.loseSight();
    putCode(at);
    put(Kind::Send, signal.pipe, 0);
    tape_.put(Signal{signal.token});
    const std::lock_guard lock(shared_.signalsMutex);
    ++shared_.signals[signal.token].senders;
  }
  void on(const device::SignalAwaited& signal, Site at) {
    audit_.loseSight();
    putWait(Kind::Await, signal.pipe, at);
    const std::lock_guard lock(shared_.signalsMutex);
    SharedByRecorders::OpenSignal& open = shared_.signals[signal.token];
    tape_.put(Signal{signal.token, open.senders, signal.waiters});
    if (++open.waits == signal.waiters) shared_.signals.erase(signal.token);
  }
  void on(const device::CacheFlushed& /*flush*/, Site /*at*/) {
    audit_.loseSight();
    flushed_ = true;
  }
  void on(const device::HandedOver& /*bytes*/, Site /*at*/) {}
  void on(const device::PointerTaken& /*taken*/, Site /*at*/) { audit_.loseSight(); }

  [[gnu::always_inline]] uint16_t originOf(Site site, const device::Operation* operation,
                                           Pipe pipe) {
    const auto matches = [&](uint16_t index) {
      return index < origins_.size() && origins_[index].is(site, operation, pipe);
    };
    const size_t hash = (site.line * 37) + (static_cast<size_t>(pipe) * 2) + (operation ? 1 : 0);
    // Two places, since one line often holds two calls.
    auto& [latest, earlier] = recentOrigins_[hash % recentOrigins_.size()];
    if (matches(latest)) return latest;
    if (matches(earlier)) return earlier;
    earlier = std::exchange(latest, findOrigin(site, operation, pipe));
    return latest;
  }

  [[gnu::noinline]] uint16_t findOrigin(Site site, const device::Operation* operation, Pipe pipe) {
    const auto matches = [&](const Origin& origin) { return origin.is(site, operation, pipe); };
    const size_t index = std::ranges::find_if(origins_, matches) - origins_.begin();
    if (index > UINT16_MAX) return UINT16_MAX;
    if (index == origins_.size()) {
      origins_.push_back({site, operation, pipe});
      notes_.emplace_back();
      if (operation && pipe == Pipe::V) {
        notes_.back().timing = vectorTimingOf(operation->cost);
        notes_.back().routine = routineOf(*operation);
      }
    }
    return static_cast<uint16_t>(index);
  }

  Cost costOf(const Instruction& instruction, uint16_t origin) const {
    const Notes& notes = notes_[origin];
    const catalog::Family& family = core_.chip().family;
    if (notes.routine != nullptr) return routineCost(instruction, *notes.routine, family);
    switch (instruction.pipe) {
      case Pipe::V: return vectorCost(instruction, notes.timing, family);
      case Pipe::M: return cubeCost(instruction);
      default: return moveCost(instruction);
    }
  }

  [[gnu::always_inline]] void put(Kind kind, Pipe pipe, uint16_t origin, uint32_t amount = 0) {
    if (!scalarOrigins_.empty()) putScalars();
    tape_.put(Step{kind, pipe, origin, amount});
  }

  uint16_t putWait(Kind kind, Pipe pipe, Site at, uint32_t amount = 0) {
    putCode(at);
    const uint16_t origin = originOf(callersSite(at), nullptr, pipe);
    ++origins_[origin].calls;
    put(kind, pipe, origin, amount);
    return origin;
  }

  /// The function's own time, and then that of each place in it that accesses memory.
  void putThreads(const device::ThreadWork& work, uint16_t function) {
    putSteps(Kind::Work, Pipe::V, function, threadCycles(work));
    for (const device::ThreadTraffic& traffic : work.traffic) {
      const TrafficCost cost = trafficCost(traffic);
      const uint16_t origin = originOf(traffic.site, &cost.name, Pipe::V);
      Origin& counts = origins_[origin];
      ++counts.calls;
      counts.pieces += traffic.pieces;
      counts.leastPieces += cost.leastPieces;
      (traffic.space == Space::Global ? counts.scattering : counts.bankConflicts) += cost.avoidable;
      putSteps(Kind::Work, Pipe::V, origin, cost.cycles);
      recording_->spans += 2;
      if (traffic.space == Space::Global) putThreadBytes(traffic, origin);
    }
  }

  /// Their addresses are not known, so no cache holds them and no other core shares them.
  void putThreadBytes(const device::ThreadTraffic& traffic, uint16_t origin) {
    constexpr uint64_t kPieceBytes = 64 << 10;
    const uint64_t address = uint64_t{core_.id().index + 1} * kCoreTiming.lineBytes;
    for (uint64_t done = 0; done < traffic.distinctBytes; done += kPieceBytes) {
      const auto bytes = static_cast<uint32_t>(std::min(kPieceBytes, traffic.distinctBytes - done));
      put(Kind::Transfer, Pipe::V, origin);
      tape_.put(Transfer{address, 0, bytes, 1, writes(traffic.kind), true});
    }
  }

  /// How often a loop reads a word before another core changes it is up to the host, so only the
  /// first read counts.
  bool isPolling(const Instruction& instruction, uint16_t origin) {
    if (instruction.accesses.empty()) return false;
    const Access& access = instruction.accesses.front();
    const bool reads = access.kind == AccessKind::Read || access.kind == AccessKind::Reference;
    if (access.space != Space::Global || !reads) {
      lastGlobalRead_ = {};
      return false;
    }
    const std::pair read(access.address, origin);
    const bool isFresh = std::exchange(flushed_, false) || instruction.bypassesCache;
    return std::exchange(lastGlobalRead_, read) == read && isFresh;
  }

  /// The scalar unit's work between two other events becomes a few steps for each line.
  void addScalar(const Instruction& instruction, const Access* global, uint16_t origin) {
    addSteps(Kind::Operations, origin, std::exchange(isa::foothill_scalar_operations, 0));
    const bool isOfMatmul =
        instruction.accesses.empty() && instruction.operation.cost == catalog::Cost::Library;
    addSteps(isOfMatmul ? Kind::MatmulSteps : Kind::Accesses, origin, 1);
    if (global != nullptr &&
        (instruction.bypassesCache || scalarLines_.misses(addresses_.of(global->address)))) {
      addSteps(Kind::CacheMisses, origin, 1);
    }
  }

  void addSteps(Kind kind, uint16_t origin, uint64_t count) {
    Notes& notes = notes_[origin];
    if (!std::exchange(notes.hasScalarSteps, true)) scalarOrigins_.push_back(origin);
    notes.scalarSteps[static_cast<size_t>(kind)] += count;
  }

  /// Takes what the kernel's own code has computed since the last event.
  void putCode(Site at) {
    const uint64_t operations = std::exchange(isa::foothill_scalar_operations, 0);
    if (!scalarOrigins_.empty()) putScalars();
    if (operations == 0) return;
    if (operations >= kLeastTracedCode) ++recording_->spans;
    putSteps(Kind::Operations, Pipe::S, originOf(callersSite(at), &kScalarCode, Pipe::S),
             operations);
  }

  void putSteps(Kind kind, Pipe pipe, uint16_t origin, uint64_t count) {
    while (count != 0) {
      const auto part = static_cast<uint32_t>(std::min<uint64_t>(count, UINT32_MAX));
      tape_.put(Step{kind, pipe, origin, part});
      count -= part;
    }
  }

  [[gnu::noinline]] void putScalars() {
    for (const uint16_t origin : scalarOrigins_) {
      Notes& notes = notes_[origin];
      for (size_t kind = 0; kind < notes.scalarSteps.size(); ++kind) {
        putSteps(static_cast<Kind>(kind), Pipe::S, origin,
                 std::exchange(notes.scalarSteps[kind], 0));
      }
      notes.hasScalarSteps = false;
      ++recording_->spans;
    }
    scalarOrigins_.clear();
  }

  void noteUse(const Access& access, uint16_t origin) {
    // Scratch space is often all that the kernel left free.
    if (access.kind == AccessKind::Clobber) return;
    const auto end = static_cast<uint32_t>(access.address + access.footprint.extent());
    uint32_t& peak = recording_->peakBytes[static_cast<size_t>(access.space)];
    peak = std::max(peak, end);
    if (core_.id().block != 0 || !writes(access.kind)) return;
    noteWritten({access.space, static_cast<uint32_t>(access.address), end, origin});
  }

  /// A line's first few buffers are told apart, and the last of them grows to cover the others.
  void noteWritten(const Buffer& written) {
    constexpr size_t kMostBuffers = 4;
    std::vector<Buffer>& buffers = recording_->buffers;
    std::vector<uint32_t>& own = notes_[written.line].buffers;
    size_t seen = 0;
    for (const uint32_t index : own) {
      Buffer& buffer = buffers[index];
      if (buffer.space != written.space) continue;
      const bool overlaps = buffer.begin < written.end && written.begin < buffer.end;
      if (!overlaps && ++seen < kMostBuffers) continue;
      buffer.begin = std::min(buffer.begin, written.begin);
      buffer.end = std::max(buffer.end, written.end);
      return;
    }
    own.push_back(static_cast<uint32_t>(buffers.size()));
    buffers.push_back(written);
  }

  device::Core& core_;
  SharedByRecorders& shared_;
  const device::L2Hints& hints_;
  std::unique_ptr<Recording> recording_ = std::make_unique<Recording>(shared_.store);
  Tape& tape_ = recording_->tape;
  std::vector<Origin>& origins_ = recording_->origins;
  std::vector<Notes> notes_;
  std::array<std::pair<uint16_t, uint16_t>, 512> recentOrigins_{};
  std::array<Known, 32> known_{};
  std::vector<uint16_t> scalarOrigins_;
  BarrierAudit audit_{origins_, core_.info().autoSync};
  DeviceAddresses addresses_;
  ScalarLines scalarLines_;
  std::pair<uint64_t, uint16_t> lastGlobalRead_;  ///< its address and origin
  bool flushed_ = false;
};

}  // namespace

std::unique_ptr<device::CoreObserver> makeRecorder(device::Core& core, SharedByRecorders& shared) {
  return std::make_unique<Recorder>(core, shared);
}

}  // namespace foothill::timeline
