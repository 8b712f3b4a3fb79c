#include "checker/check.h"

namespace foothill::checker {
namespace {

using device::CoreObserver;

/// Never destroyed: streams may still run kernels while the process exits.
std::vector<const CheckRegistration*>& registrations() {
  static auto* all = new std::vector<const CheckRegistration*>;
  return *all;
}

class CheckAndChecker final : public CoreObserver {
 public:
  CheckAndChecker(std::unique_ptr<Check> check, std::unique_ptr<CoreObserver> checker)
      : checker_(std::move(checker)), check_(std::move(check)) {}

  void onInstruction(const device::Instruction& instruction) override {
    check_->onInstruction(instruction);
    checker_->onInstruction(instruction);
  }
  void onSync(const device::Sync& sync, device::Site at) override {
    check_->onSync(sync, at);
    checker_->onSync(sync, at);
  }
  void onKernelEnd() override {
    check_->onKernelEnd();
    checker_->onKernelEnd();
  }

 private:
  std::unique_ptr<CoreObserver> checker_;  ///< first, so that it outlives the check
  std::unique_ptr<Check> check_;
};

}  // namespace

std::unique_ptr<CoreObserver> putInFront(std::unique_ptr<Check> check,
                                         std::unique_ptr<CoreObserver> checker) {
  return std::make_unique<CheckAndChecker>(std::move(check), std::move(checker));
}

CheckRegistration::CheckRegistration(Factory factory) : factory_(factory) {
  registrations().push_back(this);
}

CheckRegistration::~CheckRegistration() { std::erase(registrations(), this); }

std::unique_ptr<CoreObserver> CheckRegistration::addTo(std::unique_ptr<CoreObserver> checker,
                                                       const PipeClocks& clocks, Reports& reports) {
  for (const CheckRegistration* registration : registrations()) {
    checker = putInFront(registration->factory_(clocks, reports), std::move(checker));
  }
  return checker;
}

}  // namespace foothill::checker
