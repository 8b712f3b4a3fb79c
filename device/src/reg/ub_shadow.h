// What a vector function knows of each byte of UB while it runs.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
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
    blocksOf(offset, bytes);
    forEachKnown(offset, offset + bytes, visit);
  }

  /// Those that a range touches.
  [[gnu::always_inline]] std::span<Block> blocksOf(uint32_t offset, uint32_t bytes) {
    forEachPage(offset, bytes, [](Page&) {});
    return {blocks_.data() + (offset / kBlockBytes),
            blocks_.data() + divideUp(offset + bytes, kBlockBytes)};
  }

  /// A quick test: the range is defined, and has no store from phase `unordered` on.
  [[gnu::always_inline]] bool isSound(uint32_t offset, uint32_t bytes, uint32_t unordered) {
    bool isClear = true;
    forEachPage(offset, bytes, [&](const Page& page) { isClear &= page.soundFrom <= unordered; });
    return isClear || std::ranges::all_of(blocksOf(offset, bytes), [=](const Block& block) {
             return block.undefined == 0 && (block.stored == 0 || block.phase < unordered);
           });
  }
  /// The caller changes the blocks.
  [[gnu::always_inline]] void noteStore(uint32_t offset, uint32_t bytes, uint32_t phase,
                                        bool isUndefined) {
    forEachPage(offset, bytes, [=](Page& page) {
      page.soundFrom = std::max(page.soundFrom, isUndefined ? UINT32_MAX : phase + 1);
    });
  }

 private:
  static constexpr uint32_t kPageBytes = 2048;

  struct Page {
    uint32_t serial;     ///< the function for which it was last fetched
    uint32_t soundFrom;  ///< the phase after its last store; never, if part of it may be undefined
  };

  template <class Visit>
  [[gnu::always_inline]] void forEachPage(uint32_t offset, uint32_t bytes, Visit&& visit) {
    for (uint32_t page = offset / kPageBytes; page * kPageBytes < offset + bytes; ++page) {
      if (page >= pages_.size() || pages_[page].serial != serial_) [[unlikely]]
        fetch(page);
      visit(pages_[page]);
    }
  }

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
    pages_[page] = {serial_, 0};
    std::fill_n(&blocks_[page * kBlocks], kBlocks, Block{});
    if (!checker_->forEachIn) return;
    checker_->forEachIn({uint64_t{page} * kPageBytes, kPageBytes}, [this, page](Run part) {
      pages_[page].soundFrom = UINT32_MAX;
      forEachKnown(part.offset, part.offset + part.bytes,
                   [](Block& block, uint32_t bytes, uint32_t) { block.undefined |= bytes; });
    });
  }

  const UndefinedBytes* checker_ = nullptr;
  uint32_t serial_ = 0;
  std::vector<Page> pages_;
  std::vector<Block> blocks_;
};

}  // namespace foothill::device::reg
