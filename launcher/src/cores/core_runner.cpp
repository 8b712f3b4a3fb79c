#include "cores/core_runner.h"

#include <exception>
#include <utility>

#include "foothill/device/block_locals.h"
#include "foothill/device/control.h"
#include "foothill/device/thread_status.h"
#include "foothill/isa/scalar_work.h"

namespace foothill::launcher {

using device::Core;

namespace {

// A sample costs about a tenth of a short turn, so a core that seems to work is sampled seldom.
constexpr uint32_t kYieldsPerSample = 16;
// A spinning core that counts its tries never repeats itself, but it stays in one frame.
constexpr uint32_t kMostSamplesInOneFrame = 25;

}  // namespace

[[gnu::tls_model("initial-exec")]] constinit thread_local CoreRunner* CoreRunner::running_ =
    nullptr;

void CoreRunner::start(const Job& job, device::Launch& launch, Progress& progress,
                       const Interrupter& interrupter, uint32_t coreIndex) {
  job_ = &job;
  progress_ = &progress;
  interrupter_ = &interrupter;
  firstFrame_ = nullptr;
  break_ = Break::None;
  ready_ = nullptr;
  scalarOperations_ = 0;
  helperCaller_ = nullptr;
  loops_.reset();
  polls_ = false;
  unsampledYields_ = kYieldsPerSample;
  core_.emplace(launch, launch.info().core(coreIndex), memory_, *this);
  fiber_.prepare([](void* self) noexcept { static_cast<CoreRunner*>(self)->runKernel(); }, this);
}

void CoreRunner::runKernel() noexcept {
  firstFrame_ = __builtin_frame_address(0);
  const Kernel& kernel = job_->kernel;
  const bool compiledApart = core_->id().type == isa::AIC && kernel.cubeEntry != nullptr;
  std::string thrown;
  try {
    if (job_->saturates) {
      uint64_t& control = core_->state<device::ControlRegister>().bits;
      control = isa::kKeepsInfinity.with(control, 0);
    }
    (compiledApart ? kernel.cubeEntry : kernel.entry)(job_->arguments);
    core_->finish();
    return;
  } catch (const std::exception& error) {
    thrown = std::string(": ") + error.what();
  } catch (...) {
    thrown = " of an unknown type";
  }
  core_->fault({device::Kind::Assertion, kernel.site, "the kernel threw an exception" + thrown});
}

void CoreRunner::swapScalarWork() {
  std::swap(scalarOperations_, isa::foothill_scalar_operations);
  std::swap(helperCaller_, isa::foothill_helper_caller);
}

Turn CoreRunner::takeTurn() {
  if (ready_ != nullptr && !(*ready_)()) return Turn::Waited;
  ready_ = nullptr;
  polls_ = false;
  if (std::exchange(break_, Break::None) != Break::Status) samplesInOneFrame_ = 0;
  const device::BlockLocalScope blockLocals(*core_);
  Core* outer = Core::currentOrNull();
  Core::makeCurrent(&*core_);
  CoreRunner* outerRunner = std::exchange(running_, this);
  swapScalarWork();
  fiber_.resume();
  swapScalarWork();
  running_ = outerRunner;
  Core::makeCurrent(outer);
  if (const std::optional<Crash> crash = std::exchange(crash_, std::nullopt)) {
    device::Finding finding = describeCrash(*crash, *core_);
    device::simt::noteRunningThread(*core_, finding);
    core_->launch().report(core_->id(), finding);
    stopLaunch(finding.kind, finding.message);
  }
  return polls_ ? Turn::Polled : Turn::Worked;
}

std::optional<CoreStatus> CoreRunner::status() const {
  using enum CoreStatus::State;
  if (firstFrame_ == nullptr || hasEnded()) return std::nullopt;
  const device::CoreId id = core_->id();
  if (ready_ != nullptr) return CoreStatus{id, Waits, std::string(waitingFor_), waitingAt_};
  if (break_ == Break::None) {
    if (!polls_) return CoreStatus{id, Runs, "here", waitingAt_};
    return CoreStatus{id, Polls,
                      device::simt::describePollingThread(*core_).value_or(
                          "in a loop that polls memory which no core changes"),
                      waitingAt_};
  }
  const isa::Site kernel = core_->info().kernelSite;
  return polls_ ? CoreStatus{id, Polls, "in a loop that spins without calling the API", kernel,
                             interruptedAt_}
                : CoreStatus{id, Runs, "here", kernel, interruptedAt_};
}

bool CoreRunner::repeatsItself(const KernelFrame& frame) {
  const std::span<const std::byte> stack = fiber_.stackFrom(frame.stack);
  const uint64_t state =
      hashBytes(stack.data(), stack.size(), frame.registersHash + core_->globalWrites);
  if (!loops_.hasSeen(state)) return false;
  constexpr device::Space kUb = device::Space::Ub;
  return loops_.hasSeen(hashBytes(memory_.base(kUb), core_->chip().capacity(kUb), state));
}

void CoreRunner::yield(isa::Site at) {
  requireStack();
  if (unsampledYields_ != 0) {
    --unsampledYields_;
  } else {
    // Between the threads of a pure SIMT kernel, none of its frames is on the stack.
    polls_ = repeatsItself(callingFrame().value_or(KernelFrame{}));
    if (!polls_) unsampledYields_ = kYieldsPerSample;
  }
  waitingAt_ = at;
  fiber_.suspend();
}

void CoreRunner::interrupt(const ucontext_t& context) {
  const std::optional<KernelFrame> frame = interruptedFrame(context);
  if (!frame || !Fiber::canSuspendInSignalHandler() || fiber_.stackFrom(frame->stack).empty())
    return;
  if (std::exchange(sampledStack_, frame->stack) != frame->stack) samplesInOneFrame_ = 0;
  polls_ = repeatsItself(*frame);
  const bool spins = polls_ || ++samplesInOneFrame_ >= kMostSamplesInOneFrame;
  if (!spins && !interrupter_->isPauseWanted()) return;
  const std::optional<CallChain> calls = callChainBelow(firstFrame_);
  if (!calls) {
    polls_ = false;
    return;
  }
  interruptedAt_ = *calls;
  break_ = spins ? Break::Spinning : Break::Status;
  fiber_.suspend();
}

void CoreRunner::crash(int signal, const siginfo_t& info, const ucontext_t& context) {
  running_ = nullptr;  // a second crash, in here, ends the process
  std::optional<KernelFrame> frame = interruptedFrame(context);
  if (!frame) frame = callingFrame();
  const auto address = reinterpret_cast<uintptr_t>(info.si_addr);
  const bool overflowed = fiber_.guards(address) || (frame && fiber_.isTooDeep(frame->stack));
  crash_ = {signal,
            info.si_code == SI_KERNEL ? kUnknownAddress : address,
            {frame ? frame->instruction : 0},
            overflowed};
  // After any other crash, the callers' frames may be overwritten.
  if (fiber_.guards(address)) crash_->calls = callChainBelow(firstFrame_).value_or(crash_->calls);
  fiber_.abandon();
}

/// The calls that meet other cores take locks, and an overflow inside one would leave it held.
void CoreRunner::requireStack() {
  if (!fiber_.isTooDeep(__builtin_frame_address(0))) return;
  crash_ = {SIGSEGV, kUnknownAddress, callChainBelow(firstFrame_).value_or(CallChain{}), true};
  fiber_.abandon();
}

void CoreRunner::waitUntil(const std::function<bool()>& ready, std::string_view what,
                           isa::Site at) {
  requireStack();
  if (ready()) return;
  ready_ = &ready;
  waitingFor_ = what;
  waitingAt_ = at;
  fiber_.suspend();
}

void CoreRunner::stop(device::Kind kind, std::string message) {
  stopLaunch(kind, std::move(message));
  fiber_.abandon();
}

void CoreRunner::stopLaunch(device::Kind kind, std::string message) {
  progress_->stop(core_->id().index, {kind, core_->id().type == isa::AIV, std::move(message)});
}

}  // namespace foothill::launcher
