#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "foothill/isa/memory.h"

namespace foothill::device {

/// Items that kernels name by handle. A handle holds a slot and that slot's generation, so one
/// that outlives its item finds nothing.
template <class Item>
class HandleTable {
 public:
  isa::Handle add(Item item) {
    size_t index = 0;
    while (index < slots_.size() && slots_[index].live) ++index;
    if (index == slots_.size()) slots_.push_back({static_cast<isa::Handle>(index + 1)});
    Slot& slot = slots_[index];
    slot.live = true;
    slot.item = std::move(item);
    return slot.handle;
  }

  Item* find(isa::Handle handle) {
    const size_t index = (handle % kGenerationStep) - size_t{1};
    return index < slots_.size() && slots_[index].handle == handle ? &slots_[index].item : nullptr;
  }

  template <class Visit>
  void forEach(Visit&& visit) {
    for (Slot& slot : slots_) {
      if (slot.live) visit(slot.item);
    }
  }

  template <class Test>
  void retireIf(Test&& test) {
    for (Slot& slot : slots_) {
      if (!slot.live || !test(slot.item)) continue;
      slot.live = false;
      slot.handle += kGenerationStep;
    }
  }

 private:
  static constexpr isa::Handle kGenerationStep = 0x10000;

  struct Slot {
    isa::Handle handle;
    bool live = false;
    Item item;
  };

  std::vector<Slot> slots_;
};

}  // namespace foothill::device
