#include "timeline/costs.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "foothill/device/align.h"

namespace foothill::timeline {
namespace {

using device::Access;
using device::AccessKind;
using device::divideUp;
using device::kBlockBytes;
using device::kRepeatBytes;

constexpr double kSortedPerCycle = 2;

/// The blocks of UB that one repeat reads, or writes. Blocks go round 16 groups of banks, and a
/// group has one bank for each 64 KiB.
class BankLoad {
 public:
  static constexpr uint32_t kGroups = 16;

  /// Returns the banks of this part of the operand, as a bit each.
  uint64_t add(const Access& access, uint64_t skipped, uint64_t bytes) {
    uint64_t banks = 0;
    access.footprint.forEachRun(skipped, bytes, [&](uint64_t offset, uint64_t length) {
      const uint64_t end = divideUp(access.address + offset + length, kBlockBytes);
      for (uint64_t block = (access.address + offset) / kBlockBytes; block < end; ++block) {
        const uint32_t group = block % kGroups;
        banks |= uint64_t{1} << ((group + (kGroups * (block / kBlocksPerTier))) % 64);
        // A block that is wanted twice is fetched once.
        if (counts_[group] != 0 && latest_[group] == block) continue;
        latest_[group] = static_cast<uint16_t>(block);
        deepest_ = std::max(deepest_, ++counts_[group]);
      }
    });
    return banks;
  }

  /// A group serves one read and one write in a cycle.
  uint32_t cycles() const { return deepest_; }

 private:
  static constexpr uint32_t kBlocksPerTier = (64 << 10) / kBlockBytes;

