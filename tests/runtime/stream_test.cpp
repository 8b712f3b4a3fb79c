#include <pthread.h>

#include <chrono>
#include <thread>

#include "session.h"

namespace foothill::test {
namespace {

using Streams = Session;
using namespace std::chrono_literals;

TEST_F(Streams, RunInOrderWithoutTheHostAndBesideEachOther) {
  std::atomic<int> turn = 0;
  const auto take = [&turn](int mine) {
    return [&turn, mine] {
      while (turn != mine) std::this_thread::yield();
      ++turn;
    };
  };
  for (const int mine : {1, 3, 4}) launch(stream, take(mine));
  for (const int mine : {2, 5}) launch(other, take(mine));
  EXPECT_FALSE(isComplete(stream));
  take(0)();
  take(6)();
  EXPECT_EQ(turn, 7);
}

TEST_F(Streams, TimeoutsLeaveTheWorkQueued) {
  int32_t* word = buffer();
  const Gate gate(stream);
  launch(stream, [=] { *word = 1; });
  aclrtEvent event = record(stream);
  EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(stream, 0), 107000);
  EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(stream, -2), 107000);
  EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(stream, 1), 507046);
  EXPECT_EQ(aclrtSynchronizeDeviceWithTimeout(1), 507046);
  EXPECT_EQ(aclrtSynchronizeEventWithTimeout(event, 1), 507047);
  gate.open();
  EXPECT_OK(aclrtSynchronizeEventWithTimeout(event, -1));
  EXPECT_EQ(read(word), 1);
}

TEST_F(Streams, AWaitThatRunsOutFailsItsStream) {
  const Gate gate(stream);
  EXPECT_OK(aclrtStreamWaitEventWithTimeout(other, record(stream), 1));
  EXPECT_TRUE(failed(aclrtSynchronizeStream(other), 107019, "after 1 s"));
  gate.open();
}

TEST_F(Streams, AnEventIsNotReadyBeforeItsFirstRecord) {
  aclrtEvent event = nullptr;
  EXPECT_OK(aclrtCreateEvent(&event));
  aclrtEventRecordedStatus status = ACL_EVENT_RECORDED_STATUS_COMPLETE;
  EXPECT_OK(aclrtQueryEventStatus(event, &status));
  EXPECT_EQ(status, ACL_EVENT_RECORDED_STATUS_NOT_READY);
  EXPECT_OK(aclrtRecordEvent(event, stream));
  EXPECT_OK(aclrtSynchronizeEvent(event));
  EXPECT_OK(aclrtQueryEventStatus(event, &status));
  EXPECT_EQ(status, ACL_EVENT_RECORDED_STATUS_COMPLETE);
  EXPECT_OK(aclrtDestroyEvent(event));
}

TEST_F(Streams, AWaitKeepsTheRecordThatWasLatest) {
  int32_t* word = buffer();
  const Gate gate(stream);
  launch(stream, [=] { *word += 1; });
  aclrtEvent event = record(stream);
  aclrtEventRecordedStatus status = ACL_EVENT_RECORDED_STATUS_COMPLETE;
  EXPECT_OK(aclrtQueryEventStatus(event, &status));
  EXPECT_EQ(status, ACL_EVENT_RECORDED_STATUS_NOT_READY);
  EXPECT_OK(aclrtStreamWaitEvent(other, event));
  launch(other, [=] { *word *= 10; });
  EXPECT_OK(aclrtRecordEvent(event, nullptr));
  EXPECT_OK(aclrtDestroyEvent(event));
  EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(other, 5), 507046);
  gate.open();
  EXPECT_OK(aclrtSynchronizeStream(other));
  EXPECT_EQ(read(word), 10);
}

TEST_F(Streams, EventsAreStampedWhenTheStreamReachesThem) {
  aclrtEvent start = record(stream);
  const Gate gate(stream);
  aclrtEvent end = record(stream);
  float milliseconds = 0;
  EXPECT_TRUE(failed(aclrtEventElapsedTime(&milliseconds, start, end), 107006, "endEvent"));
  std::this_thread::sleep_for(5ms);
  gate.open();
  EXPECT_OK(aclrtSynchronizeEvent(end));
  EXPECT_OK(aclrtEventElapsedTime(&milliseconds, start, end));
  EXPECT_GE(milliseconds, 5);
  uint64_t from = 0;
  uint64_t to = 0;
  EXPECT_OK(aclrtEventGetTimestamp(start, &from));
  EXPECT_OK(aclrtEventGetTimestamp(end, &to));
  EXPECT_NEAR(to - from, milliseconds * 1000, 2);
  EXPECT_OK(aclrtResetEvent(end, stream));
  EXPECT_EQ(aclrtEventGetTimestamp(end, &to), 107006);
}

