#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "foothill/isa/memory.h"

namespace foothill::device {

/// Items that kernels name by handle. A handle holds a slot and that slot's generation, so one
/// that outlives its item finds nothing. Items never move.
template <class Item>
class HandleTable {
 public:
  isa::Handle add(Item item) {
    uint32_t index = 0;
    while (index < slotCount_ && slots_[index].item != nullptr) ++index;
    if (index == slotCount_) slots_.push_back({kNone, ++slotCount_});
    Slot& slot = slots_[index];
    slot.item = std::make_unique<Item>(std::move(item));
    slot.handle = std::exchange(slot.nextHandle, slot.nextHandle + kGenerationStep);
    return slot.handle;
  }

  [[gnu::always_inline]] Item* find(isa::Handle handle) const {
    const uint32_t index = (handle % kGenerationStep) - 1;
    if (index >= slotCount_ || slots_[index].handle != handle) return nullptr;
    Item* item = slots_[index].item.get();
    if (item == nullptr) __builtin_unreachable();  // so that callers need no second test
    return item;
  }

  template <class Visit>
  void forEach(Visit&& visit) {
    for (Slot& slot : slots_) {
      if (slot.item != nullptr) visit(*slot.item);
    }
  }

  template <class Test>
  void retireIf(Test&& test) {
    for (Slot& slot : slots_) {
      if (slot.item == nullptr || !test(*slot.item)) continue;
      slot.item.reset();
      slot.handle = kNone;
    }
  }

 private:
  static constexpr isa::Handle kNone = 0;
  static constexpr isa::Handle kGenerationStep = 0x10000;

  struct Slot {
    isa::Handle handle;
    isa::Handle nextHandle;
    std::unique_ptr<Item> item;
  };

  std::vector<Slot> slots_;
  uint32_t slotCount_ = 0;  ///< saves `find` a subtraction and a shift
};

}  // namespace foothill::device
