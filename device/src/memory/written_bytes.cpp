#include "foothill/device/written_bytes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <memory>

#include "foothill/device/align.h"

namespace foothill::device {
namespace {

constexpr uint64_t kPageBytes = 4096;
constexpr uint64_t kWordBits = 64;
constexpr uint64_t kAllBits = UINT64_MAX;
constexpr auto kRelaxed = std::memory_order_relaxed;

/// Another core may have begun to write these bytes, which the caller allows for.
[[gnu::no_sanitize_thread]] bool holdsOnly(uint8_t filler, uintptr_t begin, uintptr_t end) {
  const uint64_t fillers = filler * (kAllBits / UINT8_MAX);
  for (; begin + sizeof(fillers) <= end; begin += sizeof(fillers)) {
    uint64_t word = 0;
    __builtin_memcpy(&word, reinterpret_cast<const void*>(begin), sizeof(word));
    if (word != fillers) return false;
  }
  while (begin < end && *reinterpret_cast<const uint8_t*>(begin) == filler) ++begin;
  return begin == end;
}

}  // namespace

struct WrittenBytes::Page {
  std::array<std::atomic<uint64_t>, kPageBytes / kWordBits> words{};
};

WrittenBytes::Page* WrittenBytes::wholePage() {
  static constinit Page marker;
  return &marker;
}

/// Only a page with bits needs its load to be ordered.
WrittenBytes::Page* WrittenBytes::pageIn(const std::atomic<Page*>& slot) {
  Page* page = slot.load(kRelaxed);
  return page == nullptr || page == wholePage() ? page : slot.load(std::memory_order_acquire);
}

WrittenBytes::WrittenBytes(uintptr_t begin, uint64_t bytes, uint8_t filler)
    : begin_(begin), bytes_(bytes), filler_(filler), pages_(divideUp(bytes, kPageBytes)) {}

WrittenBytes::~WrittenBytes() {
  for (const std::atomic<Page*>& slot : pages_) {
    const Page* page = slot.load(kRelaxed);
    if (page != wholePage()) delete page;
  }
}

void WrittenBytes::add(uintptr_t begin, uintptr_t end) {
  const uint64_t last = std::min(std::max(end, begin_) - begin_, bytes_);
  for (uint64_t at = std::max(begin, begin_) - begin_; at < last;) {
    const uint64_t next = std::min(alignDown(at, kPageBytes) + kPageBytes, last);
    addToPage(at, next);
    at = next;
  }
}

void WrittenBytes::addToPage(uint64_t begin, uint64_t end) {
  std::atomic<Page*>& slot = pages_[begin / kPageBytes];
  Page* page = pageIn(slot);
  if (page == nullptr) {
    const bool isWhole = begin % kPageBytes == 0 && (end % kPageBytes == 0 || end == bytes_);
    Page* fresh = isWhole ? wholePage() : new Page;
    const std::memory_order order = isWhole ? kRelaxed : std::memory_order_release;
    if (!slot.compare_exchange_strong(page, fresh, order, kRelaxed) && !isWhole) delete fresh;
    page = pageIn(slot);
  }
  if (page == wholePage()) return;
  while (begin < end) {
    const uint64_t count = std::min(kWordBits - (begin % kWordBits), end - begin);
    const uint64_t bits = (kAllBits >> (kWordBits - count)) << (begin % kWordBits);
    std::atomic<uint64_t>& word = page->words[begin % kPageBytes / kWordBits];
    if (bits == kAllBits) {
      word.store(bits, kRelaxed);
    } else if ((word.load(kRelaxed) & bits) != bits) {
      word.fetch_or(bits, kRelaxed);
    }
    begin += count;
  }
}

uint64_t WrittenBytes::find(bool written, uint64_t from, uint64_t end) const {
  while (from < end) {
    const Page* page = pageIn(pages_[from / kPageBytes]);
    if (page == nullptr || page == wholePage()) {
      if ((page != nullptr) == written) return from;
      from = alignDown(from, kPageBytes) + kPageBytes;
      continue;
    }
    const uint64_t word = page->words[from % kPageBytes / kWordBits].load(kRelaxed);
    const uint64_t matches = (written ? word : ~word) >> (from % kWordBits);
    if (matches != 0) return std::min(from + std::countr_zero(matches), end);
    from = alignDown(from, kWordBits) + kWordBits;
  }
  return end;
}

bool WrittenBytes::isComplete() {
  if (isGivenUp_) return true;
  const uint64_t known = writtenBelow_.load(kRelaxed);
  const uint64_t firstUnwritten = find(false, known, bytes_);
  if (firstUnwritten != known) writtenBelow_.store(firstUnwritten, kRelaxed);
  return firstUnwritten == bytes_;
}

std::optional<WrittenBytes::Gap> WrittenBytes::firstGap(uintptr_t begin, uintptr_t end) {
  const uint64_t last = std::min(std::max(end, begin_) - begin_, bytes_);
  while (!isGivenUp_) {
    const uint64_t from = find(false, std::max(begin, begin_) - begin_, last);
    if (from == last) break;
    const uint64_t to = find(true, from, last);
    if (to == from) continue;  // another core has just written it
    if (holdsOnly(filler_, begin_ + from, begin_ + to)) return Gap{begin_ + from, begin_ + to};
    if (find(true, from, to) == to) giveUp();
  }
  return std::nullopt;
}

}  // namespace foothill::device