TEST_F(Streams, AValueWaitEndsWhenTheHostWritesAMatch) {
  struct Row {
    uint32_t condition;
    uint64_t value, miss, match;
  };
  constexpr Row kRows[] = {{ACL_STREAM_WAIT_VALUE_GEQ, 5, 4, 6},
                           {ACL_STREAM_WAIT_VALUE_EQ, 5, 6, 5},
                           {ACL_STREAM_WAIT_VALUE_AND, 6, 1, 2},
                           {ACL_STREAM_WAIT_VALUE_NOR, ~uint64_t{1}, 1, 0}};
  auto* word = reinterpret_cast<uint64_t*>(buffer());
  for (const Row& row : kRows) {
    __atomic_store_n(word, row.miss, __ATOMIC_RELEASE);
    EXPECT_OK(aclrtValueWait(word, row.value, row.condition, stream));
    EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(stream, 2), 507046);
    __atomic_store_n(word, row.match, __ATOMIC_RELEASE);
    EXPECT_OK(aclrtSynchronizeStream(stream));
  }
  EXPECT_EQ(aclrtValueWrite(buffer() + 1, 0, 0, stream), 107008);
}

TEST_F(Streams, ACallbackRunsOnItsSubscribedThread) {
  pthread_t ranOn = 0;
  const aclrtCallback note = [](void* to) { *static_cast<pthread_t*>(to) = pthread_self(); };
  EXPECT_TRUE(
      failed(aclrtLaunchCallback(note, &ranOn, ACL_CALLBACK_BLOCK, stream), 107015, "Subscribe"));
  EXPECT_OK(aclrtSubscribeReport(pthread_self(), stream));
  EXPECT_EQ(aclrtSubscribeReport(1, stream), 107011);
  EXPECT_EQ(aclrtProcessReport(1), 507012);
  for (const aclrtCallbackBlockType type : {ACL_CALLBACK_BLOCK, ACL_CALLBACK_NO_BLOCK}) {
    ranOn = 0;
    EXPECT_OK(aclrtLaunchCallback(note, &ranOn, type, stream));
    EXPECT_EQ(isComplete(stream), type == ACL_CALLBACK_NO_BLOCK);
    EXPECT_OK(aclrtProcessReport(-1));
    EXPECT_EQ(ranOn, pthread_self());
    EXPECT_TRUE(isComplete(stream));
  }
  EXPECT_OK(aclrtUnSubscribeReport(pthread_self(), stream));
  EXPECT_OK(aclrtLaunchHostFunc(stream, note, &ranOn));
  EXPECT_OK(aclrtSynchronizeStream(stream));
  EXPECT_NE(ranOn, pthread_self());
}

TEST_F(Streams, AHostFunctionCannotWaitForItsOwnStream) {
  static aclError code = 0;
  EXPECT_OK(
      aclrtLaunchHostFunc(stream, [](void* own) { code = aclrtSynchronizeStream(own); }, stream));
  EXPECT_OK(aclrtSynchronizeStream(stream));
  EXPECT_EQ(code, 507004);
}

TEST_F(Streams, AbortDropsWhatHasNotStarted) {
  int32_t* word = buffer();
  for (aclrtStream held : {stream, other}) {
    const Gate gate(held);
    launch(held, [=] { *word += 1; });
  }
  EXPECT_OK(aclrtStreamAbort(stream));
  EXPECT_EQ(aclrtSynchronizeStream(stream), 107023);
  launch(stream, [=] { *word += 10; });
  EXPECT_OK(aclrtSynchronizeStream(stream));
  EXPECT_OK(aclrtStreamStop(other));
  EXPECT_TRUE(failed(aclrtMemsetAsync(word, 4, 0, 4, other), 107023, "has stopped"));
  EXPECT_EQ(read(word), 10);
}

TEST_F(Streams, AForcedDestroyRunsKernelsUpToTheFirstWait) {
  std::atomic<int> sum = 0;
  launch(stream, [&] { sum += 1; });
  const Gate gate(stream);
  launch(stream, [&] { sum += 10; });
  EXPECT_OK(aclrtDestroyStreamForce(stream));
  EXPECT_OK(aclrtResetDevice(0));
  EXPECT_EQ(sum, 1);
  EXPECT_OK(aclrtSetDevice(0));
}

TEST_F(Streams, AResetFinishesWorkAndGivesUpOnAnEndlessWait) {
  std::atomic<int> sum = 0;
  launch(stream, [] { std::this_thread::sleep_for(5ms); });
  EXPECT_OK(aclrtStreamWaitEvent(other, record(stream)));
  launch(other, [&] { sum += 1; });
  const Gate gate(other);
  launch(other, [&] { sum += 10; });
  EXPECT_OK(aclrtResetDevice(0));
  EXPECT_EQ(sum, 1);
  EXPECT_OK(aclrtSetDevice(0));
}

