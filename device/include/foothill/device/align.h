#pragma once

#include <cstdint>

namespace foothill::device {

/// The unit of on-chip addresses, copy lengths and vector strides.
inline constexpr uint32_t kBlockBytes = 32;
/// What one repeat of a vector instruction works on.
inline constexpr uint32_t kRepeatBytes = 256;

constexpr uint64_t divideUp(uint64_t value, uint64_t unit) { return (value + unit - 1) / unit; }
constexpr uint64_t alignUp(uint64_t value, uint64_t unit) { return divideUp(value, unit) * unit; }
constexpr uint64_t alignDown(uint64_t value, uint64_t unit) { return value / unit * unit; }

}  // namespace foothill::device
