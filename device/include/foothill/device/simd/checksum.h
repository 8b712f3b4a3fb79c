#pragma once

#include <cstddef>
#include <cstdint>

namespace foothill::device::simd {

/// A checksum of `bytes` at `data`, as they would lie at `address`. The checksums of the pieces of
/// a range add up to that of the whole, wherever it is cut. That of zeros is zero.
uint64_t checksum(uint64_t address, const std::byte* data, uint64_t bytes);

}  // namespace foothill::device::simd
