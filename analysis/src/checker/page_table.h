#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "checker/byte_set.h"

namespace foothill::checker {

inline constexpr uint64_t kPageWords = 64;
inline constexpr uint64_t kPageBytes = kPageWords * kWordBits;

/// A bit for each byte of a page.
using PageBits = std::array<uint64_t, kPageWords>;

/// A `PageBits` that takes memory only once it is used.
class LazyPageBits {
 public:
  [[gnu::always_inline]] PageBits& operator*() { return bits_ != nullptr ? *bits_ : make(); }

 private:
  [[gnu::noinline]] PageBits& make() { return *(bits_ = std::make_unique<PageBits>()); }

  std::unique_ptr<PageBits> bits_;
};

/// Sets bits one turn late, so that a word at a random address has time to arrive from memory.
class LateBits {
 public:
  void set(uint64_t& word, uint64_t bits) {
    __builtin_prefetch(&word, 1);
    settle();
    word_ = &word;
    bits_ = bits;
  }
  /// Call this before anything else uses such a word.
  void settle() {
    if (word_ != nullptr) *std::exchange(word_, nullptr) |= bits_;
  }

 private:
  uint64_t* word_ = nullptr;
  uint64_t bits_ = 0;
};

/// Both ends count.
constexpr uint64_t bitsFromTo(uint64_t first, uint64_t last) {
  return (kAllBits << first) & (kAllBits >> (kWordBits - 1 - last));
}

/// State for those pages of global memory that a core has touched. A `Page` should be small, so
/// that a loop over random addresses finds all of them in the host's cache.
template <class Page>
class PageTable {
 public:
  void clear() {
    if (!groups_.empty()) *this = {};
  }

  /// The page that holds `address`, which exists from now on.
  [[gnu::always_inline]] Page& at(uint64_t address) {
    const uint64_t number = address / kBytesOfGroup;
    Recent& recent = recent_[number % recent_.size()];
    if (recent.number != number) recent = {number, &groupAt(number)};
    const uint64_t index = address / kPageBytes % kPagesOfGroup;
    recent.group->existing |= uint64_t{1} << index;
    return recent.group->pages[index];
  }

  /// Calls `visit(start, page)` in ascending order for the pages that exist in `range`, until it
  /// returns true. Returns whether it did.
  template <class Visit>
  bool findIn(Range range, Visit&& visit) const {
    for (size_t index = firstFrom(range.begin / kBytesOfGroup); index < groups_.size(); ++index) {
      const uint64_t base = groups_[index].number * kBytesOfGroup;
      const Range part = range & Range{base, base + kBytesOfGroup};
      if (part.empty()) break;
      Group& group = *groups_[index].group;
      const uint64_t wanted =
          bitsFromTo((part.begin - base) / kPageBytes, (part.end - 1 - base) / kPageBytes);
      for (uint64_t left = group.existing & wanted; left != 0; left &= left - 1) {
        const uint64_t page = std::countr_zero(left);
        if (visit(base + (page * kPageBytes), group.pages[page])) return true;
      }
    }
    return false;
  }

  template <class Visit>
  void forEachIn(Range range, Visit&& visit) const {
    findIn(range, [&](uint64_t start, Page& page) { return visit(start, page), false; });
  }

 private:
  static constexpr uint64_t kPagesOfGroup = 64;
  static constexpr uint64_t kBytesOfGroup = kPagesOfGroup * kPageBytes;

  struct Group {
    uint64_t existing = 0;  ///< a bit for each page
    std::array<Page, kPagesOfGroup> pages{};
  };
  struct Entry {
    uint64_t number;
    std::unique_ptr<Group> group;
  };
  struct Recent {
    uint64_t number = UINT64_MAX;
    Group* group = nullptr;
  };

  /// A binary search with no branch on the data, since random addresses would mispredict each.
  size_t firstFrom(uint64_t number) const {
    if (groups_.empty()) return 0;
    size_t first = 0;
    for (size_t count = groups_.size(); count > 1; count -= count / 2) {
      first += groups_[first + (count / 2) - 1].number < number ? count / 2 : 0;
    }
    return first + (groups_[first].number < number ? 1 : 0);
  }

  [[gnu::noinline]] Group& groupAt(uint64_t number) {
    auto entry = groups_.begin() + firstFrom(number);
    if (entry == groups_.end() || entry->number != number) {
      entry = groups_.insert(entry, {number, std::make_unique<Group>()});
    }
    return *entry->group;
  }

  std::vector<Entry> groups_;  ///< sorted
  std::array<Recent, 8> recent_{};
};

/// A set of bytes of global memory.
class SparseByteSet : public PageTable<LazyPageBits> {
 public:
  [[gnu::always_inline]] uint64_t& word(uint64_t index) {
    return (*at(index * kWordBits))[index % kPageWords];
  }
  /// Returns whether any byte is new.
  [[gnu::always_inline]] bool add(Range range) {
    uint64_t added = 0;
    forEachWord(range, [&](uint64_t index, uint64_t bits) {
      uint64_t& held = word(index);
      added |= bits & ~held;
      held |= bits;
    });
    return added != 0;
  }
};

}  // namespace foothill::checker
