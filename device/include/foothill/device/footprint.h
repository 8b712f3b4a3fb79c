#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

namespace foothill::device {

struct Run {
  uint64_t offset;
  uint64_t bytes;
};

/// Exactly the bytes that one operand touches, as offsets from its address, in the order of its
/// elements: one row, repeated at a stride. Bytes may come more than once.
class Footprint {
 public:
  Footprint() = default;

  static Footprint contiguous(uint64_t bytes) { return {bytes, bytes, bytes, bytes, {}}; }

  /// Rows of `rowBytes` up to a total of `bytes`, so the last row may be short.
  static Footprint rows(uint64_t rowBytes, uint64_t stride, uint64_t bytes);

  /// The same for a row of several runs. `pattern` must outlive the footprint.
  static Footprint patterned(std::span<const Run> pattern, uint64_t stride, uint64_t bytes);

  /// Any list of runs, as a single row.
  static Footprint listed(std::span<const Run> runs);

  /// A single row of `pieceBytes` at each of `places`, of which `highest` is the largest. They must
  /// outlive the footprint, and there must be some.
  static Footprint scattered(std::span<const uint32_t> places, uint32_t pieceBytes,
                             uint32_t highest);

  uint64_t bytes() const { return bytes_; }
  /// One past the highest offset.
  uint64_t extent() const { return extent_; }
  uint64_t rowBytes() const { return rowBytes_; }
  uint64_t stride() const { return stride_; }
  /// Whether a row is a single run from offset 0. If not, it has a `pattern` or `places`.
  bool hasPlainRows() const { return listSize_ == 0; }
  std::span<const Run> pattern() const {
    return {static_cast<const Run*>(list_), pieceBytes_ == 0 ? listSize_ : 0};
  }
  std::span<const uint32_t> places() const {
    return {static_cast<const uint32_t*>(list_), pieceBytes_ == 0 ? 0 : listSize_};
  }
  /// Zero unless there are `places`.
  uint32_t pieceBytes() const { return pieceBytes_; }
  bool isContiguous() const { return rowBytes_ == bytes_ && hasPlainRows(); }

  /// Calls `visit(offset, bytes)` in element order.
  template <class Visit>
  void forEachRun(Visit&& visit) const {
    forEachRun(0, bytes_, visit);
  }

  /// The same for `length` bytes of that order, after the first `skipped`.
  template <class Visit>
  void forEachRun(uint64_t skipped, uint64_t length, Visit&& visit) const {
    if (length == 0) return;
    if (pieceBytes_ != 0) [[unlikely]] {
      for (const uint64_t end = skipped + length; skipped < end;) {
        const Run run = joinPieces(skipped, end);
        visit(run.offset, run.bytes);
        skipped += run.bytes;
      }
      return;
    }
    const Run wholeRow{0, rowBytes_};
    const std::span<const Run> row = hasPlainRows() ? std::span(&wholeRow, 1) : pattern();
    uint64_t origin = 0;
    if (skipped >= rowBytes_) {
      origin = skipped / rowBytes_ * stride_;
      skipped %= rowBytes_;
    }
    for (;; origin += stride_) {
      for (const Run& run : row) {
        if (skipped >= run.bytes) {
          skipped -= run.bytes;
          continue;
        }
        const uint64_t taken = std::min(run.bytes - skipped, length);
        visit(origin + run.offset + skipped, taken);
        skipped = 0;
        length -= taken;
        if (length == 0) return;
      }
    }
  }

 private:
  Footprint(uint64_t bytes, uint64_t extent, uint64_t rowBytes, uint64_t stride,
            std::span<const Run> pattern)
      : bytes_(bytes),
        extent_(extent),
        rowBytes_(rowBytes),
        stride_(stride),
        list_(pattern.data()),
        listSize_(static_cast<uint32_t>(pattern.size())) {}

  /// The longest run that begins at byte `position` of the element order, up to byte `end`.
  Run joinPieces(uint64_t position, uint64_t end) const;

  uint64_t bytes_ = 0;
  uint64_t extent_ = 0;
  uint64_t rowBytes_ = 0;
  uint64_t stride_ = 0;
  const void* list_ = nullptr;  ///< the pattern or the places
  uint32_t listSize_ = 0;
  uint32_t pieceBytes_ = 0;
};

}  // namespace foothill::device
