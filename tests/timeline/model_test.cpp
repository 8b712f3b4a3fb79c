// Expected times are published rates and measurements, or follow from what a kernel must wait for.
#include "foothill/analysis/routines.h"
#include "foothill/device/core.h"
#include "foothill/isa/scalar_work.h"
#include "timeline/profiles.h"

namespace foothill::test {
namespace {

TEST(Timeline, TwoBuffersAreFasterThanOne) {
  const AddKernel add;
  const Profile one = profileOf(add.with(8192, 1), {.blocks = 8});
  const Profile two = profileOf(add.with(8192, 2), {.blocks = 8});
  EXPECT_LT(two.duration(), 0.9 * one.duration());
  EXPECT_TRUE(advises(one, "single-buffer"));
  EXPECT_FALSE(advises(two, "single-buffer"));
  EXPECT_EQ(two.peakBytes[0], 2 * 3 * 8192 * sizeof(half));
}

TEST(Timeline, LargeTilesAreMoreThanTwiceAsFast) {
  const AddKernel add;
  const Profile small = profileOf(add.with(128, 2), {.blocks = 8});
  const Profile large = profileOf(add.with(8192, 2), {.blocks = 8});
  EXPECT_GT(small.duration(), 2 * large.duration());
  EXPECT_TRUE(advises(small, "small-transfers"));
  EXPECT_FALSE(advises(large, "small-transfers"));
}

TEST(Timeline, AdvisesMoreCoresOnlyWhereTheyWouldHelp) {
  const AddKernel add;
  EXPECT_TRUE(advises(profileOf(add.with(8192, 2), {.blocks = 2}), "idle-cores"));
  const Profile saturated = profileOf(add.with(8192, 2), {.blocks = 32});
  EXPECT_FALSE(advises(saturated, "idle-cores"));
  EXPECT_NE(renderSummary(saturated).find("bandwidth of global memory"), std::string::npos);
}

TEST(Timeline, TellsNeedlessBarriersFromNeededOnes) {
  const AddKernel add;
  EXPECT_TRUE(advises(profileOf(add.with(2048, 2, true), {.blocks = 8}), "needless-barrier"));
  const Profile needed = profileOf([&] {
    for (uint32_t at = 0; at < 64 * KiB; at += 2048) {
      DataCopy(inUb(0, 2048), add.x.tensor()[at], 2048);
      PipeBarrier<PIPE_ALL>();
      DataCopy(add.z.tensor()[at], inUb(0, 2048), 2048);
      PipeBarrier<PIPE_ALL>();
    }
  });
  EXPECT_FALSE(advises(needed, "needless-barrier"));
}

TEST(Timeline, BankConflictsFollowThePublishedMeasurements) {
  const struct {
    uint32_t src0, src1, dst;
    Cycles cycles;
  } cases[] = {{0, 0x10100, 0x20000, 86}, {0, 0x4000, 0x10000, 150}, {0, 0x10000, 0x14100, 150},
               {0, 0x10100, 0x4000, 86},  {0, 0x10100, 0x4020, 135}, {0, 0x10100, 0x10100, 86}};
  for (const auto& row : cases) {
    const Profile profile = profileOf([&] {
      Add(inUb<float>(row.dst, 4096), inUb<float>(row.src0, 4096), inUb<float>(row.src1, 4096),
          4096);
    });
    EXPECT_NEAR(busy(profile, Pipe::V), row.cycles, 2) << row.src1 << ' ' << row.dst;
    EXPECT_EQ(advises(profile, "bank-conflict"), row.cycles > 86);
  }
}

TEST(Timeline, UnitsRunAtTheirDocumentedRates) {
  const auto exp = [](uint32_t count) {
    return busy(profileOf([=] { Exp(inUb(0, count), inUb(0, count), count); }), Pipe::V);
  };
  EXPECT_EQ(exp(8192) - exp(4096), 4096 / 32);

  const auto product = [](uint16_t depth) {
    const Body kernel = [=] {
      Mmad(LocalTensor<float>(TPosition::CO1, 0, 64 * 64),
           LocalTensor<half>(TPosition::A2, 0, 64 * depth),
           LocalTensor<half>(TPosition::B2, 0, 64 * depth),
           MmadParams(64, 64, depth, 0, false, true));
    };
    return busy(profileOf(kernel, {.type = isa::KernelType::Cube}), Pipe::M);
  };
  EXPECT_EQ(product(256) - product(128), 64 * 64 * 128 / 4096);
}

TEST(Timeline, PipesOverlapUnlessAFlagOrdersThem) {
  const Global x(64 * KiB);
  const auto run = [&](bool ordered) {
    return profileOf([&] {
      DataCopy(inUb(0, 8192), x.tensor(), 8192);
      if (ordered) SetFlag<HardEvent::MTE2_V>(0);
      if (ordered) WaitFlag<HardEvent::MTE2_V>(0);
      Exp(inUb(64 * KiB, 8192), inUb(64 * KiB, 8192), 8192);
    });
  };
  const Profile free = run(false);
  const Profile ordered = run(true);
  EXPECT_NEAR(free.length, busy(free, Pipe::Mte2), 10);
  EXPECT_NEAR(ordered.length, busy(free, Pipe::Mte2) + busy(free, Pipe::V), 10);
  EXPECT_FALSE(free.tracks[0].spans[1].arrow);
  EXPECT_EQ(ordered.tracks[0].spans[1].arrow.value().from, Pipe::Mte2);
}

/// Each block reads its own `share` of bytes.
Body reading(const Global& x, uint32_t share, uint32_t passes, bool bypass = false) {
  return [=, &x] {
    GlobalTensor<uint8_t> bytes = x.tensor<uint8_t>();
    if (bypass) bytes.SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE);
    for (uint32_t at = 0; at < passes * share; at += 64 * KiB) {
      DataCopy(inUb<uint8_t>(0, 64 * KiB), bytes[(GetBlockIdx() * share) + (at % share)], 64 * KiB);
    }
  };
}

TEST(Timeline, CoresShareTheBandwidthOfGlobalMemory) {
  const Global x(48 * MiB);
  const Cycles one = profileOf(reading(x, MiB, 1)).length;
  EXPECT_NEAR(profileOf(reading(x, MiB, 1), {.blocks = 8}).length, one, 0.02 * one);
  const Profile all = profileOf(reading(x, MiB, 1), {.blocks = 48});
  // Published copies reach 1.41 to 1.49 TB/s.
  EXPECT_NEAR(48 * MiB / all.microseconds(all.length), 1.45e6, 0.07e6);
}

TEST(Timeline, L2ServesWhatFitsAndIsNotBypassed) {
  const Global x(8 * MiB);
  const Launching fourMib{.chip = "Ascend310B1"};
  EXPECT_EQ(profileOf(reading(x, 2 * MiB, 3), fourMib).bytesFromL2, 4 * MiB);
  EXPECT_EQ(profileOf(reading(x, 8 * MiB, 3), fourMib).bytesFromL2, 0);
  EXPECT_EQ(profileOf(reading(x, 2 * MiB, 3, true), fourMib).bytesFromL2, 0);
}

TEST(Timeline, RowsThatStraddleLinesTakeLonger) {
  const Global x(8 * MiB);
  const auto run = [&](uint32_t gap) {
    return profileOf([&] {
      DataCopyPad(inUb(0, 64 * KiB), x.tensor(), DataCopyExtParams(64, 2048, gap, 0, 0),
                  DataCopyPadExtParams<half>());
    });
  };
  const Profile aligned = run(4096);
  const Profile shifted = run(4094);
  EXPECT_GT(shifted.length, 1.2 * aligned.length);
  EXPECT_EQ(adviceOn(aligned), Kinds{});
  EXPECT_EQ(adviceOn(shifted), Kinds{"misaligned-rows"});
}

TEST(Timeline, BlocksRunInWaves) {
  const auto length = [](uint32_t blocks) {
    return profileOf([] { compute(4); }, {.blocks = blocks}).length;
  };
  EXPECT_EQ(length(48), length(1));
  EXPECT_EQ(length(49), 2 * length(1));
  EXPECT_EQ(length(144), 3 * length(1));
}

TEST(Timeline, ABarrierWaitsForTheSlowestCore) {
  const Body kernel = [] {
    compute(GetBlockIdx() == 3 ? 100 : 1);
    SyncAll();
    compute(GetBlockIdx() == 0 ? 100 : 1);
  };
  const Cycles hundred = profileOf([] { compute(100); }).length;
  EXPECT_NEAR(profileOf(kernel, {.blocks = 4}).length, 2 * hundred, 0.05 * hundred);
}

TEST(Timeline, AWaitThatHoldsUpSeveralPipesCountsOnce) {
  const Global x(KiB);
  const Profile profile = profileOf([&] {
    compute(100);
    PipeBarrier<PIPE_ALL>();
    DataCopy(inUb(0, 16), x.tensor(), 16);
    DataCopy(x.tensor()[256], inUb(KiB, 16), 16);
  });
  const auto barrier = std::ranges::find(profile.lines, Pipe::All, &timeline::Line::pipe);
  EXPECT_GT(barrier->waited, 0.8 * busy(profile, Pipe::V));
  EXPECT_LT(barrier->waited, profile.length);
}

TEST(Timeline, DoesNotDependOnThreadsAddressesOrSpilling) {
  const auto run = [](uint32_t threads, uint64_t memoryBytes) {
    const Global shift(threads * 4160);
    const AddKernel add;
    const Body kernel = [&] {
      add.with(128, 2)();
      SyncAll();
      add.with(4096, 1)();
    };
    const Profile profile =
        profileOf(kernel, {.blocks = 8, .threads = threads}, {.memoryBytes = memoryBytes});
    return renderPipeUtilization(profile) + renderSummary(profile) + renderTrace(profile);
  };
  const std::string expected = run(1, 64 * MiB);
  EXPECT_TRUE(run(3, 64 * MiB) == expected);
  EXPECT_TRUE(run(2, 0) == expected);
}

TEST(Timeline, APollCountsOnce) {
  const Global flag(64);
  const auto length = [&](uint32_t polls) {
    const Body kernel = [&] {
      const GlobalTensor<int32_t> word = flag.tensor<int32_t>();
      for (uint32_t count = 0; count < polls; ++count) {
        DataCacheCleanAndInvalid<int32_t, CacheLine::SINGLE_CACHE_LINE>(word);
        word.GetValue(0);
      }
    };
    return profileOf(kernel).length;
  };
  EXPECT_GT(length(1), 0);
  EXPECT_EQ(length(50), length(1));
}

TEST(Timeline, ScalarAccessesAreCountedAndFolded) {
  constexpr uint32_t kCount = 20000;
  const Profile profile = profileOf([] {
    const LocalTensor<half> x = inUb(0, kCount);
    for (uint32_t at = 0; at < kCount; ++at) x.SetValue(at, x.GetValue(at) + x.GetValue(0));
  });
  // The published 34 cycles include the loop, which the host's compiler does not count.
  EXPECT_NEAR(profile.length, 31 * kCount, 3 * kCount);
  EXPECT_EQ(profile.tracks[0].spans.size(), 2);
}

TEST(Timeline, AStridedWriteIntoOneGroupOfBanksTakesEightCycles) {
  const auto copy = [](uint16_t stride) {
    return profileOf([=] {
      Copy(inUb(72 * KiB, 20000), inUb(0, 144 * 128), 128, 144, CopyRepeatParams(stride, 1, 1, 8));
    });
  };
  // The published times of the pipe are 8.1 and 1.2 cycles for each repeat.
  EXPECT_NEAR(busy(copy(144), Pipe::V), 8.1 * 144, 15);
  EXPECT_NEAR(busy(copy(145), Pipe::V), 1.2 * 144, 15);
  EXPECT_TRUE(advises(copy(144), "bank-conflict"));
  EXPECT_FALSE(advises(copy(145), "bank-conflict"));

  const Global x(64 * KiB);
  const Profile besideLoads = profileOf([&] {
    DataCopy(inUb(128 * KiB, 32 * KiB), x.tensor(), 32 * KiB);
    Copy(inUb(72 * KiB, 20000), inUb(0, 144 * 128), 128, 144, CopyRepeatParams(144, 1, 1, 8));
  });
  EXPECT_NE(renderSummary(besideLoads).find("another pipe is the limit [bank-conflict]"),
            std::string::npos);
}

TEST(Timeline, AHighLevelCallCostsWhatItsInstructionsDo) {
  constexpr uint32_t kCount = 4096;
  const auto x = [] { return inUb<float>(0, kCount); };
  const auto y = [] { return inUb<float>((64 * KiB) + 256, kCount); };
  const auto scratch = [] { return inUb<uint8_t>(128 * KiB, 64 * KiB); };
  const auto cyclesOf = [](const Body& kernel) { return busy(profileOf(kernel), Pipe::V); };
  const Cycles byHand = cyclesOf([&] {
    Muls(y(), x(), -1.0F, kCount);
    Exp(y(), y(), kCount);
    Adds(y(), y(), 1.0F, kCount);
    Div(y(), x(), y(), kCount);
  });
  EXPECT_EQ(cyclesOf([&] { Silu(y(), x(), kCount); }), byHand);
  EXPECT_GT(cyclesOf([&] { Sin(y(), x(), scratch(), kCount); }), 3 * byHand);

  const Cycles stretched = cyclesOf([&] {
    const uint32_t from[] = {16, 1};
    const uint32_t to[] = {16, 256};
    LocalTensor<uint8_t> space = scratch();
    Broadcast<float, 2, 1>(y(), x(), to, from, space);
  });
  const Cycles copied = cyclesOf([&] { Abs(y(), x(), kCount); });
  EXPECT_GT(stretched, copied);
  EXPECT_LT(stretched, 2 * copied);
}

TEST(Timeline, EveryHighLevelCallHasItsInstructions) {
  for (const catalog::Operation* call : catalog::allOperations()) {
    // These are not on pipe V.
    if (call->name.starts_with("Matmul::") || call->name == "REGIST_MATMUL_OBJ") continue;
    EXPECT_EQ(timeline::routineOf(*call) != nullptr, call->cost == catalog::Cost::Library)
        << call->name << ": see analysis/src/timeline/routines.cpp";
  }
}

TEST(Timeline, AStoreWithUnitFlagsIsBusyWhileItWaitsForItsProduct) {
  const Global c(128 * KiB);
  const auto run = [&](bool hasUnitFlags) {
    const Body kernel = [&] {
      const LocalTensor<float> sums(TPosition::CO1, 0, 128 * 256);
      for (uint32_t step = 0; step < 128; ++step) {
        MmadParams product(128, 256, 64, 0, false, step == 0);
        product.unitFlag = !hasUnitFlags ? 0 : step == 127 ? 3 : 2;
        Mmad(sums, LocalTensor<half>(TPosition::A2, 0, 128 * 64),
             LocalTensor<half>(TPosition::B2, 0, 256 * 64), product);
      }
      if (!hasUnitFlags) SetFlag<HardEvent::M_FIX>(0);
      if (!hasUnitFlags) WaitFlag<HardEvent::M_FIX>(0);
      FixpipeParamsV220 store(256, 128, 128, 256, false);
      store.unitFlag = hasUnitFlags ? 3 : 0;
      Fixpipe(c.tensor<float>(), sums, store);
    };
    return profileOf(kernel, {.type = isa::KernelType::Cube});
  };
  // Published: 1,723 cycles for such a block, where the product has ended.
  const Cycles plain = busy(run(false), Pipe::Fix);
  EXPECT_NEAR(plain, 1723, 350);
  // It is issued as soon as the last of the products has room in a queue of 32.
  EXPECT_NEAR(busy(run(true), Pipe::Fix) - plain, 32 * 512, 600);
}

TEST(Timeline, EachCoreKeepsItsOwnScalarWork) {
  const Body kernel = [] {
    if (GetBlockIdx() == 0) isa::foothill_scalar_operations += 1000000;
    device::Core::current().scheduler().yield({});
    compute(1);
  };
  const Profile profile = profileOf(kernel, {.blocks = 2, .threads = 1});
  EXPECT_GT(profile.cores[0].busy.of(Pipe::S), 100000);
  EXPECT_LT(profile.cores[1].busy.of(Pipe::S), 100);
}

TEST(Timeline, EveryOutputSaysHowFarToTrustIt) {
  for (const catalog::Chip& chip : catalog::allChips()) {
    const std::string name(chip.name);
    const Profile profile = profileOf([] {}, {.chip = name.c_str()});
    const bool measured = name.starts_with("Ascend910") && chip.cubeCores == 24;
    for (const auto render :
         {timeline::renderSummary, timeline::renderOpBasicInfo, timeline::renderPipeUtilization,
          timeline::renderTrace, timeline::renderHtml}) {
      const std::string text = render(profile);
      EXPECT_NE(text.find("estimate"), std::string::npos) << name;
      EXPECT_EQ(text.find("uncalibrated") == std::string::npos, measured) << name;
    }
  }
}

TEST(Timeline, AStoppedKernelHasNoProfile) {
  bool delivered = false;
  const device::ObserverRegistration registration([&](device::Launch& launch) {
    return timeline::observe(launch, {}, [&](const Profile&) { delivered = true; });
  });
  EXPECT_TRUE(tryKernel([] { WaitFlag<HardEvent::V_S>(0); }).stopped);
  EXPECT_FALSE(delivered);
}

}  // namespace
}  // namespace foothill::test
