#include "objects.h"

#include <deque>
#include <mutex>
#include <unordered_map>

namespace foothill::aclnn {
namespace {

constexpr size_t kRememberedObjects = 4096;

struct Entry {
  std::shared_ptr<void> object;
  std::string_view noun;
};

struct Destroyed {
  const void* handle;
  std::weak_ptr<void> memory;  ///< keeps the address from being used again
};

struct Table {
  std::mutex mutex;
  std::unordered_map<const void*, Entry> live;
  std::deque<Destroyed> destroyed;
};

Table& table() {
  static auto* instance = new Table;
  return *instance;
}

}  // namespace

void addObject(std::shared_ptr<void> object, std::string_view noun) {
  const std::scoped_lock lock(table().mutex);
  const void* handle = object.get();
  table().live.emplace(handle, Entry{std::move(object), noun});
}

std::shared_ptr<void> findObject(const void* handle, std::string_view noun) {
  present(handle, noun);
  const std::scoped_lock lock(table().mutex);
  const auto found = table().live.find(handle);
  if (found == table().live.end()) {
    if (std::ranges::count(table().destroyed, handle, &Destroyed::handle) == 0) {
      refuse("{} is no live {}", handle, noun);
    }
    const bool executor = noun == kNoun<aclOpExecutor>;
    refuse("{} {} was destroyed{}", noun, handle,
           executor ? "; one runs only once, unless aclSetAclOpExecutorRepeatable keeps it" : "");
  }
  const Entry& entry = found->second;
  if (entry.noun != noun) refuse("{} is an {}, not an {}", handle, entry.noun, noun);
  return entry.object;
}

void dropObject(const void* handle) {
  // Destroyed after the lock is released, since an executor drops other objects.
  std::shared_ptr<void> object;
  const std::scoped_lock lock(table().mutex);
  auto node = table().live.extract(handle);
  if (node.empty()) return;
  object = std::move(node.mapped().object);
  table().destroyed.push_back({handle, object});
  if (table().destroyed.size() > kRememberedObjects) table().destroyed.pop_front();
}

}  // namespace foothill::aclnn
