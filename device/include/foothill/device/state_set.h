#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

namespace foothill::device {

/// At most one object of each class derived from `Base`, made on first use. It lets a family of
/// instructions keep its registers in its own file.
template <class Base>
class StateSet {
 public:
  StateSet() = default;
  StateSet(const StateSet&) = delete;
  StateSet& operator=(const StateSet&) = delete;
  ~StateSet() {
    forEach([](Base& state) { delete &state; });
  }

  template <class State>
  State& get() {
    State* state = find<State>();
    return state != nullptr ? *state : create<State>();
  }

  template <class State>
  State* find() const {
    return static_cast<State*>(slots_[kSlot<State>]);
  }

  template <class Visit>
  void forEach(Visit&& visit) {
    for (size_t slot = 0; (filled_ >> slot) != 0; ++slot) {
      slot += std::countr_zero(filled_ >> slot);
      visit(*slots_[slot]);
    }
  }

 private:
  static constexpr size_t kCapacity = 48;

  template <class State>
  [[gnu::cold, gnu::noinline]] State& create() {
    slots_[kSlot<State>] = new State();
    filled_ |= uint64_t{1} << kSlot<State>;
    return *find<State>();
  }

  static size_t nextSlot() {
    static size_t used = 0;
    if (used == kCapacity) std::abort();  // while the library loads, so no test can miss it
    return used++;
  }

  template <class State>
  static inline const size_t kSlot = nextSlot();

  std::array<Base*, kCapacity> slots_{};
  uint64_t filled_ = 0;  ///< a bit for each slot, since a short kernel fills few
};

}  // namespace foothill::device
