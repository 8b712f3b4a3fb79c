#include "foothill/device/written_bytes.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

namespace foothill::device {
namespace {

TEST(WrittenBytes, AgreesWithAFlagForEachByte) {
  for (uint32_t seed = 0; seed < 40; ++seed) {
    std::mt19937 random(seed);
    const std::vector<uint8_t> memory(1 + (random() % 20000), 7);
    const auto base = reinterpret_cast<uintptr_t>(memory.data());
    WrittenBytes written(base, memory.size(), 7);
    std::vector<char> flags(memory.size());
    const auto pick = [&](uint64_t longest) {
      const uint64_t grid = random() % 2 == 0 ? 1 : 4096;
      const uint64_t begin = random() % memory.size() / grid * grid;
      return std::pair(begin, begin + (random() % longest / grid * grid));
    };
    for (int round = 0; round < 60; ++round) {
      const auto [begin, end] = pick(round % 4 == 0 ? 9000 : 200);
      written.add(base + begin, base + end);
      std::fill(&flags[begin], flags.data() + std::min(end, flags.size()), 1);

      const auto [from, to] = pick(20000);
      char* last = flags.data() + std::min(to, flags.size());
      char* gapBegin = std::find(&flags[from], last, 0);
      const auto gap = written.firstGap(base + from, base + to).value_or(WrittenBytes::Gap{});
      ASSERT_EQ(gap.end - gap.begin, std::find(gapBegin, last, 1) - gapBegin) << seed;
      ASSERT_EQ(gap.begin, gapBegin == last ? 0 : base + (gapBegin - flags.data())) << seed;
      ASSERT_EQ(written.isComplete(), std::ranges::count(flags, 0) == 0) << seed;
    }
  }
}

TEST(WrittenBytes, GivesUpWhenAGapHasChanged) {
  std::vector<uint8_t> memory(100);
  const auto base = reinterpret_cast<uintptr_t>(memory.data());
  WrittenBytes written(base, memory.size(), 0);
  memory[99] = 1;
  EXPECT_TRUE(written.firstGap(base, base + 99).has_value());
  EXPECT_FALSE(written.firstGap(base, base + 100).has_value());
  EXPECT_TRUE(written.isComplete());
}

}  // namespace
}  // namespace foothill::device