TEST_F(Streams, CarryTheirConfigurationAndAnnounceThemselves) {
  std::vector<int> states;
  const auto note = [](aclrtStream, aclrtStreamState state, void* to) {
    static_cast<std::vector<int>*>(to)->push_back(state);
  };
  EXPECT_OK(aclrtRegStreamStateCallback("test", note, &states));
  aclrtStreamConfigHandle* config = aclrtCreateStreamConfigHandle();
  uint32_t priority = 3;
  EXPECT_OK(aclrtSetStreamConfigOpt(config, ACL_RT_STREAM_PRIORITY, &priority, sizeof priority));
  aclrtStream created = nullptr;
  EXPECT_OK(aclrtCreateStreamV2(&created, config));
  EXPECT_OK(aclrtDestroyStreamConfigHandle(config));
  priority = 0;
  EXPECT_OK(aclrtStreamGetPriority(created, &priority));
  EXPECT_EQ(priority, 3U);
  EXPECT_OK(aclrtDestroyStream(created));
  EXPECT_OK(aclrtRegStreamStateCallback("test", nullptr, nullptr));
  EXPECT_OK(aclrtDestroyStream(other));
  EXPECT_EQ(states, (std::vector<int>{1, 2}));
}

TEST_F(Streams, KeepTheirSwitches) {
  for (const auto attribute :
       {ACL_STREAM_ATTR_FLOAT_OVERFLOW_CHECK, ACL_STREAM_ATTR_CACHE_OP_INFO}) {
    aclrtStreamAttrValue value{.overflowSwitch = 2};
    EXPECT_EQ(aclrtSetStreamAttribute(stream, attribute, &value), 107000);
    EXPECT_OK(aclrtGetStreamAttribute(stream, attribute, &value));
    EXPECT_EQ(value.overflowSwitch++, 0U);
    EXPECT_OK(aclrtSetStreamAttribute(stream, attribute, &value));
    value = {};
    EXPECT_OK(aclrtGetStreamAttribute(stream, attribute, &value));
    EXPECT_EQ(value.overflowSwitch, 1U);
  }
}

TEST_F(Streams, AThousandOfThemFormAChain) {
  int32_t* count = buffer();
  const Gate gate(stream);
  aclrtStream last = stream;
  for (int32_t link = 0; link < 1000; ++link) {
    aclrtEvent before = record(last);
    EXPECT_OK(aclrtCreateStream(&last));
    EXPECT_OK(aclrtStreamWaitEvent(last, before));
    launch(last, [=] { *count += *count == link ? 1 : 0; });
  }
  gate.open();
  EXPECT_OK(aclrtSynchronizeStream(last));
  EXPECT_EQ(read(count), 1000);
}

TEST_F(Streams, AFullQueueHoldsTheHostBack) {
  constexpr int kLimit = 65536;
  int32_t* word = buffer();
  const Gate gate(stream);
  std::atomic<int> queued = 1;
  std::thread producer([&] {
    aclrtSetDevice(0);
    for (; queued < kLimit + 100; ++queued) aclrtValueWrite(word, queued, 0, stream);
  });
  while (queued < kLimit) std::this_thread::yield();
  std::this_thread::sleep_for(10ms);
  EXPECT_EQ(queued, kLimit);
  gate.open();
  producer.join();
  EXPECT_OK(aclrtSynchronizeStream(stream));
  EXPECT_EQ(read(word), kLimit + 99);
}

TEST_F(Streams, ServeManyHostThreads) {
  int32_t* shared = buffer();
  const auto work = [&] {
    for (int32_t round = 0; round < 40; ++round) {
      EXPECT_OK(aclrtSetDevice(0));
      aclrtStream own = nullptr;
      EXPECT_OK(aclrtCreateStream(&own));
      int32_t* word = allocate();
      launch(stream, [=] { ++*shared; });
      EXPECT_OK(aclrtStreamWaitEvent(own, record(stream)));
      launch(own, [=] { *word = round; });
      EXPECT_OK(round % 2 == 0 ? aclrtSynchronizeStream(own) : aclrtSynchronizeDevice());
      EXPECT_EQ(read(word), round);
      EXPECT_OK(aclrtFree(word));
      EXPECT_OK(aclrtDestroyStream(own));
      EXPECT_OK(aclrtResetDevice(0));
    }
  };
  std::vector<std::thread> threads(8);
  for (std::thread& thread : threads) thread = std::thread(work);
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(read(shared), 8 * 40);
}

TEST_F(Streams, AProcessThatJustExitsStillRunsItsKernels) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto leave = [&] {
    const Gate never(other);
    launch(stream, [] { std::this_thread::sleep_for(20ms); });
    launch(stream, [] { std::fputs("still ran", stderr); });
    std::exit(0);
  };
  EXPECT_EXIT(leave(), testing::ExitedWithCode(0), "still ran");
}

}  // namespace
}  // namespace foothill::test
