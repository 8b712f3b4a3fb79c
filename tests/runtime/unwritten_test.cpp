// Global memory that nothing wrote, across launches and copies.
#include <algorithm>

#include "foothill/device/settings.h"
#include "session.h"
#include "support/scoped_settings.h"
#include "word_kernels.h"

namespace foothill::test {
namespace {

class Unwritten : public Session {
 protected:
  template <class Body>
  void run(const Body& body, uint64_t blocks = 1) {
    launch(stream, body, blocks, isa::KernelType::MixVector);
    EXPECT_OK(aclrtSynchronizeStream(stream));
  }

  static std::vector<int32_t> readAll(const int32_t* words, size_t count) {
    std::vector<int32_t> values(count);
    EXPECT_OK(aclrtMemcpy(values.data(), 4 * count, words, 4 * count, ACL_MEMCPY_DEVICE_TO_HOST));
    return values;
  }

  FindingClaim claim{"uninitialized-read"};
};

TEST_F(Unwritten, IsReportedWhereItReachesAnOutput) {
  int32_t* input = fresh();
  int32_t* output = fresh();
  EXPECT_OK(aclrtMemset(input, 64, 0, 64));
  run([=] {
    loadWords(input, 64);
    storeWords(output, 16);
  });
  EXPECT_EQ(claim.count(), 0U);
  run([=] { copyWords(output, input, 24); });
  EXPECT_TRUE(holds(claim, "warning: 'DataCopy' writes undefined data to bytes [64, 96)") &&
              holds(claim, "which nothing had written"))
      << claim.text();
}

TEST_F(Unwritten, IsReportedWhenAScalarReadsIt) {
  int32_t* words = fresh();
  run([=] { tensorAt(words).SetValue(3, 0); });
  run([=] { EXPECT_EQ(tensorAt(words).GetValue(3), 0); });
  EXPECT_EQ(claim.count(), 0U);
  run([=] { EXPECT_EQ(tensorAt(words).GetValue(4), 0); });
  EXPECT_TRUE(holds(claim, "reads an undefined value from bytes [16, 20)")) << claim.text();
}

TEST_F(Unwritten, IsFoundInALateRoundOfALoop) {
  constexpr size_t kRounds = 50;
  int32_t* input = fresh(32 * kRounds);
  int32_t* output = fresh(32 * kRounds);
  EXPECT_OK(aclrtMemset(input, 32 * kRounds, 1, (32 * kRounds) - 1));
  const auto copy = [&](size_t rounds) {
    run([=] {
      for (size_t round = 0; round < rounds; ++round)
        copyWords(output + (8 * round), input + (8 * round), 8);
    });
  };
  copy(kRounds - 1);
  readAll(output, 8 * (kRounds - 1));
  EXPECT_EQ(claim.count(), 0U);
  copy(kRounds);
  EXPECT_TRUE(holds(claim, "bytes [1599, 1600)")) << claim.text();
}

TEST_F(Unwritten, AtomicSumsNeedAStart) {
  int32_t* cleared = fresh();
  run(
      [=] {
        if (AscendC::GetBlockIdx() == 3) fillWords(cleared, 0, 64);
        AscendC::SyncAll();
        addWords(cleared, 1, 64);
      },
      4);
  EXPECT_EQ(claim.count(), 0U);
  int32_t* sums = fresh();
  run([=] { addWords(sums, 1, 64); }, 4);
  EXPECT_TRUE(holds(claim, "atomically updates undefined data")) << claim.text();
}

TEST_F(Unwritten, ARaceIsReportedAlone) {
  const FindingClaim race("core-race");
  const ScopedSettings oneThread("Ascend910B1", 1);
  int32_t* shared = fresh();
  int32_t* output = fresh();
  run([=] { AscendC::GetBlockIdx() == 0 ? copyWords(output, shared, 8) : fillWords(shared, 1, 8); },
      2);
  EXPECT_EQ(race.count(), 1U);
  EXPECT_EQ(claim.count(), 0U) << claim.text();
}

TEST_F(Unwritten, AnOutputIsCopiedOutOnlyWhereItIsWritten) {
  int32_t* output = fresh();
  int32_t* copy = fresh();
  run([=] { fillWords(output, 0, 40); });
  readAll(output, 40);
  EXPECT_OK(aclrtMemcpy(copy, kBytes, output, kBytes, ACL_MEMCPY_DEVICE_TO_DEVICE));
  readAll(copy, 40);
  EXPECT_EQ(claim.count(), 0U);
  readAll(output, 64);
  EXPECT_TRUE(holds(claim, "bytes [160, 256) of a 256-byte allocation in GM, which 'probe' left"))
      << claim.text();
  readAll(copy, 41);
  EXPECT_TRUE(holds(claim, "[160, 164) of a 256-byte allocation in GM, which nothing has written"))
      << claim.text();
}

TEST_F(Unwritten, MemoryThatTheHostWritesDirectlyIsLeftAlone) {
  int32_t* input = fresh();
  int32_t* output = fresh();
  input[63] = 1;
  run([=] {
    for (size_t at = 0; at < kWords; at += 8) copyWords(output + at, input + at, 8);
  });
  EXPECT_EQ(readAll(output, kWords).back(), 1);
  EXPECT_EQ(claim.count(), 0U) << claim.text();
}

TEST_F(Unwritten, AStoppedKernelIsNotBlamedForItsOutput) {
  const FindingClaim trap("trap");
  int32_t* output = fresh();
  launch(stream, [=] {
    AscendC::Trap();
    fillWords(output, 0, 64);
  });
  EXPECT_NE(aclrtSynchronizeStream(stream), ACL_SUCCESS);
  readAll(output, kWords);
  EXPECT_EQ(claim.count(), 0U) << claim.text();
}

TEST_F(Unwritten, HoldsPoisonAndIsAnErrorWhenStrict) {
  const ScopedSettings settings("Ascend910B1");
  device::settings().strict = true;
  constexpr size_t kLargeWords = (size_t{40} << 20) + 5;
  int32_t* large = fresh(4 * kLargeWords);
  large[kLargeWords / 2] = 0;
  for (const size_t index : {size_t{0}, (kLargeWords / 2) + 1, kLargeWords / 4, kLargeWords - 1}) {
    EXPECT_EQ(large[index], 0x7B7B7B7B) << index;
  }
  EXPECT_EQ(read(fresh()), 0x7B7B7B7B);
  EXPECT_TRUE(holds(claim, "error: 'aclrtMemcpy' copies out")) << claim.text();
}

}  // namespace
}  // namespace foothill::test
