// The forms of Matmul beyond a plain product from GM to GM.
#include "foothill/ascendc/basic/copy.h"
#include "foothill/ascendc/basic/elementwise.h"
#include "foothill/ascendc/basic/fixpipe.h"
#include "foothill/ascendc/basic/identity.h"
#include "foothill/ascendc/basic/utilities.h"
#include "foothill/ascendc/qualifiers.h"
#include "matmul/problem.h"

namespace foothill::test {
namespace {

using namespace AscendC;
using enum ElementType;

constexpr int kBlock = 32 * 32;

template <class Change>
constexpr MatmulConfig changed(MatmulConfig config, Change change) {
  change(config);
  return config;
}

/// Doubles a block in UB, and stores it as block number `index` of C.
void doubleAndStore(Problem& p, TQue<TPosition::VECOUT, 1>& queue, const LocalTensor<float>& block,
                    int index) {
  const int down = p.c.rows() / 32;
  const int across = p.c.columns() / 32;
  const bool firstM = p.tiling.iterateOrder == 0;
  const LocalTensor<float> doubled = queue.AllocTensor<float>();
  Add(doubled, block, block, kBlock);
  queue.EnQue(doubled);
  DataCopy(p.c.from<float>(32 * (firstM ? index % down : index / across),
                           32 * (firstM ? index / down : index % across)),
           queue.DeQue<float>(), {32, 4, 0, static_cast<uint16_t>(4 * (across - 1))});
  queue.FreeTensor(doubled);
}

testing::AssertionResult isDoubled(const Problem& p) {
  const Product product(p.a, p.b);
  return p.c.equals([&](int row, int column) { return 2 * product(row, column); });
}

TEST(Iterate, GivesBlocksToTheVectorUnitInTheTilingsOrder) {
  for (const char* chip : {"Ascend910B1", "Ascend310P3"}) {
    for (const int order : {0, 1}) {
      Problem p(64, 96, 40);
      p.tiling.iterateOrder = order;
      runKernel(
          [&] {
            TPipe pipe;
            Matmul<Halves, Halves, FloatsInUb, Floats> mm;
            REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &p.tiling);
            TBuf<> buffer;
            TQue<TPosition::VECOUT, 1> out;
            pipe.InitBuffer(buffer, kBlock * sizeof(float));
            pipe.InitBuffer(out, 1, kBlock * sizeof(float));
            TBuf<> forMatmul;
            pipe.InitBuffer(forMatmul, 32);
            mm.SetLocalWorkspace(forMatmul.Get<uint8_t>());
            p.feed(mm);
            for (int index = 0; mm.Iterate(); ++index) {
              mm.GetTensorC(buffer.Get<float>(), 0, true);
              doubleAndStore(p, out, buffer.Get<float>(), index);
            }
          },
          {.type = kMixed.type, .chip = chip});
      EXPECT_TRUE(isDoubled(p)) << chip << ", order " << order;
    }
  }
}

TEST(Iterate, RunsAheadIntoTheWorkspace) {
  Problem p(64, 64, 50);
  std::vector<float> workspace(size_t{4} * kBlock);
  runKernel(
      [&] {
        TPipe pipe;
        Matmul<Halves, Halves, FloatsInUb, Floats> mm;
        REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &p.tiling);
        TBuf<> buffer;
        TQue<TPosition::VECOUT, 1> out;
        pipe.InitBuffer(buffer, kBlock * sizeof(float));
        pipe.InitBuffer(out, 1, kBlock * sizeof(float));
        p.feed(mm);
        mm.SetWorkspace(globalOf(workspace));
        mm.Iterate<false>();
        for (int index = 0; index < 4; ++index) {
          if (index < 3) {
            mm.GetTensorC<false>(buffer.Get<float>());
          } else {
            PipeBarrier<PIPE_ALL>();
            DataCopy(buffer.Get<float>(), mm.GetTensorC<false>(), kBlock);
          }
          mm.WaitGetTensorC();
          doubleAndStore(p, out, buffer.Get<float>(), index);
        }
      },
      kMixed);
  EXPECT_TRUE(isDoubled(p));
}

