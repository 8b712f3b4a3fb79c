// Each function here recognises one pattern, and returns an empty sentence if it does not hold.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "compare/comparison.h"

namespace foothill::cli {
namespace {

constexpr size_t kMostBlocks = 72;
constexpr size_t kLeastRepeats = 3;
constexpr size_t kMostShift = 1024;
constexpr uint64_t kRoundingUlps = 4;
/// Fewer wrong elements than this fit a pattern of values by chance.
constexpr size_t kLeastEvidence = 8;

/// A wrong computation still gets the odd element right.
bool fills(size_t wrong, size_t room) { return 10 * wrong >= 9 * room; }

template <class Predicate>
bool allWrong(const Comparison& c, Predicate holds) {
  return std::ranges::all_of(c.wrong, holds);
}

std::string blockSlice(const Comparison& c) {
  const size_t size = c.golden.size();
  for (size_t blocks = 2; blocks <= kMostBlocks; ++blocks) {
    const size_t length = size / blocks;
    if (size % blocks != 0 || length < kLeastEvidence) continue;
    const size_t block = c.wrong.front() / length;
    const size_t span = c.wrong.back() + 1 - c.wrong.front();
    if (c.wrong.back() / length != block || 100 * span < 99 * length) continue;
    return fmt::format("that is the slice of block {}, if {} blocks take equal shares", block,
                       blocks);
  }
  return {};
}

std::string oneRange(const Comparison& c) {
  const size_t first = c.wrong.front();
  const size_t last = c.wrong.back();
  const size_t size = c.golden.size();
  if (fills(c.wrong.size(), size)) return "all or nearly all elements differ";
  if (!fills(c.wrong.size(), last + 1 - first)) return {};
  std::string range = fmt::format("only elements {} to {} differ", first, last);
  if (last + 1 == size) {
    range = fmt::format("only the tail differs: the last {} of {} elements ({} bytes)",
                        size - first, size, (size - first) * c.golden.type->bytes);
  } else if (first == last) {
    return {};
  }
  const std::string slice = blockSlice(c);
  return slice.empty() ? range : range + "; " + slice;
}

/// The most common distance from one run of wrong elements to the next, or zero.
size_t usualPeriod(std::span<const size_t> wrong) {
  std::map<size_t, size_t> counts;
  size_t start = wrong.front();
  for (size_t at = 1; at < wrong.size(); ++at) {
    if (wrong[at] == wrong[at - 1] + 1) continue;
    ++counts[wrong[at] - start];
    start = wrong[at];
  }
  const auto usual = std::ranges::max_element(counts, {}, [](auto& row) { return row.second; });
  return usual == counts.end() || usual->second + 1 < kLeastRepeats ? 0 : usual->first;
}

std::string periodOf(std::span<const size_t> wrong) {
  const size_t period = usualPeriod(wrong);
  if (period == 0) return {};
  size_t low = period;
  size_t high = 0;
  for (const size_t index : wrong) {
    low = std::min(low, index % period);
    high = std::max(high, index % period);
  }
  const size_t repeats = (wrong.back() / period) - (wrong.front() / period) + 1;
  if (high + 1 - low == period || !fills(wrong.size(), repeats * (high + 1 - low))) return {};
  const std::string range = fmt::format("from index {} to {}", wrong.front(), wrong.back());
  if (low == high) return fmt::format("one element in every {} differs, {}", period, range);
  return fmt::format("elements {} to {} of every {} differ, {}", low, high, period, range);
}

std::string periodic(const Comparison& c) {
  if (std::string whole = periodOf(c.wrong); !whole.empty()) return whole;
  // A last tile that is shorter than the others falls out of step.
  size_t tail = 0;
  while (tail < c.wrong.size() && c.wrong[c.wrong.size() - 1 - tail] + tail + 1 == c.golden.size())
    ++tail;
  if (tail == 0 || tail == c.wrong.size()) return {};
  const std::string rest = periodOf(std::span(c.wrong).first(c.wrong.size() - tail));
  return rest.empty() ? "" : fmt::format("{}; and the last {}", rest, tail);
}

std::string withinAxes(const Comparison& c) {
  if (c.shape.size() < 2 || c.wrong.size() < 2) return {};
  std::vector<std::string> slices;
  bool isNarrower = false;
  size_t stride = c.golden.size();
  for (const size_t length : c.shape) {
    stride /= length;
    const auto along = [&](size_t index) { return index / stride % length; };
    const auto [low, high] = std::ranges::minmax(c.wrong, {}, along);
    const bool isWhole = along(low) == 0 && along(high) + 1 == length;
    slices.push_back(isWhole ? ":" : fmt::format("{}:{}", along(low), along(high) + 1));
    isNarrower |= !isWhole;
  }
  return isNarrower ? fmt::format("every difference lies in [{}]", fmt::join(slices, ", ")) : "";
}

std::string equalAsNumbers(const Comparison& c) {
  if (c.golden.type->kind != Dtype::Kind::Float) return {};
  const bool holds = allWrong(c, [&](size_t index) {
    const double got = c.output.value(index);
    const double expected = c.golden.value(index);
    return got == expected || (std::isnan(got) && std::isnan(expected));
  });
  return holds ? "only the signs of zeros or the bits of NaNs differ; any tolerance accepts that"
               : "";
}

std::string zeros(const Comparison& c) {
  if (c.output.data.find_first_not_of('\0') == std::string::npos) {
    return "the output is all zeros: did the kernel run, and was its result copied back?";
  }
  const bool holds = allWrong(c, [&](size_t index) { return c.output.bits(index) == 0; });
  return holds ? "every wrong value is zero, like memory that nothing wrote" : "";
}

std::string notFinite(const Comparison& c) {
  const auto count = std::ranges::count_if(c.wrong, [&](size_t index) {
    return !std::isfinite(c.output.value(index)) || !std::isfinite(c.golden.value(index));
  });
  return count == 0 ? "" : fmt::format("{} of the differences involve a NaN or an infinity", count);
}

std::string rounding(const Comparison& c) {
  const Dtype& type = *c.golden.type;
  const bool holds =
      type.kind == Dtype::Kind::Float && allWrong(c, [&](size_t index) {
        return type.distance(c.output.bits(index), c.golden.bits(index)) <= kRoundingUlps;
      });
  return holds ? "the errors are as small as those of rounding; --rtol can allow them" : "";
}

std::string transposed(const Comparison& c) {
  if (c.shape.size() != 2 || c.wrong.size() < kLeastEvidence) return {};
  const size_t rows = c.shape[0];
  const size_t columns = c.shape[1];
  const bool holds = allWrong(c, [&](size_t index) {
    return c.output.bits(index) == c.golden.bits((index % rows * columns) + (index / rows));
  });
  return holds ? "the output is the transpose of the expected matrix" : "";
}

std::string shifted(const Comparison& c) {
  const size_t size = c.golden.size();
  const auto isShiftedBy = [&](size_t shift) {
    size_t matches = 0;
    return allWrong(c,
                    [&](size_t index) {
                      if (index + shift >= size) return true;  // off either end
                      matches += c.output.bits(index) != 0 ? 1 : 0;
                      return c.output.bits(index) == c.golden.bits(index + shift);
                    }) &&
           matches >= std::max(kLeastEvidence, c.wrong.size() / 2);
  };
  for (size_t shift = 1; shift <= kMostShift; ++shift) {
    const bool isEarly = isShiftedBy(shift);
    if (!isEarly && !isShiftedBy(-shift)) continue;
    return fmt::format("the wrong values are the ones expected at index {} {}", isEarly ? '+' : '-',
                       shift);
  }
  return {};
}

std::string scaled(const Comparison& c) {
  constexpr double kSlack = 0.01;
  const auto ratioAt = [&](size_t index) { return c.output.value(index) / c.golden.value(index); };
  const double ratio = ratioAt(c.wrong.front());
  const bool holds =
      c.wrong.size() >= kLeastEvidence && std::abs(ratio - 1) > 4 * kSlack &&
      allWrong(c, [&](size_t index) { return std::abs((ratioAt(index) / ratio) - 1) < kSlack; });
  return holds ? fmt::format("every wrong value is about {:.3g} times the expected one", ratio)
               : "";
}

using Pattern = std::string (*)(const Comparison&);

}  // namespace

std::vector<std::string> findPatterns(const Comparison& comparison) {
  std::vector<std::string> found;
  const auto addFirstOf = [&](std::initializer_list<Pattern> patterns) {
    for (const Pattern pattern : patterns) {
      std::string sentence = pattern(comparison);
      if (!sentence.empty()) return found.push_back(std::move(sentence));
    }
  };
  addFirstOf({periodic, oneRange});
  addFirstOf({withinAxes});
  addFirstOf({equalAsNumbers, zeros, transposed, notFinite, rounding, shifted, scaled});
  return found;
}

}  // namespace foothill::cli
