#pragma once

#include <cstdint>
#include <mutex>

namespace foothill::device {

inline constexpr uintptr_t kLockedPageBytes = 4096;

/// Whoever updates global memory atomically holds this, for the page of the element's first byte.
std::mutex& lockOfPage(uintptr_t address);

}  // namespace foothill::device
