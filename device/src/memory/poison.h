#pragma once

#include <cstddef>
#include <cstdint>

namespace foothill::device {

/// A huge number in every type. A NaN would pass the many tests that look for a large difference.
inline constexpr uint8_t kPoison = 0x7B;

/// Fills private, writable pages with `kPoison`. Those of a large range cost memory only when they
/// are written.
void poisonPages(std::byte* pages, uint64_t bytes);

}  // namespace foothill::device
