// Timeouts count a device's time.
#include <pthread.h>

#include <chrono>
#include <thread>

#include "foothill/device/core.h"
#include "session.h"
#include "support/scoped_settings.h"

namespace foothill::test {
namespace {

using Timeouts = Session;
using namespace std::chrono_literals;

/// Takes long here, and no time on a device.
void launchSlow(aclrtStream stream, std::chrono::milliseconds time = 30ms) {
  EXPECT_OK(launch(stream, [time] {
    const auto end = std::chrono::steady_clock::now() + time;
    while (std::chrono::steady_clock::now() < end) std::this_thread::sleep_until(end);
  }));
}

TEST_F(Timeouts, ASlowKernelFailsNoWaitOfTheHost) {
  launchSlow(stream);
  launchSlow(stream);
  EXPECT_OK(aclrtSynchronizeStreamWithTimeout(stream, 1));
  launchSlow(other);
  EXPECT_OK(aclrtSynchronizeDeviceWithTimeout(1));
  launchSlow(stream);
  EXPECT_OK(aclrtStreamWaitEvent(other, record(stream)));
  EXPECT_OK(aclrtSynchronizeEventWithTimeout(record(other), 1));

  EXPECT_OK(aclrtSubscribeReport(pthread_self(), stream));
  launchSlow(stream);
  EXPECT_OK(aclrtLaunchCallback([](void*) {}, nullptr, ACL_CALLBACK_BLOCK, stream));
  EXPECT_OK(aclrtProcessReport(1));
}

TEST_F(Timeouts, NorAWaitInAStreamThatWasQueuedBeforeIt) {
  aclrtNotify notify = nullptr;
  EXPECT_OK(aclrtCreateNotify(&notify, 0));
  EXPECT_OK(aclrtWaitAndResetNotify(notify, other, 1));
  launchSlow(stream, 1200ms);
  EXPECT_OK(aclrtRecordNotify(notify, stream));
  EXPECT_OK(aclrtSynchronizeStream(other));
}

TEST_F(Timeouts, AHostFunctionTakesTheHostsTime) {
  std::atomic<bool> released = false;
  const auto hold = [](void* flag) { static_cast<std::atomic<bool>*>(flag)->wait(false); };
  EXPECT_OK(aclrtLaunchHostFunc(stream, hold, &released));
  EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(stream, 1), 507046);
  released = true;
  released.notify_one();
  EXPECT_OK(aclrtSynchronizeStream(stream));
}

TEST_F(Timeouts, AWaitForNothingRunsOutBesideAStreamThatIsAlwaysBusy) {
  const Gate gate(stream);
  std::atomic<bool> done = false;
  std::thread producer([&] {
    aclrtSetDevice(0);
    launchSlow(other, 2ms);
    while (!done) {
      aclrtEvent previous = record(other);
      launchSlow(other, 2ms);
      aclrtSynchronizeEvent(previous);
    }
  });
  EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(stream, 20), 507046);
  done = true;
  producer.join();
  gate.open();
}

TEST_F(Timeouts, AKernelThatPollsRunsOutAndGoesOn) {
  const ScopedSettings settings("Ascend910B1", 2);
  std::atomic<bool> released = false;
  launch(
      stream,
      [&] {
        while (!released) device::Core::current().notePoll(1024, {});
      },
      3);
  EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(stream, 50), 507046);
  released = true;
  EXPECT_OK(aclrtSynchronizeStream(stream));
}

TEST_F(Timeouts, SoDoesOneThatNeverRepeatsItself) {
  std::atomic<bool> released = false;
  launch(stream, [&] {
    device::Core& core = device::Core::current();
    for (; !released; ++core.globalWrites) core.notePoll(1, {});
  });
  EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(stream, 1), 507046);
  released = true;
  EXPECT_OK(aclrtSynchronizeStream(stream));
}

TEST_F(Timeouts, ThatOfKernelsIsAWholeNumberOfIntervals) {
  uint64_t interval = 0;
  uint64_t actual = 0;
  uint32_t milliseconds = 0;
  EXPECT_OK(aclrtGetOpExecuteTimeout(&milliseconds));
  EXPECT_NEAR(milliseconds, 1'091'000, 1);
  EXPECT_OK(aclrtGetOpTimeOutInterval(&interval));
  const std::pair<uint64_t, uint64_t> rows[] = {
      {1, 1}, {interval, 1}, {interval + 1, 2}, {UINT64_MAX, 254}, {0, 254}};
  for (const auto& [wanted, intervals] : rows) {
    EXPECT_OK(aclrtSetOpExecuteTimeOutV2(wanted, &actual));
    EXPECT_EQ(actual, intervals * interval);
  }
  EXPECT_OK(aclrtSetOpExecuteTimeOut(60));
  EXPECT_OK(aclrtGetOpExecuteTimeout(&milliseconds));
  EXPECT_GE(milliseconds, 60'000U);
  EXPECT_LT(milliseconds, 60'000 + (interval / 1000));
  EXPECT_OK(aclrtSetOpExecuteTimeOut(0));
}

}  // namespace
}  // namespace foothill::test
