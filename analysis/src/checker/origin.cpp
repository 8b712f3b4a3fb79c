#include "checker/origin.h"

#include <fmt/core.h>

#include <mutex>
#include <unordered_set>

#include "foothill/device/operation.h"

namespace foothill::checker {
namespace {

struct HashOrigin {
  size_t operator()(const Origin& origin) const {
    return reinterpret_cast<uintptr_t>(origin.role) + (size_t{origin.site.line} * 65599);
  }
};

struct Origins {
  std::mutex mutex;
  std::unordered_set<Origin, HashOrigin> all;
};

}  // namespace

std::string Origin::name() const { return fmt::format("'{}'", operation->name); }

std::string Origin::nameAndPipe() const {
  return fmt::format("{} on pipe {}", name(), device::nameOf(pipe));
}

const char* Origin::verb() const {
  if (isAtomic(use)) return "atomically update";
  return use == Use::Read ? "read" : "write";
}

const char* Origin::participle() const {
  if (isAtomic(use)) return "updated";
  return use == Use::Read ? "read" : "written";
}

OriginCache& OriginCache::ofThisThread() {
  thread_local OriginCache cache;
  return cache;
}

const Origin& OriginCache::internShared(const Origin& origin) {
  // Never destroyed: streams may still run kernels while the process exits.
  static auto* origins = new Origins;
  const std::lock_guard lock(origins->mutex);
  return *origins->all.insert(origin).first;
}

}  // namespace foothill::checker