TEST(Iterate, RunsAheadStraightToGm) {
  Problem p(40, 70, 50);
  runKernel(
      [&] {
        Matmul<Halves, Halves, Floats> mm;
        REGIST_MATMUL_OBJ(nullptr, nullptr, mm, &p.tiling);
        p.feed(mm);
        while (mm.Iterate<false>()) mm.GetTensorC<false>(p.c.from<float>());
      },
      kMixed);
  EXPECT_TRUE(p.isSolved());
}

TEST(Iterate, AddsPartialSums) {
  Problem p(32, 32, 96);
  runKernel(
      [&] {
        MatmulImpl<Halves, Halves, Floats> mm;
        mm.Init(&p.tiling);
        mm.SetTail(-1, -1, 48);
        for (const int step : {0, 48}) {
          mm.SetTensorA(p.a.from<half>(0, step));
          mm.SetTensorB(p.b.from<half>(step, 0));
          mm.Iterate(step != 0);
        }
        mm.GetTensorC(p.c.from<float>());
      },
      kCubeOnly);
  EXPECT_TRUE(p.isSolved());
}

TEST(Iterate, GivesEachStepOfKAsPartialOutput) {
  static constexpr auto kConfig = changed(CFG_MDL, [](auto& c) { c.isPartialOutput = true; });
  Problem p(32, 32, 64);
  Matrix steps(Float, 64, 32);
  runKernel(
      [&] {
        MatmulImpl<Halves, Halves, Floats, Floats, kConfig> mm;
        mm.Init(&p.tiling);
        p.feed(mm);
        for (int row = 0; mm.Iterate(); row += 32) mm.GetTensorC(steps.from<float>(row), 0, true);
      },
      kCubeOnly);
  const Product product(p.a, p.b);
  EXPECT_TRUE(steps.equals([&](size_t row, size_t column) {
    return product.over(row % 32, column, row / 32 * 32, (row / 32 * 32) + 32);
  }));
}

TEST(Iterate, LeavesSumsInTheKernelsL0c) {
  Problem p(32, 64, 40);
  runKernel(
      [&] {
        TPipe pipe;
        TQue<TPosition::CO1, 1> queue;
        pipe.InitBuffer(queue, 1, 2 * sizeof(float) * kBlock);
        MatmulImpl<Halves, Halves, MatmulType<TPosition::CO1, CubeFormat::NZ, float>, Floats> mm;
        mm.Init(&p.tiling);
        p.feed(mm);
        const LocalTensor<float> sums = queue.AllocTensor<float>();
        mm.Iterate(false, sums);
        mm.Iterate(false, sums[kBlock]);
        queue.EnQue(sums);
        Fixpipe(p.c.from<float>(), queue.DeQue<float>(), FixpipeParamsV220(64, 32, 32, 64, false));
        queue.FreeTensor(sums);
      },
      kCubeOnly);
  EXPECT_TRUE(p.isSolved());
}

TEST(IterateAll, TakesInputsFromUbAndTscm) {
  Problem p(32, 48, 64);
  p.a = randomMatrix(Half, 32, 64, CubeFormat::NZ);
  runKernel(
      [&] {
        TPipe pipe;
        Matmul<MatmulType<TPosition::TSCM, CubeFormat::NZ, half>,
               MatmulType<TPosition::VECOUT, CubeFormat::ND, half>, Floats>
            mm;
        REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &p.tiling);
        TSCM<TPosition::GM, 1> shared;
        TBuf<TPosition::VECOUT> buffer;
        pipe.InitBuffer(shared, 1, sizeof(half) * 32 * 64);
        pipe.InitBuffer(buffer, sizeof(half) * 64 * 48);
        DataCopy(buffer.Get<half>(), p.b.from<half>(), 64 * 48);
        PipeBarrier<PIPE_ALL>();
        const LocalTensor<half> a = shared.AllocTensor<half>();
        DataCopy(a, p.a.from<half>(), 32 * 64);
        shared.EnQue(a);
        mm.SetTensorA(shared.DeQue<half>());
        mm.SetTensorB(buffer.Get<half>());
        mm.IterateAll(p.c.from<float>());
        shared.FreeTensor(a);
      },
      kMixed);
  EXPECT_TRUE(p.isSolved());
}

