#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "foothill/device/core.h"

namespace foothill::device {

/// Two bits beside each byte of L0B. They say where a weight of a 2-in-4 sparse matrix belongs.
class SparseIndices : public CoreState {
 public:
  static constexpr size_t kPerByte = 4;

  void store(size_t address, std::span<const std::byte> indices) {
    std::ranges::copy(indices, &bits_[address / kPerByte]);
  }

  /// The place, among the four of its pair, of the weight at `address`.
  size_t placeOf(size_t address) const {
    const auto index = static_cast<size_t>(bits_[address / kPerByte] >> (2 * (address % kPerByte)));
    return std::min<size_t>((index & 3) + (address % 2), 3);
  }

 private:
  static constexpr size_t kL0bBytes = size_t{64} << 10;

  std::array<std::byte, kL0bBytes / kPerByte> bits_{};
};

}  // namespace foothill::device
