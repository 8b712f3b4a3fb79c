// What a vector function knows of each byte of UB while it runs.
#pragma once

#include <cstdint>
#include <vector>

#include "foothill/device/operation.h"
#include "foothill/device/undefined_bytes.h"

namespace foothill::device::reg {

class UbShadow {
 public:
  /// The sets have a bit for each of its bytes.
  struct Block {
    uint32_t undefined;
    uint32_t stored;  ///< by this function, in `phase`
    uint32_t phase;   ///< how many barriers the function had passed
    uint32_t stream;  ///< the last to store there
  };

  /// Forgets the previous function.
  void restart(const UndefinedBytes& checker) {
    checker_ = &checker;
    ++serial_;
  }

  /// Calls `visit(block, bytes, start)` for each block of a range, with the set of its bytes that
  /// lie in the range, and its own offset.
  template <class Visit>
  [[gnu::always_inline]] void forEach(uint32_t offset, uint32_t bytes, Visit&& visit) {
    const uint32_t end = offset + bytes;
    for (uint32_t page = offset / kPageBytes; page * kPageBytes < end; ++page) {
      if (page >= pages_.size() || pages_[page] != serial_) [[unlikely]]
        fetch(page);
    }
    forEachKnown(offset, end, visit);
  }

 private:
  static constexpr uint32_t kPageBytes = 2048;

  template <class Visit>
  [[gnu::always_inline]] void forEachKnown(uint32_t offset, uint32_t end, Visit&& visit) {
    uint32_t head = UINT32_MAX << (offset % kBlockBytes);
    for (uint32_t start = offset - (offset % kBlockBytes); start < end; start += kBlockBytes) {
      const uint32_t tail = end - start < kBlockBytes ? (1U << (end - start)) - 1 : UINT32_MAX;
      visit(blocks_[start / kBlockBytes], head & tail, start);
      head = UINT32_MAX;
    }
  }

  [[gnu::noinline]] void fetch(uint32_t page) {
    constexpr size_t kBlocks = kPageBytes / kBlockBytes;
    if (page >= pages_.size()) {
      pages_.resize(page + 1);
      blocks_.resize(pages_.size() * kBlocks);
    }
    pages_[page] = serial_;
    std::fill_n(&blocks_[page * kBlocks], kBlocks, Block{});
    if (!checker_->forEachIn) return;
    checker_->forEachIn({uint64_t{page} * kPageBytes, kPageBytes}, [this](Run part) {
      forEachKnown(part.offset, part.offset + part.bytes,
                   [](Block& block, uint32_t bytes, uint32_t) { block.undefined |= bytes; });
    });
  }

  const UndefinedBytes* checker_ = nullptr;
  uint32_t serial_ = 0;
  std::vector<uint32_t> pages_;  ///< the function for which each was last fetched
  std::vector<Block> blocks_;
};

}  // namespace foothill::device::reg
