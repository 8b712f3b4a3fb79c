// A kernel's copies and arithmetic take turns here, where a device overlaps them. Asking the
// host's caches for the next tile in good time wins some of that back.
#pragma once

#include <algorithm>
#include <cstdint>

namespace foothill::device {

class Lookahead {
 public:
  /// Copies and arithmetic of up to this size count as small.
  static constexpr uint64_t kSmallBytes = 1024;

  /// A loop over small tiles spends too long between two for the CPU to see that it streams.
  [[gnu::always_inline]] static void afterSmallCopy(uintptr_t address, uint64_t bytes) {
    prefetch(address + kSmallBytes, bytes);
  }

  /// Nor does it see that short rows, far apart, make a stream. This asks for one that comes soon.
  [[gnu::always_inline]] static void beforeRow(const void* row, uint64_t bytes, uint64_t stride) {
    constexpr uint64_t kRowsAhead = 8;
    const uintptr_t ahead = reinterpret_cast<uintptr_t>(row) + (kRowsAhead * stride);
    for (uint64_t offset = 0; offset < std::min(bytes, kSmallBytes); offset += 64) {
      __builtin_prefetch(reinterpret_cast<const char*>(ahead + offset));
    }
  }

  /// The tile after this one is fetched during the arithmetic that makes it. Stores gain most,
  /// since the CPU runs further ahead of loads by itself.
  void afterLargeStore(uintptr_t address, uint64_t bytes) {
    next_ = address + bytes;
    end_ = next_ + bytes;
  }

  bool isPending() const { return next_ < end_; }

  /// Calls `work(offset, bytes)` for slices of `bytes`, and asks for as much between them.
  template <class Work>
  void during(uint64_t bytes, Work work) {
    uint64_t done = 0;
    for (; isPending() && done + kSliceBytes < bytes; done += kSliceBytes, next_ += kSliceBytes) {
      prefetch(next_, kSliceBytes);
      work(done, kSliceBytes);
    }
    work(done, bytes - done);
  }

 private:
  static constexpr uint64_t kSliceBytes = 512;

  /// It never faults, wherever it points. Unless it is inlined, GCC drops it as having no effect.
  [[gnu::always_inline]] static void prefetch(uintptr_t address, uint64_t bytes) {
    const auto* first = reinterpret_cast<const char*>(address);
    for (uint64_t offset = 0; offset < bytes; offset += 256) {
#pragma GCC unroll 4
      for (uint64_t line = 0; line < 256; line += 64) {
        __builtin_prefetch(first + offset + line);
      }
    }
  }

  uintptr_t next_ = 0;
  uintptr_t end_ = 0;
};

}  // namespace foothill::device
