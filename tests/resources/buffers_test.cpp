#include <filesystem>

#include "foothill/ascendc/basic/allocator.h"
#include "foothill/ascendc/basic/copy.h"
#include "foothill/ascendc/basic/elementwise.h"
#include "foothill/ascendc/basic/layout.h"
#include "foothill/ascendc/basic/pipe.h"
#include "foothill/ascendc/basic/tensor_list.h"
#include "support/kernels.h"

namespace foothill::test {
namespace {

using namespace AscendC;
using InQueue = TQue<TPosition::VECIN, 1>;
using Pool = TBufPool<TPosition::VECCALC>;

template <class T>
uint32_t offsetOf(const LocalTensor<T>& tensor) {
  return tensor.address_.bufferAddr;
}

template <class Queue>
uint32_t nextOffset(Queue& queue) {
  const auto tile = queue.template AllocTensor<float>();
  queue.FreeTensor(tile);
  return offsetOf(tile);
}

struct Misuse {
  const char* kind;
  const char* phrase;
  void (*kernel)(TPipe&);
};

void expectFindings(std::initializer_list<Misuse> cases) {
  for (const Misuse& each : cases) {
    const Outcome outcome = tryKernel([&] {
      TPipe pipe;
      each.kernel(pipe);
    });
    EXPECT_TRUE(found(outcome, each.kind, {each.phrase}));
  }
}

TEST(Allocator, HandsOutEachMemoryFromItsStart) {
  runKernel([] {
    using Tile =
        TensorTrait<half, TPosition::VECOUT,
                    Layout<Shape<Std::Int<4>, Std::Int<16>>, Stride<Std::Int<16>, Std::Int<1>>>>;
    LocalMemAllocator<Hardware::UB> ub;
    EXPECT_EQ((ub.Alloc<float, 3>().GetSize()), 3U);
    EXPECT_EQ(offsetOf(ub.Alloc<TPosition::VECIN, int4b_t>(128)), 32U);
    const auto tile = ub.Alloc<Tile>();
    EXPECT_EQ(offsetOf(tile), 96U);
    EXPECT_EQ(tile.GetPosition(), static_cast<int32_t>(TPosition::VECOUT));
    EXPECT_EQ(ub.GetCurAddr(), 224U);
    EXPECT_EQ(LocalTensor<Tile>(512).GetSize(), 64U);
    EXPECT_EQ(LocalMemAllocator<Hardware::L0C>().Alloc<float>(256).GetPosition(),
              static_cast<int32_t>(TPosition::CO1));
    LocalTensor<uint8_t> rest;
    PopStackBuffer<uint8_t, TPosition::LCM>(rest);
    EXPECT_EQ(offsetOf(rest), 224U);
  });
  EXPECT_TRUE(found(tryKernel([] { LocalMemAllocator<Hardware::L0A>().Alloc<half>(40000); }),
                    "buffer-overflow", {"80000 bytes of L0A"}));
  EXPECT_TRUE(found(tryKernel([] { LocalMemAllocator<>().Alloc<TPosition::A1, half>(16); }),
                    "bad-parameter", {"at A1 in UB"}));
}

TEST(Allocator, MayNotShareAMemoryWithAPipe) {
  const auto reserve = [](TPipe& pipe) {
    TBuf<> buffer;
    pipe.InitBuffer(buffer, 64);
  };
  const auto pipeFirst = [&] {
    TPipe pipe;
    reserve(pipe);
    LocalMemAllocator<>().Alloc<float>(8);
  };
  const auto allocatorFirst = [&] {
    TPipe pipe;
    LocalMemAllocator<>().Alloc<float>(8);
    reserve(pipe);
  };
  EXPECT_TRUE(warned(tryKernel(pipeFirst), "queue-misuse", {"the TPipe has handed out"}));
  EXPECT_TRUE(warned(tryKernel(allocatorFirst), "queue-misuse", {"a LocalMemAllocator has"}));
  runKernel([&] {
    TPipe pipe;
    reserve(pipe);
    LocalMemAllocator<Hardware::L1>().Alloc<float>(8);
  });
}

TEST(Buffer, APartMustFitAndStartOnABlock) {
  const auto take = [](uint32_t elements, uint32_t offset) {
    return tryKernel([=] {
      TPipe pipe;
      TBuf<> buffer;
      buffer.Get<float>(elements);  // not set up yet, and never used
      pipe.InitBuffer(buffer, 128);
      offset == 0 ? buffer.Get<float>(elements) : buffer.GetWithOffset<float>(elements, offset);
    });
  };
  EXPECT_TRUE(warned(take(33, 0), "local-out-of-bounds", {"of 128 bytes", "[0, 132)"}));
  EXPECT_TRUE(warned(take(25, 32), "local-out-of-bounds", {"[32, 132)", "buffers_test.cpp"}));
  EXPECT_TRUE(warned(take(1U << 30, 0), "local-out-of-bounds"));
  EXPECT_TRUE(warned(take(1, 4), "bad-parameter", {"multiple of 32"}));
  EXPECT_EQ(take(32, 0).text + take(24, 32).text, "");
}

TEST(Resources, WorkWithAWarningWhereTheDocumentsOmitThem) {
  static const uint64_t kEmptyList[] = {8};
  const std::pair<const char*, void (*)()> cases[] = {
      {"LocalMemAllocator", [] { LocalMemAllocator<>().Alloc<float>(8); }},
      {"ListTensorDesc", [] { const ListTensorDesc list(kEmptyList); }},
      {"TBufPool",
       [] {
         Pool pool;
         TPipe().InitBufPool(pool, 64);
       }},
  };
  for (const auto& [name, kernel] : cases) {
    EXPECT_TRUE(warned(tryKernel(kernel, {.chip = "Ascend310B4"}), "unsupported-on-soc", {name}));
    runKernel(kernel, {.chip = "Ascend310P3"});
  }
}

TEST(Pipe, PlacesBuffersAtGivenAddressesAndLendsTheRest) {
  runKernel([] {
    TPipe pipe;
    InQueue queue;
    pipe.InitBuffer(queue, Std::make_tuple(4096, 100), Std::make_tuple(1024U, 64U));
    EXPECT_EQ(nextOffset(queue), 4096U);
    EXPECT_EQ(nextOffset(queue), 1024U);
    LocalTensor<float> rest;
    EXPECT_TRUE((PopStackBuffer<float, TPosition::VECCALC>(rest)));
    EXPECT_EQ(offsetOf(rest), 4096U + 128);
    EXPECT_EQ(rest.GetSize(), (196608U - 4096 - 128) / 4);
  });
}

TEST(Pipe, SpillsTensorsAndReadsThemBack) {
  std::vector<int32_t> workspace(32);
  runKernel([&] {
    TPipe pipe;
    TBuf<> buffer;
    pipe.InitBuffer(buffer, 64);
    pipe.InitSpmBuffer(globalOf(workspace), 128);
    const auto tile = buffer.Get<int32_t>();
    Duplicate(tile, 7, 16);
    pipe.WriteSpmBuffer(tile, 16, 32);
    Duplicate(tile, 1, 16);
    pipe.ReadSpmBuffer(tile, {2, 1, 0, 0}, 64);
    EXPECT_EQ(std::pair(tile.GetValue(7), tile.GetValue(8)), std::pair(7, 0));
  });
  EXPECT_EQ(std::vector({workspace[7], workspace[8], workspace[23], workspace[24]}),
            std::vector({0, 7, 7, 0}));
}

TEST(Pool, StagesShareMemoryWithoutAHazard) {
  std::vector<float> x(64, 3);
  std::vector<float> y(128);
  runKernel([&] {
    TPipe pipe;
    TBuf<> before;
    Pool whole;
    Pool stages[2];
    pipe.InitBuffer(before, 64);
    pipe.InitBufPool(whole, 2048);
    whole.InitBufPool(stages[0], 512);
    whole.InitBufPool(stages[1], 512, stages[0]);
    for (int round = 0; round < 200; ++round) {
      Pool& stage = stages[round % 2];
      TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> queue;
      stage.InitBuffer(queue, 1, 256);
      auto tile = queue.AllocTensor<float>();
      EXPECT_EQ(offsetOf(tile), 64U);
      DataCopy(tile, globalOf(x), 64);
      queue.EnQue(tile);
      DataCopy(globalOf(y)[64 * (round % 2)], queue.DeQue<float>(), 64);
      queue.FreeTensor(tile);
      stage.Reset();
    }
    InQueue after;
    whole.InitBuffer(after, 1, 32);
    whole.Reset();
    EXPECT_EQ(nextOffset(after), 64U + 512);
  });
  EXPECT_EQ(y, std::vector<float>(128, 3));
}

/// Leaves a gap after each buffer.
class SpacedPool {
 public:
  SpacedPool() { Init(); }

