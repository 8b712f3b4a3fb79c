#pragma once

#include <array>
#include <cstddef>
#include <cstdlib>
#include <memory>

namespace foothill::device {

/// At most one object of each class derived from `Base`, made on first use. It lets a family of
/// instructions keep its registers in its own file.
template <class Base>
class StateSet {
 public:
  template <class State>
  State& get() {
    State* state = find<State>();
    return state != nullptr ? *state : create<State>();
  }

  template <class State>
  State* find() const {
    return static_cast<State*>(slots_[kSlot<State>].get());
  }

  template <class Visit>
  void forEach(Visit&& visit) {
    for (const std::unique_ptr<Base>& slot : slots_) {
      if (slot != nullptr) visit(*slot);
    }
  }

 private:
  static constexpr size_t kCapacity = 48;

  template <class State>
  [[gnu::cold, gnu::noinline]] State& create() {
    slots_[kSlot<State>] = std::make_unique<State>();
    return *find<State>();
  }

  static size_t nextSlot() {
    static size_t used = 0;
    if (used == kCapacity) std::abort();  // while the library loads, so no test can miss it
    return used++;
  }

  template <class State>
  static inline const size_t kSlot = nextSlot();

  std::array<std::unique_ptr<Base>, kCapacity> slots_;
};

}  // namespace foothill::device