TEST(IterateAll, CrossesTheHostsTilesWithConstantTiling) {
  static constexpr auto kConstants = GetMatmulApiTiling<Halves, Halves, Floats, Floats>(
      GetMMConfig<MatmulConfigMode::CONFIG_MDL>(MatmulShapeParams{4096, 4096, 4096, 128, 256, 64}));
  Problem p(270, 530, 9);
  runKernel(
      [&] {
        MatmulImpl<Halves, Halves, Floats, Floats, kConstants> mm;
        REGIST_MATMUL_OBJ(nullptr, nullptr, mm, nullptr);
        mm.SetOrgShape(270, 530, 9);
        mm.SetSingleShape(270, 530, 9);
        p.feed(mm);
        mm.IterateAll(p.c.from<float>());
      },
      kCubeOnly);
  EXPECT_TRUE(p.isSolved());
}

/// As `tryWith`, but any finding fails the test.
template <class Object, class Body>
void runWith(Problem& p, const Launching& how, Body body) {
  const Outcome outcome = tryWith<Object>(p, body, how);
  EXPECT_TRUE(outcome.kinds.empty()) << outcome.text;
}

TEST(IterateAll, WritesBlocksOneAfterAnother) {
  Problem p(32, 64, 16);
  Matrix blocks(Float, 64, 32);
  runWith<Matmul<Halves, Halves, Floats>>(
      p, kMixed, [&](auto& mm) { mm.IterateAll(blocks.from<float>(), 0, true); });
  const Product product(p.a, p.b);
  EXPECT_TRUE(blocks.equals(
      [&](int row, int column) { return product(row % 32, (row / 32 * 32) + column); }));
}

TEST(IterateAll, SkipsTheBlocksOfOneTriangle) {
  Problem p(96, 80, 16);
  runWith<MatmulImpl<Halves, Halves, Floats, Floats, CFG_NORM, MatmulCallBackFunc<>,
                     Impl::Detail::TrianLowerMatmulPolicy>>(
      p, kCubeOnly, [&](auto& mm) { mm.IterateAll(p.c.from<float>()); });
  const Product product(p.a, p.b);
  EXPECT_TRUE(p.c.equals(
      [&](int row, int column) { return row / 32 >= column / 32 ? product(row, column) : 0; }));
}

TEST(IterateAll, CountsOnceWhenTheCoresOfABlockShareTheWork) {
  using Shared = MatmulType<TPosition::GM, CubeFormat::ND, half, false, LayoutMode::NONE, true>;
  static constexpr auto kDual = changed(CFG_NORM, [](auto& c) { c.enableMixDualMaster = true; });
  Problem p(32, 32, 32);
  const auto add = [&](auto& mm) { mm.IterateAll(p.c.from<float>(), 1); };
  runWith<Matmul<Shared, Shared, Floats>>(p, {.type = isa::KernelType::Mix1To2}, add);
  EXPECT_TRUE(p.isSolved());
  runWith<Matmul<Shared, Shared, Floats, Floats, kDual>>(p, {.type = isa::KernelType::Mix1To2},
                                                         add);
  EXPECT_TRUE(isDoubled(p));
}

TEST(IterateAll, SumsColumnsForAScalarA) {
  Problem p(32, 40, 20);
  runWith<MatmulImpl<Halves, Halves, Floats>>(p, kCubeOnly, [&](auto& mm) {
    mm.SetTail(1);
    mm.SetTensorA(half(3));
    mm.IterateAll(p.c.from<float>());
  });
  for (int step = 0; step < 20; ++step) p.a.set(0, step, 3);
  const Product product(p.a, p.b);
  EXPECT_TRUE(p.c.equals([&](int row, int column) { return row == 0 ? product(0, column) : 0; }));
}

TEST(IterateAll, RoundsToHf32) {
  Problem p(32, 32, 32);
  // Halfway between 1 and the next HF32.
  std::vector<float> a{1 + 0x1p-12F};
  std::vector<float> b{1};
  std::vector<float> c(3);
  runKernel(
      [&] {
        MatmulImpl<Floats, Floats, Floats> mm;
        mm.Init(&p.tiling);
        mm.SetTail(1, 1, 1);
        mm.SetTensorA(globalOf(a));
        mm.SetTensorB(globalOf(b));
        for (int mode = 0; mode < 3; ++mode) {
          mm.SetHF32(mode != 2, mode);
          mm.IterateAll(globalOf(c)[mode]);
        }
      },
      kCubeOnly);
  EXPECT_EQ(c, (std::vector<float>{1, 1 + 0x1p-11F, 1 + 0x1p-12F}));
}

