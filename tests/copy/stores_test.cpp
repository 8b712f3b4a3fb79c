// Atomic stores and fills, and what the copies tell observers.
#include <cmath>

#include "copy/memories.h"
#include "foothill/ascendc/basic/atomic.h"
#include "foothill/ascendc/basic/intrinsics.h"
#include "foothill/ascendc/basic/pipe.h"
#include "foothill/ascendc/basic/state.h"
#include "foothill/device/core.h"
#include "support/numbers.h"

namespace foothill::test {
namespace {

using namespace AscendC;
using device::AccessKind;
using isa::AtomicKind;
using Real = long double;

Real combined(AtomicKind kind, Real held, Real given) {
  if (kind == AtomicKind::Add) return held + given;
  if (kind == AtomicKind::Min) return -combined(AtomicKind::Max, -held, -given);
  if (std::isnan(held) || std::isnan(given)) return NAN;
  return held > given || (held == given && std::signbit(given)) ? held : given;
}

template <class T>
void checkAtomics(Memories& m) {
  constexpr ElementType kType = isa::kElementType<T>;
  const auto kind = static_cast<AtomicKind>(m.between(0, 2));
  const bool saturates = sizeof(T) == 2 && isReal(kType) && m.between(0, 1) != 0;
  const Real largest = kType == ElementType::Half ? 65504 : 0x1.FEp127L;
  const DataCopyExtParams rows(m.between(1, 3), sizeof(T) * m.between(1, 4500 / sizeof(T)), 0,
                               m.between(0, 9), 0);
  const uint32_t start = m.between(0, 9);
  fillRandom(kType, m.ub, m.random);
  std::ranges::copy(m.ub, onChip(device::Space::Ub).begin());

  for (size_t row = 0; row < rows.blockCount; ++row) {
    for (size_t at = 0; at < rows.blockLen; at += sizeof(T)) {
      std::byte* held = &m.gm[start + (row * (rows.blockLen + rows.dstStride)) + at];
      const std::byte* given = &m.ub[(row * ((rows.blockLen + 31) / 32 * 32)) + at];
      Real result = combined(kind, loadNumber(kType, held), loadNumber(kType, given));
      if (saturates) result = std::isnan(result) ? 0 : std::clamp(result, -largest, largest);
      storeNumber(kType, result, held);
    }
  }
  SetCtrlSpr<48, 48>(saturates ? 0 : 1);
  if (kind == AtomicKind::Add) SetAtomicAdd<T>();
  if (kind == AtomicKind::Max) SetAtomicMax<T>();
  if (kind == AtomicKind::Min) SetAtomicMin<T>();
  m.check([&] { DataCopyPad(m.global<T>(start), m.local<T>(), rows); });
  DisableDmaAtomic();
  copyBytes(m.gm, 0, m.ub, 0, 32);
  m.check([&] { DataCopy(m.global<T>(), m.local<T>(), 32 / sizeof(T)); });
}

TEST(Atomics, CombineEachTypeWithMemory) {
  forEachSeed(checkAtomics<int8_t>);
  forEachSeed(checkAtomics<bfloat16_t>);
  forEachSeed(checkAtomics<half>);
  forEachSeed(checkAtomics<int16_t>);
  forEachSeed(checkAtomics<int32_t>);
  forEachSeed(checkAtomics<float>);
}

TEST(Atomics, LoseNoUpdateBetweenThreads) {
  constexpr uint32_t kCount = 3000;
  constexpr int32_t kRounds = 200;
  std::vector<int32_t> sums(kCount + 8);
  runKernel(
      [&] {
        const LocalTensor<int32_t> ones(TPosition::VECOUT, 0, kCount);
        std::fill_n(elementsOf(ones), kCount, 1);
        SetAtomicAdd<int32_t>();
        for (int32_t round = 0; round < kRounds; ++round) {
          DataCopy(globalOf(sums)[round % 2 * 8], ones, kCount);
        }
        SetAtomicNone();
      },
      {.blocks = 16, .threads = 4});
  for (size_t index = 0; index < sums.size(); ++index) {
    ASSERT_EQ(sums[index], (index < 8 || index >= kCount ? 8 : 16) * kRounds) << index;
  }
}

TEST(Atomics, UseTheModesTypeAndNotTheTensors) {
  std::vector<float> sums(8, 1.5F);
  runKernel([&] {
    const LocalTensor<float> values(TPosition::VECOUT, 0, 8);
    std::fill_n(elementsOf(values), 8, 2.0F);
    set_atomic_f32();
    set_atomic_add();
    DataCopy(globalOf(sums).ReinterpretCast<uint8_t>(), values.ReinterpretCast<uint8_t>(), 32);
    set_atomic_none();
  });
  EXPECT_EQ(sums, std::vector(8, 3.5F));
}

TEST(Atomics, ReportAModeThatIsLeftOn) {
  EXPECT_TRUE(
      found(tryKernel([] { SetAtomicMax<half>(); }), "mode-not-restored", {"stores_test.cpp"}));
  runKernel([] {
    SetAtomicAdd<float>();
    InitSocState();
  });
  runKernel([] {
    SetAtomicAdd<float>();
    const TPipe pipe;
  });
}

TEST(Atomics, RefuseWhatTheChipCannotDo) {
  EXPECT_TRUE(found(tryKernel(
                        [] {
                          SetAtomicAdd<int32_t>();
                          SetAtomicNone();
                        },
                        {.chip = "Ascend310P3"}),
                    "unsupported-on-soc", {"int32_t"}));
  EXPECT_TRUE(found(tryKernel(
                        [] {
                          SetAtomicMin<float>();
                          SetAtomicNone();
                        },
                        {.chip = "Ascend310B1"}),
                    "unsupported-on-soc", {"SetAtomicMin"}));
  const Outcome partial = tryCopy([](auto ub, auto gm) {
    SetAtomicAdd<float>();
    DataCopyPad(gm.template ReinterpretCast<half>(), ub.template ReinterpretCast<half>(),
                {1, 6, 0, 0});
  });
  EXPECT_TRUE(found(partial, "bad-parameter", {"6 bytes", "the mode was set here"}));
}

TEST(Fill, WritesExactlyTheCountThroughSpareUb) {
  for (const uint32_t count : {0U, 1U, 17U, 300001U}) {
    std::vector<int16_t> values(count + 2, 1);
    runKernel([&] {
      TPipe pipe;
      TBuf<> buffer;
      pipe.InitBuffer(buffer, 64);
      buffer.Get<int16_t>().SetValue(31, 5);
      auditFootprints([&] { Fill(globalOf(values)[1], count, -3); });
      EXPECT_EQ(buffer.Get<int16_t>().GetValue(31), 5);
    });
    std::vector<int16_t> expected(count + 2, -3);
    expected.front() = expected.back() = 1;
    EXPECT_EQ(values, expected);
  }
}

template <class T>
void checkFillOn950(T value) {
  std::vector<T> values(39, 1);
  runKernel(
      [&] {
        const TPipe pipe;
        Fill(globalOf(values)[1], 37, value);
      },
      {.chip = "Ascend950PR_9599"});
  std::vector<T> expected(39, value);
  expected.front() = expected.back() = 1;
  EXPECT_EQ(values, expected);
}

TEST(Fill, TakesEveryIntegerOnThe950) {
  checkFillOn950<int8_t>(-3);
  checkFillOn950<uint64_t>(0x0102030405060708);
}

TEST(Fill, HasOlderNamesAndMayRepeatAValueWithoutAnEvent) {
  std::vector<float> values(6, 1);
  runKernel([&] {
    const TPipe pipe;
    InitOutput(globalOf(values), 2);
    InitGlobalMemory(globalOf(values)[3], 2, 0.0F);
  });
  EXPECT_EQ(values, (std::vector<float>{0, 0, 1, 0, 0, 1}));
}

TEST(Fill, RacesWithAFillOfAnotherValue) {
  const auto fillTwice = [](bool waits) {
    return tryCopy([waits](auto, auto gm) {
      const TPipe pipe;
      Fill(gm, 8, 1);
      if (waits) {
        SetFlag<HardEvent::MTE3_V>(0);
        WaitFlag<HardEvent::MTE3_V>(0);
      }
      Fill(gm[8], 8, 2);
    });
  };
  EXPECT_TRUE(found(fillTwice(false), "pipe-hazard", {"spare UB"}));
  EXPECT_EQ(fillTwice(true).text, "");
}

TEST(Fill, WarnsThatACubeCoreSkipsIt) {
  std::vector<float> values{1};
  const Outcome outcome =
      tryKernel([&] { Fill(globalOf(values), 1, 0.0F); }, {.type = isa::KernelType::Cube});
  EXPECT_TRUE(found(outcome, "uninitialized-read", {"does nothing"}));
  EXPECT_EQ(values[0], 1);
}

TEST(Fill, NeedsSpareUb) {
  const Outcome outcome = tryCopy([](auto, auto gm) {
    TPipe pipe;
    TBuf<> buffer;
    pipe.InitBuffer(buffer, 192 * 1024);
    Fill(gm, 8, 0);
  });
  EXPECT_TRUE(found(outcome, "buffer-overflow", {"'Fill' asks for 32 bytes of UB"}));
}

/// The bytes that `copy` reports to observers as accesses of `kind`.
uint64_t bytesReported(AccessKind kind, void (*copy)(LocalTensor<float>, GlobalTensor<float>)) {
  struct Counter : device::CoreObserver, device::LaunchObserver {
    Counter(AccessKind counted, uint64_t& sum) : kind(counted), total(sum) {}
    std::unique_ptr<CoreObserver> observe(device::Core& /*core*/) override {
      return std::make_unique<Counter>(kind, total);
    }
    void onSync(const device::Sync& /*sync*/, isa::Site /*at*/) override {}
    void onInstruction(const device::Instruction& instruction) override {
      for (const device::Access& access : instruction.accesses) {
        if (access.kind == kind) total += access.footprint.bytes();
      }
    }
    AccessKind kind;
    uint64_t& total;
  };
  uint64_t total = 0;
  const device::ObserverRegistration counter(
      [&](device::Launch&) { return std::make_unique<Counter>(kind, total); });
  tryCopy(copy);
  return total;
}

TEST(Observers, SeeWhichBytesAreArbitraryOrAtomic) {
  const auto arbitrary = [](auto ub, auto gm) {
    DataCopyPad(ub, gm, {2, 12, 0, 0}, {false, 1, 0, 0});
  };
  const auto chosen = [](auto ub, auto gm) { DataCopyPad(ub, gm, {2, 12, 0, 0}, {true, 1, 0, 0}); };
  const auto repeated = [](auto ub, auto gm) { DataCopyPad(ub, gm, {2, 12, 0, 0}, {}); };
  const auto atomic = [](auto ub, auto gm) {
    SetAtomicAdd<float>();
    DataCopy(gm, ub, 16);
  };
  EXPECT_EQ(bytesReported(AccessKind::Clobber, arbitrary), 40);
  EXPECT_EQ(bytesReported(AccessKind::Write, chosen), 64);
  EXPECT_EQ(bytesReported(AccessKind::Write, repeated), 64);
  EXPECT_EQ(bytesReported(AccessKind::AtomicAdd, atomic), 64);
}

}  // namespace
}  // namespace foothill::test
