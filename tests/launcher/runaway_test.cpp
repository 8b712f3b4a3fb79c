// Kernels that crash, or never end.
#include <chrono>
#include <csignal>

#include "foothill/ascendc/basic/cross_core.h"
#include "foothill/ascendc/basic/data_cache.h"
#include "foothill/ascendc/basic/identity.h"
#include "foothill/cpu_launch.h"
#include "support/kernels.h"
#include "support/scoped_settings.h"

namespace foothill::test {
namespace {

using namespace AscendC;
using namespace std::chrono_literals;

const LocalTensor<int32_t> kTile(TPosition::VECCALC, 0, 64);

__attribute__((no_sanitize("address", "undefined"))) void touch(void* base, size_t offset) {
  static_cast<volatile char*>(base)[offset] = 1;
}

[[maybe_unused]] __attribute__((no_sanitize("undefined"))) int divide(int top, int bottom) {
  return top / bottom;
}

[[maybe_unused]] int descend(int depth) { return depth < 0 ? 0 : descend(depth + 1) + 1; }

TEST(Crash, BecomesAFindingThatSaysWhatTheAddressWas) {
  static void* const live = allocateShared(100, {});
  static void* const freed = allocateShared(1 << 20, {});
  freeShared(freed, {});
  const struct {
    const char* kind;
    const char* phrase;
    void (*kernel)();
  } cases[] = {
      {"gm-out-of-bounds", "0x8, so it is null", [] { touch(nullptr, 8); }},
      {"gm-out-of-bounds", "[300, 301) of a 100-byte allocation", [] { touch(live, 300); }},
      {"use-after-free", "has been freed", [] { touch(freed, 0); }},
      {"local-out-of-bounds", "UB byte 0x30000", [] { touch(elementsOf(kTile), 0x30000); }},
#ifndef __SANITIZE_THREAD__  // its own record of the calls overflows first
      {"crash", "overflows its stack", [] { descend(0); }},
#endif
      {"assertion", "aborts", [] { std::abort(); }},
      {"crash", "unreachable", [] { __builtin_trap(); }},
#ifdef __x86_64__
      {"crash", "by zero", [] { kTile.SetValue(0, divide(7, static_cast<int>(block_idx) - 2)); }},
#endif
  };
  for (const auto& each : cases) {
    const Outcome outcome = tryKernel(
        [&] {
          if (GetBlockIdx() == 2) each.kernel();
          SyncAll();
        },
        {.blocks = 4});
    EXPECT_TRUE(found(outcome, each.kind, {each.phrase, "in kernel 'test', block 2"}));
    EXPECT_TRUE(outcome.stopped);
  }
  freeShared(live, {});
}

TEST(CrashDeathTest, OutsideAKernelItGoesWhereItWouldHave) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto crashAfterALaunch = [](void (*handler)(int)) {
    std::signal(SIGSEGV, handler);
    runKernel([] { SyncAll(); });
    touch(nullptr, 0);
  };
  EXPECT_EXIT(crashAfterALaunch(SIG_DFL), testing::KilledBySignal(SIGSEGV), "");
  EXPECT_EXIT(crashAfterALaunch([](int) { std::_Exit(42); }), testing::ExitedWithCode(42), "");
}

class Watchdog : public testing::Test {
 protected:
  Watchdog() { device::settings().watchdogMilliseconds = 50; }

  ScopedSettings settings_{"Ascend910B1"};
  std::vector<int32_t> words_ = std::vector<int32_t>(64);
  volatile int32_t* const raw_ = words_.data();
};

TEST_F(Watchdog, NamesACoreThatPollsForEver) {
  const auto kernel = [&] {
    const auto flag = globalOf(words_);
    while (GetBlockIdx() == 1 && flag.GetValue(0) == 0) {
      DataCacheCleanAndInvalid<int32_t, CacheLine::SINGLE_CACHE_LINE>(flag);
    }
    SyncAll();
  };
  EXPECT_TRUE(
      found(tryKernel(kernel, {.blocks = 3}), "deadlock",
            {"block 1 waits in a loop that polls", "block 0 and 1 more wait in 'SyncAll'"}));
}

#ifndef __SANITIZE_THREAD__  // under which no core is interrupted
TEST_F(Watchdog, NamesACoreThatSpinsOnARawPointer) {
  const auto spin = [&] {
    if (GetBlockIdx() != 1) return;
    while (*raw_ == 0) {
    }
  };
  EXPECT_TRUE(found(tryKernel(spin, {.blocks = 2}), "deadlock",
                    {"block 1 waits for ever in a loop that spins"}));
}

TEST_F(Watchdog, ASpinningCoreMakesWayForTheWriterOnItsThread) {
  const auto kernel = [&] {
    const int64_t self = GetBlockIdx();
    // One of them counts its tries, and so never repeats itself.
    for ([[maybe_unused]] int64_t tries = 0; self != 3 && raw_[self + 1] == 0;)
      tries += self == 0 ? 1 : 0;
    raw_[self] = 1;
  };
  runKernel(kernel, {.blocks = 4, .threads = 1});
  EXPECT_EQ(words_[0], 1);
}
#endif

TEST_F(Watchdog, LeavesLongWorkAloneWhileOthersPollForIt) {
  for (const uint32_t threads : {1, 2}) {
    words_[0] = 0;
    const auto kernel = [&] {
      if (GetBlockIdx() == 0) {
        while (ReadGmByPassDCache(words_.data()) == 0) {
        }
        return;
      }
      for (const bool callsApi : {true, false}) {
        const auto end = std::chrono::steady_clock::now() + 200ms;
        for ([[maybe_unused]] int64_t round = 0; std::chrono::steady_clock::now() < end; ++round) {
          for (int step = 0; step < 10000; ++step) {
            if (callsApi) globalOf(words_).GetValue(32);
          }
        }
      }
      WriteGmByPassDCache(words_.data(), 1);
    };
    runKernel(kernel, {.blocks = 2, .threads = threads});
  }
}

}  // namespace
}  // namespace foothill::test
