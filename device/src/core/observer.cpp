#include "foothill/device/observer.h"

#include <mutex>
#include <utility>

namespace foothill::device {
namespace {

struct Registry {
  std::mutex mutex;
  std::vector<const ObserverRegistration*> entries;
};

Registry& registry() {
  // Never destroyed: streams may still launch kernels while the process exits.
  static auto* instance = new Registry;
  return *instance;
}

}  // namespace

void CoreObserver::onFlagSet(Flag flag, Site at) { onSync(FlagSet{flag.event(), flag.id()}, at); }

void CoreObserver::onFlagWaited(Flag flag, Site at) {
  onSync(FlagWaited{flag.event(), flag.id()}, at);
}

std::string_view nameOf(Pipe pipe) {
  constexpr std::string_view kNames[] = {"S", "V", "M", "MTE1", "MTE2", "MTE3", "FIX", "ALL"};
  return kNames[static_cast<size_t>(pipe)];
}

ObserverRegistration::ObserverRegistration(Factory factory) : factory_(std::move(factory)) {
  const std::lock_guard lock(registry().mutex);
  registry().entries.push_back(this);
}

ObserverRegistration::~ObserverRegistration() {
  const std::lock_guard lock(registry().mutex);
  std::erase(registry().entries, this);
}

std::vector<std::unique_ptr<LaunchObserver>> ObserverRegistration::createAll(Launch& launch) {
  std::vector<std::unique_ptr<LaunchObserver>> observers;
  const std::lock_guard lock(registry().mutex);
  for (const ObserverRegistration* entry : registry().entries) {
    if (auto observer = entry->factory_(launch)) observers.push_back(std::move(observer));
  }
  return observers;
}

}  // namespace foothill::device