TEST(IterateAll, ExpandsASparseB) {
  Problem p(32, 32, 128);
  p.a = randomMatrix(Int8, 32, 128);
  p.b = Matrix(Int8, 128, 32);
  p.c = Matrix(Int32, 32, 32);
  Matrix kept = randomMatrix(Int8, 64, 32, CubeFormat::ND, true);
  Matrix index(UInt8, 16, 32, CubeFormat::NZ, true, 8);
  for (int at = 0; at < 64 * 32; ++at) {
    const int row = at / 32;
    const int column = at % 32;
    const int first = ((row / 2) + column) % 3;
    const int place = row % 2 == 0 ? first : 3 - (column % (3 - first));
    p.b.set((row / 2 * 4) + place, column, kept(row, column));
    index.set(row / 4, column, index(row / 4, column) + ((place - (row % 2)) << (2 * (row % 4))));
  }
  runKernel(
      [&] {
        using Sparse = SparseMatmulType<TPosition::GM, TPosition::GM, CubeFormat::ND, int8_t, true>;
        MatmulImpl<InGm<int8_t>, Sparse, InGm<int32_t>> mm;
        mm.Init(&p.tiling);
        mm.SetTensorA(p.a.from<int8_t>());
        mm.SetTensorB(kept.from<int8_t>(), true);
        mm.SetSparseIndex(index.from<uint8_t>());
        mm.IterateAll(p.c.from<int32_t>());
      },
      kCubeOnly);
  EXPECT_TRUE(p.isSolved());
}

TEST(IterateAll, WidensAnInt8BOnThe310P) {
  static constexpr auto kConfig = changed(CFG_MDL, [](auto& c) { c.hasAntiQuantOffset = true; });
  Problem p(32, 32, 32);
  Matrix narrow = randomMatrix(Int8, 32, 32);
  for (int at = 0; at < kBlock; ++at) p.b.set(at / 32, at % 32, (narrow(at / 32, at % 32) + 1) / 2);
  runKernel(
      [&] {
        Matmul<Halves, InGm<int8_t>, Floats, Floats, kConfig> mm;
        mm.Init(&p.tiling);
        mm.SetTensorA(p.a.from<half>());
        mm.SetTensorB(narrow.from<int8_t>());
        mm.SetAntiQuantScalar(1, 0.5);
        giveLocalWorkspace(mm, p.tiling);
        mm.IterateAll(p.c.from<float>());
      },
      {.chip = "Ascend310P3"});
  EXPECT_TRUE(p.isSolved());
}

/// `width` is that of the whole matrix.
void loadBlock(const LocalTensor<int8_t>& l1, const void* gm, int row, int column, int rows,
               int columns, uint64_t width, uint64_t /*data*/) {
  EXPECT_EQ(g_coreType, AIC);
  GlobalTensor<half> source;
  source.SetGlobalBuffer(static_cast<half*>(const_cast<void*>(gm)));
  DataCopy(l1.ReinterpretCast<half>(), source[32 * ((row * width) + column)],
           Nd2NzParams(1, rows, columns, 0, width, roundUp(rows, 16), 1, 0));
}

void storeBlock(const void* gm, const LocalTensor<int8_t>& l0c, const void* parameters,
                uint64_t /*tiling*/, uint64_t /*data*/) {
  const auto& block = *static_cast<const DataCopyOutParams*>(parameters);
  GlobalTensor<float> target;
  target.SetGlobalBuffer(static_cast<float*>(const_cast<void*>(gm)));
  Fixpipe(target, l0c.ReinterpretCast<float>(),
          FixpipeParamsV220(block.oriNSize, block.burstLen / 2,
                            (block.burstLen + block.srcStride) / 2, block.dstStride, true));
}

TEST(Callbacks, MoveEachBlockOnTheCubeCore) {
  using Callbacks = MatmulCallBackFunc<storeBlock, loadBlock, loadBlock>;
  Problem p(50, 72, 72);
  runWith<Matmul<Halves, Halves, Floats, Floats, CFG_NORM, Callbacks>>(p, kMixed, [&](auto& mm) {
    mm.SetUserDefInfo(72);
    mm.IterateAll(p.c.from<float>());
  });
  const Product product(p.a, p.b);
  EXPECT_TRUE(p.c.equals([&](int row, int column) { return std::max(product(row, column), 0.0); }));
}

template <class T, LayoutMode layout>
using Batched = MatmulType<TPosition::GM, CubeFormat::ND, T, false, layout>;