  template <class Holder>
  void InitBuffer(Holder& holder, uint8_t count, uint32_t bytes) {
    TBufHandle first = GetBufHandle(GetCurBufSize());
    holder.InitStartBufHandle(first, count, bytes);
    for (uint32_t index = 0; index < count; ++index) {
      holder.InitBufHandle(this, index, first, GetCurAddr(), bytes);
      SetCurAddr(GetCurAddr() + (2 * bytes));
    }
    SetCurBufSize(GetCurBufSize() + count);
  }

  EXTERN_IMPL_BUFPOOL(SpacedPool, TPosition::VECCALC, 16)
};

TEST(Pool, ACustomOnePlacesItsOwnBuffers) {
  runKernel([] {
    TPipe pipe;
    SpacedPool pool;
    InQueue queue;
    TBuf<> buffer;
    pipe.InitBufPool(pool, 1024);
    pool.InitBuffer(queue, 2, 64);
    pool.InitBuffer(buffer, 1, 32);
    EXPECT_EQ(nextOffset(queue), 0U);
    EXPECT_EQ(nextOffset(queue), 128U);
    EXPECT_EQ(offsetOf(buffer.Get<float>()), 256U);
    EXPECT_EQ(pool.GetCurBufSize(), 3);
    pool.Reset();
    EXPECT_EQ(pool.GetCurAddr(), 0U);
  });
}

void reserveFromPool(TPipe& pipe, uint32_t count, uint32_t bytes) {
  Pool pool;
  InQueue queue;
  pipe.InitBufPool(pool, 256);
  pool.InitBuffer(queue, count, bytes);
}

TEST(Pool, NamesEachMisuse) {
  expectFindings({
      {"buffer-overflow", "the pool has only [0x0, 0x100)",
       [](TPipe& pipe) { reserveFromPool(pipe, 2, 160); }},
      {"queue-misuse", "bufIDSize of 4", [](TPipe& pipe) { reserveFromPool(pipe, 5, 32); }},
      {"queue-misuse", "before its InitBufPool",
       [](TPipe&) {
         TBuf<> buffer;
         Pool().InitBuffer(buffer, 32);
       }},
      {"buffer-overflow", "the pool has only",
       [](TPipe& pipe) {
         Pool pools[2];
         pipe.InitBufPool(pools[0], 64);
         pipe.InitBufPool(pools[1], 96, pools[0]);
       }},
      {"queue-misuse", "before InitSpmBuffer",
       [](TPipe& pipe) { pipe.WriteSpmBuffer(LocalTensor<half>(TPosition::VECIN, 0, 16), 16); }},
  });
}

TEST(Queue, CarriesAnotherQueuesTensorAndItsTag) {
  std::vector<float> y(8);
  runKernel([&] {
    TPipe pipe;
    InQueue in[2];
    TQue<TPosition::VECOUT, 1> out;
    for (InQueue& queue : in) pipe.InitBuffer(queue, 1, 32);
    pipe.InitBuffer(out, 1, 32);
    const auto tile = in[0].AllocTensor<float>();
    tile.SetUserTag(9);
    Duplicate(tile, 2.0F, 8);
    out.EnQue(tile);
    const auto result = out.DeQue<float>();
    EXPECT_EQ(result.GetUserTag(), 9);
    DataCopy(globalOf(y), result, 8);
    in[1].FreeTensor(result);
    EXPECT_TRUE(in[0].HasIdleBuffer());
  });
  EXPECT_EQ(y[7], 2.0F);
}

constexpr TQueConfig kConverting{true};

/// The id that the queue takes shows which pipe it waits for.
template <auto mask>
bool waitsForMte3() {
  TPipe pipe;
  TQue<TPosition::A1, 1, mask> queue;
  pipe.InitBuffer(queue, 1, 512);
  queue.EnQue(queue.template AllocTensor<half>());
  const bool taken = pipe.FetchEventID<HardEvent::MTE3_MTE1>() == 1;
  queue.FreeTensor(queue.template DeQue<half>());
  return taken;
}

TEST(Queue, ConvertsThroughUbOnOlderChips) {
  runKernel(
      [] {
        EXPECT_FALSE(waitsForMte3<0>());
        EXPECT_TRUE(waitsForMte3<1>());
        EXPECT_TRUE(waitsForMte3<&kConverting>());
      },
      {.chip = "Ascend310P3"});
  runKernel([] { EXPECT_FALSE(waitsForMte3<1>()); });
}

void raiseAndLower(int32_t id) {
  const TQueSync<PIPE_V, PIPE_MTE2> sync;
  sync.SetFlag(id);
  sync.WaitFlag(id);
}

TEST(EventIds, WarnsOfIdsThatOthersUse) {
  expectFindings({
      {"fragile-sync", "the compiler keeps", [](TPipe&) { raiseAndLower(7); }},
      {"fragile-sync", "holds at this moment",
       [](TPipe& pipe) {
         InQueue queue;
         pipe.InitBuffer(queue, 1, 32);
         nextOffset(queue);
         raiseAndLower(0);
       }},
      {"fragile-sync", "'FreeTensor' uses V_MTE2 flag 0",
       [](TPipe& pipe) {
         InQueue queue;
         pipe.InitBuffer(queue, 1, 32);
         SetFlag<HardEvent::V_MTE2>(0);
         nextOffset(queue);
         WaitFlag<HardEvent::V_MTE2>(0);
       }},
  });
  runKernel([] {
    TPipe pipe;
    InQueue queue;
    pipe.InitBuffer(queue, 1, 32);
    nextOffset(queue);
    for (int id = 1; id < 8; ++id) raiseAndLower(pipe.AllocEventID<HardEvent::V_MTE2>());
  });
  runKernel([] { EXPECT_EQ(TPipe().FetchEventID<HardEvent::M_MTE1>(), 3); },
            {.type = isa::KernelType::Cube});
}

TEST(Tensor, EachCopyKeepsItsOwnShape) {
  runKernel([] {
    const uint32_t extents[] = {3, 5, 7};
    LocalTensor<half> tile(TPosition::VECIN, 0, 128);
    EXPECT_EQ(tile.GetShapeInfo().shapeDim, 0);
    tile.SetShapeInfo({2, extents, DataFormat::NZ});
    LocalTensor<half> copy = tile;
    copy.SetShapeInfo({3, extents});
    EXPECT_EQ(GetShapeSize(tile.GetShapeInfo()), 15);
    EXPECT_EQ(tile.GetShapeInfo().dataFormat, DataFormat::NZ);
    EXPECT_EQ(GetShapeSize(copy.GetShapeInfo()), 105);
  });
  EXPECT_TRUE(found(tryKernel([] { ShapeInfo(9, std::array<uint32_t, 9>().data()); }),
                    "bad-parameter", {"shapeDim = 9"}));
}

TEST(Tensor, GoesToAFile) {
  const std::string path = testing::TempDir() + "foothill_tensor.bin";
  runKernel([&] {
    const LocalTensor<half> tile(TPosition::VECIN, 0, 24);
    EXPECT_EQ(tile.ToFile(path), 0);
    EXPECT_NE(tile.ToFile("/no/such/folder/x.bin"), 0);
  });
  EXPECT_EQ(std::filesystem::file_size(path), 48U);
  std::filesystem::remove(path);
}

TEST(Layout, MapsFlatAndNestedCoordinates) {
  EXPECT_EQ(Crd2Idx(MakeCoord(2, 1), MakeShape(4, 3), MakeStride(10, 2)), 22U);
  // 5 is (1, 2) in a 2 x 3 shape, and 3 is (3, 0) in a 4 x 2 one.
  const auto nested = MakeLayout(MakeShape(MakeShape(2, 3), MakeShape(4, 2)),
                                 MakeStride(MakeStride(1, 10), MakeStride(100, 1000)));
  EXPECT_EQ(nested(MakeCoord(5, 3)), 321U);
  using Std::Int;
  static_assert(decltype(Crd2Idx(Coord<Int<3>>(), Shape<Int<4>>(), Stride<Int<5>>()))::value == 15);
  const auto trait = MakeTensorTrait<float, TPosition::VECIN>(nested);
  EXPECT_EQ(Std::get<1>(trait.GetShape()), MakeShape(4, 2));
  static_assert(std::is_same_v<LocalTensor<TensorTrait<half>>::PrimType, half>);
}

TEST(TensorList, GivesEachTensorsShapeAndData) {
  float data[2] = {};
  const auto address = [&](int index) { return reinterpret_cast<uint64_t>(&data[index]); };
  const uint64_t words[] = {48, 1, 9, 2 | (uint64_t{1} << 32), 3, 4, address(0), address(1)};
  runKernel([&] {
    const ListTensorDesc list(words, sizeof words, 2);
    EXPECT_EQ(list.GetSize(), 2U);
    EXPECT_EQ(list.GetDataPtr<float>(0), &data[0]);
    uint64_t extents[2];
    TensorDesc<float> second;
    second.SetShapeAddr(extents);
    list.GetDesc(second, 1);
    EXPECT_EQ(std::vector({second.GetDim(), second.GetIndex(), second.GetShape(1)}),
              (std::vector<uint64_t>{2, 1, 4}));
    EXPECT_EQ(second.GetDataObj().GetSize(), 12U);
    EXPECT_EQ(second.GetDataPtr(), &data[1]);
  });
  EXPECT_TRUE(found(tryKernel([&] { ListTensorDesc(words).GetDataPtr<float>(2); }), "bad-parameter",
                    {"index = 2"}));
}

TEST(TensorList, StopsAtARankThatReachesPastTheShapes) {
  const uint64_t words[] = {24, 1000, 9, 0};
  const Outcome outcome = tryKernel([&] {
    uint64_t extents[1];
    TensorDesc<float> tensor;
    tensor.SetShapeAddr(extents);
    ListTensorDesc(words).GetDesc(tensor, 0);
  });
  EXPECT_TRUE(found(outcome, "bad-parameter", {"a rank of 1000"}));
}

}  // namespace
}  // namespace foothill::test
