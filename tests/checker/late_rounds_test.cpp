// Validation and checking both take short cuts in a loop. Each of these loops changes in one way
// after many equal rounds, which must not go unnoticed.
#include <numeric>
#include <utility>

#include "acl/acl.h"
#include "kernel_operator.h"
#include "support/kernels.h"

namespace foothill::test {
namespace {

using namespace AscendC;

constexpr uint32_t kTile = 64;
constexpr uint32_t kRounds = 40;
constexpr uint32_t kLast = kRounds - 1;

class LateRounds : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(aclrtSetDevice(0), ACL_SUCCESS);
    for (int32_t** memory : {&x, &y}) {
      ASSERT_EQ(aclrtMalloc(reinterpret_cast<void**>(memory), sizeof(int32_t) * kTile * kRounds,
                            ACL_MEM_MALLOC_HUGE_FIRST),
                ACL_SUCCESS);
      std::iota(*memory, *memory + (kTile * kRounds), 0);
    }
  }
  void TearDown() override {
    aclrtFree(x);
    if (y != nullptr) aclrtFree(y);
  }

  static GlobalTensor<int32_t> tileOf(int32_t* memory, uint32_t round) {
    GlobalTensor<int32_t> tensor;
    tensor.SetGlobalBuffer(memory + (size_t{kTile} * round));
    return tensor;
  }

  /// What one round of y = x + 1 works on.
  struct Round {
    GlobalTensor<int32_t> from;
    GlobalTensor<int32_t> to;
    LocalTensor<int32_t> in{TPosition::VECCALC, 0, kTile};
    LocalTensor<int32_t> out{TPosition::VECCALC, 1024, kTile};
    uint32_t count = kTile;
    bool waitsForLoad = true;
  };

  Outcome run(const std::function<void(Round&)>& changeLast) const {
    return tryKernel([&] {
      for (uint32_t index = 0; index < kRounds; ++index) {
        Round round{tileOf(x, index), tileOf(y, index)};
        if (index == kLast) changeLast(round);
        DataCopy(round.in, round.from, kTile);
        if (round.waitsForLoad) PipeBarrier<PIPE_ALL>();
        Adds(round.out, round.in, 1, static_cast<int32_t>(round.count));
        PipeBarrier<PIPE_ALL>();
        DataCopy(round.to, round.out, kTile);
        PipeBarrier<PIPE_ALL>();
      }
      SetAtomicNone();
    });
  }

  int32_t* x = nullptr;
  int32_t* y = nullptr;
};

TEST_F(LateRounds, UnchangedLoopIsSilentAndRight) {
  EXPECT_EQ(run([](Round&) {}).text, "");
  for (uint32_t index = 0; index < kTile * kRounds; ++index) ASSERT_EQ(y[index], index + 1);
}

TEST_F(LateRounds, MissingWait) {
  EXPECT_TRUE(found(run([](Round& round) { round.waitsForLoad = false; }), "pipe-hazard"));
}

TEST_F(LateRounds, CopyPastTheAllocation) {
  EXPECT_TRUE(found(run([](Round& round) { round.from = round.from[32]; }), "gm-out-of-bounds"));
}

TEST_F(LateRounds, CopyToMemoryThatWasFreed) {
  const auto release = [&](Round&) { aclrtFree(std::exchange(y, nullptr)); };
  EXPECT_TRUE(found(run(release), "use-after-free"));
}

TEST_F(LateRounds, ShorterTensorAtTheSameAddress) {
  const auto shorten = [](Round& round) { round.in = {TPosition::VECCALC, 0, kTile / 2}; };
  EXPECT_TRUE(found(run(shorten), "local-out-of-bounds"));
}

TEST_F(LateRounds, SmallerCount) {
  EXPECT_EQ(run([](Round& round) { round.count = 8; }).text, "");
  EXPECT_EQ(y[(kLast * kTile) + 7], (kLast * kTile) + 8);
  EXPECT_EQ(y[(kLast * kTile) + 8], ((kLast - 1) * kTile) + 9);
}

