// The hardware's flags between cores. Each core has a counter for each id.
#include "foothill/device/cross_core_flags.h"

#include "foothill/isa/cross_core.h"
#include "sync/held_work.h"
#include "sync/pipe_rules.h"
#include "sync/signals.h"

namespace foothill::device {
namespace {

constexpr uint32_t kFlagCount = 16;
constexpr uint32_t kHighestCount = 15;

/// Who uses each id on this core.
struct FlagUsers : CoreState {
  struct Use {
    const Operation* operation = nullptr;
    Site at;
  };

  std::array<Use, kFlagCount> kernel;
  std::array<Use, kFlagCount> library;

  void add(const Call& call, Use& use, uint32_t id) {
    if (use.operation != nullptr) return;
    use = {&call.operation(), call.site()};
    if (kernel[id].operation == nullptr || library[id].operation == nullptr) return;
    call.core().report(
        {Kind::FragileSync,
         kernel[id].at,
         fmt::format("'{}' uses cross-core flag {}, which '{}' also uses",
                     kernel[id].operation->name, id, library[id].operation->name),
         {{library[id].at, "the other call is here"},
          {{}, "on a device either can take the other's signal; choose another id"}}});
  }
};

}  // namespace

void occupyCrossCoreFlags(const Call& call, uint32_t first, uint32_t count) {
  auto& users = call.core().state<FlagUsers>();
  for (uint32_t id = first; id < std::min(first + count, kFlagCount); ++id) {
    users.add(call, users.library[id], id);
  }
}

void reportUntakenFlags(Launch& launch) {
  launch.shared<Signals>().forEachUntaken([&](Place counter, const std::vector<Signal>& left) {
    if (counter.use != Place::Use::Flag && counter.use != Place::Use::PairFlag) return;
    const CoreId core = launch.info().core(counter.scope);
    const bool overflowed = left.size() > kHighestCount;
    const char* effect = overflowed ? "a device counts to 15 and then faults"
                                    : "a device keeps the count, which can upset the next kernel";
    launch.report(core, {overflowed ? Kind::EventMismatch : Kind::FragileSync,
                         left.front().sentAt,
                         fmt::format("cross-core flag {} is left at {} on {}, for lack of a wait",
                                     counter.index, left.size(), launch.info().describe(core)),
                         {{{}, effect}}});
  });
}

}  // namespace foothill::device

