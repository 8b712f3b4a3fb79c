// Launches, copies and the host are ordered by streams and events alone.
#include <array>
#include <functional>
#include <mutex>
#include <random>
#include <thread>

#include "session.h"
#include "word_kernels.h"

namespace foothill::test {
namespace {

using MissingSync = Session;

constexpr auto kIn = ACL_MEMCPY_HOST_TO_DEVICE;
constexpr auto kOut = ACL_MEMCPY_DEVICE_TO_HOST;

/// Holds up a stream unseen. The runtime would take a `Gate` as ordering the host before the
/// stream.
class Hold {
 public:
  explicit Hold(aclrtStream stream) {
    launch(stream, [isOpen = isOpen_.get()] {
      while (!*isOpen) std::this_thread::sleep_for(std::chrono::microseconds(50));
    });
  }
  void open() const { *isOpen_ = true; }

 private:
  std::unique_ptr<std::atomic<bool>> isOpen_ = std::make_unique<std::atomic<bool>>(false);
};

/// Returns when the stream's tasks have ended, in a way that the runtime does not see as a wait.
void letRun(aclrtStream stream) {
  std::atomic<bool> ended = false;
  launch(stream, [&] { ended = true; });
  while (!ended) std::this_thread::yield();
}

TEST_F(MissingSync, IsFoundWhetherTheKernelRunsBeforeOrAfterTheCopy) {
  const FindingClaim claim("missing-stream-sync");
  int32_t* late = buffer();
  const Hold gate(stream);
  launch(stream, [=] { fillWords(late, 1, 8); });
  EXPECT_EQ(read(late), 0);
  gate.open();
  EXPECT_OK(aclrtSynchronizeStream(stream));
  EXPECT_EQ(claim.count(), 1U);

  int32_t* early = buffer();
  launch(stream, [=] { fillWords(early, 1, 8); });
  letRun(stream);
  EXPECT_OK(aclrtSynchronizeStream(other));
  EXPECT_EQ(read(early) + read(early), 2);
  EXPECT_EQ(claim.count(), 2U);
  EXPECT_TRUE(holds(claim, "missing_sync_test.cpp") && holds(claim, "'probe' writes"))
      << claim.text();
}

TEST_F(MissingSync, AnyWayOfWaitingIsEnough) {
  aclrtNotify notify = nullptr;
  EXPECT_OK(aclrtCreateNotify(&notify, 0));
  int32_t* flag = buffer();
  const std::function<void()> waits[] = {
      [&] { aclrtSynchronizeStreamWithTimeout(stream, 60000); },
      [&] { aclrtSynchronizeDevice(); },
      [&] { aclrtSynchronizeEvent(record(stream)); },
      [&] {
        while (!isComplete(stream)) std::this_thread::yield();
      },
      [&] {
        aclrtStreamWaitEvent(other, record(stream));
        aclrtStreamWaitEvent(nullptr, record(other));
        aclrtSynchronizeStream(nullptr);
      },
      [&] {
        aclrtWaitAndResetNotify(notify, other, 0);
        aclrtRecordNotify(notify, stream);
        aclrtSynchronizeStream(other);
      },
      [&] {
        aclrtValueWait(flag, 1, ACL_STREAM_WAIT_VALUE_EQ, other);
        aclrtValueWrite(flag, 1, 0, stream);
        aclrtSynchronizeStream(other);
      },
      [&] {
        std::atomic<bool> called = false;
        aclrtLaunchHostFunc(
            stream, [](void* to) { *static_cast<std::atomic<bool>*>(to) = true; }, &called);
        while (!called) std::this_thread::yield();
      },
      [&] {
        int32_t ordinary = 0;
        aclrtMemcpyAsync(&ordinary, 4, flag, 4, kOut, stream);
      },
      [&] { aclrtDestroyStream(stream); },
  };
  int32_t* count = buffer();
  for (int32_t expected = 1; const auto& wait : waits) {
    launch(stream, [=] { addWords(count, 1, 8); });
    wait();
    EXPECT_EQ(read(count), expected++);
  }
}

TEST_F(MissingSync, ReadingWhatTheKernelLeavesAloneIsCorrect) {
  int32_t* input = buffer();
  int32_t* chunks = buffer();
  const auto fill = [&](size_t chunk) {
    launch(stream, [=] { fillWords(chunks + (8 * chunk), tensorAt(input).GetValue(0) + 5, 8); });
  };
  fill(0);
  EXPECT_OK(aclrtSynchronizeStream(stream));
  const Hold gate(stream);
  fill(1);
  EXPECT_EQ(read(input) + read(chunks), 5);
  gate.open();
  EXPECT_OK(aclrtSynchronizeStream(stream));
}

TEST_F(MissingSync, MemoryFreedEarlyLastsForItsKernel) {
  const FindingClaim claim;
  int32_t* input = allocate();
  int32_t* output = buffer();
  EXPECT_OK(aclrtMemset(input, 4, 9, 1));
  const Hold gate(stream);
  launch(stream, [=] { *output = *input; });
  EXPECT_OK(aclrtFree(input));
  EXPECT_EQ(claim.count("missing-stream-sync"), 1U);
  EXPECT_EQ(aclrtFree(input), 107000);
  EXPECT_EQ(claim.count("double-free"), 1U);
  gate.open();
  EXPECT_OK(aclrtSynchronizeStream(stream));
  EXPECT_EQ(read(output), 9);
}

TEST_F(MissingSync, AnyByteOfAnOutputCountsWhateverItsValue) {
  const FindingClaim claim("missing-stream-sync");
  int32_t* output = buffer(16384);
  launch(stream, [=] { fillWords(output + 2048, 0, 1024); });
  letRun(stream);
  EXPECT_EQ(read(output + 2047) + read(output + 3072), 0);
  EXPECT_EQ(claim.count(), 0U);
  EXPECT_EQ(read(output + 3071), 0);
  EXPECT_EQ(claim.count(), 1U);
}

TEST_F(MissingSync, AnInputIsRefilledOnlyAfterItsKernel) {
  const FindingClaim claim("missing-stream-sync");
  int32_t* input = buffer();
  int32_t* output = buffer();
  const int32_t zero = 0;
  launch(stream, [=] { copyWords(output, input, 8); });
  EXPECT_OK(aclrtSynchronizeStream(stream));
  EXPECT_OK(aclrtMemcpy(input, 4, &zero, 4, kIn));
  const Hold gate(stream);
  launch(stream, [=] { copyWords(output, input, 8); });
  EXPECT_OK(aclrtMemcpy(input + 8, 4, &zero, 4, kIn));
  EXPECT_OK(aclrtMemcpy(input + 7, 4, &zero, 4, kIn));
  EXPECT_EQ(claim.count(), 0U);
  gate.open();
  EXPECT_OK(aclrtSynchronizeStream(stream));
  EXPECT_TRUE(holds(claim, "the host overwrites memory that 'probe' reads")) << claim.text();
  EXPECT_TRUE(holds(claim, "bytes [28, 29)")) << claim.text();
}

TEST_F(MissingSync, TheHostMayFillAnInputBeforeItReleasesTheStream) {
  int32_t* input = buffer();
  int32_t* output = buffer();
  const Gate gate(stream);
  launch(stream, [=] { copyWords(output, input, 8); });
  EXPECT_OK(aclrtMemset(input, 4, 3, 1));
  gate.open();
  EXPECT_OK(aclrtSynchronizeStream(stream));
  EXPECT_EQ(read(output), 3);
}

TEST_F(MissingSync, TwoStreamsMayShareColumnsInputsAndSums) {
  const FindingClaim claim("missing-stream-sync");
  int32_t* input = buffer();
  int32_t* sums = buffer();
  int32_t* matrix = buffer(4096);
  const auto writeColumn = [&](aclrtStream on, size_t column) {
    launch(on, [=] {
      loadWords(input, 8);
      addWords(sums, 1, 8);
      AscendC::DataCopy(tensorAt(matrix + (8 * column)), tile(), {16, 1, 0, 3});
    });
    letRun(on);
  };
  writeColumn(stream, 0);
  writeColumn(other, 1);
  writeColumn(stream, 2);
  EXPECT_OK(aclrtSynchronizeDevice());
  EXPECT_EQ(claim.count(), 0U);
  writeColumn(stream, 0);
  writeColumn(other, 4);
  EXPECT_OK(aclrtSynchronizeDevice());
  EXPECT_TRUE(holds(claim, "and nothing orders them") && holds(claim, "bytes [128, 129)"))
      << claim.text();
}

// The model is a table of what precedes what, made as the program is written down.
TEST_F(MissingSync, RandomProgramsGetTheVerdictOfTheModel) {
  constexpr size_t kSteps = 14;
  constexpr size_t kHost = 3;
  using Steps = std::array<bool, kSteps>;
  const auto join = [](Steps& into, const Steps& from) {
    for (size_t step = 0; step < kSteps; ++step) into[step] = into[step] || from[step];
  };
  struct Use {
    size_t step;
    size_t chunk;
    bool writes;
  };
  std::array<aclrtStream, 3> streams{stream, other};
  EXPECT_OK(aclrtCreateStream(&streams[2]));
  int32_t* pinned = nullptr;
  EXPECT_OK(aclrtMallocHost(reinterpret_cast<void**>(&pinned), 32 * kSteps));
  std::mutex oneAtATime;
  int wrongPrograms = 0;
  for (uint32_t seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    const FindingClaim claim("missing-stream-sync");
    int32_t* memory = buffer();
    std::array<Steps, 4> before{};  // by stream, and for the host
    std::vector<Use> uses;
    // Half of the programs queue everything before any of it runs, and half run each task at once.
    const bool isHeld = seed % 2 == 0;
    std::vector<Hold> gates;
    for (size_t index = 0; isHeld && index < streams.size(); ++index)
      gates.emplace_back(streams[index]);
    bool isWrong = false;
    for (size_t step = 0; step < kSteps; ++step) {
      const size_t on = random() % 3;
      const uint32_t choice = random() % 8;
      join(before[on], before[kHost]);
      if (choice < 3) {
        const size_t waiter = random() % 3;
        EXPECT_OK(aclrtStreamWaitEvent(streams[waiter], record(streams[on])));
        join(before[waiter], before[on]);
      } else if (choice == 3 && !isHeld) {
        EXPECT_OK(aclrtSynchronizeStream(streams[on]));
        join(before[kHost], before[on]);
      } else {
        const Use use{step, random() % 4, random() % 2 == 0};
        const size_t actor = choice == 4 ? kHost : on;
        const bool conflicts = std::ranges::any_of(uses, [&](const Use& earlier) {
          return earlier.chunk == use.chunk && (earlier.writes || use.writes) &&
                 !before[actor][earlier.step];
        });
        isWrong = isWrong || conflicts;
        uses.push_back(use);
        before[actor][step] = true;
        int32_t* chunk = memory + (8 * use.chunk);
        if (actor == kHost) {
          use.writes ? static_cast<void>(aclrtMemset(chunk, 32, 0, 32))
                     : static_cast<void>(read(chunk));
        } else if (choice == 5 && !isHeld && use.writes) {
          EXPECT_OK(aclrtMemsetAsync(chunk, 32, 0, 32, streams[on]));
        } else if (choice == 5 && !isHeld) {
          EXPECT_OK(aclrtMemcpyAsync(pinned + (8 * step), 32, chunk, 32, kOut, streams[on]));
        } else {
          launch(streams[on], [=, &oneAtATime] {
            const std::lock_guard lock(oneAtATime);
            use.writes ? fillWords(chunk, 0, 8) : loadWords(chunk, 8);
          });
        }
        if (!isHeld && actor != kHost) letRun(streams[on]);
      }
    }
    for (const Hold& gate : gates) gate.open();
    EXPECT_OK(aclrtSynchronizeDevice());
    ASSERT_EQ(claim.count(), isWrong ? 1U : 0U) << "seed " << seed << "\n" << claim.text();
    wrongPrograms += isWrong ? 1 : 0;
  }
  EXPECT_GT(wrongPrograms, 10);
  EXPECT_LT(wrongPrograms, 290);
  EXPECT_OK(aclrtFreeHost(pinned));
}

}  // namespace
}  // namespace foothill::test
