#pragma once

#include <cstddef>
#include <cstring>

namespace foothill::device {

/// `memcpy`, with no call for the sizes that most elements have.
[[gnu::always_inline]] inline void copyElement(void* to, const void* from, size_t bytes) {
  if (bytes == 4) {
    std::memcpy(to, from, 4);
  } else if (bytes == 2) {
    std::memcpy(to, from, 2);
  } else {
    std::memcpy(to, from, bytes);
  }
}

/// `memmove`, with no call for a block or for such an element.
[[gnu::always_inline]] inline void moveBytes(void* to, const void* from, size_t bytes) {
  if (bytes == 32) {
    // GCC would pass an array through the stack.
    using Piece [[gnu::vector_size(16), gnu::aligned(1), gnu::may_alias]] = char;
    const Piece low = static_cast<const Piece*>(from)[0];
    const Piece high = static_cast<const Piece*>(from)[1];
    static_cast<Piece*>(to)[0] = low;
    static_cast<Piece*>(to)[1] = high;
  } else if (bytes == 4) {
    std::memmove(to, from, 4);
  } else if (bytes == 2) {
    std::memmove(to, from, 2);
  } else {
    std::memmove(to, from, bytes);
  }
}

}  // namespace foothill::device