namespace foothill::isa {
namespace {

using namespace device;

enum Mode : uint8_t {
  kAllOfAKind = 0,
  kVectorPair = 1,
  kCubeAndVectors = 2,
  kCubeAndOneVector = 4
};

// A core that sets flags far ahead of their waits lets the other cores catch up.
constexpr uint32_t kPollWeightOfASet = 256;

Place counterOf(uint32_t core, uint32_t id) { return {Place::Use::Flag, core, id}; }

/// A device ignores the high bits of an id.
uint32_t useFlag(const Call& call, uint32_t id) {
  call.requireSupport();
  id %= kFlagCount;
  auto& users = call.core().state<FlagUsers>();
  users.add(call, users.kernel[id], id);
  return id;
}

/// Mode 4 has flags of its own: 16 on each vector core, and both sets on the cube core.
uint32_t usePairFlag(const Call& call, uint32_t id) {
  const LaunchInfo& launch = call.core().info();
  const bool isCubeCore = call.core().id().type == AIC;
  id %= isCubeCore ? 2 * kFlagCount : kFlagCount;
  if (launch.type == KernelType::Mix1To2) return id;
  constexpr const char* kCure = "declare the kernel __mix__(1, 2)";
  if (launch.coresPerBlock() > 1 && id < kFlagCount) {
    call.warnWithCure(Kind::UnsupportedOnSoc, kCure, "in mode 4 needs two vector cores in a block");
    return id;
  }
  Finding finding =
      call.finding(Kind::UnsupportedOnSoc, "in mode 4 names a core that this kernel's blocks lack");
  finding.notes.push_back({launch.kernelSite, kCure});
  call.core().fault(std::move(finding));
}

void checkKernelType(const Call& call, uint32_t mode) {
  const LaunchInfo& launch = call.core().info();
  if (!launch.typeDeclared || launch.coresPerBlock() > 1) return;
  if (launch.type != KernelType::Vector && launch.type != KernelType::Cube) {
    if (mode == kAllOfAKind) return;
    call.warnWithCure(Kind::UnsupportedOnSoc, "declare the kernel __mix__(1, 1) or __mix__(1, 2)",
                      "in mode {} needs a kernel with both kinds of core", mode);
    return;
  }
  static constexpr const char* kProblem = "needs the scheduler that only a mixed kernel turns on";
  call.reportMade(kProblem, [&] {
    Finding finding = call.finding(Kind::UnsupportedOnSoc, kProblem);
    const char* alone = launch.type == KernelType::Vector ? "0, 1" : "1, 0";
    finding.notes.push_back({launch.kernelSite, fmt::format("declare the kernel __mix__({})",
                                                            mode == kAllOfAKind ? alone : "1, 2")});
    return finding;
  });
}

void sendInPair(const Call& call, Pipe pipe, uint32_t id) {
  const CoreId& self = call.core().id();
  const uint32_t cubeCore = self.block * call.core().info().coresPerBlock();
  const Place counter =
      self.type == AIC
          ? Place{Place::Use::PairFlag, cubeCore + 1 + (id / kFlagCount), id % kFlagCount}
          : Place{Place::Use::PairFlag, cubeCore, (self.subBlock * kFlagCount) + id};
  Signals::of(call).send(call, pipe, {counter, 1, 0}, 1,
                         [=](uint32_t /*index*/) { return counter; });
}

void send(const Call& call, uint32_t mode, Pipe pipe, uint32_t id) {
  if (mode == kCubeAndOneVector) return sendInPair(call, pipe, id);
  const Core& core = call.core();
  const CoreId& self = core.id();
  const Peers own(core.info(), self.type);
  const Peers others(core.info(), self.type == AIC ? AIV : AIC);
  const Peers& receivers = mode == kCubeAndVectors ? others : own;
  const auto countOf = [&](const Peers& peers) {
    return mode == kAllOfAKind ? peers.count : peers.perBlock;
  };
  const uint32_t block = mode == kAllOfAKind ? 0 : self.block;
  const auto counter = [&](uint32_t index) {
    return counterOf(receivers.coreIndex((block * receivers.perBlock) + index), id);
  };
  const Place group{Place::Use::Flag, own.coreIndex(block * own.perBlock),
                    (mode * kFlagCount) + id};
  Signals::of(call).send(call, pipe, {group, countOf(own), self.index}, countOf(receivers),
                         std::ref(counter));
}

void take(const Call& call, Place::Use use, uint32_t id, Pipe pipe) {
  // Never destroyed: streams may still run kernels while the process exits.
  static const auto& descriptions = *[] {
    std::array<std::string, size_t{2} * kFlagCount> texts;
    for (size_t each = 0; each < texts.size(); ++each)
      texts[each] = fmt::format("on cross-core flag {}", each);
    return new std::array(texts);
  }();
  Signals::of(call).take(call, {use, call.core().id().index, id}, descriptions[id], kHighestCount,
                         pipe);
}

}  // namespace

void setCrossCoreFlag(uint32_t mode, Pipe pipe, uint32_t id, Site at) {
  const Call call(calls::kCrossCoreSetFlag, at);
  const bool inPair = mode == kCubeAndOneVector && call.family().hasFlagsOfOnePair;
  id = inPair ? usePairFlag(call, id) : useFlag(call, id);
  if (!inPair) call.requireRange("modeId", mode, kAllOfAKind, kCubeAndVectors);
  if ((pipe == Pipe::S && !inPair) || pipe == Pipe::All) {
    call.warnWithCure(Kind::BadParameter, "name the pipe whose work the other cores need",
                      "does not take PIPE_{}", nameOf(pipe));
  }
  checkKernelType(call, mode);
  checkPipe(call, pipe);
  Core& core = call.core();
  if (mode == kVectorPair && core.id().type == AIC) return;
  if (mode == kAllOfAKind) requireOneWave(call);

  HeldWork* held = HeldWork::of(core);
  const auto sendLater = [=] { send({calls::kCrossCoreSetFlag, at}, mode, pipe, id); };
  if (held == nullptr || !held->withhold(pipe, id, at, sendLater)) send(call, mode, pipe, id);
  core.notePoll(kPollWeightOfASet, at);
}

void waitCrossCoreFlag(uint32_t mode, Pipe pipe, uint32_t id, Site at) {
  const Call call(calls::kCrossCoreWaitFlag, at);
  if (!call.family().waitsOnOnePipe)
    return take(call, Place::Use::Flag, useFlag(call, id), Pipe::S);
  if (pipe == Pipe::All) {
    call.warnWithCure(Kind::BadParameter, "name the pipe that needs the other cores' work",
                      "does not take PIPE_ALL");
    pipe = Pipe::S;
  }
  checkPipe(call, pipe);
  if (mode == kCubeAndOneVector && call.family().hasFlagsOfOnePair) {
    return take(call, Place::Use::PairFlag, usePairFlag(call, id), pipe);
  }
  call.requireRange("modeId", mode, kAllOfAKind, kCubeAndVectors);
  take(call, Place::Use::Flag, useFlag(call, id), pipe);
}

void waitCrossCoreFlag(Pipe pipe, uint32_t id, Site at) {
  waitCrossCoreFlag(kAllOfAKind, pipe, id, at);
}

void waitCrossCoreFlag(uint32_t id, Site at) { waitCrossCoreFlag(kAllOfAKind, Pipe::S, id, at); }

}  // namespace foothill::isa
