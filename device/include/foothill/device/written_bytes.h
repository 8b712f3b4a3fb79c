// Which bytes of an allocation in global memory something has written.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace foothill::device {

/// It takes a word for each page, and a bit for each byte of a page that is written in pieces.
/// Bytes outside the allocation count as written. All members are safe to call from any thread.
class WrittenBytes {
 public:
  struct Gap {
    uintptr_t begin;
    uintptr_t end;
  };

  /// The memory holds `filler` now.
  WrittenBytes(uintptr_t begin, uint64_t bytes, uint8_t filler);
  ~WrittenBytes();
  WrittenBytes(const WrittenBytes&) = delete;
  WrittenBytes& operator=(const WrittenBytes&) = delete;

  /// Call this before the bytes change.
  void add(uintptr_t begin, uintptr_t end);
  /// From now on everything counts as written.
  void giveUp() { isGivenUp_ = true; }
  bool isGivenUp() const { return isGivenUp_; }
  bool isComplete();

  /// The lowest run of unwritten bytes in the range. If it no longer holds the filler, the host or
  /// an unchecked pointer writes this allocation unseen, and so this gives up.
  std::optional<Gap> firstGap(uintptr_t begin, uintptr_t end);

 private:
  struct Page;

  static Page* wholePage();
  static Page* pageIn(const std::atomic<Page*>& slot);
  void addToPage(uint64_t begin, uint64_t end);
  /// The lowest offset from `from` whose state is `written`, or else `end`.
  uint64_t find(bool written, uint64_t from, uint64_t end) const;

  uintptr_t begin_;
  uint64_t bytes_;
  uint8_t filler_;
  std::vector<std::atomic<Page*>> pages_;  ///< null for a page of which nothing is written
  std::atomic<uint64_t> writtenBelow_ = 0;
  std::atomic<bool> isGivenUp_ = false;
};

}  // namespace foothill::device
