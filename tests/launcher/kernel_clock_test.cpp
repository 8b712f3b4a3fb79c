// What the samples of a launch's workers say of a device's time.
#include "../../launcher/src/watchdog/kernel_clock.h"

#include <gtest/gtest.h>

namespace foothill::launcher {
namespace {

using namespace std::chrono_literals;
using enum KernelClock::Activity;

class DeviceTime : public testing::Test {
 protected:
  /// A second later, each worker gives a sample.
  void round(const std::vector<std::pair<KernelClock::Activity, std::chrono::seconds>>& samples) {
    now_ += 1s;
    const auto workers = static_cast<uint32_t>(samples.size());
    for (uint32_t index = 0; index < workers; ++index) {
      const auto [activity, sinceCoreEnded] = samples[index];
      const auto passed =
          clock.add(&workers_[index], {activity, sinceCoreEnded, workers, changes, now_});
      EXPECT_EQ(passed.has_value(), index + 1 == workers);
    }
  }

  KernelClock clock;
  uint64_t changes = 0;

 private:
  KernelClock::Clock::time_point now_;
  char workers_[2] = {};
};

TEST_F(DeviceTime, WorkCountsByItsKindAfterTwoSeconds) {
  round({{ScalarWork, 2s}});
  EXPECT_EQ(clock.total(), 0ms);
  round({{ScalarWork, 3s}});
  EXPECT_EQ(clock.total(), 100ms);
  round({{PipeWork, 4s}});
  EXPECT_EQ(clock.total(), 110ms);
}

TEST_F(DeviceTime, OnlyTheLongestBlockCounts) {
  for (const auto length : {12s, 32s, 22s}) {
    round({{PipeWork, 0s}});
    round({{PipeWork, length}});
  }
  EXPECT_EQ(clock.total(), 300ms);
}

TEST_F(DeviceTime, ACoreThatWaitsForASlowOneAddsNothing) {
  round({{PollsOrWaits, 12s}, {PipeWork, 12s}});
  round({{ScalarWork, 22s}, {PipeWork, 22s}});
  EXPECT_EQ(clock.total(), 200ms);
}

TEST_F(DeviceTime, StandingStillCountsInFull) {
  for (int count = 0; count < 3; ++count) round({{PollsOrWaits, 0s}, {PollsOrWaits, 0s}});
  EXPECT_EQ(clock.total(), 2s);
  ++changes;
  round({{PollsOrWaits, 0s}, {PollsOrWaits, 0s}});
  EXPECT_EQ(clock.total(), 2s);
}

}  // namespace
}  // namespace foothill::launcher
