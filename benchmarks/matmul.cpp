// Products of halves, or of bytes: against OpenBLAS on floats, and two threads against one.
#include "kernels/matmul.h"

#include <cblas.h>

#include <algorithm>
#include <random>
#include <vector>

#include "foothill/isa/float16.h"
#include "harness.h"
#include "kernels/cube.h"
#include "tiling/matmul/matmul_tiling.h"

namespace foothill::bench {
namespace {

constexpr int kSide = 1024;
constexpr size_t kElements = size_t{kSide} * kSide;

template <class Input = isa::Half, class Sum = float>
class MatmulProblem {
 public:
  MatmulProblem() {
    // Small whole numbers, so that the order of the sums does not matter.
    std::minstd_rand random(1);
    for (size_t i = 0; i < kElements; ++i) {
      floatA_[i] = a_.data<Input>()[i] = static_cast<Input>(random() % 8);
      floatB_[i] = b_.data<Input>()[i] = static_cast<Input>(random() % 8);
    }
    const platform_ascendc::PlatformAscendC platform(nullptr);
    matmul_tiling::MultiCoreMatmulTiling tiler(platform);
    if constexpr (kOfBytes) {
      using namespace matmul_tiling;
      tiler.SetAType(TPosition::GM, CubeFormat::ND, DataType::DT_INT8);
      tiler.SetBType(TPosition::GM, CubeFormat::ND, DataType::DT_INT8);
      tiler.SetCType(TPosition::GM, CubeFormat::ND, DataType::DT_INT32);
    }
    tiler.SetOrgShape(kSide, kSide, kSide);
    tiler.SetDim(static_cast<int32_t>(platform.GetCoreNumAiv()));
    tiler.GetTiling(tiling_);
    openblas_set_num_threads(1);
  }

  void runKernel(uint32_t threads) const {
    configure(threads);
    const auto kernel = kOfBytes ? byteMatmulKernel : matmulKernel;
    launch(
        tiling_.usedCoreNum / 2,
        [&] { kernel(a_.data(), b_.data(), c_.data(), workspace_.data(), tiling_); },
        isa::KernelType::Mix1To2);
  }

  void runCubeKernel() const {
    configure(1);
    launch(
        kElements / kCubeTileRows / kCubeTileColumns,
        [&] { cubeKernel(a_.data(), b_.data(), c_.data(), kSide); }, isa::KernelType::Cube);
  }

  void runBlas() {
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, kSide, kSide, kSide, 1, floatA_.data(),
                kSide, floatB_.data(), kSide, 0, expected_.data(), kSide);
  }

  void verify(benchmark::State& state) {
    runBlas();
    if (!std::equal(expected_.begin(), expected_.end(), c_.data<Sum>())) {
      state.SkipWithError("wrong result");
    }
  }

 private:
  static constexpr bool kOfBytes = std::is_same_v<Input, int8_t>;

  DeviceMemory a_{2 * kElements}, b_{2 * kElements}, c_{4 * kElements}, workspace_{16 << 20};
  std::vector<float> floatA_ = std::vector<float>(kElements), floatB_ = floatA_,
                     expected_ = floatA_;
  TCubeTiling tiling_;
};

void matmulAgainstOpenBlas(benchmark::State& state) {
  MatmulProblem problem;
  compare(state, [&] { problem.runKernel(1); }, [&] { problem.runBlas(); });
  state.SetLabel(openblas_get_corename());
  problem.verify(state);
}
BENCHMARK(matmulAgainstOpenBlas)->Iterations(10);

void byteMatmulAgainstOpenBlas(benchmark::State& state) {
  MatmulProblem<int8_t, int32_t> problem;
  compare(state, [&] { problem.runKernel(1); }, [&] { problem.runBlas(); });
  state.SetLabel(openblas_get_corename());
  problem.verify(state);
}
BENCHMARK(byteMatmulAgainstOpenBlas)->Iterations(10);

void cubeAgainstOpenBlas(benchmark::State& state) {
  MatmulProblem problem;
  compare(state, [&] { problem.runCubeKernel(); }, [&] { problem.runBlas(); });
  state.SetLabel(openblas_get_corename());
  problem.verify(state);
}
BENCHMARK(cubeAgainstOpenBlas)->Iterations(10);

void matmulTwoThreadsAgainstOne(benchmark::State& state) {
  MatmulProblem problem;
  compare(state, [&] { problem.runKernel(2); }, [&] { problem.runKernel(1); });
  problem.verify(state);
}
// More turns, since on a shared host both cores are seldom at full speed at once.
BENCHMARK(matmulTwoThreadsAgainstOne)->Iterations(200);

}  // namespace
}  // namespace foothill::bench
