#include "checker/pipe_hazards.h"

#include <fmt/core.h>

#include <algorithm>

#include "foothill/device/call.h"
#include "foothill/device/settings.h"

namespace foothill::checker {
namespace {

using device::Finding;
using device::Kind;
using device::nameOf;
using device::Space;

/// The steps of a queue that raise and await one kind of flag, if any queue's do.
const char* queueCureFor(Event event, Use earlier) {
  constexpr Event kForward[] = {{Pipe::Mte2, Pipe::V},
                                {Pipe::V, Pipe::Mte3},
                                {Pipe::Mte2, Pipe::Mte1},
                                {Pipe::Mte1, Pipe::M},
                                {Pipe::M, Pipe::Fix}};
  for (const Event& forward : kForward) {
    if (earlier != Use::Read && forward.from == event.from && forward.to == event.to) {
      return "pass the tensor through EnQue and DeQue, or ";
    }
    if (earlier == Use::Read && forward.from == event.to && forward.to == event.from) {
      return "give the tensor back with FreeTensor and take it again with AllocTensor, or ";
    }
  }
  return "";
}

const char* outcomeOf(Use earlier, Use later) {
  if (later == Use::Read) return "a device can read the old contents";
  if (earlier == Use::Read) return "a device can overwrite the data while it is still needed";
  return "on a device either write can land last";
}

/// The documentation leaves open whether the compiler orders this against copies.
bool isGlobalStore(const Origin& origin, Space space) {
  return space == Space::Global && origin.pipe == Pipe::S && origin.use != Use::Read;
}

}  // namespace

PipeHazards::PipeHazards(PipeClocks& clocks, Reports& reports)
    : clocks_(clocks),
      reports_(reports),
      autoSync_(reports.core().info().autoSync),
      vectorPipeIsInOrder_(reports.core().chip().family.vectorPipeIsInOrder),
      isCubeCore_(reports.core().id().type == isa::AIC) {}

template <class Visit>
inline void PipeHazards::forEachConflict(Pipe pipe, std::span<const Operand> operands,
                                         Visit&& visit) {
  const Clock& complete = clocks_.completeFor(pipe);
  for (const Operand& operand : operands) {
    const Region& region = operand.touch.region;
    const Use use = operand.touch.origin->use;
    for (AccessLog& log : logsOf(operand.access->space)) {
      const Epoch done = complete[log.pipe()];
      if (!log.mayHoldAfter(done, region.hull) || !mayConflict(log, pipe, use)) continue;
      if (const auto earlier = log.findAfter(done, region)) visit(operand, *earlier);
    }
  }
}

bool PipeHazards::conflicts(Pipe pipe, const Operand& operand) {
  bool any = false;
  forEachConflict(pipe, {&operand, 1}, [&](const Operand&, const Conflict&) { any = true; });
  return any;
}

void PipeHazards::resolve(Pipe pipe, std::span<const Operand> operands) {
  uint32_t awaitedPipes = 0;
  bool anyLeft = false;
  forEachConflict(pipe, operands, [&](const Operand& operand, const Conflict& earlier) {
    const Space space = operand.access->space;
    if (ordersAutomatically(*earlier.origin, *operand.touch.origin) &&
        !isGlobalStore(*earlier.origin, space) && !isGlobalStore(*operand.touch.origin, space)) {
      awaitedPipes |= 1U << static_cast<uint32_t>(earlier.origin->pipe);
    } else {
      anyLeft = true;
    }
  });
  clocks_.orderAfter(awaitedPipes, pipe);
  // Those edges may have settled the other conflicts too.
  if (anyLeft) reportAll(pipe, operands);
}

void PipeHazards::reportAll(Pipe pipe, std::span<const Operand> operands) {
  // Reads first: for a call that works in place, the stale read is the better explanation.
  for (const bool reads : {true, false}) {
    forEachConflict(pipe, operands, [&](const Operand& operand, const Conflict& earlier) {
      if ((operand.touch.origin->use == Use::Read) == reads) report(operand, earlier);
    });
  }
}

bool PipeHazards::compilerCanOrder(Pipe one, Pipe other) const {
  if (isCubeCore_) return false;
  if (one == Pipe::S) std::swap(one, other);
  if (other == Pipe::S) return one == Pipe::V || one == Pipe::Mte2 || one == Pipe::Mte3;
  return one == Pipe::V && other == Pipe::V;
}

bool PipeHazards::ordersAutomatically(const Origin& one, const Origin& other) const {
  return autoSync_ && !one.isRaw && !other.isRaw && compilerCanOrder(one.pipe, other.pipe);
}

AccessLog& PipeHazards::addLog(Space space, const Origin& origin) {
  ++rearrangements_;
  AccessLog& log = logsOf(space).emplace_back(origin.pipe, origin.use, space != Space::Global,
                                              rearrangements_, origin.isRaw);
  if (space == Space::Global && origin.pipe == Pipe::S && !isAtomic(origin.use) &&
      device::settings().fastPaths) {
    const device::LaunchInfo& launch = reports_.core().info();
    log.allowFolding(origin.use == Use::Write && launch.blocks * launch.coresPerBlock() > 1);
  }
  return log;
}

void PipeHazards::dropLocalShapes() {
  const auto forEachLog = [&](auto visit) {
    for (size_t space = 0; space < device::kLocalSpaceCount; ++space) {
      std::ranges::for_each(logs_[space], visit);
    }
  };
  std::vector<const Shape*> used;
  forEachLog([&](AccessLog& log) { log.listShapes(used); });
  localShapes_.keepOnly(std::move(used));
  if (localShapes_.weight() > kMostWeight / 2) {
    forEachLog([](AccessLog& log) { log.forgetShapes(); });
    localShapes_ = {};
  }
  mostLocalWeight_ = std::clamp(4 * localShapes_.weight(), kLittleWeight, kMostWeight);
}

std::optional<Conflict> PipeHazards::findRunningCopyInto(Range range) {
  for (AccessLog& log : logsOf(Space::Global)) {
    const Epoch done = clocks_.completeFor(Pipe::S)[log.pipe()];
    if (log.pipe() == Pipe::S || log.use() == Use::Read || !log.mayHoldAfter(done, range)) continue;
    if (auto found = log.findAfter(done, {range})) return found;
  }
  return std::nullopt;
}

std::vector<AccessLog> PipeHazards::copyLogs(Space space, uint64_t& rearrangements) {
  std::vector<AccessLog> logs = logsOf(space);
  for (AccessLog& log : logs) {
    log.countIn(rearrangements);
    log.forgetShapes();
  }
  return logs;
}

void PipeHazards::takeGlobal(std::vector<Sweep>& sweeps, ShapeTable& shapes) {
  for (AccessLog& log : logsOf(Space::Global)) {
    std::vector<Sweep> taken = log.takeSweeps(globalShapes_);
    if (taken.size() > sweeps.size()) taken.swap(sweeps);
    sweeps.insert(sweeps.end(), taken.begin(), taken.end());
  }
  logsOf(Space::Global).clear();
  shapes = std::move(globalShapes_);
}

void PipeHazards::report(const Operand& operand, const Conflict& earlier) {
  const Origin& origin = *operand.touch.origin;
  const Origin& other = *earlier.origin;
  const bool uncertain = ordersAutomatically(other, origin);
  // The documentation asks for a barrier between small products, yet its own samples work without.
  const bool betweenProducts = origin.pipe == Pipe::M && other.pipe == Pipe::M;
  // It asks for a flag here too, but the scalar unit mostly needs the value before it goes on.
  const bool afterScalarRead = other.pipe == Pipe::S && other.use == Use::Read;
  const Kind kind =
      uncertain || betweenProducts || afterScalarRead ? Kind::FragileSync : Kind::PipeHazard;
  const bool reloads =
      origin.pipe == Pipe::Mte2 && other.pipe == Pipe::Mte2 && origin.site.line == other.site.line;
  if (reloads && reports_.core().info().entry != device::Entry::Direct && !hasReadOnChip()) {
    const auto [entry, isNew] = reloads_.try_emplace(&origin, Finding{kind, origin.site});
    if (isNew) describe(entry->second, operand, earlier);
    entry->second.occurrences += isNew ? 0 : 1;
    return;
  }
  reports_.add(kind, origin, &other,
               [&](Finding& finding) { describe(finding, operand, earlier); });
}

bool PipeHazards::hasReadOnChip() const {
  return std::any_of(logs_.begin(), logs_.begin() + device::kLocalSpaceCount, [](const auto& logs) {
    return std::ranges::find(logs, Use::Read, &AccessLog::use) != logs.end();
  });
}

void PipeHazards::finish() {
  device::Core& core = reports_.core();
  for (auto& [origin, finding] : reloads_) {
    if (!hasReadOnChip()) {
      finding.kind = Kind::BenignRace;
      finding.notes.push_back({{}, "this is harmless only because the kernel never uses the data"});
    }
    core.launch().report(core.id(), finding, finding.occurrences);
  }
}

void PipeHazards::describe(Finding& finding, const Operand& operand,
                           const Conflict& earlier) const {
  const Origin& origin = *operand.touch.origin;
  const Origin& other = *earlier.origin;
  const device::Access& access = *operand.access;
  finding.message = fmt::format(
      "{} may {} '{}' before {} has {} it", origin.nameAndPipe(), origin.verb(), origin.role,
      other.pipe == origin.pipe ? "an earlier call on that pipe"
                                : fmt::format("pipe {}", nameOf(other.pipe)),
      other.participle());
  finding.notes.push_back(
      {other.site,
       fmt::format("{} {}s the same {}", other.nameAndPipe(), other.verb(),
                   device::describeBytes(access.space, earlier.bytes.begin, earlier.bytes.end))});
  if (auto note = device::describeBuffer(reports_.core(), access.buffer, origin.role)) {
    finding.notes.push_back(std::move(*note));
  }
  const char* cause =
      other.pipe == origin.pipe ? "a pipe overlaps its instructions" : "pipes run independently";
  if (ordersAutomatically(other, origin)) {
    cause = "the compiler may not order a global tensor's SetValue against a copy";
  }
  finding.notes.push_back({{}, fmt::format("{}, so {}", cause, outcomeOf(other.use, origin.use))});
  finding.notes.push_back({{}, cureFor(operand, other)});
}

std::string PipeHazards::cureFor(const Operand& operand, const Origin& earlier) const {
  Event event{earlier.pipe, operand.touch.origin->pipe};
  std::string cure = "between the two calls, ";
  // On a vector core, pipe FIX stands for Matmul's cube core, whose requests leave through MTE3.
  if (reports_.core().id().type == isa::AIV) {
    if (event.from == Pipe::Fix) return cure + "call WaitIterateAll or WaitIterateBatch";
    if (event.to == Pipe::Fix) event.to = Pipe::Mte3;
  }
  if (event.from == event.to) {
    cure += fmt::format("add PipeBarrier<PIPE_{}>()", nameOf(event.to));
  } else {
    if (operand.access->buffer != 0) cure += queueCureFor(event, earlier.use);
    cure += fmt::format("add SetFlag<HardEvent::{0}_{1}>(id) and WaitFlag<HardEvent::{0}_{1}>(id)",
                        nameOf(event.from), nameOf(event.to));
  }
  if (!compilerCanOrder(event.from, event.to)) return cure;
  if (earlier.isRaw || operand.touch.origin->isRaw) {
    return cure + "; automatic synchronisation does not cover raw pointers";
  }
  return autoSync_ ? cure : cure + "; this build has automatic synchronisation off";
}

}  // namespace foothill::checker
