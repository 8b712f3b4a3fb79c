// Races so far into a core's output that only samples of the values are kept. The rows are zeros
// but for one element, which no sample holds.
#include "kernel_operator.h"
#include "support/kernels.h"

namespace foothill::test {
namespace {

using namespace AscendC;

constexpr int64_t kColumns = 512;
constexpr int64_t kRows = 40;

class LateRace : public testing::Test {
 protected:
  /// Writes a row that has a 1 in `column`, or else none.
  void write(int64_t row, std::optional<uint32_t> column) {
    const LocalTensor<float> tile(TPosition::VECCALC, 0, kColumns);
    Duplicate(tile, 0.0F, kColumns);
    if (column) tile.SetValue(*column, 1.0F);
    PipeBarrier<PIPE_ALL>();
    DataCopy(globalOf(memory_)[firstOfPage() + (row * kColumns)], tile, kColumns);
    PipeBarrier<PIPE_ALL>();
  }

  /// Each of two blocks writes its own rows, and then two that they share.
  Outcome run(const std::function<void(int64_t row)>& writeShared) {
    return tryKernel(
        [&] {
          for (int64_t row = 0; row < kRows; ++row) write(2 + (GetBlockIdx() * kRows) + row, 100);
          for (const int64_t row : {0, 1}) writeShared(row);
        },
        {.blocks = 2, .threads = 1});
  }

 private:
  size_t firstOfPage() const {
    return -reinterpret_cast<uintptr_t>(memory_.data()) % 4096 / sizeof(float);
  }

  std::vector<float> memory_ = std::vector<float>(((2 * kRows) + 4) * kColumns);
};

uint32_t columnOfBlock() { return 100 + static_cast<uint32_t>(GetBlockIdx()); }

TEST_F(LateRace, DifferentValuesAreAnError) {
  const Outcome outcome = run([&](int64_t row) { write(row, row == 0 ? columnOfBlock() : 7); });
  EXPECT_TRUE(found(outcome, "core-race", {"error: "}));
}

TEST_F(LateRace, EqualValuesAreNoRace) {
  EXPECT_EQ(run([&](int64_t row) { write(row, 100); }).text, "");
}

TEST_F(LateRace, EqualWorkOnReusedMemoryIsNoRace) {
  const Outcome outcome = tryKernel(
      [&] {
        for (int64_t step = 0; step < 3 * kRows; ++step) write(step % kRows, 100 + (step % kRows));
      },
      {.blocks = 2, .threads = 1});
  EXPECT_EQ(outcome.text, "");
}

TEST_F(LateRace, ValuesThatAreOverwrittenAgainCannotBeProvedEqual) {
  const Outcome outcome = run([&](int64_t row) {
    write(row, columnOfBlock());
    write(row, 200);
  });
  EXPECT_TRUE(warned(outcome, "core-race", {"the others are unknown"}));
}

TEST_F(LateRace, AnAtomicSumIsHarmlessOnlyIfItIsAllZeros) {
  const auto addToCleared = [&](std::optional<uint32_t> column) {
    return tryKernel(
        [&] {
          if (GetBlockIdx() == 1) SetAtomicAdd<float>();
          const int64_t first = GetBlockIdx() == 1 ? 0 : kRows - 2;
          for (int64_t row = first; row < kRows; ++row) write(row, column);
          SetAtomicNone();
        },
        {.blocks = 2, .threads = 1});
  };
  EXPECT_TRUE(found(addToCleared(100), "core-race", {"error: "}));
  EXPECT_TRUE(warned(addToCleared(std::nullopt), "benign-race"));
}

}  // namespace
}  // namespace foothill::test
