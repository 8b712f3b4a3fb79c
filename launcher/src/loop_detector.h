#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace foothill::launcher {

/// Tells a core that polls from one that works, by hashes of its state. Work leaves a trace, if
/// only in a loop counter; a core that keeps returning to the same states goes on only if memory
/// changes under it. Signal handlers use this, so it allocates nothing.
class LoopDetector {
 public:
  void reset() { count_ = 0; }

  /// Remembers the state if it is new.
  bool hasSeen(uint64_t state) {
    const auto end = states_.begin() + std::min<uint64_t>(count_, states_.size());
    if (std::find(states_.begin(), end, state) != end) return true;
    states_[count_++ % states_.size()] = state;
    return false;
  }

 private:
  std::array<uint64_t, 512> states_{};
  uint64_t count_ = 0;
};

}  // namespace foothill::launcher
