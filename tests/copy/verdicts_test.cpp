// Which broken rules of copies warn, which are errors, and what the kernel then moves.
#include <numeric>

#include "foothill/device/settings.h"
#include "kernel_operator.h"
#include "support/kernels.h"
#include "support/scoped_settings.h"

namespace foothill::test {
namespace {

using namespace AscendC;

template <class T>
LocalTensor<T> tensorIn(TPosition position) {
  return {position, 0, 8192};
}

TEST(GlobalAddress, OfACopyIsThatOfAnElement) {
  std::vector<uint8_t> bytes(256);
  std::iota(bytes.begin(), bytes.end(), 0);
  const auto from = [&](size_t offset) {
    GlobalTensor<uint32_t> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<uint32_t*>(&bytes[offset]));
    return tensor;
  };
  const auto ub = tensorIn<uint32_t>(TPosition::VECCALC);
  for (const bool fastPaths : {true, false}) {
    const ScopedSettings settings("Ascend910B1", 1);
    device::settings().fastPaths = fastPaths;
    const Outcome outcome = tryKernel([&] {
      for (const size_t offset : {0, 4, 8, 2, 2, 12, 1}) {
        DataCopy(ub, from(offset), 8);
        PipeBarrier<PIPE_ALL>();
      }
      EXPECT_EQ(ub.GetValue(0), 0x04030201);
    });
    EXPECT_TRUE(warned(outcome, "misaligned", {"'src'", "4-byte boundary", "first of 3 times"}));
  }
  const auto store = [&] {
    Duplicate(ub, 0U, 8);
    PipeBarrier<PIPE_ALL>();
    DataCopy(from(2), ub, {1, 1, 0, 0});
  };
  EXPECT_TRUE(wentOn(tryKernel(store, {.strict = true}), "misaligned", {"'dst'"}));
  runKernel([&] { DataCopyPad(ub, from(1), {1, 32, 0, 0, 0}, {}); }, {.strict = true});
}

TEST(ScalarAccess, IsDocumentedOnlyForUb) {
  const auto roundTrip = [](TPosition position) {
    return [position] {
      tensorIn<float>(position).SetValue(3, 2.5F);
      EXPECT_EQ(tensorIn<float>(position).GetValue(3), 2.5F);
    };
  };
  EXPECT_TRUE(warned(tryKernel(roundTrip(TPosition::A1), {.type = isa::KernelType::Cube}),
                     "bad-parameter",
                     {"'SetValue' is documented only for UB", "'GetValue'", "L1"}));
  runKernel(roundTrip(TPosition::VECOUT), {.strict = true});
}

TEST(UnlistedCopies, RunWithAWarning) {
  std::vector<half> values(64, 3);
  const auto intoTheCube = [&] {
    DataCopy(tensorIn<half>(TPosition::A1), globalOf(values), 64);
    PipeBarrier<PIPE_ALL>();
    DataCopy(LocalTensor<half>(TPosition::C2PIPE2GM, 0, 64), tensorIn<half>(TPosition::A1), 64);
    EXPECT_EQ(elementsOf(LocalTensor<half>(TPosition::C2PIPE2GM, 0, 64))[63], 3);
  };
  EXPECT_TRUE(warned(tryKernel(intoTheCube, {.chip = "Ascend310B1"}), "unsupported-on-soc",
                     {"from GM to L1 is not documented for Ascend310B1", "from L1 to"}));
  runKernel(intoTheCube, {.type = isa::KernelType::Cube, .strict = true});

  std::vector<bfloat16_t> filled(16);
  auto target = globalOf(filled);
  EXPECT_TRUE(warned(tryKernel([&] { Fill(target, 16, bfloat16_t(2.0F)); }), "unsupported-on-soc",
                     {"'Fill' is not documented to take bfloat16_t"}));
  EXPECT_EQ(static_cast<float>(filled[15]), 2);

  // The offset of the pointers, the shape of one scalar, and its pointer.
  std::vector<uint64_t> list = {24, 0, 0, 0};
  const auto open = [&] { EXPECT_EQ(ListTensorDesc(list.data()).GetSize(), 1); };
  EXPECT_TRUE(warned(tryKernel(open, {.chip = "Ascend310B1"}), "unsupported-on-soc",
                     {"'ListTensorDesc' is not documented"}));
  runKernel(open, {.strict = true});
}

TEST(LackingCopies, AreErrorsAndMoveTheData) {
  std::vector<float> values = {1, 2, 3};
  std::vector<float> copied(4);
  const Outcome outcome = tryKernel(
      [&] {
        const auto ub = tensorIn<float>(TPosition::VECCALC);
        DataCopyPad(ub, globalOf(values), {1, 12, 0, 0, 0}, {});
        PipeBarrier<PIPE_ALL>();
        DataCopyPad(globalOf(copied), ub, DataCopyExtParams{1, 12, 0, 0, 0});
      },
      {.chip = "Ascend310P3"});
  EXPECT_TRUE(wentOn(outcome, "unsupported-on-soc", {"'DataCopyPad' does not exist"}));
  EXPECT_EQ(copied, (std::vector<float>{1, 2, 3, 0}));
}

TEST(BlockCount, BeyondItsRangeIsAnErrorAndMovesEveryRow) {
  std::vector<float> values(size_t{8} * 4096);
  values.back() = 5;
  const Outcome outcome = tryKernel([&] {
    const LocalTensor<float> ub(TPosition::VECCALC, 0, values.size());
    DataCopy(ub, globalOf(values), {4096, 1, 0, 0});
    EXPECT_EQ(elementsOf(ub)[values.size() - 1], 5);
  });
  EXPECT_TRUE(wentOn(outcome, "bad-parameter", {"blockCount = 4096"}));
}

}  // namespace
}  // namespace foothill::test
