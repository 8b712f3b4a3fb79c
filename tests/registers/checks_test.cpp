// What a vector function must not do, each beside its repaired twin.
#include "bench.h"
#include "foothill/isa/raw_access.h"

namespace foothill::test {
namespace {

using namespace AscendC;
using Floats = RegTensor<float>;
using enum Reg::MemType;

constexpr uint32_t kCount = 80;

/// Three buffers side by side, each of a register and a quarter. The first has been copied in.
struct Buffers {
  std::vector<float> global = std::vector<float>(size_t{2} * kCount, 1);
  LocalTensor<float> tensors[3];
  float *x, *y, *z;

  Buffers() {
    isa::foothill_check_raw_accesses();
    for (uint32_t at = 0; at < 3; ++at)
      tensors[at] = LocalTensor<float>(TPosition::VECCALC, at * kCount * 4, kCount);
    x = (float*)tensors[0].GetPhyAddr();
    y = (float*)tensors[1].GetPhyAddr();
    z = (float*)tensors[2].GetPhyAddr();
    copyIn(0);
    PipeBarrier<PIPE_ALL>();
  }
  void copyIn(size_t index) { DataCopy(tensors[index], globalOf(global), kCount); }
  void copyOut(size_t index) {
    PipeBarrier<PIPE_ALL>();
    DataCopy(globalOf(global)[kCount], tensors[index], kCount);
  }
};

Outcome tryOn950(const std::function<void(Buffers&)>& body) {
  return tryKernel(
      [&] {
        Buffers buffers;
        body(buffers);
        PipeBarrier<PIPE_ALL>();
      },
      kOn950);
}

#define EXPECT_SILENT(outcome) EXPECT_EQ((outcome).text, "")

/// Computes on whole registers, and stores `count` lanes.
void doubleAll(float* target, float* source, uint32_t count, uint32_t rounds = 2) {
  __VEC_SCOPE__ {
    Floats lanes;
    for (size_t round = 0; round < rounds; ++round) {
      Reg::LoadAlign(lanes, source + (64 * round));
      Reg::Add(lanes, lanes, lanes, Reg::CreateMask<float>());
      Reg::StoreAlign(target + (64 * round), lanes, Reg::UpdateMask<float>(count));
    }
  }
}

TEST(RegisterChecks, SpareLanesOfATailLoadAreNoFinding) {
  EXPECT_SILENT(tryOn950([](Buffers& ub) {
    ub.copyIn(1);
    doubleAll(ub.z, ub.x, kCount);
    ub.copyOut(2);
  }));
}

TEST(RegisterChecks, NorAreTheyWhereNoBufferBoundsThem) {
  EXPECT_SILENT(tryKernel(
      [] {
        std::vector<float> global(kCount);
        const LocalTensor<float> all(TPosition::VECCALC, 0, 1024);
        DataCopy(all[kCount], globalOf(global), kCount);
        doubleAll(inUb<float>(2048), inUb<float>(), kCount);
      },
      kOn950));
}

TEST(RegisterChecks, ALaneFromOutsideTheBufferMustNotBeKept) {
  const auto sum = [](uint32_t count) {
    return tryOn950([=](Buffers& ub) {
      __VEC_SCOPE__ {
        Floats lanes;
        uint32_t left = count;
        Reg::LoadAlign(lanes, ub.x + 64);
        Reg::Reduce(lanes, lanes, Reg::UpdateMask<float>(left));
        Reg::StoreAlign<float, Reg::StoreDist::DIST_FIRST_ELEMENT_B32>(ub.z, lanes, {});
      }
    });
  };
  EXPECT_SILENT(sum(16));
  EXPECT_TRUE(
      wentOn(sum(17), "local-out-of-bounds",
             {"'Reg::LoadAlign' reads", "192 bytes past the end", "'Reg::StoreAlign' keeps"}));
}

TEST(RegisterChecks, AStoreStaysInItsBufferEvenWhereTheNextBegins) {
  const auto fill = [](uint32_t rounds) {
    return tryOn950([=](Buffers& ub) {
      __VEC_SCOPE__ {
        Floats lanes;
        Reg::Duplicate(lanes, 0);
        for (size_t round = 0; round < rounds; ++round) Reg::Store(ub.y + (40 * round), lanes, 40);
      }
    });
  };
  EXPECT_SILENT(fill(2));
  EXPECT_TRUE(
      wentOn(fill(3), "local-out-of-bounds", {"'Reg::Store' writes", "160 bytes past the end"}));
}

TEST(RegisterChecks, RunningOnIntoUnusedMemoryIsOnlyAWarning) {
  const auto overrun = [](bool isUsed) {
    return tryOn950([=](Buffers& ub) {
      if (isUsed) Duplicate(LocalTensor<float>(TPosition::VECCALC, 3 * kCount * 4, 8), 1.0F, 8);
      for (int round = 0; round < 2; ++round) doubleAll(ub.z, ub.x, 128);
      ub.copyOut(2);
    });
  };
  EXPECT_TRUE(warned(overrun(false), "local-out-of-bounds", {"192 bytes past the end", "unused"}));
  EXPECT_TRUE(wentOn(overrun(true), "local-out-of-bounds", {"'Reg::StoreAlign' writes"}));
}

TEST(RegisterChecks, AnAlignedAccessMustBeAligned) {
  EXPECT_TRUE(found(tryOn950([](Buffers& ub) { doubleAll(ub.z, ub.x + 4, 8, 1); }), "misaligned"));
}

TEST(RegisterChecks, AFunctionNeedsFlagsAgainstCopies) {
  EXPECT_TRUE(wentOn(tryOn950([](Buffers& ub) {
                       ub.copyIn(0);
                       doubleAll(ub.z, ub.x, kCount);
                     }),
                     "pipe-hazard", {"'Reg::LoadAlign' on pipe V may read", "MTE2_V"}));
  EXPECT_TRUE(wentOn(tryOn950([](Buffers& ub) {
                       doubleAll(ub.z, ub.x, kCount);
                       DataCopy(globalOf(ub.global), ub.tensors[2], kCount);
                     }),
                     "pipe-hazard", {"'Reg::StoreAlign' on pipe V writes", "V_MTE3"}));
}

void storeThenLoad(Buffers& ub, const std::function<void()>& between, bool inOneRegister = false) {
  __VEC_SCOPE__ {
    const MaskReg all = Reg::CreateMask<float>();
    Floats stored, other;
    Floats& loaded = inOneRegister ? stored : other;
    Reg::Duplicate(stored, 1);
    Reg::StoreAlign(ub.y, stored, all);
    between();
    Reg::LoadAlign(loaded, ub.y);
    Reg::StoreAlign(ub.z, loaded, all);
  }
}

TEST(RegisterChecks, ALoadAfterAStoreNeedsTheRightBarrierOrTheSameRegister) {
  EXPECT_TRUE(wentOn(tryOn950([](Buffers& ub) { storeThenLoad(ub, [] {}); }), "pipe-hazard",
                     {"LocalMemBar<MemType::VEC_STORE, MemType::VEC_LOAD>"}));
  EXPECT_TRUE(wentOn(tryOn950([](Buffers& ub) {
                       storeThenLoad(ub, [] { Reg::LocalMemBar<VEC_LOAD, VEC_STORE>(); });
                     }),
                     "pipe-hazard"));
  EXPECT_SILENT(tryOn950(
      [](Buffers& ub) { storeThenLoad(ub, [] { Reg::LocalMemBar<VEC_ALL, VEC_ALL>(); }); }));
  EXPECT_SILENT(tryOn950([](Buffers& ub) { storeThenLoad(ub, [] {}, true); }));
  // A function is complete before the next begins, and a store may follow its own load.
  EXPECT_SILENT(tryOn950([](Buffers& ub) {
    doubleAll(ub.x, ub.x, kCount);
    doubleAll(ub.z, ub.x, kCount);
  }));
}

TEST(RegisterChecks, SoDoesAScalarLoadInTheFunction) {
  const auto read = [](bool waits) {
    return tryOn950([=](Buffers& ub) {
      storeThenLoad(
          ub,
          [&] {
            static const isa::Site kHere = isa::Site::here();
            if (waits) Reg::LocalMemBar<VEC_STORE, SCALAR_LOAD>();
            isa::foothill_raw_read(ub.y, ub.y + 3, 4, &kHere);
          },
          true);
    });
  };
  EXPECT_TRUE(wentOn(read(false), "pipe-hazard", {"MemType::SCALAR_LOAD"}));
  EXPECT_SILENT(read(true));
}

TEST(RegisterChecks, AStoreOverAnotherRegistersBytesIsFragile) {
  const auto overwrite = [](bool loadsFirst, bool waits) {
    return tryOn950([=](Buffers& ub) {
      __VEC_SCOPE__ {
        const MaskReg all = Reg::CreateMask<float>();
        Floats first, second;
        Reg::Duplicate(first, 1);
        Reg::Duplicate(second, 2);
        if (loadsFirst) Reg::LoadAlign(first, ub.x);
        if (!loadsFirst) Reg::StoreAlign(ub.x, first, all);
        if (waits) Reg::LocalMemBar<VEC_ALL, VEC_ALL>();
        Reg::StoreAlign(ub.x, second, all);
      }
    });
  };
  for (const bool loadsFirst : {false, true}) {
    EXPECT_TRUE(warned(overwrite(loadsFirst, false), "fragile-sync",
                       {loadsFirst ? "VEC_LOAD, " : "VEC_STORE, "}));
    EXPECT_SILENT(overwrite(loadsFirst, true));
  }
}

TEST(RegisterChecks, UndefinedLanesAreFollowedToGlobalMemory) {
  const auto mix = [](bool usesUndefined, bool fromMemory) {
    return tryOn950([=](Buffers& ub) {
      doubleAll(ub.z, ub.x, kCount);
      __VEC_SCOPE__ {
        Floats known, unknown, low, high;
        Reg::LoadAlign(known, ub.x);
        if (fromMemory) Reg::LoadAlign(unknown, ub.y);
        Reg::Interleave(low, high, known, unknown);
        Reg::DeInterleave(known, unknown, low, high);
        Reg::StoreAlign(ub.z, usesUndefined ? unknown : known, Reg::CreateMask<float>());
      }
      ub.copyOut(2);
    });
  };
  for (const bool fromMemory : {false, true}) {
    EXPECT_TRUE(warned(mix(true, fromMemory), "uninitialized-read", {"Reg::StoreAlign"}));
    EXPECT_SILENT(mix(false, fromMemory));
  }
}

TEST(RegisterChecks, UnalignedStreamsNeedTheirStartAndTheirEnd) {
  const auto copy = [](bool primes, bool ends, uint32_t gap = 0) {
    return tryOn950([=](Buffers& ub) {
      __VEC_SCOPE__ {
        Reg::UnalignReg loads, stores;
        Floats lanes;
        float* target = ub.z;
        if (primes) Reg::LoadUnAlignPre(loads, ub.x + 1);
        Reg::LoadUnAlign(lanes, loads, ub.x + 1);
        Reg::StoreUnAlign(target, lanes, stores, 5);
        target += gap;
        Reg::StoreUnAlign(target, lanes, stores, 5);
        if (ends) Reg::StoreUnAlignPost(target, stores, 0);
      }
    });
  };
  EXPECT_SILENT(copy(true, true));
  EXPECT_TRUE(wentOn(copy(false, true), "bad-parameter", {"needs a LoadUnAlignPre"}));
  EXPECT_TRUE(wentOn(copy(true, false), "bad-parameter", {"holds back its last 8 bytes"}));
  EXPECT_TRUE(wentOn(copy(true, true, 9), "bad-parameter", {"each run of stores must end"}));
}

TEST(RegisterChecks, EqualIndicesOfAScatterMustNotHaveDifferentValues) {
  EXPECT_TRUE(wentOn(tryOn950([](Buffers& ub) {
                       Floats lanes;
                       RegTensor<uint32_t> indices;
                       Reg::Arange(lanes, 0);
                       Reg::Duplicate(indices, 3);
                       Reg::Scatter(ub.z, lanes, indices, Reg::CreateMask<float>());
                     }),
                     "bad-parameter", {"the index 3 in lanes 0 and 1"}));
}

TEST(RegisterChecks, ATypeOrAChipThatLacksTheCallIsNamed) {
  const auto takeRoots = [] {
    RegTensor<int32_t> lanes;
    Reg::Sqrt(lanes, lanes, Reg::CreateMask<int32_t>());
  };
  EXPECT_TRUE(found(tryKernel(takeRoots, kOn950), "unsupported-on-soc",
                    {"'Reg::Sqrt' does not take int32_t"}));
  EXPECT_TRUE(
      found(tryKernel(takeRoots), "unsupported-on-soc", {"'Reg::CreateMask' does not exist"}));
}

}  // namespace
}  // namespace foothill::test
