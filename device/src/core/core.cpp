#include "foothill/device/core.h"

#include <exception>
#include <utility>

#include "foothill/device/block_cores.h"
#include "foothill/device/debugger.h"
#include "foothill/device/settings.h"
#include "foothill/device/thread_status.h"
#include "foothill/device/vector/registers.h"
#include "simt/block.h"

namespace foothill::device {
namespace {

// The size of a core's print buffer on a device.
constexpr size_t kMostOutputBytes = size_t{1} << 20;

constexpr bool kAlwaysStops[] = {
#define FINDING_KIND(...) false,
#define FAULT_KIND(...) true,
#include "foothill/device/finding_kinds.def"
#undef FINDING_KIND
};

}  // namespace

[[gnu::tls_model("initial-exec")]] constinit thread_local Core* Core::running_ = nullptr;

Core::Core(Launch& launch, const CoreId& id, LocalMemory& memory, Scheduler& scheduler)
    : launch_(launch), chip_(launch.info().chip), id_(id), memory_(memory), scheduler_(scheduler) {
  memory_.clear();
  joinBlock(*this);
  if (info().entry == Entry::Direct) createObservers();
}

Core::~Core() {
  if (!output_.empty()) launch_.addOutput(id_, std::move(output_));
}

void Core::makeCurrent(Core* core) {
  running_ = core;
  isa::block_idx = core == nullptr ? 0 : core->id_.block;
  isa::block_num = core == nullptr ? 1 : core->info().blocks;
  isa::g_coreType = core == nullptr ? CoreType::MIX : core->id_.type;
  simt::ThreadBlock::follow(core);
  showToDebugger(core);
}

void Core::resetModes() {
  state<VectorRegisters>();  // unlike the others, it does not start as a reset leaves it
  states_.forEach([](CoreState& state) { state.resetModes(); });
}

void Core::FirstEventListener::onInstruction(const Instruction& instruction) {
  core_.createObservers();
  core_.emit(instruction);
}

void Core::FirstEventListener::onSync(const Sync& sync, Site at) {
  core_.createObservers();
  core_.emit(sync, at);
}

void Core::FirstEventListener::onKernelEnd() {
  for (const auto& observer : core_.launch_.observers()) observer->onIdleCore(core_);
}

void Core::createObservers() {
  if (listener_ != &firstEventListener_) return;
  listener_ = nullptr;
  for (const auto& observer : launch_.observers()) addObserver(observer->observe(*this));
}

void Core::addObserver(std::unique_ptr<CoreObserver> observer) {
  createObservers();
  observers_.add(std::move(observer));
  listener_ = observers_.everyone();
}

void Core::addObserverInFront(std::unique_ptr<CoreObserver> observer) {
  createObservers();
  observers_.addInFront(std::move(observer));
  listener_ = observers_.everyone();
}

void Core::report(Finding finding) {
  ++reportCount;
  if (kAlwaysStops[static_cast<size_t>(finding.kind)]) fault(std::move(finding));
  // A direct call's fault unwinds the kernel, and what its destructors then find is only noise.
  const bool unwinding = info().entry == Entry::Direct && std::uncaught_exceptions() != 0;
  if (!settings().check || unwinding) return;
  if (finding.kind == Kind::GmOutOfBounds || finding.kind == Kind::LocalOutOfBounds)
    simt::noteRunningThread(*this, finding);
  launch_.report(id_, std::move(finding));
  // Nothing says when a direct call ends.
  if (info().entry == Entry::Direct) launch_.flush();
}

void Core::fault(Finding finding) {
  const Kind kind = finding.kind;
  std::string message = finding.message;
  finding.stopsKernel = true;
  simt::noteRunningThread(*this, finding);
  launch_.report(id_, std::move(finding));
  scheduler_.stop(kind, std::move(message));
  __builtin_unreachable();  // GCC ignores noreturn on a virtual call
}

void Core::print(std::string_view text) {
  if (output_.size() >= kMostOutputBytes) return;
  output_ += text;
  if (output_.size() >= kMostOutputBytes) {
    output_ += "\n[the print buffer of " + info().describe(id_) + " is full]\n";
  }
}

void Core::finish() {
  states_.forEach([this](CoreState& state) { state.onKernelEnd(*this); });
  if (listener_ != nullptr) listener_->onKernelEnd();
}

}  // namespace foothill::device
