// Barriers and hand-overs between cores. A device builds most of them by polling a workspace; here
// the workspace is checked and names the barrier, and the cores sleep.
#include "foothill/device/cross_core_flags.h"
#include "foothill/isa/cross_core.h"
#include "sync/signals.h"

namespace foothill::isa {
namespace {

using namespace device;
using Use = Place::Use;

constexpr uint32_t kFirstSyncAllFlag = 11;
constexpr uint32_t kSyncAllFlags = 4;
// The scopes of the two barriers that have no workspace.
constexpr uint64_t kVectorCores = 0;
constexpr uint64_t kAllCores = 1;

/// A call that drains the pipes and that, in a mixed kernel, only the vector cores take part in.
class VectorSync : public Call {
 public:
  VectorSync(const Operation& operation, Site at, bool drains = true)
      : Call(operation, at), cores(Peers(core().info(), AIV).count), self(coreIndex()) {
    requireSupport();
    if (drains) core().emit(PipeDrained{Pipe::All}, at);
    if (takesPart()) requireOneWave(*this);
  }

  bool takesPart() const { return core().id().type != AIC; }

  /// Checks for 32 bytes a slot, spoils the local ones as a device does, and returns the global
  /// address.
  uint64_t claim(const SyncWorkspace& workspace, uint64_t globalSlots, uint64_t localSlots) const {
    requireSpace(workspace.local, "ubWorkspace", Space::Ub);
    const Access spoilt = local(workspace.local, {"ubWorkspace", AccessKind::Clobber},
                                Footprint::contiguous(localSlots * kBlockBytes));
    issue(Pipe::S, Flow::Mixed, {&spoilt, 1});
    return claim(workspace.global, globalSlots * kBlockBytes);
  }
  uint64_t claim(const void* workspace, uint64_t bytes) const {
    return global(workspace, {"gmWorkspace", AccessKind::Update}, Footprint::contiguous(bytes))
        .address;
  }

  /// Nothing here writes the workspace, so whatever it holds is the kernel's or the host's.
  void expectZero(uint64_t slot) const {
    int32_t word = 0;
    std::memcpy(&word, reinterpret_cast<const void*>(slot), sizeof word);
    if (word == 0) return;
    Finding problem =
        finding(Kind::UninitializedRead, "finds {} in a workspace that must be zeroed", word);
    problem.notes.push_back({{}, "a device would hang, or pass too early"});
    core().report(std::move(problem));
  }

