#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>

#include "foothill/runtime/api_call.h"

namespace foothill::runtime {

/// The start of a range of handle numbers that no other table uses, and no address equals.
inline uintptr_t reserveHandles() {
  static std::atomic<uintptr_t> tables = 0;
  return (0xAC00 + tables++) << 48;
}

/// Gives out the handles of one kind of object. A handle is a number that is never used twice,
/// not an address, so a destroyed or foreign one is always recognised. The owner does the locking.
template <class T>
class HandleTable {
 public:
  using Objects = std::map<const void*, std::shared_ptr<T>>;

  explicit HandleTable(const char* noun) : noun_(noun) {}

  void* add(std::shared_ptr<T> object) {
    void* handle = reinterpret_cast<void*>(next_++);
    objects_.emplace(handle, std::move(object));
    return handle;
  }

  /// Null for a handle that is not live.
  std::shared_ptr<T> find(const void* handle) const {
    const auto found = objects_.find(handle);
    return found == objects_.end() ? nullptr : found->second;
  }

  /// Rejects a handle that is not live.
  std::shared_ptr<T> get(const void* handle) const {
    if (std::shared_ptr<T> object = find(required(handle, noun_))) return object;
    const auto number = reinterpret_cast<uintptr_t>(handle);
    reject(ACL_ERROR_RT_INVALID_HANDLE, "{} {} {}", noun_, handle,
           number >= first_ && number < next_ ? "was destroyed" : "was never created");
  }

  /// As `get`, and ends the handle.
  std::shared_ptr<T> take(const void* handle) {
    std::shared_ptr<T> object = get(handle);
    objects_.erase(handle);
    return object;
  }

  template <class Predicate>
  void removeIf(Predicate matches) {
    std::erase_if(objects_, [&](const auto& entry) { return matches(*entry.second); });
  }

  const Objects& all() const { return objects_; }

 private:
  const char* noun_;
  uintptr_t first_ = reserveHandles();
  uintptr_t next_ = first_;
  Objects objects_;
};

}  // namespace foothill::runtime