TEST(IterateBatch, BroadcastsTheShorterSideAndStepsThroughTheBias) {
  Problem p(32, 40, 24);
  p.tiling.isBias = 1;
  p.a = randomMatrix(Half, 4 * 32, 24);
  p.b = randomMatrix(Half, 2 * 24, 40);
  p.c = Matrix(Float, 4 * 32, 40);
  Matrix bias = randomMatrix(Float, 4, 40);
  using In = Batched<half, LayoutMode::NORMAL>;
  runWith<Matmul<In, In, Batched<float, LayoutMode::NORMAL>, Floats>>(p, kMixed, [&](auto& mm) {
    mm.SetBias(bias.from<float>());
    mm.IterateBatch(p.c.from<float>(), 4, 2, false);
  });
  EXPECT_TRUE(p.c.equals([&](int row, int column) {
    double sum = bias(row / 32, column);
    for (int step = 0; step < 24; ++step)
      sum += p.a(row, step) * p.b((row / 64 * 24) + step, column);
    return sum;
  }));
}

/// B = 2 and G = 3, so a row of the host's matrices holds that row of three matrices.
struct Interleaved : Problem {
  using In = Batched<half, LayoutMode::BSNGD>;
  using Out = Batched<float, LayoutMode::BSNGD>;

  explicit Interleaved(int groupsOfC) : Problem(32, 32, 32) {
    a = randomMatrix(Half, 64, 96);
    b = randomMatrix(Half, 64, 96);
    c = Matrix(Float, 64, 32 * groupsOfC);
    host::BatchMatmulTiling tiler;
    tiler.SetOrgShape(32, 32, 32);
    tiler.SetALayout(2, 32, 1, 3, 32);
    tiler.SetBLayout(2, 32, 1, 3, 32);
    tiler.SetCLayout(2, 32, 1, groupsOfC, 32);
    tiler.SetBatchNum(3);
    EXPECT_EQ(tiler.GetTiling(tiling), 0);
  }

  double sumOf(int row, int column, int group) const {
    double sum = 0;
    for (int step = 0; step < 32; ++step) {
      sum += a(row, (32 * group) + step) * b((row / 32 * 32) + step, (32 * group) + column);
    }
    return sum;
  }
};

TEST(IterateBatch, SumsOverGWhereCLacksIt) {
  Interleaved p(1);
  runWith<MatmulImpl<Interleaved::In, Interleaved::In, Interleaved::Out>>(
      p, kCubeOnly, [&](auto& mm) { mm.IterateBatch(p.c.from<float>(), false, 0, false); });
  EXPECT_TRUE(p.c.equals([&](int row, int column) {
    if (row >= 32) return 0.0;
    return p.sumOf(row, column, 0) + p.sumOf(row, column, 1) + p.sumOf(row, column, 2);
  }));
}

TEST(IterateNBatch, FillsTheWorkspaceInTheLayoutOfC) {
  static constexpr auto kConfig = GetNormalConfig(false, true);
  Interleaved p(3);
  runWith<Matmul<Interleaved::In, Interleaved::In, Interleaved::Out, Floats, kConfig>>(
      p, kMixed, [&](auto& mm) {
        mm.SetWorkspace(p.c.from<float>());
        mm.template IterateNBatch<false>(2, 3, 3, false);
        for (const int row : {0, 32}) {
          EXPECT_EQ(mm.template GetBatchTensorC<false>(3, 3).GetPhyAddr(),
                    p.c.from<float>(row).GetPhyAddr());
        }
      });
  EXPECT_TRUE(
      p.c.equals([&](int row, int column) { return p.sumOf(row, column % 32, column / 32); }));
}

TEST(BranchHints, KeepTheTruthOfTheirCondition) {
  EXPECT_TRUE(unlikely(uint64_t{1} << 40));
  EXPECT_FALSE(likely(0));
}

TEST(CubeTiling, CanBeMadeFromBytesAtCompileTime) {
  static constexpr uint8_t kBytes[sizeof(TCubeTiling)] = {2, 0, 0, 0, 0, 1};
  constexpr auto kTiling = convert_from_bytes<TCubeTiling>(kBytes);
  static_assert(sizeof(kTiling) == 200 && kTiling.usedCoreNum == 2 && kTiling.M == 256);
}

}  // namespace
}  // namespace foothill::test
