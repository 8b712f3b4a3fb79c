#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace foothill::device::simt {

/// Finds objects by their `key`, which is two words. Each access of a thread asks one of these, and
/// std::unordered_map would double its cost.
template <class T>
class FlatIndex {
 public:
  using Key = decltype(T::key);

  void clear() {
    slots_ = std::vector<T*>(kFewestSlots);
    shift_ = 64 - std::countr_zero(kFewestSlots);
    count_ = 0;
  }

  size_t size() const { return count_; }
  [[gnu::always_inline]] T* find(const Key& key) const { return slots_[slotOf(key)]; }

  T& add(T& object) {
    if (2 * ++count_ > slots_.size()) {
      --shift_;
      for (T* each : std::exchange(slots_, std::vector<T*>(2 * slots_.size()))) {
        if (each != nullptr) slots_[slotOf(each->key)] = each;
      }
    }
    return *(slots_[slotOf(object.key)] = &object);
  }

  template <class Visit>
  void forEach(Visit&& visit) const {
    for (T* each : slots_) {
      if (each != nullptr) visit(*each);
    }
  }

 private:
  static constexpr size_t kFewestSlots = 256;

  /// Of the object, or else of the gap where it would go.
  [[gnu::always_inline]] size_t slotOf(const Key& key) const {
    const auto [first, second] = key;
    size_t slot =
        ((reinterpret_cast<uintptr_t>(first) ^ (second << 8)) * 0x9E3779B97F4A7C15) >> shift_;
    while (slots_[slot] != nullptr && slots_[slot]->key != key) [[unlikely]] {
      slot = (slot + 1) & (slots_.size() - 1);
    }
    return slot;
  }

  std::vector<T*> slots_;
  uint32_t shift_ = 0;
  size_t count_ = 0;
};

}  // namespace foothill::device::simt
