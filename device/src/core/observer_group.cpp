#include "foothill/device/observer_group.h"

#include <utility>

namespace foothill::device {
namespace {

class Pair final : public CoreObserver {
 public:
  Pair(CoreObserver& first, CoreObserver& second) : first_(first), second_(second) {}

  void onInstruction(const Instruction& instruction) override {
    first_.onInstruction(instruction);
    second_.onInstruction(instruction);
  }
  void onSync(const Sync& sync, Site at) override {
    first_.onSync(sync, at);
    second_.onSync(sync, at);
  }
  void onFlagSet(Flag flag, Site at) override {
    first_.onFlagSet(flag, at);
    second_.onFlagSet(flag, at);
  }
  void onFlagWaited(Flag flag, Site at) override {
    first_.onFlagWaited(flag, at);
    second_.onFlagWaited(flag, at);
  }
  void onKernelEnd() override {
    first_.onKernelEnd();
    second_.onKernelEnd();
  }

 private:
  CoreObserver& first_;
  CoreObserver& second_;
};

}  // namespace

void ObserverGroup::add(std::unique_ptr<CoreObserver> observer) {
  CoreObserver& member = *owned_.emplace_back(std::move(observer));
  join(everyone_, member);
  join(byDetail_[static_cast<size_t>(member.detail())], member);
}

void ObserverGroup::addInFront(std::unique_ptr<CoreObserver> observer) {
  CoreObserver* member = owned_.emplace_back(std::move(observer)).get();
  CoreObserver* others = std::exchange(everyone_, member);
  if (others != nullptr) join(everyone_, *others);
}

void ObserverGroup::join(CoreObserver*& group, CoreObserver& member) {
  group = group == nullptr ? &member
                           : owned_.emplace_back(std::make_unique<Pair>(*group, member)).get();
}

}  // namespace foothill::device
