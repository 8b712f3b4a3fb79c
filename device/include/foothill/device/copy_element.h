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

}  // namespace foothill::device
