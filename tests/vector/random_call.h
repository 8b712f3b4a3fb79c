// One vector instruction with random lanes, strides and data, and the memory that it should leave.
#pragma once

#include <algorithm>
#include <cstring>
#include <initializer_list>
#include <random>
#include <vector>

#include "foothill/ascendc/basic/mask.h"
#include "support/kernels.h"
#include "support/lane_choice.h"
#include "support/numbers.h"

namespace foothill::test {

using Real = long double;
using Lane = LaneChoice::Lane;

inline constexpr uint32_t kReach = LaneChoice::kReachBytes;

/// Operands lie one after the other, each with room for any random call.
template <class T>
AscendC::LocalTensor<T> tile(uint32_t index) {
  return {AscendC::TPosition::VECCALC, index * kReach, 8 * kReach / isa::kElementBits<T>};
}

/// Inside a kernel: a tile that starts with `values`.
template <class T>
AscendC::LocalTensor<T> tileOf(uint32_t index, const std::vector<T>& values) {
  std::ranges::copy(values, elementsOf(tile<T>(index)));
  return tile<T>(index);
}

/// Inside a kernel: a tile whose elements count up from `first`.
template <class T>
AscendC::LocalTensor<T> countingTile(uint32_t index, int first = 0) {
  T* elements = elementsOf(tile<T>(index));
  for (size_t at = 0; at < kReach / sizeof(T); ++at) elements[at] = static_cast<T>(first++);
  return tile<T>(index);
}

template <class T>
std::vector<double> firstOf(const AscendC::LocalTensor<T>& tensor, size_t count) {
  return std::vector<double>(elementsOf(tensor), elementsOf(tensor) + count);
}

class RandomCall {
 public:
  /// Inside a kernel. The first operand is the destination.
  RandomCall(std::initializer_list<ElementType> types, std::mt19937_64& random)
      : lanes(LaneChoice::random(256 / sizeOf(std::ranges::max(types, {}, sizeOf)), random)),
        ub_(onChip(device::Space::Ub).first(types.size() * kReach)) {
    for (const ElementType type : types) {
      const auto index = static_cast<uint32_t>(operands_.size());
      fillRandom(type, ub_.subspan(size_t{index} * kReach, kReach), random);
      operands_.push_back({type, tile<uint8_t>(index).address_,
                           lanes.randomStrides(index == 0, sizeOf(type), random)});
    }
  }

  isa::VectorOperand operand(size_t index) const {
    const Operand& chosen = operands_[index];
    return {&chosen.address, chosen.strides.block, chosen.strides.repeat};
  }
  void setStrides(size_t index, Strides strides) { operands_[index].strides = strides; }

  /// Calls `instruction(lanes)`. From here on, the other methods work on what it should leave.
  template <class Instruction>
  void run(Instruction instruction) {
    using enum LaneChoice::Form;
    using Form = isa::Lanes::Form;
    wanted_.assign(ub_.begin(), ub_.end());
    isa::Lanes chosen{lanes.form == Count ? Form::Count : Form::Continuous, lanes.count, 0,
                      lanes.repeats};
    if (lanes.form == Bits) chosen = {Form::Bits, lanes.bits[0], lanes.bits[1], lanes.repeats};
    if (lanes.form == Counter) AscendC::SetMaskCount();
    auditFootprints([&] { instruction(chosen); });
    AscendC::SetMaskNorm();
  }

  std::byte* wanted(size_t index) { return &wanted_[index * kReach]; }
  std::byte* wanted(size_t index, Lane lane) {
    const Operand& chosen = operands_[index];
    return wanted(index) + LaneChoice::byteOffset(lane, chosen.strides, sizeOf(chosen.type));
  }
  Real value(size_t index, Lane lane) {
    return loadNumber(operands_[index].type, wanted(index, lane));
  }
  void expect(Lane lane, Real result) { storeNumber(operands_[0].type, result, wanted(0, lane)); }
  /// Whatever the instruction left in this operand is right.
  void ignore(size_t index) { std::memcpy(wanted(index), &ub_[index * kReach], kReach); }

  testing::AssertionResult matches() const {
    if (std::memcmp(wanted_.data(), ub_.data(), ub_.size()) == 0)
      return testing::AssertionSuccess();
    const size_t size = sizeOf(operands_[0].type);
    const size_t at = (std::ranges::mismatch(wanted_, ub_).in1 - wanted_.begin()) / size * size;
    return testing::AssertionFailure()
           << "byte " << at << " holds " << loadNumber(operands_[0].type, &ub_[at]) << ", not "
           << loadNumber(operands_[0].type, &wanted_[at]) << ", in lane form "
           << static_cast<int>(lanes.form);
  }

  LaneChoice lanes;

 private:
  struct Operand {
    ElementType type;
    isa::LocalAddress address;
    Strides strides;
  };

  std::span<std::byte> ub_;
  std::vector<Operand> operands_;
  std::vector<std::byte> wanted_;
};

/// Calls `check(random)` in a kernel, `rounds` times on each SIMD target.
template <class Check>
void sweep(int rounds, Check check, const char* chip = "Ascend910B1") {
  std::mt19937_64 random(rounds);
  runKernel(
      [&] {
        forEachSimdTarget([&] {
          for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round)
            check(random);
        });
      },
      {.chip = chip});
}

}  // namespace foothill::test
