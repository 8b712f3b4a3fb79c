// Sums that depend on a fractal of an operand which nothing loaded.
#include "kernel_operator.h"
#include "support/kernels.h"

namespace foothill::test {
namespace {

using namespace AscendC;

/// Multiplies 32 x 32 halves, which are four fractals each, and stores `m` x `n` of the sums.
Outcome multiply(uint8_t fractalsOfA, uint8_t fractalsOfB, uint16_t m, uint16_t n,
                 uint8_t strideOfB = 1) {
  std::vector<half> values(1024);
  std::vector<float> sums(1024);
  return tryKernel(
      [&] {
        const LocalTensor<half> staged(TPosition::A1, 0, 1024);
        const LocalTensor<half> a(TPosition::A2, 0, 1024);
        const LocalTensor<half> b(TPosition::B2, 0, 1024);
        const LocalTensor<float> c(TPosition::CO1, 0, 1024);
        DataCopy(staged, globalOf(values), 1024);
        PipeBarrier<PIPE_ALL>();
        LoadData(a, staged, LoadData2DParams{0, fractalsOfA, 1, 0, 0, false, 0});
        for (uint32_t fractal = 0; fractal < fractalsOfB; ++fractal) {
          LoadData(b[256 * fractal * strideOfB], staged, LoadData2DParams{0, 1, 1, 0, 0, false, 0});
        }
        PipeBarrier<PIPE_ALL>();
        Mmad(c, a, b, MmadParams{32, 32, 32, 0, false, true});
        PipeBarrier<PIPE_ALL>();
        Fixpipe(globalOf(sums), c, FixpipeParamsV220{n, m, 32, 32, false});
      },
      {.type = isa::KernelType::Cube});
}

TEST(PartlyLoaded, AMissingPartOfTheDepthSpoilsEverySum) {
  EXPECT_EQ(multiply(4, 4, 32, 32).text, "");
  EXPECT_TRUE(warned(multiply(4, 2, 1, 1), "uninitialized-read", {"'filter' of 'Mmad'"}));
}

TEST(PartlyLoaded, MissingRowsSpoilOnlyTheirOwnSums) {
  EXPECT_EQ(multiply(2, 4, 16, 32).text, "");
  EXPECT_TRUE(warned(multiply(2, 4, 17, 32), "uninitialized-read", {"'fm' of 'Mmad'"}));
}

TEST(PartlyLoaded, MissingColumnsSpoilOnlyTheirOwnSums) {
  EXPECT_EQ(multiply(4, 2, 32, 16, 2).text, "");
  EXPECT_TRUE(warned(multiply(4, 2, 32, 17, 2), "uninitialized-read", {"'filter' of 'Mmad'"}));
}

}  // namespace
}  // namespace foothill::test
