// Random masks, repeats and strides, and the addresses that the documentation says they mean.
#pragma once

#include <cstdint>
#include <random>
#include <vector>

namespace foothill::test {

struct Strides {
  uint8_t block;
  uint8_t repeat;
};

struct LaneChoice {
  enum class Form : uint8_t { Count, Continuous, Bits, Counter };

  struct Lane {
    uint32_t repeat;
    uint32_t index;
  };

  /// No operand reaches further than this from its start.
  static constexpr uint32_t kReachBytes = 4096;

  static LaneChoice random(uint32_t lanesPerRepeat, std::mt19937_64& random);
  /// A source's blocks and repeats may overlap, and a destination's never do.
  Strides randomStrides(bool forDestination, uint32_t elementBytes, std::mt19937_64& random) const;

  std::vector<Lane> activeLanes() const;
  static uint32_t byteOffset(Lane lane, Strides strides, uint32_t elementBytes);

  Form form;
  uint32_t lanesPerRepeat;
  uint32_t count;  ///< of elements, or for Continuous of lanes
  uint64_t bits[2];
  uint32_t repeats;
};

}  // namespace foothill::test
