// What a core wrote to global memory, as far as is needed to tell harmless races from harmful ones.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "checker/access_log.h"
#include "foothill/device/align.h"
#include "foothill/device/copy_element.h"
#include "foothill/device/simd/checksum.h"

namespace foothill::checker {

/// Where the bytes of a write come from, before it takes place.
struct WriteSource {
  const device::Access* operand = nullptr;
  const void* value = nullptr;  ///< of a scalar store
  bool isInOrder = false;       ///< the operand's bytes are written as they are, and in their order

  /// Where the bytes lie just as they are written, or null.
  const void* contiguousBytes() const {
    if (value != nullptr) return value;
    return isInOrder && operand->footprint.isContiguous() ? operand->data : nullptr;
  }

  /// Copies bytes of the value, in element order. If the instruction converts its elements, their
  /// high source bytes stand in for the result: equal sources give equal results.
  [[gnu::always_inline]] void read(const device::Access& target, uint64_t skipped, uint64_t length,
                                   std::byte* into) const {
    if (value != nullptr)
      return device::copyElement(into, static_cast<const std::byte*>(value) + skipped, length);
    const bool plainBlock = length == device::kBlockBytes && operand->footprint.isContiguous() &&
                            operand->footprint.bytes() == target.footprint.bytes();
    if (!plainBlock) return gather(target, skipped, length, into);
    std::memcpy(into, operand->data + skipped, device::kBlockBytes);
  }
  void gather(const device::Access& target, uint64_t skipped, uint64_t length,
              std::byte* into) const;
};

/// Keeping everything would double the cost of a copy. So a core keeps its first writes whole, then
/// a sample at addresses that all cores agree on, and always the end of its last write. It also
/// keeps a checksum of all that each origin wrote.
class WrittenValues {
 public:
  struct Total {
    const Origin* origin;
    uint64_t checksum = 0;
    uint64_t bytes = 0;
    bool isOfSources = false;  ///< the writes convert, so the checksum is not that of the results
    bool hasWriteOfZeros = false;

    void add(uint64_t ofWrite, uint64_t length) {
      checksum += ofWrite;
      bytes += length;
      hasWriteOfZeros |= ofWrite == 0;
    }
  };

  explicit WrittenValues(uint32_t cores);

  [[gnu::always_inline]] void add(const device::Access& target, const Touch& touch,
                                  const WriteSource& source) {
    const device::Footprint& footprint = target.footprint;
    const Range range = touch.region.hull;
    const void* data = source.contiguousBytes();
    if (latest_ != nullptr && latest_->origin == touch.origin && data != nullptr &&
        footprint.isContiguous()) {
      latest_->add(
          device::simd::checksum(range.begin, static_cast<const std::byte*>(data), range.size()),
          range.size());
    } else {
      addToTotal(target, touch.origin, source);
    }
    const bool sampled = device::alignUp(range.begin, kSampleSpacing) < range.end;
    if (wholeBudget_ != 0 || sampled || !footprint.isContiguous()) {
      if (!keepParts(target, touch, source)) return;
    }
    const uint64_t tail = std::min(kSampleBytes, range.size());
    last_.origin = touch.origin;
    last_.epoch = touch.epoch;
    last_.range = {range.end - tail, range.end};
    source.read(target, range.size() - tail, tail, lastBytes_.data());
  }
  /// No more writes follow, and this object stays where it is.
  void close();

  /// Null if `origin` wrote nothing whose source is known.
  const Total* totalOf(const Origin* origin) const;

  /// Calls `visit(part, bytes)` for what is known of `range`, as `origin` wrote it in `epoch`.
  template <class Visit>
  void forEachKnown(const Origin* origin, Epoch epoch, Range range, Visit&& visit) {
    indexOf(origin, epoch).forEach(range, [&](Range part, uintptr_t shift) {
      visit(part, reinterpret_cast<const std::byte*>(part.begin + shift));
    });
  }

 private:
  static constexpr uint64_t kSampleBytes = 32;
  static constexpr uint64_t kSampleSpacing = 4096;

  struct Piece {
    const Origin* origin;
    Epoch epoch;
    Range range;
    const std::byte* bytes;
    bool sampled;  ///< `bytes` holds only the range's samples, side by side
  };
  /// For each address, what to add to it to get the place of its value.
  using Index = IntervalMap<uintptr_t>;

  void addToTotal(const device::Access& target, const Origin* origin, const WriteSource& source);
  /// Returns whether the end of the write is still to be kept.
  bool keepParts(const device::Access& target, const Touch& touch, const WriteSource& source);
  void keepWhole(const device::Access& target, const Touch& touch, const WriteSource& source,
                 uint64_t length);
  void keepSamples(const device::Access& target, const Touch& touch, const WriteSource& source);
  std::byte* allocate(size_t bytes);
  const Index& indexOf(const Origin* origin, Epoch epoch);

  std::vector<Total> totals_;
  Total* latest_ = nullptr;
  uint64_t wholeBudget_;
  std::vector<Piece> pieces_;
  std::vector<std::unique_ptr<std::byte[]>>
      blocks_;                   ///< they never move, as a vector's bytes would
  std::span<std::byte> unused_;  ///< of the last block
  Piece last_{};
  std::array<std::byte, kSampleBytes> lastBytes_;
  std::map<std::pair<const Origin*, Epoch>, Index> indices_;  ///< made on the first query
};

}  // namespace foothill::checker
