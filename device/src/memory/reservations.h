// The one record of who has which part of a core's memories. UB is laid out as
//
//     0 | buffers, or dynamic memory | free | the library's scratch space | static arrays |
//     capacity
//
// A device has the static arrays at the bottom. Here they become known only as the kernel reaches
// them, when buffers may have begun there already. The sizes add up to the same. In the other
// memories, they are at the bottom here too.
#pragma once

#include <array>
#include <cstdint>

#include "foothill/device/core.h"

namespace foothill::device {

class Reservations : public CoreState {
 public:
  /// Each of these hands out memory from the bottom, and knows nothing of the others.
  enum class User : uint8_t { Pipe, Allocator, DynamicArray, StaticArray };

  uint32_t endOf(User user, Space space) const { return endsIn(space)[static_cast<size_t>(user)]; }
  /// `user` now has at least the bytes below `end`, which may not all exist.
  void extend(User user, Space space, uint32_t end);
  void release(User user);

  /// The offsets between which nothing is reserved.
  uint32_t freeBegin(Space space) const;
  uint32_t freeEnd(const Chip& chip, Space space) const {
    return chip.capacity(space) - (space == Space::Ub ? staticArrayBytes_ : 0);
  }

  uint32_t staticArrayBytes() const { return staticArrayBytes_; }
  /// Returns the array's offset in UB. The kernel stops if it does not fit.
  uint32_t addStaticArray(Core& core, uint64_t bytes, Site at);

 private:
  using Ends = std::array<uint32_t, 4>;  ///< by `User`

  const Ends& endsIn(Space space) const { return ends_[static_cast<size_t>(space)]; }

  std::array<Ends, kLocalSpaceCount> ends_{};
  uint32_t staticArrayBytes_ = 0;
};

}  // namespace foothill::device
