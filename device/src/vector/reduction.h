// Reductions combine neighbours level by level, as a binary tree, and round at every level.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "foothill/device/simd/pairwise.h"
#include "foothill/isa/reduce.h"
#include "vector/walk.h"

namespace foothill::device {

using isa::ReduceType;

/// The source's repeats, with a neutral element in each inactive lane.
template <class T>
class Reduction {
 public:
  Reduction(const Call& call, const Walk& walk, ReduceType kind, const Access& source)
      : call_(call), walk_(walk), kind_(kind) {
    const uint64_t count = walk.repeats() * walk.lanesPerRepeat();
    const auto* active = reinterpret_cast<const T*>(call.packed(source));
    lanes_ = {active, count};
    if (walk.elements() == count) return;
    const std::span<T> spread = call.scratch<T>(count);
    std::ranges::fill(spread, neutral());
    if ((walk.mask() & (walk.mask() + 1)) == 0) {
      const uint64_t perRepeat = walk.activePerRepeat();
      for (uint64_t at = 0, to = 0; at < walk.elements(); at += perRepeat, to += kLanes) {
        std::copy_n(active + at, std::min(perRepeat, walk.elements() - at), &spread[to]);
      }
    } else {
      walk.forEachLane([&](uint64_t at, uint64_t position) { spread[position] = active[at]; });
    }
    lanes_ = spread;
  }

  T neutral() const {
    if (kind_ == ReduceType::SUM) return 0;
    if constexpr (kIsInteger) {
      return kind_ == ReduceType::MAX ? std::numeric_limits<T>::min()
                                      : std::numeric_limits<T>::max();
    } else {
      return kind_ == ReduceType::MAX ? -INFINITY : INFINITY;
    }
  }

  /// One result for each `size` lanes, which is a power of two.
  std::span<T> ofGroups(uint64_t size) const { return fold(lanes_, size); }

  /// One result for all of `values`.
  T ofAll(std::span<const T> values) const {
    if (values.size() == 1) return values[0];
    const std::span<T> padded =
        call_.scratch<T>(std::max(kWordLanes, std::bit_ceil(values.size())));
    std::fill(std::ranges::copy(values, padded.begin()).out, padded.end(), neutral());
    return fold(padded, std::bit_ceil(values.size()))[0];
  }

  T sumInOrder(std::span<const T> values) const {
    T total = values[0];
    for (const T value : values.subspan(1)) {
      total = sum(total, value);
      walk_.saturate(kType, &total, 1);
    }
    return same(total, isa::bitCast<T>(kNaN)) ? isa::bitCast<T>(kNaN) : total;
  }

  /// Adds the repeats up lane by lane, and then the lanes as a tree.
  T sumByLane() const {
    const std::span<T> totals = call_.scratch<T>(kLanes);
    std::ranges::copy(lanes_.first(kLanes), totals.begin());
    for (size_t at = kLanes; at < lanes_.size(); ++at) {
      T& total = totals[at % kLanes];
      total = sum(total, lanes_[at]);
      walk_.saturate(kType, &total, 1);
    }
    return ofAll(totals);
  }

  std::span<const T> lanesOf(uint64_t repeat) const {
    return lanes_.subspan(repeat * kLanes, kLanes);
  }

  /// The first active lane of a repeat that holds its result.
  uint32_t laneOf(uint64_t repeat, T result) const {
    const std::span<const T> lanes = lanesOf(repeat);
    if constexpr (!kIsInteger) {
      // A NaN equals nothing, and in saturation mode other values may have become the result.
      if (!std::isnan(static_cast<float>(result)) && !walk_.saturatesReals()) {
        uint64_t equal[2] = {};
        simd::pairwiseLoops(kType).compare(equal, std::as_bytes(lanes).data(), nullptr,
                                           isa::scalarBits(result), {.equal = true},
                                           kLanes / kWordLanes);
        const LaneBits found = ((LaneBits{equal[1]} << 64) | equal[0]) & walk_.mask();
        return found == 0 ? 0 : trailingOnes(~found);
      }
    }
    for (uint32_t lane = 0; lane < kLanes; ++lane) {
      T value = lanes[lane];
      walk_.saturate(kType, &value, 1);
      if (same(value, result) && walk_.isActive(lane)) return lane;
    }
    return 0;
  }

  struct Extreme {
    T value;
    uint64_t repeat;
    uint32_t lane;
  };

  /// Finds the extreme of all repeats and its lane, and leaves both in their register.
  Extreme findExtreme(std::span<const T> ofRepeats) const {
    const T value = ofAll(ofRepeats);
    const uint64_t repeat =
        std::ranges::find_if(ofRepeats, [&](T each) { return same(each, value); }) -
        ofRepeats.begin();
    const uint32_t lane = laneOf(repeat, value);
    walk_.registers().result(isa::ResultRegister::Extreme) =
        isa::scalarBits(value) | (((repeat * kLanes) + lane) << 32);
    return {value, repeat, lane};
  }

 private:
  using Bits = std::conditional_t<sizeof(T) == 2, uint16_t,
                                  std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>>;
  static constexpr ElementType kType = isa::kElementType<T>;
  static constexpr bool kIsInteger = std::is_integral_v<T>;
  static constexpr uint64_t kWordLanes = simd::PairwiseLoops::kWordLanes;
  static constexpr uint32_t kLanes = kRepeatBytes / sizeof(T);
  static constexpr Bits kNaN = std::numeric_limits<Bits>::max() / 2;

  static bool same(T one, T other) {
    return one == other ||
           (std::isnan(static_cast<float>(one)) && std::isnan(static_cast<float>(other)));
  }

  /// Integers keep their low bits.
  static T sum(T one, T other) {
    if constexpr (kIsInteger) {
      return static_cast<T>(static_cast<Bits>(one) + static_cast<Bits>(other));
    } else {
      return one + other;
    }
  }

  /// Makes one result of each two of `count` values.
  void foldOnce(T* results, const T* values, uint64_t count) const {
    if constexpr (kIsInteger) {
      for (uint64_t at = 0; at < count / 2; ++at) {
        const auto [least, most] = std::minmax({values[2 * at], values[(2 * at) + 1]});
        const T byKind[] = {sum(least, most), most, least};
        results[at] = byKind[static_cast<size_t>(kind_)];
      }
    } else {
      simd::pairwiseLoops(kType).fold[static_cast<size_t>(kind_)](
          reinterpret_cast<std::byte*>(results), reinterpret_cast<const std::byte*>(values),
          divideUp(count, kWordLanes));
    }
  }

  /// `values` holds whole words. Later levels may run past their data, in the same buffer.
  std::span<T> fold(std::span<const T> values, uint64_t size) const {
    uint64_t count = values.size();
    const std::span<T> results = call_.scratch<T>(alignUp(count / 2, kWordLanes));
    std::fill(results.begin() + (count / 2), results.end(), T(0));
    for (const T* level = values.data(); size > 1; size /= 2, level = results.data()) {
      foldOnce(results.data(), level, count);
      count /= 2;
      walk_.saturate(kType, results.data(), count);
    }
    return results.first(count);
  }

  const Call& call_;
  const Walk& walk_;
  ReduceType kind_;
  std::span<const T> lanes_;
};

}  // namespace foothill::device
