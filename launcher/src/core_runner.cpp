#include "core_runner.h"

#include <exception>
#include <utility>

namespace foothill::launcher {

using device::Core;

void CoreRunner::start(const Job& job, device::Launch& launch, Progress& progress,
                       uint32_t coreIndex) {
  job_ = &job;
  progress_ = &progress;
  ready_ = nullptr;
  core_.emplace(launch, launch.info().core(coreIndex), memory_, *this);
  fiber_.prepare([](void* self) noexcept { static_cast<CoreRunner*>(self)->runKernel(); }, this);
}

void CoreRunner::runKernel() noexcept {
  const Kernel& kernel = job_->kernel;
  const bool compiledApart = core_->id().type == isa::AIC && kernel.cubeEntry != nullptr;
  std::string thrown;
  try {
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

bool CoreRunner::takeTurn() {
  if (ready_ != nullptr && !(*ready_)()) return false;
  ready_ = nullptr;
  Core* outer = Core::currentOrNull();
  Core::makeCurrent(&*core_);
  fiber_.resume();
  Core::makeCurrent(outer);
  return true;
}

std::optional<Wait> CoreRunner::wait() const {
  if (ready_ == nullptr) return std::nullopt;
  return Wait{core_->id(), std::string(waitingFor_), waitingAt_};
}

void CoreRunner::waitUntil(const std::function<bool()>& ready, std::string_view what,
                           isa::Site at) {
  if (ready()) return;
  ready_ = &ready;
  waitingFor_ = what;
  waitingAt_ = at;
  fiber_.suspend();
}

void CoreRunner::stop(device::Kind kind, std::string message) {
  progress_->stop(core_->id().index, {kind, core_->id().type == isa::AIV, std::move(message)});
  fiber_.abandon();
}

}  // namespace foothill::launcher
