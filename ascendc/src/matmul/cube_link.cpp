#include "matmul/cube_link.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <map>
#include <mutex>

#include "foothill/device/cross_core_flags.h"
#include "foothill/device/global_memory.h"
#include "foothill/isa/identity.h"
#include "matmul/rules.h"

namespace foothill::matmul {
namespace {

using namespace device;

constexpr uint32_t kMostObjects = 4;

struct Request {
  const Call& call;
  const CubeWork& work;
  bool onlySteps;
  uint64_t token;  ///< the reply's is one more
};

/// What the cores of one block share.
struct BlockRequests {
  struct Client {
    std::atomic<const Request*> request = nullptr;
    std::atomic<uint32_t> servicesEnded = 0;
  };

  std::array<Client, 2> clients;
  std::atomic<uint64_t> arrivals = 0;
};

struct RequestsByBlock : SharedState {
  std::mutex mutex;
  std::map<uint32_t, BlockRequests> byBlock;
};

struct Link : CoreState {
  bool isServed = false;
  uint32_t services = 0;
  uint32_t signals = 0;
  uint32_t barriers = 0;
};

BlockRequests& requestsOf(Core& core) {
  auto& all = core.launch().shared<RequestsByBlock>();
  const std::lock_guard lock(all.mutex);
  return all.byBlock[core.id().block];
}

/// The top bits keep these apart from the tokens of barriers and flags, which count from zero.
uint64_t tokenOf(bool ofBarrier, uint32_t owner, uint32_t count) {
  return (uint64_t{ofBarrier ? 3U : 2U} << 62) | (uint64_t{owner} << 32) | count;
}

void answer(Core& core, const Request& request) {
  const Call call(request.call.operation(), request.call.site());
  const auto run = [&] {
    core.emit(SignalAwaited{request.token, 1}, call.site());
    request.work(call);
    core.emit(SignalSent{request.token + 1, Pipe::All}, call.site());
  };
  if (request.onlySteps) {
    core.emitOnly(Detail::Steps, run);
  } else {
    run();
  }
}

void serve(const Call& call) {
  Core& core = call.core();
  const std::span clients = std::span(requestsOf(core).clients).first(core.info().vectorCores());
  const uint32_t service = ++core.state<Link>().services;
  const auto asks = [](const BlockRequests::Client& client) { return client.request != nullptr; };
  const auto isGone = [=](const BlockRequests::Client& client) {
    return client.servicesEnded >= service;
  };
  const auto isNeeded = [&] {
    return std::ranges::any_of(clients, asks) || std::ranges::all_of(clients, isGone);
  };
  while (!std::ranges::all_of(clients, isGone)) {
    core.scheduler().waitUntil(std::ref(isNeeded), "for its vector cores to use Matmul",
                               call.site());
    for (BlockRequests::Client& client : clients) {
      if (!asks(client)) continue;
      answer(core, *client.request);
      client.request = nullptr;
      core.scheduler().notify();
    }
  }
}

Reply ask(const Call& call, const CubeWork& work, bool onlySteps) {
  Core& core = call.core();
  auto& link = core.state<Link>();
  if (!link.isServed) {
    work(call);
    return 0;
  }
  const Request request{call, work, onlySteps, tokenOf(false, core.id().index, link.signals)};
  link.signals += 2;
  // A device's messages leave through this pipe.
  core.emit(SignalSent{request.token, Pipe::Mte3}, call.site());
  BlockRequests::Client& client = requestsOf(core).clients[core.id().subBlock];
  client.request = &request;
  core.scheduler().notify();
  core.scheduler().waitUntil([&] { return client.request == nullptr; },
                             "for its cube core to serve Matmul", call.site());
  return request.token + 1;
}

void checkSystemWorkspace(const Call& call, const void* workspace) {
  constexpr const char* kForOperators =
      "an operator's tiling asks for it with GetWorkspaceSizes(1)[0] = GetLibApiWorkSpaceSize()";
  if (workspace == nullptr) {
    Finding finding = call.finding(Kind::BadParameter,
                                   "got a null system workspace; mark the kernel's parameter "
                                   "__kfc_workspace__, or build with HAVE_WORKSPACE");
    finding.notes.push_back({{}, kForOperators});
    call.core().fault(std::move(finding));
  }
  // Some kernels pass their own part, which follows the system's.
  const void* start = isa::systemWorkspace() != nullptr ? isa::systemWorkspace() : workspace;
  const auto address = reinterpret_cast<uintptr_t>(start);
  const std::optional<Allocation> block = GlobalMemory::instance().find(address);
  const uint32_t needed = call.family().systemWorkspaceBytes;
  if (!block || address + needed <= block->begin + block->usable) return;
  const uintptr_t end = std::max<uintptr_t>(block->begin + block->requested, address);
  Finding finding = call.finding(
      Kind::BadParameter, "got a system workspace of {} bytes, but GetLibApiWorkSpaceSize() is {}",
      end - address, needed);
  finding.notes.push_back({{}, kForOperators});
  call.core().report(tolerated(std::move(finding)));
}

}  // namespace

Duty dutyOf(const Call& call, const Description& type) {
  const Core& core = call.core();
  // A result in UB belongs to a vector core, so that one computes it.
  const bool isForUb = core.chip().family.matmulStoresIntoUb && isInUb(type.c);
  const bool served = type.served && (!type.config.enableMixDualMaster || isForUb);
  if (!core.chip().family.splitCores) return Duty::Cube;
  if (core.id().type == isa::MIX) return served ? Duty::Client : Duty::Cube;
  if (!call.runsOn(Unit::Cube)) return served ? Duty::Client : Duty::None;
  return served && core.info().vectorCores() != 0 ? Duty::None : Duty::Cube;
}

Reply runOnCube(const Call& call, const CubeWork& work) { return ask(call, work, false); }

Reply describeOnCube(const Call& call, const CubeWork& work) {
  Reply reply = 0;
  call.core().emitOnly(Detail::Steps, [&] { reply = ask(call, work, true); });
  return reply;
}

void awaitReply(const Call& call, Reply reply) {
  if (reply != 0) call.core().emit(SignalAwaited{reply, 1}, call.site());
}

void meet(const Call& call, uint32_t cores) {
  if (cores < 2) return;
  Core& core = call.core();
  const uint32_t barrier = ++core.state<Link>().barriers;
  const uint64_t token = tokenOf(true, core.id().block, barrier);
  const uint64_t everyone = uint64_t{barrier} * cores;
  std::atomic<uint64_t>& arrivals = requestsOf(core).arrivals;
  core.emit(SignalSent{token, Pipe::All}, call.site());
  ++arrivals;
  core.scheduler().notify();
  core.scheduler().waitUntil([&arrivals, everyone] { return arrivals >= everyone; },
                             "for the other cores of its block to call IterateAll", call.site());
  core.emit(SignalAwaited{token, cores}, call.site());
}

Service::Service(const Description& type, uint32_t objects, bool hasCallbacks,
                 const void* workspace, Site at) {
  const Call call(calls::kRegisterMatmul, at);
  call.requireRange("the number of objects", objects, 1, kMostObjects);
  Core& core = call.core();
  const Duty duty = dutyOf(call, type);
  if (!type.served || type.config.enableMixDualMaster || core.info().coresPerBlock() == 1) return;
  if (core.info().entry == Entry::Stream) checkSystemWorkspace(call, workspace);
  occupyCrossCoreFlags(call, 0, 2 * objects);
  const bool cubeIsNeeded = hasCallbacks || core.isObservedIn(Detail::Steps);
  isOver_ = duty == Duty::None;
  isClient_ = !isOver_ && cubeIsNeeded;
  if (isClient_) core.state<Link>().isServed = true;
  if (isOver_ && cubeIsNeeded) serve(call);
}

Service::~Service() {
  if (!isClient_) return;
  Core& core = Core::current();
  core.state<Link>().isServed = false;
  ++requestsOf(core).clients[core.id().subBlock].servicesEnded;
  core.scheduler().notify();
}

}  // namespace foothill::matmul
