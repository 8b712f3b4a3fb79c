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
    std::byte block[32];
    std::memcpy(block, from, sizeof(block));
    std::memcpy(to, block, sizeof(block));
  } else if (bytes == 4) {
    std::memmove(to, from, 4);
  } else if (bytes == 2) {
    std::memmove(to, from, 2);
  } else {
    std::memmove(to, from, bytes);
  }
}

}  // namespace foothill::device
