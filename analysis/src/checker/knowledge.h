// What cores know of each other's progress, and how they pass it on.
#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>

#include "checker/pipe_clocks.h"

namespace foothill::checker {

/// A clock for each core that is known about. It is a tree whose copies share all that they have in
/// common, so 65,535 cores that each add a little to what the last one knew take little memory.
class Knowledge {
 public:
  const Clock& clockOf(uint32_t core) const;

  void add(uint32_t core, const Clock& clock);
  void add(const Knowledge& other);
  /// Whether it has more than `other` about any core but `ignored`.
  bool exceeds(const Knowledge& other, uint32_t ignored) const;
  /// Only if one is a copy of the other.
  bool isSameAs(const Knowledge& other) const { return root_ == other.root_; }

 private:
  struct Node;
  using Tree = std::shared_ptr<Node>;  ///< null for nothing; never changed while it is shared

  static Tree join(const Tree& one, const Tree& other);
  static bool exceeds(const Tree& one, const Tree& other, const Clock* ignored);

  Tree root_;
};

/// What the senders of one signal, or the writers of one flag, have passed on.
class SentKnowledge {
 public:
  /// `core` adds what it knows, and its own `clock`.
  void give(const Knowledge& known, uint32_t core, const Clock& clock);
  /// `known` together with all that has been given.
  Knowledge take(const Knowledge& known) const;
  /// Whether that would be more than `known`, about any core but `self`.
  bool adds(const Knowledge& known, uint32_t self) const { return gathered_.exceeds(known, self); }
  const Clock& clockOf(uint32_t core) const { return gathered_.clockOf(core); }

 private:
  Knowledge gathered_;
  Knowledge included_;  ///< a part of `gathered_`: after a barrier, every core knows the same
};

/// What each signal that is under way carries.
class Signals {
 public:
  SentKnowledge& operator[](uint64_t token) { return open_[token].sent; }
  Knowledge await(const device::SignalAwaited& signal, const Knowledge& known);

 private:
  struct Open {
    SentKnowledge sent;
    uint32_t waits = 0;
  };

  std::unordered_map<uint64_t, Open> open_;
};

}  // namespace foothill::checker