  std::array<uint16_t, kGroups> latest_{};
  std::array<uint8_t, kGroups> counts_{};
  uint8_t deepest_ = 0;
};

bool isOperand(const Access& access) {
  return access.kind != AccessKind::Clobber && access.footprint.bytes() != 0;
}

uint64_t repeatsOf(const device::Footprint& footprint) {
  return divideUp(footprint.bytes(), footprint.rowBytes()) *
         divideUp(footprint.rowBytes(), kRepeatBytes);
}

double cyclesOfRepeat(std::span<const Access> accesses, uint64_t repeat, uint64_t repeats) {
  BankLoad reads;
  BankLoad writes;
  const auto add = [&](BankLoad& load, const Access& access) -> uint64_t {
    const uint64_t all = access.footprint.bytes();
    const uint64_t part =
        std::min<uint64_t>(kRepeatBytes, access.footprint.isContiguous()
                                             ? device::alignUp(divideUp(all, repeats), kBlockBytes)
                                             : access.footprint.rowBytes());
    if (access.space != Space::Ub || !isOperand(access) || repeat * part >= all) return 0;
    return load.add(access, repeat * part, std::min(part, all - (repeat * part)));
  };
  uint64_t written = 0;
  for (const Access& access : accesses) {
    if (device::writes(access.kind)) written |= add(writes, access);
  }
  // A write to the very banks of a read slips into the next repeat, at no cost.
  bool collides = false;
  for (const Access& access : accesses) {
    if (device::writes(access.kind)) continue;
    const uint64_t read = add(reads, access);
    collides |= (read & written) != 0 && (read & written) != read && (read & written) != written;
  }
  return std::max<double>({1 + (collides ? kCoreTiming.readWriteConflict : 0),
                           static_cast<double>(reads.cycles()),
                           static_cast<double>(writes.cycles())});
}

/// Loads and stores take a cycle each, beside the arithmetic.
Cycles functionCycles(const uint32_t* steps) {
  double arithmetic = 0;
  for (size_t cost = 0; cost <= static_cast<size_t>(catalog::Cost::Library); ++cost) {
    arithmetic += steps[cost] * vectorTimingOf(static_cast<catalog::Cost>(cost)).wideRepeat;
  }
  const uint32_t transfers = steps[static_cast<size_t>(catalog::Cost::None)];
  return kCoreTiming.vectorStart +
         std::max<Cycles>(static_cast<Cycles>(std::ceil(arithmetic)), transfers);
}

}  // namespace

Cost vectorCost(const device::Instruction& instruction, const VectorTiming& timing,
                const catalog::Family& family) {
  if (instruction.registerSteps != nullptr) return {functionCycles(instruction.registerSteps)};
  uint64_t repeats = 0;
  bool isWide = false;
  bool isContiguous = true;
  for (const Access& access : instruction.accesses) {
    if (!isOperand(access)) continue;
    repeats = std::max(repeats, repeatsOf(access.footprint));
    // The first operand that is read has the elements; later ones may be indices.
    isWide |= access.elementBits > 16 && &access - instruction.accesses.data() < 2;
    isContiguous &= access.footprint.isContiguous();
  }
  if (repeats == 0) return {0};
  const double plain = isWide ? timing.wideRepeat : timing.narrowRepeat;
  double actual = plain;
  if (family.hasKnownUbBanks && timing.instructions == 1 &&
      instruction.flow == device::Flow::InOrder) {
    // The groups come round again after so many repeats.
    const uint64_t samples = std::min<uint64_t>(repeats, isContiguous ? 2 : BankLoad::kGroups);
    double sum = 0;
    for (uint64_t repeat = 0; repeat < samples; ++repeat) {
      sum += std::max(plain, cyclesOfRepeat(instruction.accesses, repeat, repeats));
    }
    actual = sum / static_cast<double>(samples);
  }
  const auto total = [=](double each) { return static_cast<Cycles>(std::ceil(each * repeats)); };
  const Cycles conflicts = std::max(total(actual), total(plain)) - total(plain);
  return {(timing.instructions * kCoreTiming.vectorStart) + total(plain) + conflicts, conflicts};
}

Cost routineCost(const device::Instruction& instruction, const Routine& routine,
                 const catalog::Family& family) {
  uint64_t most = 0;
  uint64_t shortestSource = UINT64_MAX;
  uint32_t bits = 0;  // the widest of the largest operands
  double casts = 0;
  const auto countOf = [](const Access& access) -> uint64_t {
    return isOperand(access) ? access.footprint.bytes() * 8 / std::max<int>(access.elementBits, 1)
                             : 0;
  };
  for (const Access& access : instruction.accesses) most = std::max(most, countOf(access));
  if (most == 0) return {0};
  for (const Access& access : instruction.accesses) {
    const uint64_t count = countOf(access);
    if (count != 0 && !writes(access.kind)) shortestSource = std::min(shortestSource, count);
    if (count != most) continue;
    bits = std::max<uint32_t>(bits, access.elementBits);
    if (routine.computesInFloat && access.elementBits < 32) ++casts;
  }
  bits = std::max(bits, routine.computesInFloat ? 32U : 16U);

  // Pieces of scratch space have one size, so they seldom avoid each other's banks.
  const double perRepeat = (bits > 16 ? routine.wideRepeat : routine.narrowRepeat) + casts +
                           (family.hasKnownUbBanks ? routine.twoSources : 0);
  double cycles = perRepeat * static_cast<double>(divideUp(most * bits / 8, kRepeatBytes));
  double instructions =
      routine.instructions + casts +
      (routine.forEachRow * static_cast<double>(divideUp(most, std::min(shortestSource, most))));
  if (routine.sorts != 0) {
    // Runs of 32 are sorted first, and each merge makes one run of four.
    const auto length = static_cast<double>(std::min(shortestSource, most));
    const double passes =
        routine.sorts * (1 + std::ceil(std::log2(std::max(length / 32, 1.0)) / 2));
    cycles += passes * length / kSortedPerCycle;
    instructions += passes;
  }
  // A chip with vector registers runs the whole call as one vector function.
  if (family.vectorRegisterBytes != 0) instructions = 1;
  return {static_cast<Cycles>(std::ceil(cycles + (instructions * kCoreTiming.vectorStart))), 0,
          static_cast<uint32_t>(instructions)};
}

Cost cubeCost(const device::Instruction& instruction) {
  uint32_t bits = 0;
  for (const Access& access : instruction.accesses) {
    if (access.space == Space::L0A) bits = access.elementBits;
  }
  return {divideUp(instruction.multiplyAdds, multiplyAddsPerCycle(bits))};
}

Cost moveCost(const device::Instruction& instruction) {
  const Access* source = nullptr;
  const Access* target = nullptr;
  for (const Access& access : instruction.accesses) {
    const Access*& role = device::writes(access.kind) ? target : source;
    if (isOperand(access) && role == nullptr) role = &access;
  }
  if (target == nullptr) return {0};
  if (source == nullptr) source = target;
  const MoveTiming timing = moveTimingOf(source->space, target->space);
  // Sums leave L0C at a rate of elements, whatever they are converted to.
  const uint64_t bytes = (source->space == Space::L0C ? source : target)->footprint.bytes();
  return {timing.start + divideUp(bytes, timing.bytesPerCycle)};
}

}  // namespace foothill::timeline
