// A copy or a fill whose arguments have been checked.
#pragma once

#include <optional>

#include "blocks.h"

namespace foothill::runtime {

struct Rows {
  uint64_t width;
  uint64_t height = 1;
  uint64_t targetPitch = 0;
  uint64_t sourcePitch = 0;

  /// From the first byte to the last, with rows `pitch` apart.
  uint64_t extent(uint64_t pitch) const {
    uint64_t bytes = 0;
    const bool overflows = __builtin_mul_overflow(height - 1, pitch, &bytes) ||
                           __builtin_add_overflow(bytes, width, &bytes);
    return overflows ? UINT64_MAX : bytes;
  }
};

struct Transfer {
  Rows rows;
  Range target;
  std::optional<Range> source;  ///< none for a fill
  int32_t fill = 0;
  bool fillsWords = false;  ///< with all of `fill`, and not with its low byte

  bool touchesOrdinaryMemory() const {
    constexpr auto kOrdinary = Range::Memory::OrdinaryHost;
    return target.memory == kOrdinary || (source && source->memory == kOrdinary);
  }

  /// Checks it against the allocations' histories, and moves the bytes without the lock.
  void run(Lock& lock, const Actor& actor) const;
};

/// Once for each allocation. `verb` is what the reader does, such as "copies out".
void reportUnwritten(Block& block, device::WrittenBytes::Gap gap, const Actor& reader,
                     const char* verb);

}  // namespace foothill::runtime
