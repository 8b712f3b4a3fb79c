#pragma once

#include <csignal>
#include <memory>
#include <optional>

#include "cores/fiber.h"
#include "cores/progress.h"
#include "foothill/device/core.h"
#include "watchdog/core_status.h"
#include "watchdog/crash.h"
#include "watchdog/interrupter.h"
#include "watchdog/loop_detector.h"

namespace foothill::launcher {

/// How a core's turn went.
enum class Turn : uint8_t {
  Waited,  ///< it could not run
  Polled,  ///< it gave way in a state that it has been in before
  Worked,
};

/// A fiber and on-chip memory, which run one core after another.
class CoreRunner final : public device::Scheduler {
 public:
  explicit CoreRunner(const catalog::Family& family) : memory_(family) {}

  const catalog::Family& family() const { return memory_.family(); }

  void start(const Job& job, device::Launch& launch, Progress& progress,
             const Interrupter& interrupter, uint32_t coreIndex);
  /// Runs the core until it waits, yields or ends.
  Turn takeTurn();
  /// Whether the last turn had to be cut short.
  bool wasInterrupted() const { return break_ == Break::Spinning; }
  /// Whether it was only suspended so that its worker can give a status, or let a fork happen.
  bool isPaused() const { return break_ == Break::Status; }
  bool hasEnded() const { return fiber_.hasEnded(); }
  /// Nothing before its first turn, or after its last.
  std::optional<CoreStatus> status() const;
  bool takeUsedPipes() { return core_->takeUsedPipes(); }
  /// Drops the core, ended or not.
  void retire() { core_.reset(); }

  void waitUntil(const std::function<bool()>& ready, std::string_view what, isa::Site at) override;
  void notify() override { progress_->notify(); }
  void yield(isa::Site at) override;
  [[noreturn]] void stop(device::Kind kind, std::string message) override;

  /// For signal handlers: the runner whose core this thread is in, if any.
  static CoreRunner* running() { return running_; }
  /// Makes a core that is spinning give way, and pauses any other if that is wanted.
  void interrupt(const ucontext_t& context);
  [[noreturn]] void crash(int signal, const siginfo_t& info, const ucontext_t& context);

 private:
  enum class Break : uint8_t { None, Spinning, Status };

  void runKernel() noexcept;
  void swapScalarWork();
  void requireStack();
  bool repeatsItself(const KernelFrame& frame);
  void stopLaunch(device::Kind kind, std::string message);

  [[gnu::tls_model("initial-exec")]] static constinit thread_local CoreRunner* running_;

  Fiber fiber_;
  device::LocalMemory memory_;
  std::optional<device::Core> core_;
  const Job* job_ = nullptr;
  Progress* progress_ = nullptr;
  const Interrupter* interrupter_ = nullptr;
  const void* firstFrame_ = nullptr;  ///< null until the kernel has begun

  const std::function<bool()>* ready_ = nullptr;
  std::string_view waitingFor_;
  isa::Site waitingAt_;
  std::optional<Crash> crash_;

  // Those of foothill/isa/scalar_work.h, while another core has the thread.
  uint64_t scalarOperations_ = 0;
  const isa::Site* helperCaller_ = nullptr;

  LoopDetector loops_;
  bool polls_ = false;
  uint32_t unsampledYields_ = 0;
  Break break_ = Break::None;
  CallChain interruptedAt_{};
  const std::byte* sampledStack_ = nullptr;
  uint32_t samplesInOneFrame_ = 0;
};

}  // namespace foothill::launcher