  const uint32_t cores;
  const uint32_t self;
};

/// Cores 0 to `waiters - 1` wait for cores 0 to `senders - 1`.
void meet(const Call& call, uint64_t scope, uint32_t self, uint32_t senders, uint32_t waiters,
          std::string_view what, Event pipes = {Pipe::All, Pipe::S}) {
  Signals& signals = Signals::of(call);
  const auto mailbox = [scope](uint32_t index) { return Place{Use::Barrier, scope, index}; };
  if (self < senders) signals.send(call, pipes.from, {mailbox(0), senders, self}, waiters, mailbox);
  signals.take(call, mailbox(self), what, UINT32_MAX, pipes.to);
}

uint64_t eventSlot(const VectorSync& call, const SyncWorkspace& workspace, int32_t block,
                   int32_t event) {
  call.requireRange("blockIdx", block, 0, call.cores - 1);
  call.requireRange("eventID", event, 0, INT32_MAX);
  const uint64_t slot = (uint64_t{call.cores} * event) + block;
  const uint64_t address = call.claim(workspace, slot + 1, 1) + (slot * kBlockBytes);
  call.expectZero(address);
  return address;
}

uint64_t claimChain(const VectorSync& call, const SyncWorkspace& workspace) {
  const uint32_t blocks = call.core().info().blocks;
  return call.claim(workspace, blocks, blocks + 1);
}

uint64_t claimGroups(const VectorSync& call, const CoreGroups& groups) {
  call.requireRange("arriveSize", groups.arrivers, 1, call.cores);
  call.requireRange("waitSize", groups.waiters, 1, call.cores);
  return call.claim(groups.workspace, groups.workspaceBytes());
}

}  // namespace

void syncAll(bool vectorCoresOnly, Site at) {
  const VectorSync call(calls::kSyncAll, at);
  occupyCrossCoreFlags(call, kFirstSyncAllFlag, kSyncAllFlags);
  if (vectorCoresOnly) {
    if (call.takesPart())
      meet(call, kVectorCores, call.self, call.cores, call.cores, "in 'SyncAll'");
    return;
  }
  const LaunchInfo& launch = call.core().info();
  if (launch.hasSplitCores() && launch.coresPerBlock() == 1) {
    Finding finding = call.finding(
        Kind::Deadlock, "with isAIVOnly = false waits for {} cores, and the kernel has none",
        launch.cubeCores() == 0 ? "cube" : "vector");
    finding.notes.push_back(
        {launch.kernelSite, "declare the kernel __mix__(1, 1) or __mix__(1, 2)"});
    call.core().fault(std::move(finding));
  }
  const uint32_t cores = launch.blocks * launch.coresPerBlock();
  meet(call, kAllCores, call.core().id().index, cores, cores, "in 'SyncAll<false>'");
}

void syncAllOnPipes(Pipe trigger, Pipe waiter, Site at) {
  const VectorSync call(calls::kSyncAll, at, trigger == Pipe::All);
  call.requireForm(forms::kSyncAllOnPipes, "with a SyncAllConfig");
  for (const Pipe pipe : {trigger, waiter}) {
    if (pipe == Pipe::Mte2 || pipe == Pipe::Mte3 || pipe == Pipe::All) continue;
    call.report(Kind::BadParameter, "takes only PIPE_MTE2, PIPE_MTE3 and PIPE_ALL, not pipe {}",
                nameOf(pipe));
  }
  occupyCrossCoreFlags(call, kFirstSyncAllFlag, kSyncAllFlags);
  if (!call.takesPart()) return;
  meet(call, kVectorCores, call.self, call.cores, call.cores, "in 'SyncAll'",
       {trigger, waiter == Pipe::All ? Pipe::S : waiter});
}

void syncThroughMemory(const SyncWorkspace& workspace, int32_t cores, Site at) {
  const VectorSync call(calls::kSyncAllThroughMemory, at);
  if (!call.takesPart()) return;
  call.requireRange("usedCores", cores, 0, call.cores);
  const uint32_t senders = cores == 0 ? call.cores : cores;
  const uint64_t address = call.claim(workspace, senders, senders);
  if (call.self < senders) call.expectZero(address + (call.self * kBlockBytes));
  meet(call, address, call.self, senders, call.cores, "in 'SyncAll'");
}

// An event's slot holds one signal, so a second IBSet waits until the first has been taken.
void setBlockEvent(const SyncWorkspace& workspace, int32_t block, int32_t event, Site at) {
  const VectorSync call(calls::kIBSet, at);
  if (!call.takesPart()) return;
  const uint64_t slot = eventSlot(call, workspace, block, event);
  Signals& signals = Signals::of(call);
  const Place taken{Use::EventTaken, slot};
  if (!signals.isFirstUse(taken))
    signals.take(call, taken, "in 'IBSet' for the last set's 'IBWait'");
  signals.send(call, {Use::EventSet, slot});
}

void waitBlockEvent(const SyncWorkspace& workspace, int32_t block, int32_t event, Site at) {
  const VectorSync call(calls::kIBWait, at);
  if (!call.takesPart()) return;
  const uint64_t slot = eventSlot(call, workspace, block, event);
  Signals::of(call).take(call, {Use::EventSet, slot}, "in 'IBWait'");
  Signals::of(call).send(call, {Use::EventTaken, slot});
}

void startChain(const SyncWorkspace& workspace, Site at) {
  const VectorSync call(calls::kInitDetermineComputeWorkspace, at);
  if (!call.takesPart()) return;
  meet(call, claimChain(call, workspace), call.self, call.cores, call.cores,
       "in 'InitDetermineComputeWorkspace'");
}

// The last core passes the turn back to the first, which starts with it.
void waitForTurn(const SyncWorkspace& workspace, Site at) {
  const VectorSync call(calls::kWaitPreBlock, at);
  if (!call.takesPart()) return;
  const Place turn{Use::Turn, claimChain(call, workspace), call.self};
  Signals& signals = Signals::of(call);
  if (call.self == 0 && signals.isFirstUse({Use::Turn, turn.scope, call.cores})) return;
  signals.take(call, turn, "in 'WaitPreBlock'");
}

void passTurn(const SyncWorkspace& workspace, Site at) {
  const VectorSync call(calls::kNotifyNextBlock, at);
  if (!call.takesPart()) return;
  Signals::of(call).send(call,
                         {Use::Turn, claimChain(call, workspace), (call.self + 1) % call.cores});
}

void arriveInGroup(const CoreGroups& groups, uint32_t index, Site at) {
  const VectorSync call(calls::kGroupBarrierArrive, at);
  if (!call.takesPart()) return;
  const uint64_t scope = claimGroups(call, groups);
  call.requireRange("arriveIndex", index, 0, groups.arrivers - 1);
  const auto mailbox = [scope](uint32_t waiter) { return Place{Use::Group, scope, waiter}; };
  Signals::of(call).send(call, Pipe::All, {mailbox(0), groups.arrivers, index}, groups.waiters,
                         mailbox);
}

void waitForGroup(const CoreGroups& groups, uint32_t index, Site at) {
  const VectorSync call(calls::kGroupBarrierWait, at);
  if (!call.takesPart()) return;
  const uint64_t scope = claimGroups(call, groups);
  call.requireRange("waitIndex", index, 0, groups.waiters - 1);
  Signals::of(call).take(call, {Use::Group, scope, index}, "at a GroupBarrier");
}

}  // namespace foothill::isa
