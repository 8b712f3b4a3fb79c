// What cores know of each other's progress, and how they pass it on.
#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "checker/pipe_clocks.h"

namespace foothill::checker {

/// A clock for each core that is known about. Copies are cheap: after a barrier, all share one.
class Knowledge {
 public:
  const Clock& clockOf(uint32_t core) const;

 private:
  friend class Meeting;

  struct Entry {
    uint32_t core;
    Clock clock;
    bool operator==(const Entry&) const = default;
  };
  using Entries = std::vector<Entry>;  ///< sorted by core

  std::shared_ptr<const Entries> entries_;  ///< null for none
};

/// What the senders of one signal, or the writers of one flag, have passed on.
class Meeting {
 public:
  /// `core` adds what it knows, and its own `clock`.
  void give(const Knowledge& known, uint32_t core, const Clock& clock);
  /// `known` together with all that has been given.
  Knowledge take(const Knowledge& known);
  /// Whether that would be more than `known`, about any core but `self`.
  bool adds(const Knowledge& known, uint32_t self) const;

 private:
  using Entries = Knowledge::Entries;

  bool includes(const Knowledge& known) const;
  Entries joinedWith(const Entries& other) const;

  Entries gathered_;
  Knowledge included_;  ///< a part of `gathered_`, which need not be added again
  Knowledge snapshot_;  ///< equal to `gathered_`, or empty
};

/// The meetings of the signals that are under way.
class Signals {
 public:
  Meeting& operator[](uint64_t token) { return open_[token].meeting; }
  Knowledge await(const device::SignalAwaited& signal, const Knowledge& known);

 private:
  struct Open {
    Meeting meeting;
    uint32_t waits = 0;
  };

  std::unordered_map<uint64_t, Open> open_;
};

}  // namespace foothill::checker
