#pragma once

#include <memory>
#include <optional>

#include "fiber.h"
#include "foothill/device/core.h"
#include "progress.h"

namespace foothill::launcher {

/// Where a core stands still.
struct Wait {
  device::CoreId core;
  std::string what;
  isa::Site at;
};

/// A fiber and on-chip memory, which run one core after another.
class CoreRunner final : public device::Scheduler {
 public:
  explicit CoreRunner(const device::Family& family) : memory_(family) {}

  const device::Family& family() const { return memory_.family(); }

  void start(const Job& job, device::Launch& launch, Progress& progress, uint32_t coreIndex);
  /// Runs the core until it waits, yields or ends. False if it is still waiting.
  bool takeTurn();
  bool hasEnded() const { return fiber_.hasEnded(); }
  std::optional<Wait> wait() const;
  /// Drops the core, ended or not.
  void retire() { core_.reset(); }

  void waitUntil(const std::function<bool()>& ready, std::string_view what, isa::Site at) override;
  void notify() override { progress_->notify(); }
  void yield(isa::Site /*at*/) override { fiber_.suspend(); }
  [[noreturn]] void stop(device::Kind kind, std::string message) override;

 private:
  void runKernel() noexcept;

  Fiber fiber_;
  device::LocalMemory memory_;
  std::optional<device::Core> core_;
  const Job* job_ = nullptr;
  Progress* progress_ = nullptr;

  const std::function<bool()>* ready_ = nullptr;
  std::string_view waitingFor_;
  isa::Site waitingAt_;
};

}  // namespace foothill::launcher
