// Sets of bytes with a bit for each. Word `index` stands for the 64 bytes from `64 * index` on.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "checker/interval_map.h"

namespace foothill::checker {

inline constexpr uint64_t kWordBits = 64;
inline constexpr uint64_t kAllBits = UINT64_MAX;

/// Calls `visit(index, bits)` for the words of `range`, which must not be empty.
template <class Visit>
[[gnu::always_inline]] inline void forEachWord(Range range, Visit&& visit) {
  uint64_t index = range.begin / kWordBits;
  const uint64_t last = (range.end - 1) / kWordBits;
  uint64_t bits = kAllBits << (range.begin % kWordBits);
  if (index != last) {
    visit(index, bits);
    bits = kAllBits;
#pragma GCC unroll 4
    for (++index; index != last; ++index) visit(index, kAllBits);
  }
  visit(last, bits & (kAllBits >> (-range.end % kWordBits)));
}

/// The lowest byte of `range` whose bit is set in `wordAt(index)`, or else the range's end.
template <class WordAt>
[[gnu::always_inline]] inline uint64_t findBit(Range range, WordAt&& wordAt) {
  if (range.empty()) return range.end;
  uint64_t index = range.begin / kWordBits;
  const uint64_t last = (range.end - 1) / kWordBits;
  uint64_t bits = wordAt(index) & (kAllBits << (range.begin % kWordBits));
  while (bits == 0 && index != last) bits = wordAt(++index);
  return std::min(range.end, (index * kWordBits) + std::countr_zero(bits));
}

/// The lowest run of such bytes, which may be empty.
template <class WordAt>
[[gnu::always_inline]] inline Range findRun(Range range, WordAt&& wordAt) {
  const uint64_t begin = findBit(range, wordAt);
  return {begin, findBit({begin, range.end}, [&](uint64_t index) { return ~wordAt(index); })};
}

/// Calls `visit(run)` for all runs of such bytes, in ascending order.
template <class WordAt, class Visit>
void forEachRunOfBits(Range range, WordAt&& wordAt, Visit&& visit) {
  for (Range run; !(run = findRun(range, wordAt)).empty(); range.begin = run.end) visit(run);
}

/// Reads a set as if it began at another address.
class ByteView {
 public:
  ByteView() = default;
  /// `words` holds one word before the set's first, and one after its last. `origin` is the
  /// address of the set's first byte, and may wrap round.
  ByteView(const uint64_t* words, uint64_t origin)
      : bytes_(reinterpret_cast<const uint8_t*>(words)),
        delta_(static_cast<int64_t>(kWordBits - origin) >> 3),
        shift_(-origin % 8) {}

  uint64_t operator()(uint64_t index) const {
    static_assert(std::endian::native == std::endian::little);
    const uint8_t* first = bytes_ + ((8 * index) + delta_);
    uint64_t word = 0;
    std::memcpy(&word, first, sizeof(word));
    if (shift_ == 0) [[likely]] {
      return word;
    }
    return (word >> shift_) | (uint64_t{first[8]} << (kWordBits - shift_));
  }

 private:
  const uint8_t* bytes_ = nullptr;
  uint64_t delta_ = 0;
  uint64_t shift_ = 0;
};

/// For small addresses: those on chip, or offsets. All that it is asked about must be reserved.
class ByteSet {
 public:
  bool isReserved() const { return !words_.empty(); }
  void reserve(uint64_t end) {
    const size_t size = (end / kWordBits) + 3;
    if (words_.size() < size) words_.resize(size);
  }

  uint64_t operator()(uint64_t index) const { return words_[index + 1]; }
  uint64_t* words() { return words_.data() + 1; }
  const uint64_t* words() const { return words_.data() + 1; }
  ByteView placedAt(uint64_t origin) const { return {words_.data(), origin}; }

  void add(Range range) {
    forEachWord(range, [own = words()](uint64_t index, uint64_t bits) { own[index] |= bits; });
  }
  void remove(Range range) {
    forEachWord(range, [own = words()](uint64_t index, uint64_t bits) { own[index] &= ~bits; });
  }
  /// Adds what `other` holds of `range`.
  void add(Range range, ByteView other) {
    forEachWord(range, [=, own = words()](uint64_t index, uint64_t bits) {
      own[index] |= bits & other(index);
    });
  }
  /// The same, and it keeps nothing else of `range`.
  void assign(Range range, ByteView other) {
    forEachWord(range, [=, own = words()](uint64_t index, uint64_t bits) {
      own[index] = (own[index] & ~bits) | (bits & other(index));
    });
  }
  void remove(Range range, ByteView other) {
    forEachWord(range, [=, own = words()](uint64_t index, uint64_t bits) {
      own[index] &= ~(bits & other(index));
    });
  }

 private:
  std::vector<uint64_t> words_;
};

}  // namespace foothill::checker