TEST_F(LateRounds, AtomicMode) {
  EXPECT_EQ(run([](Round&) { SetAtomicAdd<int32_t>(); }).text, "");
  EXPECT_EQ(y[size_t{kLast} * kTile], (2 * kLast * kTile) + 1);
}

TEST_F(LateRounds, BytesThatBecomeUndefined) {
  const auto spoil = [](Round& round) {
    Adds(round.out, LocalTensor<int32_t>(TPosition::VECCALC, 4096, kTile), 1, kTile);
    round.count = 8;
  };
  EXPECT_TRUE(found(run(spoil), "uninitialized-read"));
}

TEST_F(LateRounds, TensorThatWasFreed) {
  const Outcome outcome = tryKernel([&] {
    TPipe pipe;
    TQue<TPosition::VECIN, 1> queue;
    pipe.InitBuffer(queue, 1, sizeof(int32_t) * kTile);
    const LocalTensor<int32_t> tensor = queue.AllocTensor<int32_t>();
    for (uint32_t index = 0; index < kRounds; ++index) {
      if (index == kLast) queue.FreeTensor(tensor);
      Duplicate(tensor, 1, kTile);
    }
  });
  EXPECT_TRUE(found(outcome, "use-after-free"));
}

TEST_F(LateRounds, RaceWithAnotherCore) {
  const Outcome outcome = tryKernel(
      [&] {
        const auto block = static_cast<uint32_t>(GetBlockIdx());
        const LocalTensor<int32_t> tensor(TPosition::VECCALC, 0, kTile);
        Duplicate(tensor, static_cast<int32_t>(block), kTile);
        PipeBarrier<PIPE_ALL>();
        // The last tile of block 0 is the first of block 1.
        for (uint32_t index = 0; index < kRounds / 2; ++index) {
          DataCopy(tileOf(y, (block * ((kRounds / 2) - 1)) + index), tensor, kTile);
          PipeBarrier<PIPE_ALL>();
        }
      },
      {.blocks = 2});
  EXPECT_TRUE(found(outcome, "core-race"));
}

// After a large store, arithmetic runs in slices, of which the count need be no multiple.
TEST(LargeRounds, ComputeEveryElementOnceAndNoOther) {
  constexpr uint32_t kLarge = 1000;
  for (const uint32_t stored : {264U, kLarge}) {
    for (const uint32_t count : {257U, 384U, 999U}) {
      std::vector<int32_t> values(size_t{kLarge} * kRounds);
      std::iota(values.begin(), values.end(), 0);
      std::vector<int32_t> expected = values;
      for (size_t at = 0; at < expected.size(); ++at) {
        if (at % kLarge < std::min(count, stored)) expected[at] *= 2;
      }
      void* memory = nullptr;
      const size_t bytes = values.size() * sizeof(int32_t);
      ASSERT_EQ(aclrtSetDevice(0), ACL_SUCCESS);
      ASSERT_EQ(aclrtMalloc(&memory, bytes, ACL_MEM_MALLOC_HUGE_FIRST), ACL_SUCCESS);
      std::ranges::copy(values, static_cast<int32_t*>(memory));
      runKernel([&] {
        GlobalTensor<int32_t> global;
        global.SetGlobalBuffer(static_cast<int32_t*>(memory));
        const LocalTensor<int32_t> tile(TPosition::VECCALC, 0, kLarge);
        for (size_t at = 0; at < values.size(); at += kLarge) {
          DataCopy(tile, global[at], kLarge);
          PipeBarrier<PIPE_ALL>();
          Add(tile, tile, tile, static_cast<int32_t>(count));
          PipeBarrier<PIPE_ALL>();
          DataCopy(global[at], tile, stored);
          PipeBarrier<PIPE_ALL>();
        }
      });
      std::copy_n(static_cast<int32_t*>(memory), values.size(), values.begin());
      aclrtFree(memory);
      EXPECT_EQ(values, expected) << count << " computed, " << stored << " stored";
    }
  }
}

}  // namespace
}  // namespace foothill::test
